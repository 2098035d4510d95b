import Link from "next/link";
import { NEEDS_A_PERSON, type Occurrence } from "@/lib/shared/schedule";
import { formatDay } from "@/lib/shared/time";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { Button, buttonClass } from "../ui/button";
import { cx } from "../ui/cx";
import { Time } from "../ui/time";
import { ScheduleBadge } from "./badges";

type Props = { label: string; rows: Occurrence[]; ask: Ask; className?: string };

/** What became of each, with Send and Skip on those that wait for a person. */
export function OccurrenceList({ label, rows, ask, className }: Props) {
  return (
    <ul aria-label={label} className={cx("divide-y text-sm", className)}>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row holds no state, and two steps can share a day
        <li key={index} className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 py-2.5">
          <div className="min-w-0 grow basis-56">
            <p className="flex items-center gap-2 font-medium">
              <Time at={row.date} />
              <ScheduleBadge status={row.status} />
            </p>
            <p className="wrap-anywhere">{row.summary}</p>
            {row.reason && <p className="wrap-anywhere text-muted text-xs">{row.reason}</p>}
          </div>
          <Jobs row={row} ask={ask} />
        </li>
      ))}
    </ul>
  );
}

function Jobs({ row, ask }: { row: Occurrence; ask: Ask }) {
  const { schedule_id, date, invoice, summary, status, action } = row;
  const open = useSession().can("agent") && NEEDS_A_PERSON.includes(status);
  const name = `${formatDay(date)}: ${summary}`;
  const run = (title: string, change: string) =>
    ask({ title, tool: "schedule_change", args: { schedule: schedule_id, change, date, invoice } });
  return (
    <div className="flex gap-2">
      {action && (
        <Link
          href={`/approvals/${action.action_id}`}
          className={buttonClass({ variant: "ghost", size: "sm" })}
        >
          {action.status === "pending" ? "Waits for a Confirm" : "Details"}
          <span className="sr-only">, {name}</span>
        </Link>
      )}
      {open && (
        <Button size="sm" aria-label={`Skip ${name}`} onClick={() => run("Skip this one", "skip")}>
          Skip
        </Button>
      )}
      {open && action?.status !== "pending" && (
        <Button
          size="sm"
          variant="primary"
          aria-label={`Send ${name}`}
          onClick={() => run("Send this one", "send")}
        >
          Send
        </Button>
      )}
    </div>
  );
}
