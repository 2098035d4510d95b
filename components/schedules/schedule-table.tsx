import type { Schedule } from "@/lib/shared/schedule";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { ScheduleBadge } from "./badges";

const COLUMNS: Column<Schedule>[] = [
  {
    header: "Schedule",
    className: "w-full",
    cell: ({ summary, paused_because }) => (
      <>
        <span className="wrap-anywhere font-medium">{summary}</span>
        {paused_because && <span className="block text-muted text-xs">{paused_because}</span>}
      </>
    ),
  },
  {
    header: "Next",
    from: "sm",
    numeric: true,
    cell: ({ next_date }) => (next_date ? <Time at={next_date} /> : "—"),
  },
  { header: "Status", numeric: true, cell: ({ status }) => <ScheduleBadge status={status} /> },
];

export function ScheduleTable({ rows, onOpen }: { rows: Schedule[]; onOpen?(row: Schedule): void }) {
  return (
    <Table
      label="Schedules"
      columns={COLUMNS}
      rows={rows}
      rowKey={(row) => row.schedule_id}
      onOpen={onOpen}
    />
  );
}
