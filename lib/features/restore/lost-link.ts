import { withLock } from "@/lib/audit/chain";
import { findAction, transition } from "@/lib/engine/row";
import { ifFound } from "@/lib/paypal/errors";
import { PAYPILOT } from "@/lib/shared/caller";
import type { Shop } from "@/lib/shop";
import { checkoutLink, type LinkPlan, returnUrlsOf } from "../checkout/operations/link";
import { doneAt, insertRecovered } from "./recover";
import { wasRestoredWithin } from "./restored";
import { labelledAction } from "./spends";

/**
 * Puts on record the link behind an order, if PayPilot made it and a restore has lost it. PayPal has no
 * search for unpaid orders, so this is possible only once its buyer or a webhook names one.
 * No link made before the restore can be open `lifeMs` after it.
 */
export async function recoverLink(shop: Shop, orderId: string, lifeMs: number): Promise<void> {
  if (!(await shop.store.read((q) => wasRestoredWithin(q, shop, lifeMs)))) return;
  const order = await ifFound(shop.paypal.orders.get(orderId));
  const id = order && labelledAction(order);
  // One that is paid already is the review's to count.
  if (!id || !order.amount || order.status !== "APPROVED") return;

  const { amount, description, reference } = order;
  const plan: LinkPlan = { sale: { amount, description, reference }, save: false, ...returnUrlsOf(shop) };
  const card = checkoutLink.card(plan, shop);
  const state = {
    ...doneAt(shop.now()),
    claimedAt: order.createdAt ?? shop.now(),
    paypalId: orderId,
    error: null,
  };
  const entry = {
    event: "action.recovered",
    actor: PAYPILOT.name,
    summary: `${card.summary}: ${state.outcome}`,
    details: { paypal_id: orderId, card },
  };
  await withLock(shop, async (tx) => {
    const known = await findAction(tx.q, shop, id);
    if (!known) {
      const row = {
        id,
        kind: checkoutLink.kind,
        plan,
        card,
        amountMinor: amount.minor,
        currency: amount.currency,
      };
      await insertRecovered(tx, shop, "checkout_link_create", { ...row, ...state }, entry);
    } else if (known.kind === checkoutLink.kind) {
      await transition(tx, known, { from: ["expired", "unknown"], set: state, entry });
    }
  });
}
