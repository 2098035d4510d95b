import type { MonthEnd } from "@/lib/books/types";
import type { Amount } from "@/lib/shared/money";
import { minorOf } from "../books/amounts";
import { Money } from "../ui/money";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { type Column, Table } from "../ui/table";

type Row = { label: string; count?: number; gross?: Amount; fee?: Amount; net: Amount; balance?: true };

const quiet = (amount: Amount | undefined) => amount && (minorOf(amount) ? <Money amount={amount} /> : "—");

const COLUMNS: Column<Row>[] = [
  {
    header: "Line",
    cell: ({ label, balance }) => <span className={balance && "font-semibold"}>{label}</span>,
  },
  {
    header: "Count",
    from: "md",
    numeric: true,
    className: "w-20 text-muted",
    cell: ({ count }) => count?.toLocaleString("en-US"),
  },
  {
    header: "Gross",
    from: "sm",
    numeric: true,
    className: "w-1/5 text-muted",
    cell: ({ gross }) => quiet(gross),
  },
  { header: "Fees", from: "sm", numeric: true, className: "w-1/6 text-muted", cell: ({ fee }) => quiet(fee) },
  {
    header: "Net",
    numeric: true,
    className: "w-1/5",
    cell: ({ net, fee, balance }) => (
      <>
        <Money amount={net} className={balance && "font-semibold"} />
        {fee && minorOf(fee) !== 0 && (
          <span className="@md:hidden block text-faint text-xs">
            with fees of <Money amount={fee} />
          </span>
        )}
      </>
    ),
  },
];

/** One currency, from its opening balance to its closing one. */
export function Statement({
  currency,
  opening,
  lines,
  unexplained,
  closing,
  running,
}: MonthEnd["currencies"][number] & { running: boolean }) {
  const rows: Row[] = [
    { label: "Opening balance", net: opening, balance: true },
    ...lines,
    ...(unexplained ? [{ label: "Not explained", net: unexplained }] : []),
    { label: running ? "Balance so far" : "Closing balance", net: closing, balance: true },
  ];
  return (
    <Panel flush title={currency} className="[&_tbody_tr:last-child]:bg-subtle">
      <Table
        label={`From opening to closing balance in ${currency}`}
        columns={COLUMNS}
        rows={rows}
        rowKey={({ label }) => label}
      />
      {unexplained && (
        <div className="border-t p-3">
          <Notice tone="warn">
            PayPal's balances and its transactions differ by <Money amount={unexplained} />. Compare this with
            PayPal's own statement before you close the month.
          </Notice>
        </div>
      )}
    </Panel>
  );
}
