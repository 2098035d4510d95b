import type { Action } from "@/lib/actions/types";
import type { Amount } from "@/lib/money";
import { FILL, Party } from "../books/cells";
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
      <p className="text-faint text-xs">
        Link for the customer
        {expires_at && (
          <>
            , good until <Time at={expires_at} />
          </>
        )}
      </p>
      <Copyable label="the link" value={link} href={link} />
    </div>
  );
}
