import { CircleCheck } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import {
  type AttentionGroup,
  type AttentionItem,
  type AttentionList,
  countedKind,
} from "@/lib/shared/attention";
import { Money } from "../ui/money";
import { Empty } from "../ui/states";
import { KindIcon, Note, pathOf, Unavailable } from "./parts";

// Of each kind, so that many overdue invoices cannot push a dispute's deadline out of sight.
const SHOWN = 3;

const MORE = "block w-full px-4 py-2 text-left font-medium text-accent-ink -outline-offset-2 hover:bg-subtle";

type Props = { list: AttentionList; actionOf?(item: AttentionItem): ReactNode };

export function AttentionItems({ list, actionOf }: Props) {
  if (list.count === 0 && list.unavailable.length === 0) {
    return (
      <Empty icon={CircleCheck} title="Nothing needs you">
        No approval is waiting, nothing has failed, no invoice is overdue and no dispute is open.
      </Empty>
    );
  }
  return (
    <div className="divide-y">
      <ul className="divide-y text-sm empty:hidden">
        {list.groups.map((group) => (
          <Kind key={group.kind} group={group} list={list} actionOf={actionOf} />
        ))}
      </ul>
      <Unavailable list={list} />
    </div>
  );
}

function Kind({ group, list, actionOf }: Props & { group: AttentionGroup }) {
  const [open, setOpen] = useState(false);
  const items = list.items.filter(({ kind }) => kind === group.kind).slice(0, open ? undefined : SHOWN);
  const all = `See all ${countedKind(group)}`;
  return (
    <>
      {items.map((item) => (
        <li key={item.id} className="flex items-center">
          <Link
            href={pathOf(item.url)}
            prefetch={false}
            className="flex min-w-0 grow items-center gap-3 px-4 py-2 -outline-offset-2 hover:bg-subtle"
          >
            <KindIcon kind={item.kind} />
            <span className="min-w-0 grow break-words">
              <span className="line-clamp-2 font-medium">{item.title}</span>
              <span className="line-clamp-3 text-faint text-xs">
                <Note item={item} />
              </span>
            </span>
            {item.amount && <Money amount={item.amount} className="font-medium" />}
          </Link>
          {actionOf?.(item)}
        </li>
      ))}
      {group.count > items.length && !open && (
        <li>
          {/* Failures have no page of their own. */}
          {group.kind === "failed" ? (
            <button type="button" className={MORE} onClick={() => setOpen(true)}>
              {all}
            </button>
          ) : (
            <Link href={pathOf(group.url)} prefetch={false} className={MORE}>
              {all}
            </Link>
          )}
        </li>
      )}
    </>
  );
}
