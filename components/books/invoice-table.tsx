import type { InvoiceRow } from "@/lib/books/types";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { minorOf } from "./amounts";
import { FILL, Party, WhenNarrow } from "./cells";
import { InvoiceBadge } from "./standing";

const COLUMNS: Column<InvoiceRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ customer, number, reference }) => (
      <Party name={customer}>{[`Invoice ${number}`, reference].filter(Boolean).join(" · ")}</Party>
    ),
  },
  { header: "Status", from: "sm", cell: (invoice) => <InvoiceBadge invoice={invoice} /> },
  { header: "Issued", from: "lg", className: "text-muted", cell: ({ date }) => date && <Time at={date} /> },
  {
    header: "Due",
    from: "md",
    className: "text-muted",
    cell: ({ due_date }) => (due_date ? <Time at={due_date} /> : "—"),
  },
  {
    header: "Amount",
    numeric: true,
    className: "@3xl:min-w-32",
    cell: (invoice) => <Owed invoice={invoice} />,
  },
];

function Owed({ invoice }: { invoice: InvoiceRow }) {
  const { total, due } = invoice;
  return (
    <>
      <Money amount={total} className="font-medium" />
      {minorOf(due) > 0 && due.value !== total.value && (
        <span className="block text-faint text-xs">
          <Money amount={due} /> due
        </span>
      )}
      <WhenNarrow>
        <InvoiceBadge invoice={invoice} />
      </WhenNarrow>
    </>
  );
}

export function InvoiceTable(props: { rows: InvoiceRow[]; onOpen(invoice: InvoiceRow): void }) {
  return <Table label="Invoices" columns={COLUMNS} rowKey={({ id }) => id} {...props} />;
}
