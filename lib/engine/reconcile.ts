import { and, asc, between, eq, gt, lt, lte, type SQL, sql } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import { withLock } from "../audit/chain";
import { PAYPILOT } from "../shared/caller";
import { ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { execute } from "./execute";
import type { Outcome } from "./operation";
import { operationOf } from "./operation";
import { recordOutcome } from "./record";
import { type ActionRow, attemptContextOf, inBatch, loadAction, transition, UNSETTLED } from "./row";
import { isSealed } from "./seal";
import { LONGEST_WAIT_MS, LOOK_MS, mayBeInFlight, mayResend, nextLook } from "./timing";

/** Enough that one silent call does not hold up the rest, and few enough to be polite to PayPal. */
const AT_ONCE = 8;

const actor = PAYPILOT.name;

/** The worker's round: follows what PayPal has accepted, and settles what went unanswered or was cut off. */
export async function reconcileDue(shop: Shop): Promise<void> {
  const startedAt = shop.now();
  const faults: unknown[] = [];
  const lane = async () => {
    for (let row = await takeNext(shop, startedAt); row; row = await takeNext(shop, startedAt)) {
      await reconcile(shop, row).catch((error) => faults.push(error));
    }
  };
  if (!(await firstDue(shop, startedAt))) return;
  await Promise.all(Array.from({ length: AT_ONCE }, () => lane().catch((error) => faults.push(error))));
  if (faults.length > 0) throw faults[0];
}

async function firstDue(shop: Shop, dueBy: number): Promise<ActionRow | undefined> {
  const first = async (q: Queries, due: SQL) =>
    (
      await q
        .select()
        .from(actions)
        .where(and(eq(actions.account, shop.account), due))
        .orderBy(asc(actions.nextCheckAt))
        .limit(1)
    )[0];
  return shop.store.read(
    async (q) =>
      (await first(q, lte(actions.nextCheckAt, dueBy))) ??
      first(q, gt(actions.nextCheckAt, shop.now() + 2 * LONGEST_WAIT_MS)),
  );
}

/** Putting off the next look only saves work. Two servers that took the same action would do no harm. */
async function takeNext(shop: Shop, dueBy: number): Promise<ActionRow | undefined> {
  for (let row = await firstDue(shop, dueBy); row; row = await firstDue(shop, dueBy)) {
    const later = { nextCheckAt: nextLook(row, shop.now()) };
    const stillDue = and(eq(actions.id, row.id), eq(actions.nextCheckAt, row.nextCheckAt ?? 0));
    const [taken] = await shop.store.tx((q) => q.update(actions).set(later).where(stillDue).returning());
    if (taken) return taken;
  }
  return undefined;
}

async function reconcile(shop: Shop, row: ActionRow): Promise<void> {
  const found = await lookUp(shop, row);
  if (inBatch(row) && row.status === "submitted" && (!found || found.inLine))
    await putOffLaterRows(shop, row);
  if (found) {
    const isNews =
      found.status !== "submitted" || row.status !== "submitted" || found.message !== row.outcome;
    if (isNews) await recordOutcome(shop, row, found);
  } else if (row.status !== "submitted") {
    const resend = await recordNextStep(shop, row.id);
    if (resend) await execute(shop, resend);
  }
}

/** One look answers for the rows that were sent after it: none is looked at until it is older than this is now. */
async function putOffLaterRows(shop: Shop, { requestId, acceptedAt }: ActionRow): Promise<void> {
  if (acceptedAt === null) return;
  const later = sql`${actions.acceptedAt} + ${shop.now() - acceptedAt + LOOK_MS}`;
  const behind = and(
    eq(actions.requestId, requestId),
    eq(actions.status, "submitted"),
    between(actions.acceptedAt, acceptedAt, acceptedAt + LONGEST_WAIT_MS),
    lt(actions.nextCheckAt, later),
  );
  await withLock(shop, ({ q }) => q.update(actions).set({ nextCheckAt: later }).where(behind));
}

async function lookUp(shop: Shop, row: ActionRow): Promise<Outcome | undefined> {
  try {
    return await operationOf(shop, row.kind).lookUp(attemptContextOf(shop, row), row.plan);
  } catch (error) {
    // PayPal being unreadable is the same as it showing nothing: neither is ever taken for a failure.
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

/** Records a further attempt and returns it to be sent, or hands the action to a person. */
function recordNextStep(shop: Shop, id: string): Promise<ActionRow | undefined> {
  return withLock(shop, async (tx) => {
    const row = await loadAction(tx.q, shop, id);
    const now = shop.now();
    if (mayResend(shop, row, now) && isSealed(shop, row) && tx.pausedSince === null) {
      const attempts = row.attempts + 1;
      const summary = `${row.card.summary}: asking PayPal again under the same request id (attempt ${attempts}).`;
      return transition(tx, row, {
        from: UNSETTLED,
        set: { attempts, attemptedAt: now },
        entry: { event: "action.resent", actor, summary },
      });
    }
    if (mayBeInFlight(row, now)) return undefined;
    const outcome =
      "PayPilot cannot tell whether PayPal did this, and will not send it again. Look in PayPal, and record what you find.";
    await transition(tx, row, {
      from: UNSETTLED,
      onlyIf: { handedOverAt: null },
      set: { status: "unknown", handedOverAt: now, outcome },
      entry: {
        event: "action.handed_over",
        actor,
        summary: `${row.card.summary}: handed to a person. ${operationOf(shop, row.kind).lookFor(row.plan)}`,
      },
    });
    return undefined;
  });
}
