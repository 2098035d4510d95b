import { type Locked, withLock } from "../audit/chain";
import { readPolicy } from "../policy/source";
import type { Action } from "../shared/action";
import { type Caller, PAYPILOT, requireRole } from "../shared/caller";
import { fail, type Problem, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { requirePending } from "./cancel";
import { execute, executingColumns, refuseWhilePaused } from "./execute";
import { operationOf } from "./operation";
import { type ActionRow, endedUnspent, loadAction, sealOf, transition } from "./row";
import { evaluatePolicy } from "./spending";
import { toAction } from "./view";

/**
 * A person's Confirm: read PayPal, claim the action, call PayPal, record. It takes an id and no
 * arguments, so what is sent can only be what was stored and shown.
 */
export async function confirm(
  shop: Shop,
  caller: Caller,
  id: string,
  acknowledge: string[] = [],
): Promise<Action> {
  requireRole(caller, "approver");
  const row = await shop.store.read((q) => loadAction(q, shop, id));
  requirePending(shop, row);
  requireAcknowledged(row, acknowledge);
  const stale = await staleness(shop, row);

  const claimed = await withLock(shop, async (tx) => {
    // Reading PayPal took time, in which the card may have run out or been decided.
    requirePending(shop, row);
    const obstacle = stale ?? (await policyObstacle(tx, shop, caller, row));
    const moved = obstacle
      ? await withdraw(tx, shop, caller, row, obstacle)
      : await claim(tx, shop, caller, row);
    if (!moved) requirePending(shop, await loadAction(tx.q, shop, id));
    return obstacle ?? moved;
  });
  if (!claimed) fail("already_decided", "This was already decided.");
  // Thrown only now, so that the withdrawal has committed.
  if ("code" in claimed) fail(claimed.code, claimed.message, claimed.details);
  return toAction(shop, await execute(shop, claimed));
}

function requireAcknowledged({ warnings }: ActionRow, acknowledge: string[]): void {
  const missing = warnings.filter(
    ({ code, must_acknowledge }) => must_acknowledge && !acknowledge.includes(code),
  );
  if (missing.length === 0) return;
  const message = `Acknowledge this before you confirm. ${missing.map((warning) => warning.message).join(" ")}`;
  fail("needs_acknowledgement", message, { acknowledge: missing.map(({ code }) => code) });
}

/** Why the card no longer tells the truth, if it does not. Throws if PayPal cannot say. */
export async function staleness(shop: Shop, row: ActionRow): Promise<Problem | undefined> {
  const stale = (why: string): Problem => ({ code: "stale", message: `${why} Nothing was sent.` });
  if (row.seal !== sealOf(shop, row)) return stale("The stored action is not the one that was proposed.");
  try {
    const why = await operationOf(shop, row.kind).whyStale?.(shop, row.plan);
    return why === undefined ? undefined : stale(why);
  } catch (cause) {
    if (!(cause instanceof ProblemError) || cause.code === "storage_unavailable") throw cause;
    if (cause.code === "not_found") return stale("PayPal no longer has what this card is about.");
    const message = `The card could not be checked against PayPal, so nothing was sent. ${cause.message}`;
    throw new ProblemError("paypal_unavailable", message, { cause, details: cause.details });
  }
}

/** The policy, and what others have spent, may have changed since the card was drawn. */
async function policyObstacle(
  tx: Locked,
  shop: Shop,
  caller: Caller,
  row: ActionRow,
): Promise<Problem | undefined> {
  refuseWhilePaused(tx);
  const inForce = await readPolicy(tx.q, shop);
  if (inForce.policy.approvals?.forbid_self_approval && row.requesterId === caller.id) {
    fail("self_approval", "You asked for this, and the policy says that someone else must confirm it.");
  }
  const spend = operationOf(shop, row.kind).spend?.(row.plan);
  const decision = spend && (await evaluatePolicy(tx.q, shop, inForce, spend, row.id));
  return decision?.allowed === false ? decision.refusal : undefined;
}

function claim(tx: Locked, shop: Shop, caller: Caller, row: ActionRow) {
  const acknowledged = row.warnings.filter((warning) => warning.must_acknowledge).map(({ code }) => code);
  return transition(tx, row, {
    from: ["pending"],
    set: executingColumns(shop.now(), caller.name),
    entry: {
      event: "action.confirmed",
      actor: caller.name,
      summary: `${caller.name} confirmed: ${row.card.summary}.`,
      details: { acknowledged },
    },
  });
}

function withdraw(tx: Locked, shop: Shop, caller: Caller, row: ActionRow, error: Problem) {
  const now = shop.now();
  return transition(tx, row, {
    from: ["pending"],
    set: {
      ...endedUnspent("cancelled", now),
      decidedBy: PAYPILOT.name,
      decidedAt: now,
      reason: error.message,
      error,
    },
    entry: {
      event: "action.refused",
      actor: caller.name,
      summary: `${caller.name}'s Confirm was refused: ${row.card.summary}. ${error.message}`,
      details: { code: error.code },
    },
  });
}
