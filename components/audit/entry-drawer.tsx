import Link from "next/link";
import type { AuditEntry } from "@/lib/audit/read";
import { Button, buttonClass } from "../ui/button";
import { Copyable } from "../ui/copy";
import { Dialog } from "../ui/dialog";
import { Fact, Facts } from "../ui/facts";
import { Time, WithTimes } from "../ui/time";
import { EventBadge } from "./event-badge";

type Props = { entry: AuditEntry; onFollow(actionId: string): void; onClose(): void };

export function EntryDrawer({ entry, onFollow, onClose }: Props) {
  const { seq, event, summary, actor, at, action_id, hash, details } = entry;
  const footer = action_id && (
    <>
      <Button onClick={() => onFollow(action_id)}>All entries of this action</Button>
      <Link href={`/approvals/${encodeURIComponent(action_id)}`} className={buttonClass()}>
        Open its card
      </Link>
    </>
  );
  return (
    <Dialog drawer title={`Entry ${seq}`} footer={footer} onClose={onClose}>
      <div className="flex flex-col gap-5">
        <div>
          <EventBadge event={event} />
          <p className="mt-2">
            <WithTimes>{summary}</WithTimes>
          </p>
        </div>
        <Facts>
          <Fact label="Who">{actor}</Fact>
          <Fact label="When">
            <Time at={at} />
          </Fact>
          {action_id && (
            <Fact label="Action id">
              <Copyable label="the action's id" value={action_id} />
            </Fact>
          )}
          <Fact label="Hash">
            <Copyable label="the hash" value={hash} />
          </Fact>
        </Facts>
        {details !== "{}" && (
          <details className="text-sm">
            <summary className="w-fit rounded-xs text-muted">The details as recorded</summary>
            <pre className="mt-2 whitespace-pre-wrap break-all rounded-lg bg-subtle p-3 font-mono text-xs">
              {indented(details)}
            </pre>
          </details>
        )}
      </div>
    </Dialog>
  );
}

function indented(details: string): string {
  try {
    return JSON.stringify(JSON.parse(details), null, 2);
  } catch {
    // An entry that was tampered with must still be readable.
    return details;
  }
}
