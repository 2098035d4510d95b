import type { Operation, Outcome } from "@/lib/engine/operation";
import type { Order } from "@/lib/paypal/orders";
import { formatMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { itemsTable, ofCapture, type Sale } from "../../common/sale";

type Plan = { orderId: string; sale: Sale; buyer: Person };

export const checkoutCapture: Operation<Plan> = {
  kind: "checkout_capture",
  // The merchant asked for the link, and the buyer has approved it at PayPal.
  waits: () => false,
  resendable: true,

  card: ({ orderId, sale, buyer }) => ({
    summary: `Collect ${formatMoney(sale.amount)} from ${nameOf(buyer)}, who approved a checkout link`,
    direction: "in",
    amount: toAmount(sale.amount),
    counterparty: nameOf(buyer),
    lines: linesOf({
      From: nameAndEmail(buyer),
      For: sale.description,
      Reference: sale.reference,
      "Order id": orderId,
    }),
    table: itemsTable(sale),
  }),

  async send({ write, requestId }, { orderId, buyer }) {
    const outcome = ofOrder(await write.captureOrder(orderId, { requestId }), buyer);
    return (
      outcome ?? fail("paypal_unavailable", `PayPal took order ${orderId} and did not show its payment.`)
    );
  },

  lookUp: async ({ shop }, { orderId, buyer }) => ofOrder(await shop.paypal.orders.get(orderId), buyer),

  lookFor: ({ sale, buyer }) =>
    `Under Activity, look for a payment of ${formatMoney(sale.amount)} from ${nameAndEmail(buyer)}.`,
};

function ofOrder({ captures: [capture] }: Order, buyer: Person): Outcome | undefined {
  return capture && ofCapture(capture, buyer);
}
