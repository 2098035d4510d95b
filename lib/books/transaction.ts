import { and, eq, notBetween, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { bookHeads } from "@/db/schema";
import type { Queries } from "@/db/store";
import { CLOCK_SKEW_MS, MINUTE_MS } from "../shared/time";
import type { Shop } from "../shop";

// Longer than a slice of background work takes, and short enough that a dead server is not missed.
const LEASE_MS = MINUTE_MS;

/** A transaction that holds the books' lock. Its work calls `touch` if an answer would now differ. */
export type BooksTx = { q: Queries; shop: Shop; touch(): void };

const lockHead = prepared((q, { account }: Slots<{ account: string }>) =>
  q
    .insert(bookHeads)
    .values({ account, version: 0, leasedUntil: 0 })
    .onConflictDoUpdate({ target: bookHeads.account, set: { account } }),
);

const raiseVersion = prepared((q, { account }: Slots<{ account: string }>) =>
  q
    .update(bookHeads)
    .set({ version: sql`${bookHeads.version} + 1` })
    .where(eq(bookHeads.account, account)),
);

export function writeBooks<T>(shop: Shop, work: (books: BooksTx) => Promise<T>): Promise<T> {
  return shop.store.tx(async (q) => {
    await lockHead(q, { account: shop.account });
    let touched = false;
    const touch = () => {
      touched = true;
    };
    const result = await work({ q, shop, touch });
    if (touched) await raiseVersion(q, { account: shop.account });
    return result;
  });
}

/** Rises whenever the books change, so that open pages know when to ask again. */
export async function booksVersion(shop: Shop): Promise<number> {
  const [head] = await shop.store.read((q) => q.select().from(bookHeads).where(headOf(shop)));
  return head?.version ?? 0;
}

/** Runs `work` unless another server is at it. */
export async function withLease<T>(shop: Shop, work: () => Promise<T>): Promise<T | undefined> {
  const leasedUntil = shop.now() + LEASE_MS;
  const free = and(
    headOf(shop),
    notBetween(bookHeads.leasedUntil, shop.now() + 1, leasedUntil + CLOCK_SKEW_MS),
  );
  const taken = await writeBooks(shop, async ({ q }) =>
    q.update(bookHeads).set({ leasedUntil }).where(free).returning(),
  );
  if (taken.length === 0) return undefined;
  try {
    return await work();
  } finally {
    const ours = and(headOf(shop), eq(bookHeads.leasedUntil, leasedUntil));
    await shop.store.tx((q) => q.update(bookHeads).set({ leasedUntil: 0 }).where(ours));
  }
}

function headOf(shop: Shop) {
  return eq(bookHeads.account, shop.account);
}
