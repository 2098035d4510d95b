import type { Operation } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { isDeclined } from "@/lib/paypal/payments";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { HOUR_MS, iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { linesOf } from "../../common/card-words";
import { itemsTable, type Sale } from "../../common/sale";

export type LinkPlan = { sale: Sale; save: boolean; returnUrl: string; cancelUrl: string };

export function returnUrlsOf({ url }: Pick<Shop, "url">) {
  return { returnUrl: `${url}/api/checkout/return`, cancelUrl: `${url}/api/checkout/cancel` };
}

/** PayPal's documents say three hours in one place and six in another. We promise the shorter. */
const LINK_LIFE_MS = 3 * HOUR_MS;

export const checkoutLink: Operation<LinkPlan> = {
  kind: "checkout_link",
  waits: () => false,
  resendable: true,

  card: ({ sale, save }) => ({
    summary: `Make a checkout link for a buyer to pay you ${formatMoney(sale.amount)}`,
    direction: "in",
    amount: toAmount(sale.amount),
    counterparty: "Whoever opens the link",
    lines: linesOf({
      For: sale.description,
      Reference: sale.reference,
      "Payment method": save && "Saved for later charges",
    }),
    table: itemsTable(sale),
  }),

  async send({ write, requestId, claimedAt }, { sale, ...options }) {
    const { id, approveUrl } = await write.createCheckout({
      ...sale,
      ...options,
      requestId,
      customId: requestId,
    });
    if (!approveUrl) fail("paypal_unavailable", `PayPal made order ${id} and gave no link to it.`);
    return {
      status: "succeeded",
      message: "The link is ready, for one buyer. Nothing is received until they approve it.",
      paypalId: id,
      result: { url: approveUrl, expires_at: iso(claimedAt + LINK_LIFE_MS), order_id: id },
      changed: [{ kind: "order", id }],
    };
  },

  // PayPal has no search for unpaid orders. Sending again is what returns this one.
  lookUp: async () => undefined,

  lookFor: () =>
    "Nobody has been given this link, so nobody can pay it. Record it as failed, and ask for another.",

  /** A link that can no longer be paid, and never was, is no answer to a request for one. */
  async stillRepeats({ shop, paypalId, claimedAt, notes }) {
    const order = paypalId ? await ifFound(shop.paypal.orders.get(paypalId)) : undefined;
    if (!order) return false;
    if (order.captures.some((capture) => !isDeclined(capture))) return true;
    return !notes.closed && (order.status === "APPROVED" || shop.now() < claimedAt + LINK_LIFE_MS);
  },
};
