import { and, asc, eq, ne } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Entry, Locked } from "../audit/chain";
import type { ActionStatus } from "../shared/action";
import { fail } from "../shared/problem";
import { CLOCK_SKEW_MS } from "../shared/time";
import type { Shop } from "../shop";
import type { ActionRow } from "./row";

export type RequestRow = typeof requests.$inferSelect;

const selectById = prepared((q, { id, account }: Slots<{ id: string; account: string }>) =>
  q
    .select()
    .from(requests)
    .where(and(eq(requests.id, id), eq(requests.account, account))),
);

export async function findRequest(
  q: Queries,
  { account }: Shop,
  id: string,
): Promise<RequestRow | undefined> {
  return (await selectById(q, { id, account }))[0];
}

export async function loadRequest(q: Queries, shop: Shop, id: string): Promise<RequestRow> {
  return (await findRequest(q, shop, id)) ?? fail("not_found", `There is no action ${id}.`);
}

const selectRows = prepared((q, { id }: Slots<{ id: string }>) =>
  q
    .select()
    .from(actions)
    .where(and(eq(actions.requestId, id), ne(actions.status, "left_out")))
    .orderBy(asc(actions.rowNumber)),
);

/** The rows that its Confirm releases. */
export function rowsOf(q: Queries, { id }: RequestRow): Promise<ActionRow[]> {
  return selectRows(q, { id });
}

/** Those that are left out too. */
export function allRowsOf(q: Queries, { id }: RequestRow): PromiseLike<ActionRow[]> {
  return q.select().from(actions).where(eq(actions.requestId, id)).orderBy(asc(actions.rowNumber));
}

/**
 * A card is dead from the instant that its time is up, whether or not the worker has noticed. So is one
 * from before the clock was put back, since there is no telling its age.
 */
export function statusOf({ status, createdAt, expiresAt }: RequestRow, now: number): ActionStatus {
  const isOver = expiresAt <= now || createdAt > now + CLOCK_SKEW_MS;
  return status === "pending" && isOver ? "expired" : status;
}

export function requirePending(shop: Shop, request: RequestRow): void {
  const status = statusOf(request, shop.now());
  if (status === "expired")
    fail("expired", "This card has expired, and nothing was sent. Ask again for a new one.");
  if (status === "pending") return;
  const verb = status === "cancelled" ? "cancelled" : "released";
  fail("already_decided", `This was already ${verb} by ${request.decidedBy}.`, { status });
}

const updateWaiting = prepared((q, { id, set }: Slots<{ id: string; set: Partial<RequestRow> }>) =>
  q
    .update(requests)
    .set(set)
    .where(and(eq(requests.id, id), eq(requests.status, "pending")))
    .returning({ warnings: requests.warnings }),
);

const updateWaitingRows = prepared((q, { id, set }: Slots<{ id: string; set: Partial<ActionRow> }>) =>
  q
    .update(actions)
    .set(set)
    .where(and(eq(actions.requestId, id), eq(actions.status, "pending"))),
);

type Change = { set: Partial<RequestRow>; rows?: Partial<ActionRow>; entry: Omit<Entry, "actionId"> };

/** Every change to a waiting request and its rows, with its entry. Undefined if it no longer waits. */
export async function changeWaiting(
  tx: Locked,
  request: RequestRow,
  { set, rows, entry }: Change,
): Promise<RequestRow | undefined> {
  const { id } = request;
  const [changed] = await updateWaiting(tx.q, { id, set });
  if (!changed) return undefined;
  if (rows) await updateWaitingRows(tx.q, { id, set: rows });
  await tx.log({ ...entry, actionId: id });
  return { ...request, ...set, ...changed };
}
