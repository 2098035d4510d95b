import type { Movement } from "@/lib/features/restore/review";
import { Badge } from "../ui/badge";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

const KINDS: Record<Movement["kind"], string> = {
  sale: "Payment received",
  refund: "Refund",
  sent: "Payment sent",
  hold: "Hold",
  chargeback: "Chargeback",
  fee: "Fee",
  conversion: "Conversion",
  transfer: "Transfer",
  reward: "Bonus or reward",
  tax_withheld: "Tax withheld",
  other: "Other",
  unknown: "Unknown",
};

const STATUSES: Partial<Record<Movement["status"], string>> = {
  pending: "Pending",
  denied: "Denied",
  reversed: "Reversed",
};

const COLUMNS: Column<Movement>[] = [
  {
    header: "What",
    cell: ({ kind, counterparty, status, deal }) => (
      <>
        <p className="wrap-anywhere font-medium">{counterparty ?? KINDS[kind]}</p>
        <p className="wrap-anywhere text-muted">
          {[counterparty && KINDS[kind], deal && `deal ${deal}`].filter(Boolean).join(", ")}{" "}
          {STATUSES[status] && <Badge tone="warn">{STATUSES[status]}</Badge>}
        </p>
      </>
    ),
    className: "@md:w-2/5",
  },
  { header: "When", cell: ({ at }) => <Time at={at} />, from: "sm" },
  {
    header: "PayPal id",
    cell: ({ id }) => <span className="font-mono text-muted text-xs">{id}</span>,
    from: "md",
  },
  { header: "Amount", cell: ({ amount }) => <Money amount={amount} />, numeric: true },
];

export function MovementTable({ label, rows }: { label: string; rows: Movement[] }) {
  return <Table label={label} columns={COLUMNS} rows={rows} rowKey={(_, index) => index} />;
}
