import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import type { Order } from "@/lib/paypal/orders";
import type { Authorization } from "@/lib/paypal/payments";
import type { SavedMethod } from "@/lib/paypal/vault";
import { formatMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { because, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { findReported } from "../../common/reported";
import { itemsTable, ofCapture, type Sale } from "../../common/sale";

type Plan = { sale: Sale; customer: Person; method: SavedMethod };

// Two operations, so that a hold is never taken for the repeat of a charge.

export const charge: Operation<Plan> = {
  kind: "charge",
  waits: () => true,
  spend,
  whyStale,
  resendable: true,

  card: (plan) => ({
    ...cardBody(plan),
    summary: `Charge ${nameOf(plan.customer)} ${formatMoney(plan.sale.amount)}, from their saved payment method`,
  }),

  async send({ write, requestId }, { sale, customer, method }) {
    const order = await write.chargeSavedMethod({ ...sale, method, requestId, customId: requestId });
    const [capture] = order.captures;
    return capture ? ofCapture(capture, customer) : unfinished(order);
  },

  async lookUp(trace, { customer }) {
    const id = trace.paypalId ?? (await findReported(trace))?.id;
    return id ? ofCapture(await trace.shop.paypal.payments.getCapture(id), customer) : undefined;
  },

  lookFor: ({ sale, customer }) =>
    `Under Activity, look for a payment of ${formatMoney(sale.amount)} from ${nameAndEmail(customer)}.`,
};

export const placeHold: Operation<Plan> = {
  kind: "hold",
  waits: () => true,
  spend,
  whyStale,
  resendable: true,

  card: (plan) => ({
    ...cardBody(plan, "Nothing is taken until you capture it, within 29 days"),
    summary: `Hold ${formatMoney(plan.sale.amount)} of ${nameOf(plan.customer)}'s money, to take later`,
  }),

  async send({ write, requestId }, { sale, customer, method }) {
    const order = await write.chargeSavedMethod({
      ...sale,
      method,
      requestId,
      customId: requestId,
      hold: true,
    });
    const [hold] = order.authorizations;
    return hold ? ofHold(hold, customer) : unfinished(order);
  },

  async lookUp(trace, { customer }) {
    const id = trace.paypalId ?? (await findReported(trace))?.id;
    return id ? ofHold(await trace.shop.paypal.payments.getAuthorization(id), customer) : undefined;
  },

  lookFor: ({ sale, customer }) =>
    `Under Activity, look for an authorization of ${formatMoney(sale.amount)} from ${nameAndEmail(customer)}.`,
};

function spend({ sale: { amount, items } }: Plan) {
  return { kind: "charge", amount, items } as const;
}

async function whyStale(shop: Shop, { customer, method }: Plan): Promise<string | undefined> {
  const saved = await ifFound(shop.paypal.vault.get(method.vaultId));
  return saved ? undefined : `${nameOf(customer)} has since removed that payment method.`;
}

function cardBody({ sale, customer, method }: Plan, effect?: string) {
  return {
    direction: "in",
    amount: toAmount(sale.amount),
    counterparty: nameOf(customer),
    lines: linesOf({
      From: nameAndEmail(customer),
      "Payment method": method.label,
      For: sale.description,
      Reference: sale.reference,
      Effect: effect,
    }),
    table: itemsTable(sale),
  } as const;
}

/** An order with no payment in it. */
function unfinished({ id, status }: Order): Outcome {
  // Thrown after a write that PayPal took, this leaves the action unknown.
  if (status === "COMPLETED" || status === "UNRECOGNISED") {
    fail("paypal_unavailable", `PayPal took order ${id} and did not show its payment.`);
  }
  const message =
    "PayPal wants the buyer to approve this one, and nothing was taken. Send a checkout link instead.";
  return { status: "failed", paypalId: id, error: { code: "buyer_must_approve", message } };
}

function ofHold(
  { id, orderId, status, reason, amount, expiresAt }: Authorization,
  customer: Person,
): Outcome {
  const facts = {
    paypalId: id,
    result: {
      hold_id: id,
      order_id: orderId,
      status: status.toLowerCase(),
      amount: toAmount(amount),
      expires_at: expiresAt && iso(expiresAt),
    },
    changed: [{ kind: "authorization", id }, ...(orderId ? [{ kind: "order", id: orderId } as const] : [])],
  } satisfies Partial<Outcome>;
  if (status === "DENIED") {
    const message = `The hold was declined${because(reason)}, and nothing is held.`;
    return { ...facts, status: "failed", error: { code: "payment_declined", message } };
  }
  if (status === "PENDING" || status === "UNRECOGNISED") {
    return { ...facts, status: "submitted", message: `The hold is pending at PayPal${because(reason)}.` };
  }
  const message = `Held ${formatMoney(amount)} of ${nameOf(customer)}'s money. It is not yours until you capture it.`;
  return { ...facts, status: "succeeded", message };
}
