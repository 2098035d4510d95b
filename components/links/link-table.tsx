import type { LinkRow } from "@/lib/shared/links";
import { FILL, Party } from "../books/cells";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

const COLUMNS: Column<LinkRow>[] = [
  { header: "For", className: FILL, cell: ({ id, item }) => <Party name={item ?? id}>{id}</Party> },
  {
    header: "Made",
    from: "sm",
    className: "whitespace-nowrap text-muted",
    cell: ({ created_at }) => created_at && <Time at={created_at} />,
  },
  {
    header: "Price",
    numeric: true,
    cell: ({ price }) => (price ? <Money amount={price} className="font-medium" /> : "Varies"),
  },
];

export function LinkTable({ rows, onOpen }: { rows: LinkRow[]; onOpen(row: LinkRow): void }) {
  return (
    <Table label="Reusable links" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} onOpen={onOpen} />
  );
}
