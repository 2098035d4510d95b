import { randomUUID } from "node:crypto";
import { bookChanges } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Shop } from "../shop";
import type { Reread } from "./stored";

export type { Change } from "./stored";

/** Notes, with the caller's transaction, what the books must read again before their next answer. */
export async function markChanged(q: Queries, shop: Shop, changes: Reread[]): Promise<void> {
  const marking = { urgent: true, mark: randomUUID(), checkedAt: 0 };
  const distinct = new Map(changes.map(({ kind, id }) => [`${kind} ${id}`, { kind, id }]));
  if (distinct.size === 0) return;
  // In one order, so that two servers marking the same things cannot deadlock.
  const rows = [...distinct].sort(([a], [b]) => (a < b ? -1 : 1));
  await q
    .insert(bookChanges)
    .values(rows.map(([, change]) => ({ account: shop.account, ...change, ...marking })))
    .onConflictDoUpdate({ target: [bookChanges.account, bookChanges.kind, bookChanges.id], set: marking });
}
