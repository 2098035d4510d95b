import { z } from "zod";
import { contestOf } from "@/lib/books/contested";
import { type Payment, refundsOf } from "@/lib/books/find-payment";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { isDeclined } from "@/lib/paypal/payments";
import { failAt } from "@/lib/shared/argument-faults";
import { formatMoney, type Money, proportion, sameMoney, scaleDecimal } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { parseMoneyOf } from "../common/amounts";
import { amountOrAll, count, currency, handle, line, repeat } from "../common/arguments";
import { dateOf, nameOf } from "../common/card-words";
import { partyOf } from "../common/party";
import { besideEarlierRefunds, refund } from "./operations/refund";
import { describeReturned, priceItem, sameItems } from "./refund-item";
import { latestWarnings, whichPayment } from "./which-payment";

export const refundPayment = defineTool({
  name: "refund_payment",
  title: "Refund a payment",
  description:
    "Refund: give a customer back money they paid, also on an invoice. Give payment (id or reference), invoice, or customer (their latest payment). To release a hold use hold_void.",
  examples: [
    { say: "Refund the last payment from {customer}", args: { customer: "{customer}" } },
    {
      say: "Return $17 to the buyer of 8TK41977LM2206358",
      args: { payment: "8TK41977LM2206358", amount: "17" },
    },
    {
      say: "{customer} was overcharged, so credit her $6.35",
      args: { customer: "{customer}", amount: "6.35" },
    },
    {
      say: 'Refund 35% of invoice {invoice}, saying "Sorry for the wait"',
      args: { invoice: "{invoice}", amount: "35%", reason: "Sorry for the wait" },
    },
    { say: "Let the buyer of order K-509 have half back", args: { payment: "K-509", amount: "half" } },
    {
      say: "Refund one of the two teapots in order K-509",
      args: { payment: "K-509", item: "teapot", quantity: "1" },
    },
  ],
  effect: "waits",
  input: z.strictObject({
    payment: handle.optional(),
    invoice: handle.optional(),
    customer: handle.optional().describe("Omit if payment or invoice is given"),
    amount: amountOrAll.describe("Omit for all that is left. A share: half, or a percentage with its sign"),
    item: handle.optional().describe("Refunds only this, with its tax"),
    quantity: count.optional(),
    currency: currency.optional(),
    reason: line(255).optional().describe("The buyer sees it"),
    repeat,
  }),
  async prepare({ shop }, args) {
    const found = await whichPayment(shop, args);
    const { capture, customer, latest, untouched: _, ...about } = found;
    const stated = amountAsked(capture.amount, args);
    if (args.quantity && !args.item) fail("invalid_arguments", '"quantity" needs an "item".');
    const item = args.item ? await priceItem(shop, found, args.item, args.quantity) : undefined;
    if (item && stated && !sameMoney(stated, item.repeatsAs)) {
      const costs = `${describeReturned(item.returned, stated.currency)}.`;
      fail(
        "invalid_arguments",
        `${costs} That is not ${formatMoney(stated)}, so give "item" or "amount", not both.`,
      );
    }
    const [asked, returned] = [item?.amount ?? stated, item?.returned];
    return intent({
      operation: refund,
      target: capture.id,
      amount: item?.repeatsAs ?? stated ?? "rest",
      sendsSame: (earlier) => !earlier.returned || !returned || sameItems(earlier.returned, returned),
      repeat: args.repeat,
      async draft() {
        item?.requireLeft();
        const readAt = shop.now();
        const { refunds, refundable } = await leftToRefund(shop, found, asked);
        const amount = asked ?? refundable;
        const payment = { ...about, id: capture.id, amount: capture.amount, reference: capture.reference };
        const plan = { payment, customer, amount, refundable, readAt, reason: args.reason, latest, returned };
        // "All that is left" duplicates nothing, even where it equals what went back before.
        const prepared = await besideEarlierRefunds(shop, plan, refunds, asked !== undefined);
        return {
          ...prepared,
          warnings: [...(prepared.warnings ?? []), ...latestWarnings(shop, found)],
          party: partyOf(customer, capture.id, capture.reference, found.orderId, found.invoice?.number),
          recordAmounts: [capture.amount, refundable, ...(item ? [item.amount] : [])],
          notes: [args.reason],
        };
      },
    });
  },
});

/** A share is of the whole payment, and is worked out here, since a model would guess the payment's size. */
function amountAsked(paid: Money, typed: { amount?: string; currency?: string }): Money | undefined {
  const share = typed.amount?.toLowerCase() === "half" ? "50%" : typed.amount;
  if (!share?.endsWith("%")) return parseMoneyOf("payment", paid, typed);
  parseMoneyOf("payment", paid, { currency: typed.currency });
  const hundredths = scaleDecimal(share.slice(0, -1).trim(), 2) ?? 0;
  const minor = hundredths > 0 && hundredths <= 10_000 ? proportion(paid.minor, hundredths, 10_000) : 0;
  if (minor === 0)
    failAt(
      "amount",
      "invalid_amount",
      `"${typed.amount}" is not a share of ${formatMoney(paid)}, such as 50%.`,
    );
  return { ...paid, minor };
}

/** Fails unless the payment has something left, and at least what is asked. */
async function leftToRefund(shop: Shop, { capture, customer, at, untouched }: Payment, asked?: Money) {
  const subject = `The payment of ${formatMoney(capture.amount)} from ${nameOf(customer)} on ${dateOf(at, shop.timeZone)}`;
  if (capture.status === "PENDING")
    fail("not_refundable", `${subject} has not cleared yet. Ask again once it has.`);
  if (isDeclined(capture)) {
    fail(
      "not_refundable",
      `${subject} was declined, so nothing was received and there is nothing to refund.`,
    );
  }
  const { refunds, refundable } = untouched
    ? { refunds: [], refundable: capture.amount }
    : await refundsOf(shop, capture);
  if (refundable.minor <= 0) {
    const pending = refunds.some(({ status }) => status === "pending");
    const why = pending
      ? "has nothing left to refund: a refund of it is pending"
      : "has already been refunded in full";
    fail("nothing_to_refund", `${subject} ${why}.`);
  }
  const contest = await contestOf(shop, capture, refunds);
  if (contest?.status === "reversed")
    fail("not_refundable", `${subject} was charged back, so PayPal will not refund it.`);
  if (contest) {
    const which = contest.disputeId ? ` (${contest.disputeId})` : "";
    fail(
      "not_refundable",
      `${subject} is disputed${which}. To refund the buyer, accept the dispute with dispute_respond.`,
    );
  }
  if (asked && asked.minor > refundable.minor) {
    failAt(
      "amount",
      "amount_exceeded",
      `${subject} has ${formatMoney(refundable)} left to refund, not ${formatMoney(asked)}.`,
    );
  }
  return { refunds, refundable };
}
