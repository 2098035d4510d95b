import type { StatusReport } from "@/lib/books/types";
import type { Action } from "@/lib/shared/action";
import type { Amount } from "@/lib/shared/money";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { RecordBadge } from "../books/badges";
import { FILL, Party } from "../books/cells";
import { useNow } from "../data/session";
import { type Resource, useApi } from "../data/use-api";
import { Badge, type Tone } from "../ui/badge";
import { Copyable } from "../ui/copy";
import { Money } from "../ui/money";
import { type Column, Table } from "../ui/table";
import { Time } from "../ui/time";

type Reminder = {
  invoice_id: string;
  number: string;
  customer: string;
  due: Amount;
  outcome: "reminded" | "not_reminded" | "unknown";
  reason?: string;
};

/** The parts of a result that a card's sentence cannot hold. */
type Extras = { url?: string; pay_url?: string | null; expires_at?: string; reminders?: Reminder[] };

const OUTCOMES: Record<Reminder["outcome"], [string, Tone]> = {
  reminded: ["Reminded", "good"],
  not_reminded: ["Not reminded", "warn"],
  unknown: ["Outcome unknown", "warn"],
};

const COLUMNS: Column<Reminder>[] = [
  {
    header: "Customer",
    className: FILL,
    cell: ({ customer, number, reason }) => (
      <>
        <Party name={customer}>Invoice {number}</Party>
        {reason && <span className="block text-muted text-xs">{reason}</span>}
      </>
    ),
  },
  { header: "Owed", from: "sm", numeric: true, cell: ({ due }) => <Money amount={due} /> },
  {
    header: "Outcome",
    numeric: true,
    cell: ({ outcome }) => <Badge tone={OUTCOMES[outcome][1]}>{OUTCOMES[outcome][0]}</Badge>,
  },
];

/** For a receipt: the link to give the customer, or how each reminder fared. */
export function ActionResult({ action }: { action: Action }) {
  const { url, pay_url, expires_at, reminders }: Extras = action.result ?? {};
  if (reminders && reminders.length > 1) {
    return (
      <div className="overflow-clip rounded-lg border bg-raised">
        <Table dense label="Reminders" columns={COLUMNS} rows={reminders} rowKey={(row) => row.invoice_id} />
      </div>
    );
  }
  const link = url ?? pay_url;
  if (!link) return null;
  return (
    <div className="rounded-lg border bg-raised px-3 py-2">
      <div className="flex min-h-6 items-center justify-between gap-3">
        <p className="text-faint text-xs">
          Link for the customer
          {expires_at && (
            <>
              , good until <Time at={expires_at} />
            </>
          )}
        </p>
        <LinkStatus action={action} />
      </div>
      <Copyable label="the link" value={link} href={link} />
    </div>
  );
}

const UNPAID = ["unpaid", "partially_paid", "payment_pending", "awaiting_approval", "approved", "pending"];

/** Shows the customer's payment arrive. Each reading asks PayPal, so only a day's receipts do it. */
function LinkStatus({ action: { paypal_id, created_at } }: { action: Action }) {
  const isRecent = useNow(HOUR_MS) - Date.parse(created_at) < DAY_MS;
  const report: Resource<StatusReport> = useApi(
    paypal_id && isRecent ? `/api/payments/${encodeURIComponent(paypal_id)}` : null,
    { on: ({ event }) => event === "books" && UNPAID.includes(report.data?.status ?? "unpaid") },
  );
  return report.data && <RecordBadge status={report.data.status} />;
}
