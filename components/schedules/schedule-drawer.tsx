import Link from "next/link";
import { useState } from "react";
import type { ScheduleDetail } from "@/lib/shared/schedule";
import { useToday } from "../books/periods";
import { RequestForm } from "../books/request-form";
import type { Ask } from "../books/use-gate";
import { useSession } from "../data/session";
import { usePagedApi } from "../data/use-api";
import { Button } from "../ui/button";
import { Dialog } from "../ui/dialog";
import { Fact, Facts } from "../ui/facts";
import { Notice } from "../ui/notice";
import { Loaded } from "../ui/states";
import { ScheduleBadge } from "./badges";
import { argumentsOf, TermsFields } from "./fields";
import { OccurrenceList } from "./occurrence-list";

export function ScheduleDrawer({ id, ask, onClose }: { id: string; ask: Ask; onClose(): void }) {
  const path = `/api/schedules/${encodeURIComponent(id)}`;
  const resource = usePagedApi<ScheduleDetail>((last) =>
    last ? (last.next ? `${path}?page=${last.next}` : null) : path,
  );
  const schedule = resource.data?.[0];
  const history = resource.data?.flatMap((page) => page.history) ?? [];
  const mayAsk = useSession().can("agent");
  return (
    <Dialog
      drawer
      title={schedule?.summary ?? "Schedule"}
      description={schedule && <ScheduleBadge status={schedule.status} />}
      footer={schedule && mayAsk && schedule.status !== "ended" && <Jobs schedule={schedule} ask={ask} />}
      onClose={onClose}
    >
      <div className="flex flex-col gap-4">
        <Loaded resource={resource}>
          {() =>
            schedule && (
              <>
                {schedule.paused_because && (
                  <Notice tone="warn">{schedule.paused_because} Nothing is sent meanwhile.</Notice>
                )}
                <Terms schedule={schedule} />
                <h3 className="font-medium">History</h3>
                {history.length > 0 ? (
                  <OccurrenceList label="History" rows={history} ask={ask} className="rounded-lg border" />
                ) : (
                  <p className="text-muted text-sm">Nothing has been due yet.</p>
                )}
                {resource.more && (
                  <Button busy={resource.loadingMore} onClick={resource.more}>
                    Show more
                  </Button>
                )}
              </>
            )
          }
        </Loaded>
      </div>
    </Dialog>
  );
}

function Terms({ schedule: { lines, table, approved_by, action_id } }: { schedule: ScheduleDetail }) {
  const approvers = approved_by.join(" and ");
  return (
    <Facts className="wrap-anywhere">
      {lines.map(({ label, value }) => (
        <Fact key={label} label={label}>
          {value}
        </Fact>
      ))}
      {table && (
        <Fact label="Items">
          {table.rows.map(([name, quantity, price]) => `${quantity} × ${name} at ${price}`).join("\n")}
        </Fact>
      )}
      <Fact label="Approved by">
        {action_id ? (
          <Link href={`/approvals/${action_id}`} className="text-accent-ink underline">
            {approvers}
          </Link>
        ) : (
          approvers
        )}
      </Fact>
    </Facts>
  );
}

function Jobs({ schedule, ask }: { schedule: ScheduleDetail; ask: Ask }) {
  const { schedule_id, kind, status, editable } = schedule;
  const [editing, setEditing] = useState(false);
  const today = useToday();
  const run = (title: string, change: string, more = {}) =>
    ask({ title, tool: "schedule_change", args: { schedule: schedule_id, change, ...more } });

  if (editing) {
    return (
      <RequestForm
        name="Change"
        onReview={(fields) => run("Change the schedule", "edit", argumentsOf(kind, fields))}
        onClose={() => setEditing(false)}
      >
        <TermsFields kind={kind} today={today} now={editable} />
      </RequestForm>
    );
  }
  // One whose stored terms were altered has none to go on with.
  const readable = Object.keys(editable).length > 0;
  return (
    <>
      <Button variant="danger" className="sm:mr-auto" onClick={() => run("Stop the schedule", "stop")}>
        Stop
      </Button>
      {readable && <Button onClick={() => setEditing(true)}>Change</Button>}
      {status === "active" && kind !== "chase" && (
        <Button onClick={() => run("Skip the next one", "skip", { date: "next" })}>Skip next</Button>
      )}
      {status === "active" && <Button onClick={() => run("Pause the schedule", "pause")}>Pause</Button>}
      {status === "paused" && readable && (
        <Button variant="primary" onClick={() => run("Resume the schedule", "resume")}>
          Resume
        </Button>
      )}
    </>
  );
}
