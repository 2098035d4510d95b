import { and, eq, gt, inArray, isNotNull, isNull, ne, or } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { actions, type RowStatus, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Entry, Locked } from "../audit/chain";
import type { ActionStatus } from "../shared/action";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import type { AttemptContext } from "./operation";

export type ActionRow = typeof actions.$inferSelect;

/** Sent to PayPal, with no answer yet as to whether it landed. */
export const UNSETTLED: RowStatus[] = ["executing", "unknown"];

/** The condition for a shop's actions of these kinds. */
export function ofKind(shop: Shop, ...kinds: string[]) {
  return and(eq(actions.account, shop.account), inArray(actions.kind, kinds));
}

/** The condition for actions that have happened or still may: not failed, withdrawn, left out or run out. */
export function isLive(now: number) {
  return and(isNotNull(actions.countsUntil), or(ne(actions.status, "pending"), gt(actions.countsUntil, now)));
}

export const inBatch = (row: Pick<ActionRow, "id" | "requestId">) => row.id !== row.requestId;

export function occurrenceOf({ scheduleId, occurrence }: ActionRow) {
  return scheduleId && occurrence ? { scheduleId, key: occurrence } : undefined;
}

const selectById = prepared((q, { id, account }: Slots<{ id: string; account: string }>) =>
  q
    .select()
    .from(actions)
    .where(and(eq(actions.id, id), eq(actions.account, account))),
);

export async function findAction(q: Queries, { account }: Shop, id: string): Promise<ActionRow | undefined> {
  return (await selectById(q, { id, account }))[0];
}

export async function loadAction(q: Queries, shop: Shop, id: string): Promise<ActionRow> {
  return (await findAction(q, shop, id)) ?? fail("not_found", `There is no action ${id}.`);
}

/** The columns of an action that ended with nothing moved: it frees its share of the cap, and its deal. */
export function endedUnspent<Status extends "failed" | "cancelled" | "expired" | "left_out">(
  status: Status,
  now: number,
) {
  return { status, endedAt: now, countsUntil: null, nextCheckAt: null };
}

type Change = {
  from: RowStatus[];
  onlyIf?: { attempts?: number; handedOverAt?: null };
  set: Partial<ActionRow>;
};

const compareAndSet = prepared((q, { id, from, onlyIf, set }: Slots<Change & { id: string }>) =>
  q
    .update(actions)
    .set(set)
    .where(
      and(
        eq(actions.id, id),
        inArray(actions.status, from),
        onlyIf?.attempts && eq(actions.attempts, onlyIf.attempts),
        onlyIf?.handedOverAt === null ? isNull(actions.handedOverAt) : undefined,
      ),
    )
    .returning({ attempts: actions.attempts, notes: actions.notes }),
);

/** Moves a row of a running batch into or out of the queue, which decides nothing and is not logged. */
export async function shift(tx: Locked, row: ActionRow, change: Change): Promise<ActionRow | undefined> {
  const [moved] = await compareAndSet(tx.q, { id: row.id, ...change });
  return moved && { ...row, ...change.set, ...moved };
}

/** Every other change of a released action: a compare-and-set and its entry. Undefined if another got there first. */
export async function transition(
  tx: Locked,
  row: ActionRow,
  { entry, ...change }: Change & { entry: Omit<Entry, "actionId"> },
): Promise<ActionRow | undefined> {
  const moved = await shift(tx, row, change);
  if (!moved) return undefined;
  const details = inBatch(row) ? { ...entry.details, row: row.rowNumber, row_id: row.id } : entry.details;
  await tx.log({ ...entry, details, actionId: row.requestId });
  if (change.set.status) {
    const status = inBatch(row) ? await batchStatus(tx.q, row.requestId) : (moved.status as ActionStatus);
    await setStatus(tx.q, { id: row.requestId, status });
  }
  return moved;
}

const setStatus = prepared((q, { id, status }: Slots<{ id: string; status: ActionStatus }>) =>
  q.update(requests).set({ status }).where(eq(requests.id, id)),
);

const anyRow = prepared((q, { id, statuses }: Slots<{ id: string; statuses: RowStatus[] }>) =>
  q
    .select({ id: actions.id })
    .from(actions)
    .where(and(eq(actions.requestId, id), inArray(actions.status, statuses)))
    .limit(1),
);

/** A released batch has the first of these that any of its rows calls for. */
const BATCH_STATUSES: [ActionStatus, RowStatus[]][] = [
  ["executing", ["queued", "executing"]],
  ["unknown", ["unknown"]],
  ["submitted", ["submitted"]],
  ["failed", ["failed", "cancelled", "expired"]],
  ["succeeded", ["succeeded"]],
];

export async function batchStatus(q: Queries, id: string): Promise<ActionStatus> {
  for (const [status, statuses] of BATCH_STATUSES) {
    if ((await anyRow(q, { id, statuses })).length > 0) return status;
  }
  return "failed";
}

export function attemptContextOf(shop: Shop, row: ActionRow): AttemptContext {
  return {
    shop,
    requestId: row.id.replace("act_", "paypilot-"),
    claimedAt: row.claimedAt ?? shop.now(),
    paypalId: row.paypalId ?? undefined,
    notes: row.notes,
  };
}
