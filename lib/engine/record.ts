import { type Locked, withLock } from "../audit/chain";
import { markChanged } from "../books/changes";
import { PAYPILOT } from "../shared/caller";
import type { Problem } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import type { Outcome } from "./operation";
import { loadRequest } from "./request";
import { type ActionRow, endedUnspent, loadAction, shift, transition, UNSETTLED } from "./row";
import { FIRST_LOOK_MS, nextLook, ROLLING_DAY_MS } from "./timing";

const actor = PAYPILOT.name;

/** The columns of an action that PayPal is known to have accepted. Its 24 hours start when we learn so. */
export function accepted(row: ActionRow, status: "succeeded" | "submitted", now: number): Partial<ActionRow> {
  const acceptedAt = row.acceptedAt ?? now;
  const ended = status === "succeeded";
  return {
    status,
    acceptedAt,
    countsUntil: acceptedAt + ROLLING_DAY_MS,
    endedAt: ended ? now : null,
    nextCheckAt: ended ? null : nextLook(row, now),
    error: null,
  };
}

/** Records what PayPal's answer, or its records, showed. */
export function recordOutcome(shop: Shop, row: ActionRow, outcome: Outcome): Promise<ActionRow> {
  return withLock(shop, (tx) => storeOutcome(tx, shop, row, outcome));
}

export async function storeOutcome(
  tx: Locked,
  shop: Shop,
  row: ActionRow,
  outcome: Outcome,
): Promise<ActionRow> {
  const now = shop.now();
  const error = outcome.status === "failed" ? outcome.error : undefined;
  const message = plainText(outcome.status === "failed" ? outcome.error.message : outcome.message);
  const paypalId = outcome.paypalId ?? row.paypalId;
  const state =
    outcome.status === "failed"
      ? { ...endedUnspent("failed", now), error }
      : accepted(row, outcome.status, now);
  const moved = await transition(tx, row, {
    from: [...UNSETTLED, "submitted"],
    set: { ...state, paypalId, outcome: message, result: outcome.result ?? row.result },
    entry: {
      event: `action.${outcome.status}`,
      actor,
      summary: `${row.card.summary}: ${outcome.status}. ${message}`,
      details: { paypal_id: paypalId, error },
    },
  });
  if (!moved) return loadAction(tx.q, shop, row.id);
  await markChanged(tx.q, shop, outcome.changed ?? []);
  return moved;
}

/** PayPal turned the first attempt down. That is a failure only while the worker has made no second. */
export function recordRejection(shop: Shop, row: ActionRow, error: Problem): Promise<ActionRow> {
  return withLock(shop, async (tx) => {
    const moved = await transition(tx, row, {
      from: UNSETTLED,
      onlyIf: { attempts: 1 },
      set: { ...endedUnspent("failed", shop.now()), error },
      entry: {
        event: "action.failed",
        actor,
        summary: `${row.card.summary}: failed. ${error.message}`,
        details: { error },
      },
    });
    return moved ?? loadAction(tx.q, shop, row.id);
  });
}

/** PayPal was busy or out of reach, and did nothing. The row goes back into the queue, unless that was stopped. */
export async function recordTurnedAway(shop: Shop, row: ActionRow, error: Problem): Promise<ActionRow> {
  const queued = await withLock(shop, async (tx) => {
    if ((await loadRequest(tx.q, shop, row.requestId)).reason !== null) return undefined;
    const set = {
      status: "queued",
      attempts: 0,
      claimedAt: null,
      attemptedAt: null,
      nextCheckAt: null,
    } as const;
    return shift(tx, row, { from: ["executing"], onlyIf: { attempts: 1 }, set });
  });
  return queued ?? recordRejection(shop, row, error);
}

/** PayPal may or may not have acted. The action keeps its share of the cap, and the worker takes over. */
export function recordUnknown(shop: Shop, row: ActionRow, cause: Problem): Promise<ActionRow> {
  const outcome =
    "It is not known yet whether PayPal did this. PayPilot is finding out; asking again will not do it twice.";
  return withLock(shop, async (tx) => {
    const moved = await transition(tx, row, {
      from: ["executing"],
      set: { status: "unknown", outcome, nextCheckAt: shop.now() + FIRST_LOOK_MS },
      entry: {
        event: "action.unknown",
        actor,
        summary: `${row.card.summary}: PayPal's answer is not known.`,
        details: { cause },
      },
    });
    return moved ?? loadAction(tx.q, shop, row.id);
  });
}
