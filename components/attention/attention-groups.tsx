import { ChevronRight } from "lucide-react";
import Link from "next/link";
import { type AttentionGroup, type AttentionItem, countedKind } from "@/lib/shared/attention";
import { Totals } from "../ui/money";
import { Loaded, Skeleton } from "../ui/states";
import { KindIcon, Note, pathOf, Unavailable, useAttention } from "./parts";

/** One row for each kind, with the most pressing of it. */
export function AttentionGroups() {
  const attention = useAttention();
  // The figures above say that PayPal is slow or down.
  return (
    <Loaded resource={{ ...attention, lastCopy: undefined }} skeleton={<Skeleton className="m-4 h-28" />}>
      {(list) => (
        <>
          {list.groups.map((group) => {
            const first = list.items.find(({ kind }) => kind === group.kind);
            return first && <Row key={group.kind} group={group} first={first} />;
          })}
          <Unavailable list={list} />
        </>
      )}
    </Loaded>
  );
}

function Row({ group, first }: { group: AttentionGroup; first: AttentionItem }) {
  return (
    <Link
      href={pathOf(group.count === 1 ? first.url : group.url)}
      prefetch={false}
      className="flex items-center gap-3 py-2 pr-3 pl-4 text-sm -outline-offset-2 hover:bg-subtle sm:pl-5"
    >
      <KindIcon kind={group.kind} />
      <span className="flex min-w-0 flex-1 gap-x-2.5 max-sm:flex-col">
        <span className="shrink-0 font-medium">{countedKind(group)}</span>
        <span className="line-clamp-2 text-faint max-sm:text-xs">
          {first.title} · <Note item={first} />
        </span>
      </span>
      {group.totals.length > 0 && (
        <Totals amounts={group.totals} className="max-w-[45%] text-right font-medium max-sm:max-w-24" />
      )}
      <ChevronRight className="size-4 shrink-0 text-faint" />
    </Link>
  );
}
