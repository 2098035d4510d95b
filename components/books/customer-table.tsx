import type { CustomerRow } from "@/lib/books/types";
import { Totals } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { FILL, Party, Stacked } from "./cells";

const COLUMNS: Column<CustomerRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ name, other_names = [], email, saved_method }) => (
      <Party name={name}>
        {[...other_names, email, saved_method && `Saved: ${saved_method}`].filter(Boolean).join(" · ")}
      </Party>
    ),
  },
  {
    header: "Last payment",
    from: "md",
    className: "text-muted",
    cell: ({ last_payment }) => (last_payment ? <Time at={last_payment} /> : "—"),
  },
  { header: "Owes", numeric: true, cell: ({ owed }) => <Stacked amounts={owed} /> },
  {
    header: "Paid",
    numeric: true,
    cell: ({ paid, paid_offline }) => (
      <>
        <Stacked amounts={paid} />
        {paid_offline && (
          <span className="block text-faint text-xs">
            <Totals amounts={paid_offline} /> offline
          </span>
        )}
      </>
    ),
  },
];

export function CustomerTable({ rows, onOpen }: { rows: CustomerRow[]; onOpen(id: string): void }) {
  return (
    <Table
      label="Customers"
      columns={COLUMNS}
      rows={rows}
      rowKey={(_, index) => index}
      onOpen={({ customer_id }) => onOpen(customer_id)}
    />
  );
}
