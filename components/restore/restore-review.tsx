import Link from "next/link";
import { useState } from "react";
import type { Review } from "@/lib/features/restore/review";
import { api } from "../data/api";
import { useSubmit } from "../data/use-submit";
import { ROLE_WORDS } from "../keys/roles";
import { Button } from "../ui/button";
import { Checkbox } from "../ui/field";
import { Notice } from "../ui/notice";
import { Panel } from "../ui/panel";
import { Time } from "../ui/time";
import { MovementTable } from "./movement-table";

const LINK = "text-accent-ink underline underline-offset-2";

type Props = { review: Review; onResumed(): Promise<unknown> };

export function RestoreReview({ review, onResumed }: Props) {
  const { counted, others, other_count } = review;
  return (
    <>
      <Reach review={review} />
      <Panel
        flush
        title="Missing from the backup"
        description="When you resume, these go on record and count toward caps and deals."
      >
        {counted.length > 0 ? (
          <MovementTable label="Missing from the backup" rows={counted} />
        ) : (
          <p className="p-4 text-muted">
            PayPal has reported no refund, payout or charge that the backup lacks.
          </p>
        )}
      </Panel>
      <Resume review={review} onResumed={onResumed} />
      {others.length > 0 && (
        <Panel
          flush
          title="Other activity"
          description={`${other_count > others.length ? `The latest ${others.length} of ${other_count}. ` : ""}The books catch up with these by themselves.`}
        >
          <MovementTable label="Other activity" rows={others} />
        </Panel>
      )}
    </>
  );
}

function Reach({ review: { reported_until, complete, restored_at } }: { review: Review }) {
  if (!reported_until) {
    return (
      <Notice tone="warn" title="PayPal gives no list for this account">
        It has no Transaction Search, so nothing paid since the backup will count toward caps or deals.
      </Notice>
    );
  }
  return (
    <Notice
      tone={complete ? "good" : "warn"}
      title={complete ? "The list is complete" : "The list is not complete yet"}
    >
      PayPal has reported up to <Time at={reported_until} />, and the restore was at <Time at={restored_at} />
      .
      {!complete &&
        " Its reports lag by up to three hours. If you resume now, later payments are counted as they appear, and until then every payment waits for a Confirm."}
    </Notice>
  );
}

function Resume({ review: { complete, counted, suspended_keys }, onResumed }: Props) {
  const [looked, setLooked] = useState(false);
  const [revoked, setRevoked] = useState<string[]>([]);
  const { submit, busy, error } = useSubmit(async () => {
    const body = { acknowledge: looked ? ["incomplete"] : [], revoke_keys: revoked };
    await api("/api/restore/resume", { body });
    await onResumed();
  });
  const unlisted = [...new Set(counted.flatMap(({ unlisted_address }) => unlisted_address ?? []))];
  return (
    <Panel title="Before you resume">
      <div className="flex flex-col items-start gap-4">
        {unlisted.length > 0 && (
          <Notice tone="warn" title="The policy may have lost a vendor’s address">
            <span className="wrap-anywhere">
              Since the backup, money went to {unlisted.join(", ")}, which the policy does not have.
            </span>
          </Notice>
        )}
        <p className="text-muted">
          Check the{" "}
          <Link href="/policy" className={LINK}>
            policy
          </Link>
          : if the database was lost, so were your edits since the backup. Invoices and reminders move no
          money, so they are not listed here.
        </p>
        {suspended_keys.length > 0 && (
          <fieldset className="flex flex-col gap-2">
            <legend className="mb-2 text-muted">
              These keys are suspended, and work again when you resume. Tick any that you had revoked since
              the backup.
            </legend>
            {suspended_keys.map(({ name, role }) => (
              <Checkbox
                key={name}
                checked={revoked.includes(name)}
                onChange={({ target }) =>
                  setRevoked(target.checked ? [...revoked, name] : revoked.filter((each) => each !== name))
                }
              >
                Revoke {name} <span className="text-muted">({ROLE_WORDS[role].name})</span>
              </Checkbox>
            ))}
          </fieldset>
        )}
        {!complete && (
          <Checkbox checked={looked} onChange={(event) => setLooked(event.target.checked)}>
            I have looked at the account’s Activity in PayPal for what this list lacks.
          </Checkbox>
        )}
        {error && <Notice tone="bad">{error.message}</Notice>}
        <Button variant="primary" busy={busy} disabled={!complete && !looked} onClick={submit}>
          Resume sending
        </Button>
      </div>
    </Panel>
  );
}
