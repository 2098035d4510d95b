import { and, eq } from "drizzle-orm";
import { actions } from "@/db/schema";
import { markChanged } from "@/lib/books/changes";
import { ofKind } from "@/lib/engine/row";
import type { Shop } from "@/lib/shop";
import { createSubscription } from "./operations/create";

/**
 * Has the books read a subscription whose buyer is back from PayPal, rather than at their next slow round.
 * Anyone can claim to be back, so only one that PayPilot made is read.
 */
export async function noteSubscriberReturn(shop: Shop, id: string): Promise<void> {
  const made = and(ofKind(shop, createSubscription.kind), eq(actions.paypalId, id));
  const [ours] = await shop.store.read((q) => q.select({ id: actions.id }).from(actions).where(made));
  if (ours) await shop.store.tx((q) => markChanged(q, shop, [{ kind: "subscription", id }]));
}
