import type { LinkList } from "@/lib/shared/links";
import { Copyable } from "../ui/copy";
import { Money } from "../ui/money";
import { ResultBox, Rows } from "./result-box";

export function LinksResult({ list }: { list: LinkList }) {
  return (
    <ResultBox title="Reusable links" answer={list} link={{ href: "/links", label: "Open Links" }}>
      <Rows list={list} rows={list.links}>
        {(rows) => (
          <ul className="divide-y text-sm">
            {rows.map(({ id, item, price, url }) => (
              <li key={id} className="px-4 py-2.5">
                <p className="flex justify-between gap-3 font-medium">
                  <span className="min-w-0 truncate">{item ?? id}</span>
                  {price && <Money amount={price} />}
                </p>
                {url && <Copyable label="the link" value={url} href={url} />}
              </li>
            ))}
          </ul>
        )}
      </Rows>
    </ResultBox>
  );
}
