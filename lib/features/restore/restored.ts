import { eq } from "drizzle-orm";
import { accounts } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Shop } from "@/lib/shop";

export async function wasRestoredWithin(q: Queries, shop: Shop, ms: number): Promise<boolean> {
  const [account] = await q.select().from(accounts).where(eq(accounts.id, shop.account));
  return account?.restoredAt ? shop.now() - account.restoredAt <= ms : false;
}
