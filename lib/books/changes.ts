import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { bookChanges } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Reread } from "../shared/stored-books";
import type { Shop } from "../shop";
import type { BooksTx } from "./transaction";

export type { Change } from "../shared/stored-books";

const upsertMark = prepared((q, { mark, ...change }: Slots<Reread & { account: string; mark: string }>) => {
  const marking = { urgent: true, mark, checkedAt: 0 };
  return q
    .insert(bookChanges)
    .values({ ...change, ...marking })
    .onConflictDoUpdate({ target: [bookChanges.account, bookChanges.kind, bookChanges.id], set: marking });
});

/** Notes, with the caller's transaction, what the books must read again before their next answer. */
export async function markChanged(q: Queries, { account }: Shop, changes: Reread[]): Promise<void> {
  // In one order, so that two servers marking the same things cannot deadlock.
  const ordered = changes.toSorted((a, b) => (a.kind + a.id < b.kind + b.id ? -1 : 1));
  for (const { kind, id } of ordered) await upsertMark(q, { account, kind, id, mark: randomUUID() });
}

/** Keeps something on the list of what is read in turn, or takes it off once it is no longer `open`. */
export async function watch({ q, shop }: BooksTx, { kind, id }: Reread, open: boolean): Promise<void> {
  const { account } = shop;
  await q
    .delete(bookChanges)
    .where(and(eq(bookChanges.account, account), eq(bookChanges.kind, kind), eq(bookChanges.id, id)));
  if (open)
    await q
      .insert(bookChanges)
      .values({ account, kind, id, urgent: false, mark: randomUUID(), checkedAt: shop.now() });
}
