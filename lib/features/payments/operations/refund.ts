import type { Latest } from "@/lib/books/find-payment";
import { type PastRefund, refundsOfId } from "@/lib/books/refunds";
import { pastActions } from "@/lib/engine/history";
import type { AttemptContext, Operation, Outcome } from "@/lib/engine/operation";
import { ifShown } from "@/lib/paypal/errors";
import type { Refund } from "@/lib/paypal/payments";
import { formatMoney, type Money, sameMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { batchCard } from "../../common/batch-card";
import { because, dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { findReported } from "../../common/reported";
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

  card({ payment, customer, amount, refundable, reason, latest }, { timeZone }) {
    const before = { ...amount, minor: payment.amount.minor - refundable.minor };
    const after = { ...amount, minor: refundable.minor - amount.minor };
    return {
      summary: `Refund ${formatMoney(amount)} to ${nameOf(customer)}`,
      direction: "out",
      amount: toAmount(amount),
      counterparty: nameOf(customer),
      lines: linesOf({
        To: nameAndEmail(customer),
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
    const sinceMinor = plan.refundable.minor - refundable.minor;
    // Another card's refund had its own approval. One made on PayPal's site may be this very refund.
    const elsewhere = sinceMinor > 0 && sinceMinor > (await ownRefundsSince(shop, plan));
    return elsewhere ? "Part of the payment has since been refunded outside PayPilot." : undefined;
  },

  async redraw(shop, old) {
    const readAt = shop.now();
    const { refunds, refundable } = await refundsOfId(shop, old.payment);
    const wasRest = old.amount.minor === old.refundable.minor;
    const plan = { ...old, amount: wasRest ? refundable : old.amount, refundable, readAt };
    const why = await refund.whyStale?.(shop, plan);
    return why
      ? fail("stale", `${why} Nothing was sent.`)
      : besideEarlierRefunds(shop, plan, refunds, !wasRest);
  },

  async send({ write, requestId }, plan) {
    const request = { requestId, customId: requestId, amount: plan.amount, note: plan.reason };
    return outcomeOf(await write.refundCapture(plan.payment.id, request), plan);
  },

  async lookUp(trace, plan) {
    const id = trace.paypalId ?? (await idOfOurs(trace, plan));
    return id ? outcomeOf(await trace.shop.paypal.payments.getRefund(id), plan) : undefined;
  },

  lookFor: ({ payment, customer, amount }) =>
    `Under Activity, open payment ${payment.id} from ${nameOf(customer)} and look for a new refund of ${formatMoney(amount)}.`,
};

const ownRefunds = (shop: Shop, { payment }: Pick<RefundPlan, "payment">) =>
  pastActions(shop, [refund.kind], { target: payment.id });

/** A plan beside the refunds that PayPal shows, some of which the merchant may have made there. */
export async function besideEarlierRefunds(shop: Shop, plan: RefundPlan, past: PastRefund[], warn: boolean) {
  const { amount, refundable } = plan;
  const own = past.length > 0 ? await ownRefunds(shop, plan) : [];
  const elsewhere = past.filter(({ id }) => !own.some(({ paypalId }) => paypalId === id));
  const alike = elsewhere.find((each) => sameMoney(each.amount, amount));
  const when = alike?.at ? ` on ${dateOf(alike.at, shop.timeZone)}` : "";
  const message = `${formatMoney(amount)} of this payment was already refunded${when}, outside PayPilot. This would be a second one.`;
  const ownShown = own.filter(({ paypalId }) => past.some(({ id }) => id === paypalId));
  // From what is left rather than from the list, which may lack a refund that reporting has yet to show.
  const elsewhereMinor = Math.max(0, plan.payment.amount.minor - refundable.minor - totalOf(ownShown));
  return {
    plan: { ...plan, elsewhereMinor },
    warnings: warn && alike ? [{ code: "possible_duplicate", message } as const] : [],
    tookRest: amount.minor === refundable.minor,
  };
}

/** What PayPilot itself has, or may have, refunded of the payment since the card was drawn. */
async function ownRefundsSince(shop: Shop, plan: RefundPlan): Promise<number> {
  const own = await ownRefunds(shop, plan);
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
