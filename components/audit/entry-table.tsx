import type { AuditEntry } from "@/lib/audit/read";
import { type Column, Table } from "../ui/table";
import { Time, WithTimes } from "../ui/time";
import { EventBadge } from "./event-badge";

const COLUMNS: Column<AuditEntry>[] = [
  {
    header: "What happened",
    className: "w-full max-w-0",
    cell: ({ seq, summary, actor, event, at }) => (
      <>
        <span className="line-clamp-3">
          <WithTimes>{summary}</WithTimes>
        </span>
        <span className="mt-0.5 flex flex-wrap items-center gap-x-2 gap-y-1 text-faint text-xs">
          <span className="@md:hidden">
            <EventBadge event={event} />
          </span>
          <span className="min-w-0 truncate">
            Entry {seq} · {actor}
          </span>
          <span className="@xl:hidden">
            <Time at={at} />
          </span>
        </span>
      </>
    ),
  },
  { header: "Event", from: "sm", cell: ({ event }) => <EventBadge event={event} /> },
  { header: "When", from: "md", numeric: true, className: "text-muted", cell: ({ at }) => <Time at={at} /> },
];

export function EntryTable(props: { rows: AuditEntry[]; onOpen(entry: AuditEntry): void }) {
  return <Table label="Audit log" columns={COLUMNS} rowKey={({ seq }) => seq} {...props} />;
}
