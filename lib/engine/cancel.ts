import { and, eq, gt, lte, or } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type Entry, type Locked, withLock } from "../audit/chain";
import type { Action } from "../shared/action";
import { type Caller, may, PAYPILOT, requireRole } from "../shared/caller";
import { fail, type Problem } from "../shared/problem";
import { plainText } from "../shared/text";
import { CLOCK_SKEW_MS } from "../shared/time";
import type { Shop } from "../shop";
import { changeWaiting, loadRequest, type RequestRow, requirePending } from "./request";
import { batchStatus, endedUnspent } from "./row";
import { showAction } from "./view";

const EXPIRED_AT_ONCE = 200;

export function mayCancel(caller: Caller, request: RequestRow): boolean {
  return request.requesterId === caller.id || may(caller, "approver");
}

export function requireMayCancel(caller: Caller, request: RequestRow): void {
  if (mayCancel(caller, request)) return;
  fail("forbidden", `${request.requestedBy} asked for this, so only they or an approver can cancel it.`);
}

/** Withdraws a waiting card, or stops the unsent rows of a batch: an agent its own, an approver any. */
export async function cancel(shop: Shop, caller: Caller, id: string, why?: string): Promise<Action> {
  requireRole(caller, "agent");
  const reason = why ? plainText(why) : null;
  return withLock(shop, async (tx) => {
    const request = await loadRequest(tx.q, shop, id);
    requireMayCancel(caller, request);
    const ending = { by: caller.name, at: shop.now(), reason };
    const stopped = request.batch ? await stopQueued(tx, request, ending) : 0;
    if (stopped === 0) {
      requirePending(shop, request);
      await withdraw(tx, request, ending);
    }
    return showAction(tx.q, shop, id);
  });
}

type Ending = { by: string; at: number; reason: string | null };

/** Ends a waiting card. `refusal` is for one that PayPilot drops because it cannot be confirmed. */
export function withdraw(
  tx: Locked,
  request: RequestRow,
  { by, at, reason }: Ending,
  refusal?: { error: Problem; entry: Omit<Entry, "actionId"> },
): Promise<RequestRow | undefined> {
  const summary = `${by} dropped the card: ${request.card.summary}.${reason ? ` Reason: ${reason}` : ""}`;
  return changeWaiting(tx, request, {
    set: { status: "cancelled", decidedBy: by, decidedAt: at, reason },
    rows: { ...endedUnspent("cancelled", at), error: refusal?.error ?? null },
    entry: refusal?.entry ?? { event: "action.cancelled", actor: by, summary },
  });
}

/** Cancels the rows of a running batch that were never sent, and says how many they were. */
export async function stopQueued(
  tx: Locked,
  request: RequestRow,
  { by, at, reason }: Ending,
): Promise<number> {
  const { id, card } = request;
  const message = `${by} stopped ${request.batch ? "the batch before this" : "this before it"} was sent.${reason ? ` ${reason}` : ""}`;
  const { length } = await tx.q
    .update(actions)
    .set({ ...endedUnspent("cancelled", at), error: { code: "stopped", message } })
    .where(and(eq(actions.requestId, id), eq(actions.status, "queued")))
    .returning({ id: actions.id });
  if (length === 0) return 0;
  const status = await batchStatus(tx.q, id);
  // The reason also tells a row in flight, which PayPal turns away, not to go back into the queue.
  await tx.q
    .update(requests)
    .set({ status, reason: reason ?? `${by} stopped it.` })
    .where(eq(requests.id, id));
  const summary = `${by} stopped ${length} unsent of: ${card.summary}.${reason ? ` Reason: ${reason}` : ""}`;
  await tx.log({ event: "action.stopped", actor: by, actionId: id, summary, details: { rows: length } });
  return length;
}

export function expire(tx: Locked, request: RequestRow, at: number, summary: string) {
  return changeWaiting(tx, request, {
    set: { status: "expired", expiresAt: Math.min(request.expiresAt, at) },
    rows: endedUnspent("expired", at),
    entry: { event: "action.expired", actor: PAYPILOT.name, summary },
  });
}

/** Writes down which cards have run out. They stopped being confirmable without it. */
export async function expireDue(shop: Shop): Promise<void> {
  const due = (q: Queries) =>
    q
      .select()
      .from(requests)
      .where(
        and(
          eq(requests.account, shop.account),
          eq(requests.status, "pending"),
          or(lte(requests.expiresAt, shop.now()), gt(requests.createdAt, shop.now() + CLOCK_SKEW_MS)),
        ),
      )
      .limit(EXPIRED_AT_ONCE);
  while ((await shop.store.read(due)).length > 0) {
    await withLock(shop, async (tx) => {
      // Again, since a first approval may just have given one a new life.
      for (const request of await due(tx.q)) {
        await expire(
          tx,
          request,
          Math.min(request.expiresAt, shop.now()),
          `Nobody decided in time: ${request.card.summary}.`,
        );
      }
    });
  }
}
