import { actions } from "@/db/schema";
import { type Locked, withLock } from "@/lib/audit/chain";
import { type DueOccurrence, releaseOccurrence } from "@/lib/engine/occurrence";
import { sendRow } from "@/lib/engine/queue";
import { ofOccurrence } from "@/lib/engine/repeats";
import type { ActionRow } from "@/lib/engine/row";
import { isUnreachable } from "@/lib/paypal/errors";
import { PAYPILOT } from "@/lib/shared/caller";
import { ProblemError } from "@/lib/shared/problem";
import { PAUSE_REASONS } from "@/lib/shared/schedule";
import type { Shop } from "@/lib/shop";
import { dueAt, isTooLate, MOST_DAYS_LATE } from "./calendar";
import { intentOf, TOOL_OF } from "./intents";
import { adoptRecovered, findOccurrence, record, type Slot, type Verdict } from "./occurrences";
import { pauseIfRevoked } from "./pausing";
import { loadSchedule, pause, type ScheduleRow, updateSchedule } from "./rows";

const MOST_FAILURES = 2;

const OVERTAKEN: Verdict = {
  status: "missed",
  reason: "It was due, and had not gone, when the schedule was paused or stopped.",
};

type Attempt = {
  /** A reason of the caller's own not to send it. Asked under the lock. */
  objection?(tx: Locked): Promise<Verdict | undefined>;
  /** Commits with the occurrence's record. */
  after?(tx: Locked, row: ScheduleRow): Promise<unknown>;
};

/** Why an occurrence is not even tried, if it is not. */
function passedOver(shop: Shop, row: ScheduleRow, { day }: Pick<Slot, "day">): Verdict | undefined {
  const { status, pauseReason, pausedAt, resumedFrom } = row;
  if (pauseReason && (status === "paused" || (resumedFrom && day < resumedFrom))) {
    // Whoever pauses means the days to come, and may not know that an earlier one is still owed.
    const wasDue = pausedAt !== null && dueAt(day, shop.timeZone) < pausedAt;
    if (pauseReason === "asked" && row.kind !== "chase" && wasDue) return OVERTAKEN;
    // What happens only once has no later day to go on from, so a pause must not drop it unseen.
    const meant = pauseReason === "asked" && (row.kind === "chase" || isRepeating(row));
    const doubt = pauseReason === "restore" ? " This may have gone before that." : "";
    return meant
      ? { status: "skipped", reason: "The schedule was paused." }
      : { status: "missed", reason: `The schedule was paused. ${PAUSE_REASONS[pauseReason]}${doubt}` };
  }
  const reason = `PayPilot was not running, or could not reach PayPal, for ${MOST_DAYS_LATE} days from then.`;
  return isTooLate(shop, day) ? { status: "missed", reason } : undefined;
}

const isRepeating = ({ terms }: ScheduleRow) => Boolean((terms as { when?: { every?: string } }).when?.every);

/**
 * Deals with one due occurrence: sends it, or records why not. Throws if PayPal cannot be reached, and is
 * false if the series changed meanwhile. Either way nothing is recorded, so it is still due.
 */
export async function attempt(
  shop: Shop,
  seen: ScheduleRow,
  slot: Slot,
  hooks: Attempt = {},
): Promise<boolean> {
  const ready = passedOver(shop, seen, slot) ?? (await prepare(shop, seen, slot));
  const done = await withLock(shop, async (tx) => {
    const row = await pauseIfRevoked(tx, shop, await loadSchedule(tx.q, shop, seen.id));
    if (!isUnchanged(seen, row)) return undefined;
    const queued = (await findOccurrence(tx.q, slot))
      ? undefined
      : await decide(tx, shop, row, slot, ready, hooks);
    await hooks.after?.(tx, await loadSchedule(tx.q, shop, seen.id));
    return { queued };
  });
  // At once, so that the next invoice is offered the next number. If PayPal turns it away, the queue has it.
  if (done?.queued) await sendRow(shop, done.queued);
  return done !== undefined;
}

/** Records a due occurrence that the worker will never come to, since its series is being stopped. */
export async function leaveUnsent(tx: Locked, shop: Shop, row: ScheduleRow, slot: Slot): Promise<void> {
  await decide(tx, shop, row, slot, passedOver(shop, row, slot) ?? OVERTAKEN, {});
}

export function isUnchanged(seen: ScheduleRow, row: ScheduleRow): boolean {
  return row.seal === seen.seal && row.nextDay === seen.nextDay && row.resumedFrom === seen.resumedFrom;
}

async function prepare(shop: Shop, { approvers }: ScheduleRow, slot: Slot): Promise<DueOccurrence | Verdict> {
  const { scheduleId, key, task } = slot;
  const intent = { ...intentOf(shop, task), occurrence: { scheduleId, key } };
  try {
    return { tool: TOOL_OF[task.kind], intent, prepared: await intent.draft(), approvers };
  } catch (error) {
    if (!(error instanceof ProblemError) || isPassing(error)) throw error;
    return unsent(slot, error.message);
  }
}

const isPassing = (error: ProblemError) =>
  isUnreachable(error) || error.code === "storage_unavailable" || error.code === "shop_closed";

/** Nobody is owed a reminder, so one that may not go needs no person. */
const unsent = ({ task }: Slot, reason: string): Verdict => ({
  status: task.kind === "reminder" ? "skipped" : "held",
  reason,
});

async function decide(
  tx: Locked,
  shop: Shop,
  row: ScheduleRow,
  slot: Slot,
  ready: DueOccurrence | Verdict,
  { objection }: Attempt,
): Promise<ActionRow | undefined> {
  // A restore can keep the action of an occurrence whose own record it has lost.
  if (row.restoredAt !== null) await adoptRecovered(tx, slot);
  const [known] = await tx.q.select({ id: actions.id }).from(actions).where(ofOccurrence(slot)).limit(1);
  const outcome: Decided = known
    ? RELEASED
    : ((await objection?.(tx)) ?? (await release(tx, shop, slot, ready)));
  await record(tx, shop, slot, outcome);
  if (outcome.status === "held") await countFailure(tx, shop, row);
  return outcome.queued;
}

type Decided = Verdict & { queued?: ActionRow };

const RELEASED: Verdict = { status: "released" };

async function release(tx: Locked, shop: Shop, slot: Slot, ready: DueOccurrence | Verdict): Promise<Decided> {
  if ("status" in ready) return ready;
  try {
    const released = await releaseOccurrence(tx, shop, ready);
    return "held" in released ? unsent(slot, released.held) : { ...RELEASED, ...released };
  } catch (error) {
    if (error instanceof ProblemError && error.code === "policy_unavailable")
      return unsent(slot, error.message);
    throw error;
  }
}

export async function countFailure(tx: Locked, shop: Shop, row: ScheduleRow): Promise<void> {
  const counted = await updateSchedule(tx, shop, row, { failures: row.failures + 1 });
  if (counted.failures >= MOST_FAILURES && row.status === "active")
    await pause(tx, shop, counted, "failures", PAYPILOT.name);
}
