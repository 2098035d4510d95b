import { useRouter } from "next/navigation";
import type { CustomerList, DisputeList, InvoiceList, PaymentList } from "@/lib/books/types";
import { CustomerTable } from "../books/customer-table";
import { DisputeTable } from "../books/dispute-table";
import { InvoiceTable } from "../books/invoice-table";
import { ListTotal } from "../books/list-total";
import { PAYMENT_KINDS, PaymentTable } from "../books/payment-table";
import { withQuery } from "../data/api";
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
  const untracked = list.unchecked === undefined ? undefined : 1;
  const { noun, total } = PAYMENT_KINDS[kind];
  return (
    <ResultBox
      title={<ListTotal list={list} noun={untracked ? "untracked payment" : noun} sum={total} />}
      answer={list}
      link={{ href: withQuery("/payments", { kind, untracked }), label: "Payments" }}
    >
      <Rows list={list} rows={list.payments}>
        {(rows) => (
          <PaymentTable
            kind={kind}
            rows={rows}
            onOpen={({ id }) => router.push(withQuery("/payments", { kind, untracked, payment: id }))}
          />
        )}
      </Rows>
    </ResultBox>
  );
}

export function CustomersResult({ list }: { list: CustomerList }) {
  const router = useRouter();
  return (
    <ResultBox
      title={<ListTotal list={list} noun="customer" sum="paid" />}
      answer={list}
      link={{ href: "/customers", label: "Customers" }}
    >
      <Rows list={list} rows={list.customers}>
        {(rows) => (
          <CustomerTable
            rows={rows}
            onOpen={(customer) => router.push(withQuery("/customers", { customer }))}
          />
        )}
      </Rows>
    </ResultBox>
  );
}

export function DisputesResult({ list }: { list: DisputeList }) {
  const router = useRouter();
  const href = (payment?: string) => withQuery("/payments", { kind: "dispute", payment });
  return (
    <ResultBox
      title={<ListTotal list={list} noun="dispute" sum="disputed" />}
      answer={list}
      link={{ href: href(), label: "Disputes" }}
    >
      <Rows list={list} rows={list.disputes}>
        {(rows) => <DisputeTable rows={rows} onOpen={({ id }) => router.push(href(id))} />}
      </Rows>
    </ResultBox>
  );
}
