import { and, eq } from "drizzle-orm";
import { auditLog } from "@/db/schema";
import type { Store } from "@/db/store";
import { chainHead } from "../../audit/read";

/** The database that is about to be replaced, and the backup's. */
export type Pair = { present: Store; image: Store };

/**
 * What the present database is to the backup: the same one later or earlier, one that an earlier restore
 * parted from it, or another altogether, such as one that was set up afresh after a loss.
 */
export type Lineage = "later" | "earlier" | "forked" | "unrelated";

export async function lineageOf({ present, image }: Pair, account: string): Promise<Lineage> {
  const holdsHeadOf = async (store: Store, other: Store) => {
    const head = await chainHead({ store: other, account });
    return !head?.seq || (await hashAt(store, account, head.seq)) === head.hash;
  };
  if (await holdsHeadOf(present, image)) return "later";
  if (await holdsHeadOf(image, present)) return "earlier";
  return (await hashAt(present, account, 1)) === (await hashAt(image, account, 1)) ? "forked" : "unrelated";
}

export async function hashAt(store: Store, account: string, seq: number): Promise<string | undefined> {
  const at = and(eq(auditLog.account, account), eq(auditLog.seq, seq));
  const [entry] = await store.read((q) => q.select({ hash: auditLog.hash }).from(auditLog).where(at));
  return entry?.hash;
}
