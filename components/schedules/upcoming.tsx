import { useState } from "react";
import type { ScheduleOverview, Upcoming } from "@/lib/shared/schedule";
import { addDays, type Day, formatDay } from "@/lib/shared/time";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Input } from "../ui/field";
import { Totals } from "../ui/money";
import { Panel } from "../ui/panel";
import { Time } from "../ui/time";

const FIRST_ROWS = 8;

export function UpcomingPanel({ overview, ask }: { overview: ScheduleOverview; ask: Ask }) {
  const { upcoming, snoozed, today } = overview;
  const [all, setAll] = useState(false);
  const [snoozing, setSnoozing] = useState<string>();
  const mayAsk = useSession().can("agent");
  const rows = all ? upcoming.rows : upcoming.rows.slice(0, FIRST_ROWS);
  const putOff = ({ schedule_id, date, invoice }: Upcoming) =>
    invoice
      ? setSnoozing(invoice)
      : ask({
          title: "Skip this one",
          tool: "schedule_change",
          args: { schedule: schedule_id, change: "skip", date },
        });

  return (
    <Panel
      flush
      title="Next 30 days"
      description={`From ${formatDay(today)} to ${formatDay(upcoming.until)}`}
    >
      <dl className="grid grid-cols-2 divide-x border-b">
        {[["To be invoiced", upcoming.in] as const, ["To be paid out", upcoming.out] as const].map(
          ([label, amounts]) => (
            <div key={label} className="px-4 py-3">
              <dt className="text-faint text-sm">{label}</dt>
              <dd className="font-semibold text-xl tracking-tight">
                <Totals amounts={amounts} />
              </dd>
            </div>
          ),
        )}
      </dl>
      {upcoming.count === 0 && <p className="px-4 py-5 text-center text-muted text-sm">Nothing is due.</p>}
      <ul aria-label="Next 30 days" className="divide-y text-sm">
        {rows.map((row) => (
          <li
            key={`${row.schedule_id} ${row.date} ${row.invoice}`}
            className="flex min-h-11 items-center gap-4 py-1.5 pr-2 pl-4"
          >
            <p className="wrap-anywhere flex min-w-0 grow gap-x-4 max-sm:flex-col">
              <span className="w-24 shrink-0 text-muted">
                <Time at={row.date} />
              </span>
              {row.summary}
            </p>
            {mayAsk && (
              <Button size="sm" variant="ghost" onClick={() => putOff(row)}>
                {row.invoice ? "Snooze" : "Skip"}
                <span className="sr-only"> {`${formatDay(row.date)}: ${row.summary}`}</span>
              </Button>
            )}
          </li>
        ))}
      </ul>
      {upcoming.count > FIRST_ROWS && (
        <div className="flex min-h-10 items-center justify-between gap-4 border-t pr-2 pl-4 text-faint text-xs">
          Showing {rows.length} of {upcoming.count.toLocaleString("en-US")}
          <Button size="sm" variant="ghost" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? "Show fewer" : "Show more"}
          </Button>
        </div>
      )}
      {snoozed.length > 0 && (
        <ul aria-label="Snoozed" className="border-t bg-subtle px-4 py-2 text-muted text-sm">
          {snoozed.map(({ invoice, customer, until }) => (
            <li key={invoice}>
              Invoice {invoice} to {customer} is snoozed through <Time at={until} />.
            </li>
          ))}
        </ul>
      )}
      {snoozing && (
        <Snooze invoice={snoozing} today={today} ask={ask} onClose={() => setSnoozing(undefined)} />
      )}
    </Panel>
  );
}

function Snooze({
  invoice,
  today,
  ask,
  onClose,
}: {
  invoice: string;
  today: Day;
  ask: Ask;
  onClose(): void;
}) {
  const title = `Snooze invoice ${invoice}`;
  return (
    <Dialog
      title={title}
      description="If it is still unpaid, chasing goes on the morning after."
      onClose={onClose}
    >
      <RequestForm
        name="Snooze"
        submit="Snooze"
        onReview={({ date }) =>
          ask({ title, tool: "schedule_change", args: { change: "snooze", invoice, date } })
        }
        onClose={onClose}
      >
        <Input
          label="Leave it alone through"
          name="date"
          type="date"
          min={today}
          defaultValue={addDays(today, 7)}
          required
          data-autofocus
        />
      </RequestForm>
    </Dialog>
  );
}
