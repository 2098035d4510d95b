import { useRouter } from "next/navigation";
import type {
  CustomerList,
  CustomerRow,
  DisputeList,
  DisputeRow,
  InvoiceList,
  PaymentList,
} from "@/lib/books/types";
import { FILL, Party, Stacked, WhenNarrow } from "../books/cells";
import { InvoiceTable } from "../books/invoice-table";
import { ListTotal } from "../books/list-total";
import { PAYMENT_KINDS, PaymentTable } from "../books/payment-table";
import { StandingBadge } from "../books/standing";
import { inWords } from "../books/words";
import { withQuery } from "../data/api";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { ResultBox, Rows } from "./result-box";

export function InvoicesResult({ list, status }: { list: InvoiceList; status?: string }) {
  const router = useRouter();
  const sum = status === "unpaid" || status === "overdue" ? "still due" : "in all";
  return (
    <ResultBox
      title={<ListTotal list={list} noun="invoice" sum={sum} />}
      answer={list}
      link={{ href: withQuery("/invoices", { status }), label: "Invoices" }}
    >
      <Rows list={list} rows={list.invoices}>
        {(rows) => (
          <InvoiceTable
            rows={rows}
            onOpen={({ id }) => router.push(withQuery("/invoices", { status, invoice: id }))}
          />
        )}
      </Rows>
    </ResultBox>
  );
}

export function PaymentsResult({ list }: { list: PaymentList }) {
  const router = useRouter();
  const { kind } = list;
  const { noun, total } = PAYMENT_KINDS[kind];
  return (
    <ResultBox
      title={<ListTotal list={list} noun={noun} sum={total} />}
      answer={list}
      link={{ href: withQuery("/payments", { kind }), label: "Payments" }}
    >
      <Rows list={list} rows={list.payments}>
        {(rows) => (
          <PaymentTable
            kind={kind}
            rows={rows}
            onOpen={({ id }) => router.push(withQuery("/payments", { kind, payment: id }))}
          />
        )}
      </Rows>
    </ResultBox>
  );
}

const CUSTOMER_COLUMNS: Column<CustomerRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ name, email, saved_method }) => (
      <Party name={name}>
        {[email, saved_method && `Saved: ${saved_method}`].filter(Boolean).join(" · ")}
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
  { header: "Paid", numeric: true, cell: ({ paid }) => <Stacked amounts={paid} /> },
];

export function CustomersResult({ list }: { list: CustomerList }) {
  return (
    <ResultBox title={<ListTotal list={list} noun="customer" sum="paid" />} answer={list}>
      <Rows list={list} rows={list.customers}>
        {(rows) => (
          <Table label="Customers" columns={CUSTOMER_COLUMNS} rows={rows} rowKey={(_, index) => index} />
        )}
      </Rows>
    </ResultBox>
  );
}

const DISPUTE_COLUMNS: Column<DisputeRow>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ customer, reason, message, respond_by }) => (
      <>
        <Party name={customer}>{reason && inWords(reason)}</Party>
        {message && <span className="mt-1 line-clamp-3 text-muted text-xs">“{message}”</span>}
        {respond_by && (
          <span className="mt-1 block text-xs">
            Respond by <Time at={respond_by} dateOnly />
          </span>
        )}
      </>
    ),
  },
  { header: "Status", from: "sm", cell: ({ status }) => <StandingBadge status={status} /> },
  {
    header: "Amount",
    numeric: true,
    cell: ({ amount, status }) => (
      <>
        <Money amount={amount} className="font-medium" />
        <WhenNarrow>
          <StandingBadge status={status} />
        </WhenNarrow>
      </>
    ),
  },
];

export function DisputesResult({ list }: { list: DisputeList }) {
  return (
    <ResultBox title={<ListTotal list={list} noun="dispute" sum="disputed" />} answer={list}>
      <Rows list={list} rows={list.disputes}>
        {(rows) => <Table label="Disputes" columns={DISPUTE_COLUMNS} rows={rows} rowKey={({ id }) => id} />}
      </Rows>
    </ResultBox>
  );
}
