import { z } from "zod";
import type { Money } from "../shared/money";
import type { Basket, Person } from "../shared/paypal-records";
import { orderedItem, toBasket } from "./basket";
import { type Parcel, wireCarrier } from "./carriers";
import {
  type Authorization,
  authorizationReply,
  type Capture,
  captureReply,
  type Refund,
  refundReply,
} from "./payments";
import type { Sender } from "./sender";
import { cardDetails, describeMethod, type SavedMethod } from "./vault";
import {
  identifier,
  instant,
  links,
  linkTo,
  listOf,
  maybe,
  money,
  nothing,
  personName,
  statusOf,
  text,
  wireMoney,
} from "./wire";

const ORDERS = "/v2/checkout/orders";
const ORDER = `${ORDERS}/{id}`;

const status = statusOf(["CREATED", "SAVED", "PAYER_ACTION_REQUIRED", "APPROVED", "COMPLETED", "VOIDED"]);

export type Order = {
  id: string;
  /** COMPLETED does not mean paid: its capture can be declined or pending. */
  status: z.output<typeof status>;
  amount?: Money;
  tax?: Money;
  basket?: Basket;
  description?: string;
  reference?: string;
  customId?: string;
  payer: Person;
  approveUrl?: string;
  captures: Capture[];
  refunds: Refund[];
  authorizations: Authorization[];
  /** A tracker's id is its capture's id, a hyphen and the tracking number. */
  trackers: { id: string; status?: string }[];
  savedMethod?: SavedMethod;
  /** Set as soon as the buyer agrees to save their method. PayPal can make the token later. */
  vaultCustomerId?: string;
  createdAt?: number;
};

const vaulted = maybe(
  z.object({ vault: maybe(z.object({ id: text, customer: maybe(z.object({ id: text })) })) }),
);
const buyer = z.object({ name: personName, email_address: text });

const breakdown = z.object({
  breakdown: maybe(z.object({ tax_total: maybe(money), shipping: maybe(money), discount: maybe(money) })),
});

const unit = z.object({
  amount: z.intersection(money, breakdown).nullish(),
  items: maybe(z.array(orderedItem)),
  description: text,
  invoice_id: text,
  custom_id: text,
  shipping: maybe(z.object({ trackers: listOf(z.object({ id: identifier, status: text })) })),
  payments: z
    .object({
      captures: listOf(captureReply),
      refunds: listOf(refundReply),
      authorizations: listOf(authorizationReply),
    })
    .nullish(),
});

const orderReply = z
  .object({
    id: identifier,
    status,
    create_time: maybe(instant),
    payer: maybe(buyer),
    payment_source: maybe(
      z.object({
        paypal: maybe(buyer.extend({ attributes: vaulted })),
        card: maybe(cardDetails.extend({ name: text, attributes: vaulted })),
      }),
    ),
    purchase_units: listOf(unit),
    links,
  })
  .transform((wire): Order => {
    const { id: orderId, purchase_units: units } = wire;
    const { paypal, card } = wire.payment_source ?? {};
    const email = wire.payer?.email_address ?? paypal?.email_address;
    const vault = (card ?? paypal)?.attributes?.vault;
    const customerId = vault?.customer?.id;
    const payments = units.flatMap((each) => each.payments ?? []);
    const amount = units[0]?.amount;
    // With several units, nothing here says which of them a capture paid.
    const sole = units.length === 1 ? units[0] : undefined;
    const parts = sole?.amount?.breakdown;
    return {
      id: orderId,
      status: wire.status,
      amount: amount ? { minor: amount.minor, currency: amount.currency } : undefined,
      tax: parts?.tax_total,
      basket: toBasket(sole?.items ?? [], amount?.currency, parts ?? {}),
      description: units[0]?.description,
      reference: units[0]?.invoice_id,
      customId: units[0]?.custom_id,
      payer: { name: wire.payer?.name ?? paypal?.name ?? card?.name, email },
      approveUrl: linkTo(wire.links, "payer-action", "approve"),
      captures: payments.flatMap((each) => each.captures).map((capture) => ({ ...capture, orderId })),
      refunds: payments.flatMap((each) => each.refunds),
      authorizations: payments.flatMap((each) => each.authorizations).map((hold) => ({ ...hold, orderId })),
      trackers: units.flatMap((each) => each.shipping?.trackers ?? []),
      savedMethod: vault?.id ? { vaultId: vault.id, customerId, ...describeMethod(card, email) } : undefined,
      vaultCustomerId: customerId,
      createdAt: wire.create_time,
    };
  });

export type Purchase = {
  requestId: string;
  amount: Money;
  /** They must add up to `amount`. A quantity is a decimal, such as "3" or "7.5". */
  items?: { name: string; quantity: string; unitPrice: Money }[];
  description?: string;
  /** Sent as `invoice_id`, so PayPal refuses a second payment with the same one. */
  reference?: string;
  customId?: string;
};

const MAX_TEXT_LENGTH = 127;

// Without this, a bank may take the charge for the buyer's own and ask them to authenticate it.
const BUYER_ABSENT = { payment_initiator: "MERCHANT", payment_type: "UNSCHEDULED", usage: "SUBSEQUENT" };

function wireUnit({ amount, items = [], description, reference, customId }: Purchase) {
  const clip = (words: string) => words.slice(0, MAX_TEXT_LENGTH).replace(/[\ud800-\udbff]$/, "");
  // An order's quantities are whole. With a fraction among them, the items go as words instead.
  const itemised = items.length > 0 && items.every(({ quantity }) => /^[1-9]\d*$/.test(quantity));
  const words = description || items.map(({ name, quantity }) => `${quantity} × ${name}`).join(", ");
  const total = wireMoney(amount);
  return {
    amount: itemised ? { ...total, breakdown: { item_total: total } } : total,
    items: itemised
      ? items.map(({ name, quantity, unitPrice }) => ({
          name: clip(name),
          quantity,
          unit_amount: wireMoney(unitPrice),
        }))
      : undefined,
    description: clip(words) || undefined,
    invoice_id: reference,
    custom_id: customId,
  };
}

export function orderReads({ read }: Sender) {
  return { get: (id: string) => read({ noun: "order", path: ORDER, id, reply: orderReply }) };
}

export function orderWrites({ write }: Sender) {
  function create(purchase: Purchase, intent: "CAPTURE" | "AUTHORIZE", source: object, usesVault: boolean) {
    return write({
      ...(usesVault ? { noun: "saved payment method", feature: "vault" } : { noun: "order" }),
      path: ORDERS,
      requestId: purchase.requestId,
      body: { intent, purchase_units: [wireUnit(purchase)], payment_source: source },
      reply: orderReply,
    });
  }

  function patchTracker(id: string, trackerId: string, change: object) {
    const path = `${ORDER}/trackers/${encodeURIComponent(trackerId)}`;
    return write({ noun: "tracking number", method: "PATCH", path, id, body: [change], reply: nothing });
  }

  return {
    /** An order for a buyer to approve at its `approveUrl`. Nothing moves until it is captured. */
    createCheckout(checkout: Purchase & { returnUrl: string; cancelUrl: string; save?: boolean }) {
      const { returnUrl, cancelUrl, save = false } = checkout;
      const vault = { store_in_vault: "ON_SUCCESS", usage_type: "MERCHANT", customer_type: "CONSUMER" };
      const paypal = {
        experience_context: { return_url: returnUrl, cancel_url: cancelUrl, user_action: "PAY_NOW" },
        attributes: save ? { vault } : undefined,
      };
      return create(checkout, "CAPTURE", { paypal }, save);
    },

    /** Moves the money, or with `hold` reserves it, in this one call. */
    chargeSavedMethod(charge: Purchase & { method: Pick<SavedMethod, "vaultId" | "kind">; hold?: boolean }) {
      const { kind, vaultId } = charge.method;
      const source = {
        [kind]: { vault_id: vaultId, stored_credential: kind === "card" ? BUYER_ABSENT : undefined },
      };
      return create(charge, charge.hold ? "AUTHORIZE" : "CAPTURE", source, true);
    },

    captureOrder: (id: string, { requestId }: { requestId: string }) =>
      write({ noun: "order", path: `${ORDER}/capture`, id, requestId, body: {}, reply: orderReply }),

    addTracking(id: string, parcel: Parcel & { captureId: string; notify?: boolean }) {
      const { code, otherName } = wireCarrier(parcel.carrier);
      const body = {
        capture_id: parcel.captureId,
        tracking_number: parcel.number,
        carrier: code,
        carrier_name_other: otherName,
        notify_payer: parcel.notify ?? false,
      };
      return write({ noun: "order", path: `${ORDER}/track`, id, body, reply: orderReply });
    },

    cancelTracking: (id: string, trackerId: string) =>
      patchTracker(id, trackerId, { op: "replace", path: "/status", value: "CANCELLED" }),

    emailTracking: (id: string, trackerId: string) =>
      patchTracker(id, trackerId, { op: "replace", path: "/notify_payer", value: true }),
  };
}
