import { eq } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Locked } from "../audit/chain";
import type { PayPal } from "../paypal/client";
import { isUnreachable, PayPalError } from "../paypal/errors";
import { fail, type Problem, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import type { Attempt, Outcome } from "./operation";
import { operationOf } from "./operation";
import { recordOutcome, recordRejection, recordTurnedAway, recordUnknown } from "./record";
import { type ActionRow, attemptContextOf, inBatch } from "./row";
import { HEAD_START_MS, UNTIL_SETTLED } from "./timing";

/** Committing these columns records an action's first attempt, and starts its hour for resending. */
export function claimedColumns(now: number) {
  return {
    status: "executing",
    claimedAt: now,
    attempts: 1,
    attemptedAt: now,
    nextCheckAt: now + HEAD_START_MS,
    countsUntil: UNTIL_SETTLED,
  } as const satisfies Partial<ActionRow>;
}

export function refuseWhilePaused({ pausedSince }: Locked): void {
  if (pausedSince === null) return;
  fail(
    "sending_paused",
    "Sending is paused after a restore, until the owner has reviewed what PayPal did since the backup.",
  );
}

/** Calls PayPal for an attempt that is already committed, outside any transaction, and records the answer. */
export async function execute(shop: Shop, row: ActionRow): Promise<ActionRow> {
  const answer = await send(shop, row);
  try {
    if ("outcome" in answer) return await recordOutcome(shop, row, answer.outcome);
    if (answer.mayHaveLanded) return await recordUnknown(shop, row, answer.problem);
    const canWait = (inBatch(row) || row.scheduleId !== null) && isUnreachable(answer.problem);
    return await (canWait ? recordTurnedAway : recordRejection)(shop, row, answer.problem);
  } catch (error) {
    // PayPal has been asked, so this must not read as a failure. The worker finds the row and settles it.
    if (error instanceof ProblemError && error.code === "storage_unavailable") return row;
    throw error;
  }
}

type Answer = { outcome: Outcome } | { problem: Problem; mayHaveLanded: boolean };

async function send(shop: Shop, row: ActionRow): Promise<Answer> {
  const first = row.attempts === 1;
  // A resend exists only because an earlier attempt went unanswered, so no refusal of it proves anything.
  let mayHaveLanded = !first;
  const notes = { ...row.notes };
  const attempt: Attempt = {
    ...attemptContextOf(shop, row),
    first,
    inBatch: inBatch(row),
    notes,
    write: watched(shop.paypal.write, () => {
      mayHaveLanded = true;
    }),
    async remember(more) {
      Object.assign(notes, more);
      await shop.store.tx((q) =>
        q.update(actions).set({ notes, attemptedAt: shop.now() }).where(eq(actions.id, row.id)),
      );
    },
  };
  try {
    return { outcome: await operationOf(shop, row.kind).send(attempt, row.plan) };
  } catch (error) {
    const problem: Problem =
      error instanceof ProblemError
        ? error.toProblem()
        : { code: "internal_error", message: `PayPilot failed while sending this (${String(error)}).` };
    return { problem, mayHaveLanded };
  }
}

/** PayPal's writes, reporting each one that PayPal did not plainly turn down. */
function watched(write: PayPal["write"], onMayHaveLanded: () => void): PayPal["write"] {
  const watch =
    (call: (...args: never[]) => Promise<unknown>) =>
    async (...args: never[]) => {
      try {
        const reply = await call(...args);
        onMayHaveLanded();
        return reply;
      } catch (error) {
        if (!(error instanceof PayPalError) || error.effect === "unknown") onMayHaveLanded();
        throw error;
      }
    };
  return Object.fromEntries(
    Object.entries(write).map(([name, call]) => [name, watch(call)]),
  ) as PayPal["write"];
}
