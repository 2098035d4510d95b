import { approveOrder, awaitsBuyer, findOrder } from "../account/orders";
import { accountIdOf } from "../api/people";
import type { Order } from "../state";
import type { World } from "../world";
import { html } from "./html";
import { approvalForm, type BuyerPage, bill, buyerIn, notice, price, type Tone, withQuery } from "./layout";

function standing({ state }: World, order: Order): [Tone, badge: string, text: string] {
  const payment =
    state.captures[order.captureIds[0] ?? ""] ?? state.authorizations[order.authorizationId ?? ""];
  if (!payment) return ["plain", "Approved", "You approved this payment. The seller has yet to collect it."];
  if (payment.status === "DECLINED" || payment.status === "DENIED") {
    return ["bad", "Declined", "The payment was declined. Nothing was taken."];
  }
  if (payment.status === "PENDING") return ["warn", "Pending", "The payment has yet to clear."];
  if (!order.captureIds[0]) return ["plain", "Authorized", "You let the seller hold this amount."];
  return ["good", "Paid", "This order is paid. Thank you."];
}

export const checkoutPage: BuyerPage = {
  view(world, id) {
    const order = findOrder(world, id);
    const { currency, minor, breakdown = {} } = order;
    const total = price(minor, currency);
    const items = order.items?.map(({ name, quantity, unitMinor }) => ({
      name,
      detail: `${quantity} × ${price(unitMinor, currency)}`,
      minor: quantity * unitMinor,
    }));
    const { tax_total: tax = 0, item_total: goods = minor - tax } = breakdown;
    const sums = { "Shipping and discounts": minor - goods - tax, Tax: tax, Total: minor };
    const summary = bill(currency, items ?? [{ name: order.description ?? "Payment", minor: goods }], sums);
    const heading = { title: "Checkout", figure: total };
    if (!awaitsBuyer(order)) {
      const [tone, badge, text] = standing(world, order);
      return { ...heading, badge: [tone, badge], content: html`${summary}${notice(tone, text)}` };
    }
    const saving =
      order.saves && notice("plain", "The seller will save this way to pay, and can charge it later.");
    return {
      ...heading,
      content: html`${summary}${saving}${approvalForm(`Pay ${total}`, {}, !!order.cancelUrl)}`,
    };
  },

  submit(world, id, form) {
    const order = findOrder(world, id);
    if (form.has("cancel")) return withQuery(order.cancelUrl, { token: id });
    if (awaitsBuyer(order)) approveOrder(world, order, buyerIn(form));
    return withQuery(order.returnUrl, { token: id, PayerID: accountIdOf(order.payer ?? {}) });
  },
};
