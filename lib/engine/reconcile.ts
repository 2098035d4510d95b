import { and, asc, between, eq, lt, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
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
  const seen = new Set<string>();
  const lane = async () => {
    for (let row = await takeNext(shop, startedAt); row; row = await takeNext(shop, startedAt)) {
      // A clock that is put back, or another server's, makes it due again at once, and the round would not end.
      if (seen.has(row.id)) return;
      seen.add(row.id);
      await reconcile(shop, row).catch((error) => faults.push(error));
    }
  };
  if (!(await shop.store.read((q) => firstDue(q, shop, startedAt)))) return;
  await Promise.all(Array.from({ length: AT_ONCE }, () => lane().catch((error) => faults.push(error))));
  if (faults.length > 0) throw faults[0];
}

const selectFirst = prepared(
  (q, { account, from, to }: Slots<{ account: string; from: number; to: number }>) =>
    q
      .select()
      .from(actions)
      .where(and(eq(actions.account, account), between(actions.nextCheckAt, from, to)))
      .orderBy(asc(actions.nextCheckAt))
      .limit(1),
);

async function firstDue(q: Queries, { account, now }: Shop, dueBy: number): Promise<ActionRow | undefined> {
  const first = async (from: number, to: number) => (await selectFirst(q, { account, from, to }))[0];
  return (await first(0, dueBy)) ?? first(now() + 2 * LONGEST_WAIT_MS + 1, Number.MAX_SAFE_INTEGER);
}

const putOff = prepared((q, { id, due, later }: Slots<{ id: string; due: number; later: number }>) =>
  q
    .update(actions)
    .set({ nextCheckAt: later })
    .where(and(eq(actions.id, id), eq(actions.nextCheckAt, due)))
    .returning(),
);

/** Putting off the next look only saves work. Two servers that took the same action would do no harm. */
function takeNext(shop: Shop, dueBy: number): Promise<ActionRow | undefined> {
  return shop.store.tx(async (q) => {
    for (let row = await firstDue(q, shop, dueBy); row; row = await firstDue(q, shop, dueBy)) {
      const [taken] = await putOff(q, {
        id: row.id,
        due: row.nextCheckAt ?? 0,
        later: nextLook(row, shop.now()),
      });
      if (taken) return taken;
    }
    return undefined;
  });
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
