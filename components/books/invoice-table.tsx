import type { InvoiceRow } from "@/lib/books/types";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { minorOf } from "./amounts";
import { InvoiceBadge } from "./badges";
import { FILL, Party, WhenNarrow } from "./cells";

const numberOf = ({ number, reference }: InvoiceRow) => (reference ? `${number} · ${reference}` : number);

const COLUMNS: Column<InvoiceRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: (invoice) => (
      <Party name={invoice.customer}>
        <span className="@3xl:hidden">Invoice {numberOf(invoice)}</span>
        <span className="@max-3xl:hidden">{invoice.email}</span>
      </Party>
    ),
  },
  {
    header: "Invoice",
    from: "lg",
    cell: (invoice) => (
      <span className="block w-40 truncate text-muted tabular-nums">{numberOf(invoice)}</span>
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
