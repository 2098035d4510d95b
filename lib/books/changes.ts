import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { bookChanges } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Shop } from "../shop";
import type { Books } from "./head";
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

/** Keeps something on the list of what is read in turn, or takes it off once it is no longer `open`. */
export async function watch({ q, shop }: Books, { kind, id }: Reread, open: boolean): Promise<void> {
  const { account } = shop;
  await q
    .delete(bookChanges)
    .where(and(eq(bookChanges.account, account), eq(bookChanges.kind, kind), eq(bookChanges.id, id)));
  if (open)
    await q
      .insert(bookChanges)
      .values({ account, kind, id, urgent: false, mark: randomUUID(), checkedAt: shop.now() });
}
