import type { MonthEnd } from "@/lib/books/types";
import { FILL, Party } from "../books/cells";
import { inWords } from "../books/words";
import { Money, Totals } from "../ui/money";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

const COLUMNS: Column<MonthEnd["offline"]["payments"][number]>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ customer, invoice_number, refund }) => (
      <Party name={customer}>
        {refund ? "Refund on invoice" : "Invoice"} {invoice_number}
      </Party>
    ),
  },
  {
    header: "Paid by",
    from: "sm",
    className: "whitespace-nowrap text-muted",
    cell: ({ method }) => inWords(method ?? "other"),
  },
  { header: "Date", from: "sm", className: "text-muted", cell: ({ date }) => date && <Time at={date} /> },
  { header: "Amount", numeric: true, cell: ({ amount }) => <Money amount={amount} /> },
];

export function OfflinePayments({ totals, payments }: MonthEnd["offline"]) {
  if (payments.length === 0) return null;
  return (
    <Panel
      flush
      title="Paid outside PayPal"
      description="Recorded on invoices, and in none of the balances above."
      actions={<Totals amounts={totals} className="font-semibold text-sm" />}
    >
      <Table label="Offline payments" columns={COLUMNS} rows={payments} rowKey={(_, index) => index} />
    </Panel>
  );
}
