import type { PaymentKind, PaymentRow } from "@/lib/books/types";
import { usePolicy } from "../data/use-policy";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";
import { minorOf } from "./amounts";
import { RecordBadge } from "./badges";
import { FILL, Party, WhenNarrow } from "./cells";

/** What each kind is called, and what its list's totals add up. */
export const PAYMENT_KINDS: Record<PaymentKind, { tab: string; noun: string; total: string }> = {
  received: { tab: "Received", noun: "payment", total: "received" },
  refund: { tab: "Refunds", noun: "refund", total: "refunded" },
  sent: { tab: "Sent", noun: "payment", total: "sent" },
  hold: { tab: "Holds", noun: "hold", total: "on hold" },
  subscription: { tab: "Subscriptions", noun: "subscription", total: "active" },
};

const day = (header: string, of: (row: PaymentRow) => string | undefined): Column<PaymentRow> => ({
  header,
  from: "lg",
  className: "text-muted",
  cell(row) {
    const at = of(row);
    return at ? <Time at={at} dateOnly /> : "—";
  },
});

const FEE: Column<PaymentRow> = {
  header: "Fee",
  from: "lg",
  numeric: true,
  className: "text-muted",
  cell: ({ fee }) => (fee && minorOf(fee) !== 0 ? <Money amount={fee} /> : "—"),
};

const EXTRA: Record<PaymentKind, Column<PaymentRow>[]> = {
  received: [FEE],
  refund: [],
  sent: [FEE],
  hold: [day("Expires", (row) => row.expires_at)],
  subscription: [day("Next bill", (row) => row.next_billing_at)],
};

function columnsOf(kind: PaymentKind): Column<PaymentRow>[] {
  return [
    {
      header: kind === "sent" ? "Paid to" : "Customer",
      className: `${FILL} @3xl:w-[30%]`,
      cell: (row) => (
        <Party name={row.name}>
          <span className="@xl:hidden">
            <Time at={row.date} />
            {about(row) && " · "}
          </span>
          <span className="@3xl:hidden">{about(row)}</span>
          <span className="@max-3xl:hidden">{addressOf(row)}</span>
        </Party>
      ),
    },
    {
      header: "For",
      from: "lg",
      className: "w-[30%] max-w-0",
      cell: ({ item, reference, note }) => (
        <>
          <span className="block truncate text-muted">{[item, reference].filter(Boolean).join(" · ")}</span>
          {note && <span className="block truncate text-faint text-xs">“{note}”</span>}
        </>
      ),
    },
    { header: "Status", from: "sm", cell: ({ status }) => <RecordBadge status={status} /> },
    { ...day("Date", (row) => row.date), from: "md" },
    ...EXTRA[kind],
    { header: "Amount", numeric: true, className: "@3xl:min-w-32", cell: (row) => <Paid payment={row} /> },
  ];
}

const addressOf = ({ name, email }: PaymentRow) => (email === name ? undefined : email);

function about(row: PaymentRow): string | undefined {
  const { item, reference, note } = row;
  return [item, reference, note && `“${note}”`].filter(Boolean).join(" · ") || addressOf(row);
}

function Paid({ payment: { amount, interval, status } }: { payment: PaymentRow }) {
  return (
    <>
      {amount ? <Money amount={amount} className="font-medium" /> : "Varies"}
      {interval && <span className="block text-faint text-xs">every {interval}</span>}
      {status !== "completed" && (
        <WhenNarrow>
          <RecordBadge status={status} />
        </WhenNarrow>
      )}
    </>
  );
}

type Props = { kind: PaymentKind; rows: PaymentRow[]; onOpen(payment: PaymentRow): void };

export function PaymentTable({ kind, rows, onOpen }: Props) {
  // PayPal knows a payout's receiver only by address. The policy knows the vendor.
  const vendors = usePolicy(kind === "sent").data?.policy.vendors;
  const named = rows.map((row) => ({
    ...row,
    name: vendors?.find(({ email }) => email === row.name)?.name ?? row.name,
  }));
  return (
    <Table label="Payments" columns={columnsOf(kind)} rows={named} rowKey={({ id }) => id} onOpen={onOpen} />
  );
}
