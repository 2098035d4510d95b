import type { Latest } from "@/lib/books/find-payment";
import { keepRefund } from "@/lib/books/pull/movements";
import { type PastRefund, refundsOfId } from "@/lib/books/refunds";
import type { AttemptContext, Operation, Outcome } from "@/lib/engine/operation";
import { ifShown } from "@/lib/paypal/errors";
import type { Refund } from "@/lib/paypal/payments";
import { unscaled } from "@/lib/shared/invoice-totals";
import { formatMoney, type Money, sameMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { batchCard } from "../../common/batch-card";
import { because, dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { findReported } from "../../common/reported";
import { describeReturned, type Made, quantityRefunded, type Returned, refundsMade } from "../refund-item";
import { latestLine } from "../which-payment";

export type RefundPlan = {
  payment: {
    id: string;
    amount: Money;
    at: number;
    orderId?: string;
    invoice?: { id: string; number: string };
    reference?: string;
    item?: string;
  };
  customer: Person;
  amount: Money;
  /** What was left to refund at `readAt`, when the card was drawn. */
  refundable: Money;
  readAt: number;
  /** What had been refunded by then outside PayPilot. */
  elsewhereMinor?: number;
  reason?: string;
  latest?: Latest;
  returned?: Returned;
};

export const refund: Operation<RefundPlan> = {
  kind: "refund",
  waits: () => true,
  spend: ({ payment, amount, elsewhereMinor }) => ({
    kind: "refund",
    amount,
    payment: payment.id,
    elsewhereMinor,
  }),
  resendable: true,

  card({ payment, customer, amount, refundable, reason, latest, returned }, { timeZone }) {
    const before = { ...amount, minor: payment.amount.minor - refundable.minor };
    const after = { ...amount, minor: refundable.minor - amount.minor };
    return {
      summary: `Refund ${formatMoney(amount)} to ${nameOf(customer)}`,
      direction: "out",
      amount: toAmount(amount),
      counterparty: nameOf(customer),
      lines: linesOf({
        To: nameAndEmail(customer),
        Item: returned && describeReturned(returned, amount.currency),
        Payment: `${formatMoney(payment.amount)} on ${dateOf(payment.at, timeZone)}`,
        For: payment.item,
        Invoice: payment.invoice?.number,
        Reference: !payment.invoice && payment.reference,
        "Payment id": payment.id,
        "Chosen as": latestLine(latest, timeZone),
        "Refunded before": before.minor > 0 && formatMoney(before),
        "Left after this": formatMoney(after),
        "Note to the buyer": reason,
      }),
    };
  },

  batch: {
    done: "refunded",
    card: (plans, shop) =>
      batchCard(
        plans.map(({ amount, customer }) => ({ amount, party: nameOf(customer) })),
        shop,
        {
          direction: "out",
          parties: "customers",
          summary: (total, whom) => `Refund ${total} to ${whom}`,
        },
      ),
  },

  async whyStale(shop, plan) {
    const { refundable } = await refundsOfId(shop, plan.payment);
    if (refundable.minor === 0) return "The payment has since been refunded in full.";
    if (refundable.minor < plan.amount.minor)
      return `Only ${formatMoney(refundable)} of the payment is left to refund now.`;
    const { returned } = plan;
    const taken = returned && quantityRefunded(await refundsMade(shop, plan.payment.id), returned.key);
    if (taken && taken + returned.quantity > returned.sold)
      return `"${returned.name}" has since been refunded.`;
    const sinceMinor = plan.refundable.minor - refundable.minor;
    // Another card's refund had its own approval. One made on PayPal's site may be this very refund.
    const elsewhere = sinceMinor > 0 && sinceMinor > (await ownRefundsSince(shop, plan));
    return elsewhere ? "Part of the payment has since been refunded outside PayPilot." : undefined;
  },

  async redraw(shop, old) {
    const readAt = shop.now();
    const { refunds, refundable } = await refundsOfId(shop, old.payment);
    const wasRest = !old.returned && old.amount.minor === old.refundable.minor;
    const plan = { ...old, amount: wasRest ? refundable : old.amount, refundable, readAt };
    const why = await refund.whyStale?.(shop, plan);
    return why
      ? fail("stale", `${why} Nothing was sent.`)
      : besideEarlierRefunds(shop, plan, refunds, !wasRest);
  },

  async send({ shop, write, requestId }, plan) {
    const request = { requestId, customId: requestId, amount: plan.amount, note: plan.reason };
    return record(shop, await write.refundCapture(plan.payment.id, request), plan);
  },

  async lookUp(trace, plan) {
    const id = trace.paypalId ?? (await idOfOurs(trace, plan));
    return id ? record(trace.shop, await trace.shop.paypal.payments.getRefund(id), plan) : undefined;
  },

  lookFor: ({ payment, customer, amount }) =>
    `Under Activity, open payment ${payment.id} from ${nameOf(customer)} and look for a new refund of ${formatMoney(amount)}.`,
};

/** A plan beside the refunds that PayPal shows, some of which the merchant may have made there. */
export async function besideEarlierRefunds(shop: Shop, plan: RefundPlan, past: PastRefund[], warn: boolean) {
  const { amount, refundable } = plan;
  const own = past.length > 0 || plan.returned ? await refundsMade(shop, plan.payment.id) : [];
  const elsewhere = past.filter(({ id }) => !own.some(({ paypalId }) => paypalId === id));
  const alike = elsewhere.find((each) => sameMoney(each.amount, amount));
  const when = alike?.at ? ` on ${dateOf(alike.at, shop.timeZone)}` : "";
  const message = `${formatMoney(amount)} of this payment was already refunded${when}, outside PayPilot. This would be a second one.`;
  const ownShown = own.filter(({ paypalId }) => past.some(({ id }) => id === paypalId));
  // From what is left rather than from the list, which may lack a refund that reporting has yet to show.
  const elsewhereMinor = Math.max(0, plan.payment.amount.minor - refundable.minor - totalOf(ownShown));
  const doubt = alike ? message : itemDoubt(plan, own, elsewhereMinor);
  return {
    plan: { ...plan, elsewhereMinor },
    warnings: warn && doubt ? [{ code: "possible_duplicate", message: doubt } as const] : [],
    tookRest: amount.minor === refundable.minor,
  };
}

/** A refund of an amount does not say what it is for, so beside a refund of an item either may be the other. */
function itemDoubt({ returned, amount }: RefundPlan, own: Made, elsewhereMinor: number): string | undefined {
  if (!returned) {
    const item = own.find((each) => each.returned)?.returned;
    return (
      item && `This payment has a refund for "${item.name}" already. Check that this is for something else.`
    );
  }
  const minor = elsewhereMinor + totalOf(own.filter((each) => !each.returned));
  if (minor === 0) return undefined;
  return `This payment has other refunds of ${formatMoney({ ...amount, minor })}, which may have been for "${returned.name}".`;
}

/** What PayPilot itself has, or may have, refunded of the payment since the card was drawn. */
async function ownRefundsSince(shop: Shop, plan: RefundPlan): Promise<number> {
  const own = await refundsMade(shop, plan.payment.id);
  return totalOf(
    own.filter(({ claimedAt, endedAt }) => claimedAt !== null && (endedAt ?? plan.readAt) >= plan.readAt),
  );
}

const totalOf = (own: { amountMinor: number | null }[]) =>
  own.reduce((sum, { amountMinor }) => sum + (amountMinor ?? 0), 0);

/** By our label and never by amount, since two refunds of one payment can be the same size. */
async function idOfOurs(trace: AttemptContext, { payment }: RefundPlan): Promise<string | undefined> {
  const order = payment.orderId ? await ifShown(trace.shop.paypal.orders.get(payment.orderId)) : undefined;
  const listed = order?.refunds.find(({ customId }) => customId === trace.requestId);
  return (listed ?? (await findReported(trace)))?.id;
}

/** PayPal does not keep what a refund was for, so the books are told. */
async function record(shop: Shop, made: Refund, plan: RefundPlan): Promise<Outcome> {
  const { returned, payment } = plan;
  if (returned) {
    const { name, minor, taxMinor } = returned;
    const quantity = String(unscaled(returned.quantity));
    // As a discount off nothing, since `minor` need not divide by the quantity.
    const lines = [{ name, quantity, unitMinor: 0, discountMinor: -minor, taxMinor }];
    await keepRefund(shop, { ...made, captureId: payment.id }, { item: name, taxMinor, basket: { lines } });
  }
  return outcomeOf(made, plan);
}

function outcomeOf({ id, status, reason, amount }: Refund, { payment, customer }: RefundPlan): Outcome {
  const facts = {
    paypalId: id,
    result: { refund_id: id, payment_id: payment.id, status: status.toLowerCase(), amount: toAmount(amount) },
    changed: [
      { kind: "refund", id },
      ...(payment.invoice ? [{ kind: "invoice", id: payment.invoice.id } as const] : []),
    ],
  } satisfies Partial<Outcome>;
  if (status === "COMPLETED") {
    return {
      ...facts,
      status: "succeeded",
      message: `Refunded ${formatMoney(amount)} to ${nameOf(customer)}.`,
    };
  }
  if (status === "FAILED" || status === "CANCELLED") {
    const message = `PayPal could not complete the refund${because(reason)}. The buyer received nothing.`;
    return { ...facts, status: "failed", error: { code: "refund_failed", message } };
  }
  return { ...facts, status: "submitted", message: `The refund is pending at PayPal${because(reason)}.` };
}
