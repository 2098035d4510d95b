import type { Authorization } from "../../paypal/payments";
import type { Subscription } from "../../paypal/subscriptions";
import { type Money, toAmount } from "../../shared/money";
import { dayOf, iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { type Hold, stillHeld } from "../copy/records";
import type { PaymentRow, PaymentStatus } from "../types";

/** A row of a list, and what it adds to the list's totals. */
export type Counted = { row: PaymentRow; adds?: Money };

const HOLD_STANDINGS: Record<Authorization["status"], PaymentStatus> = {
  CREATED: "open",
  PENDING: "pending",
  UNRECOGNISED: "pending",
  PARTIALLY_CAPTURED: "partially_captured",
  CAPTURED: "captured",
  DENIED: "denied",
  VOIDED: "voided",
  EXPIRED: "expired",
};

export function holdRow(shop: Shop, hold: Hold, at: number): Counted {
  const { authorization, customer, item } = hold;
  const { id, amount, reference, expiresAt } = authorization;
  const status = HOLD_STANDINGS[authorization.status];
  const lapsed = expiresAt !== undefined && expiresAt <= shop.now();
  const held = status === "open" || status === "partially_captured";
  const row: PaymentRow = {
    id,
    kind: "hold",
    status: status === "open" && lapsed ? "expired" : status,
    ...common(shop, at, customer),
    amount: toAmount(amount),
    reference,
    item,
    expires_at: expiresAt ? iso(expiresAt) : undefined,
  };
  return { row, adds: held && !lapsed ? stillHeld(hold) : undefined };
}

const SUBSCRIPTION_STANDINGS: Record<Subscription["status"], PaymentStatus> = {
  APPROVAL_PENDING: "awaiting_approval",
  APPROVED: "pending",
  UNRECOGNISED: "pending",
  ACTIVE: "active",
  SUSPENDED: "suspended",
  CANCELLED: "cancelled",
  EXPIRED: "expired",
};

export function subscriptionRow(shop: Shop, subscription: Subscription, at: number): Counted {
  const { id, plan, nextBillingAt } = subscription;
  const status = SUBSCRIPTION_STANDINGS[subscription.status];
  const unit = plan?.interval?.unit.toLowerCase();
  const row: PaymentRow = {
    id,
    kind: "subscription",
    status,
    ...common(shop, at, subscription.subscriber),
    amount: plan?.price && toAmount(plan.price),
    item: plan?.name,
    interval: plan?.interval && plan.interval.count > 1 ? `${plan.interval.count} ${unit}s` : unit,
    next_billing_at: nextBillingAt && status === "active" ? iso(nextBillingAt) : undefined,
  };
  return { row, adds: status === "active" ? plan?.price : undefined };
}

function common(shop: Shop, at: number, { name, email }: Hold["customer"]) {
  return { at: iso(at), date: dayOf(at, shop.timeZone), name: name ?? email ?? "Unnamed", email };
}
