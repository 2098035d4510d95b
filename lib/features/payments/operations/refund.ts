import { and, eq, gte, inArray, isNull, or, sum } from "drizzle-orm";
import { actions } from "@/db/schema";
import { type PastRefund, refundsOfId } from "@/lib/books/refunds";
import type { AttemptContext, Operation, Outcome } from "@/lib/engine/operation";
import { ofKind } from "@/lib/engine/row";
import { ifShown } from "@/lib/paypal/errors";
import type { Refund } from "@/lib/paypal/payments";
import type { Concern } from "@/lib/shared/action";
import { formatMoney, type Money, sameMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import type { Shop } from "@/lib/shop";
import { because, dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { findReported } from "../../common/reported";

type Plan = {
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
  reason?: string;
};

export const refund: Operation<Plan> = {
  kind: "refund",
  waits: () => true,
  spend: ({ amount }) => ({ kind: "refund", amount }),
  resendable: true,

  card({ payment, customer, amount, refundable, reason }, { timeZone }) {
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
        "Refunded before": before.minor > 0 && formatMoney(before),
        "Left after this": formatMoney(after),
        "Note to the buyer": reason,
      }),
    };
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

function ofPayment(shop: Shop, id: string) {
  return and(ofKind(shop, refund.kind), eq(actions.target, id));
}

/** The check for repeats knows only PayPilot's own actions, and the merchant may have refunded at PayPal. */
export async function refundedElsewhere(
  shop: Shop,
  { payment, amount }: Plan,
  past: PastRefund[],
): Promise<Concern[]> {
  const alike = past.filter((each) => sameMoney(each.amount, amount));
  if (alike.length === 0) return [];
  const own = await shop.store.read((q) =>
    q.select({ id: actions.paypalId }).from(actions).where(ofPayment(shop, payment.id)),
  );
  const other = alike.find(({ id }) => !own.some((ours) => ours.id === id));
  if (!other) return [];
  const when = other.at ? ` on ${dateOf(other.at, shop.timeZone)}` : "";
  const message = `${formatMoney(amount)} of this payment was already refunded${when}, outside PayPilot. This would be a second one.`;
  return [{ code: "possible_duplicate", message }];
}

/** What PayPilot itself has, or may have, refunded of the payment since the card was drawn. */
async function ownRefundsSince(shop: Shop, { payment, readAt }: Plan): Promise<number> {
  const { status, endedAt, amountMinor } = actions;
  const released = inArray(status, ["executing", "unknown", "submitted", "succeeded"]);
  const [own] = await shop.store.read((q) =>
    q
      .select({ minor: sum(amountMinor) })
      .from(actions)
      .where(and(ofPayment(shop, payment.id), released, or(isNull(endedAt), gte(endedAt, readAt)))),
  );
  return Number(own?.minor ?? 0);
}

/** By our label and never by amount, since two refunds of one payment can be the same size. */
async function idOfOurs(trace: AttemptContext, { payment }: Plan): Promise<string | undefined> {
  const order = payment.orderId ? await ifShown(trace.shop.paypal.orders.get(payment.orderId)) : undefined;
  const listed = order?.refunds.find(({ customId }) => customId === trace.requestId);
  return (listed ?? (await findReported(trace)))?.id;
}

function outcomeOf({ id, status, reason, amount }: Refund, { payment, customer }: Plan): Outcome {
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
