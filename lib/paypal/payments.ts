import { z } from "zod";
import type { Money } from "../shared/money";
import { INVOICE_ID } from "../shared/paypal-records";
import type { Sender } from "./sender";
import {
  identifier,
  idIn,
  instant,
  links,
  linkTo,
  maybe,
  money,
  nothing,
  optionalMoney,
  statusOf,
  text,
  wireMoney,
} from "./wire";

const captureStatus = statusOf([
  "COMPLETED",
  "PENDING",
  "DECLINED",
  "FAILED",
  "PARTIALLY_REFUNDED",
  "REFUNDED",
]);
const refundStatus = statusOf(["COMPLETED", "PENDING", "FAILED", "CANCELLED"]);
const authorizationStatus = statusOf([
  "CREATED",
  "PENDING",
  "PARTIALLY_CAPTURED",
  "CAPTURED",
  "DENIED",
  "VOIDED",
  "EXPIRED",
]);

type Movement<Status> = {
  id: string;
  status: Status;
  /** Why it is pending or was declined, such as ECHECK. */
  reason?: string;
  amount: Money;
  /** PayPal's `invoice_id`: the merchant's reference, which PayPal will not take twice. */
  reference?: string;
  /** On an invoice's payment, `invoice_id` is that invoice's id, and no reference of the merchant's. */
  invoiceId?: string;
  customId?: string;
  createdAt?: number;
};

/** A payment received. Its fee is positive. */
export type Capture = Movement<z.output<typeof captureStatus>> & {
  fee?: Money;
  orderId?: string;
  authorizationId?: string;
};

/** Nothing was received, and nothing will be. */
export function isDeclined({ status }: Capture): boolean {
  return status === "DECLINED" || status === "FAILED";
}

export type Refund = Movement<z.output<typeof refundStatus>> & {
  captureId?: string;
  note?: string;
  feeReturned?: Money;
  /** Of the whole payment, this refund included. */
  totalRefunded?: Money;
};

/** A hold on a buyer's money. */
export type Authorization = Movement<z.output<typeof authorizationStatus>> & {
  orderId?: string;
  expiresAt?: number;
};

const movement = z.object({
  id: identifier,
  amount: money,
  status_details: maybe(z.object({ reason: text })),
  invoice_id: text,
  custom_id: text,
  create_time: maybe(instant),
  supplementary_data: maybe(
    z.object({ related_ids: maybe(z.object({ order_id: text, authorization_id: text })) }),
  ),
});

function movementOf<Status>(wire: z.output<typeof movement> & { status: Status }): Movement<Status> {
  const { id, status, amount } = wire;
  const named = INVOICE_ID.test(wire.invoice_id ?? "")
    ? { invoiceId: wire.invoice_id }
    : { reference: wire.invoice_id };
  const labels = { ...named, customId: wire.custom_id };
  return { id, status, amount, reason: wire.status_details?.reason, ...labels, createdAt: wire.create_time };
}

export const captureReply = movement
  .extend({
    status: captureStatus,
    seller_receivable_breakdown: maybe(z.object({ paypal_fee: optionalMoney })),
  })
  .transform(
    (wire): Capture => ({
      ...movementOf(wire),
      fee: wire.seller_receivable_breakdown?.paypal_fee,
      orderId: wire.supplementary_data?.related_ids?.order_id,
      authorizationId: wire.supplementary_data?.related_ids?.authorization_id,
    }),
  );

export const refundReply = movement
  .extend({
    status: refundStatus,
    note_to_payer: text,
    seller_payable_breakdown: maybe(
      z.object({ paypal_fee: optionalMoney, total_refunded_amount: optionalMoney }),
    ),
    links,
  })
  .transform(
    (wire): Refund => ({
      ...movementOf(wire),
      captureId: idIn(linkTo(wire.links, "up")),
      note: wire.note_to_payer,
      feeReturned: wire.seller_payable_breakdown?.paypal_fee,
      totalRefunded: wire.seller_payable_breakdown?.total_refunded_amount,
    }),
  );

export const authorizationReply = movement
  .extend({ status: authorizationStatus, expiration_time: maybe(instant) })
  .transform(
    (wire): Authorization => ({
      ...movementOf(wire),
      orderId: wire.supplementary_data?.related_ids?.order_id,
      expiresAt: wire.expiration_time,
    }),
  );

const CAPTURE = "/v2/payments/captures/{id}";
const AUTHORIZATION = "/v2/payments/authorizations/{id}";

export function paymentReads({ read }: Sender) {
  return {
    getCapture: (id: string) => read({ noun: "payment", path: CAPTURE, id, reply: captureReply }),
    getRefund: (id: string) =>
      read({ noun: "refund", path: "/v2/payments/refunds/{id}", id, reply: refundReply }),
    getAuthorization: (id: string) =>
      read({ noun: "hold", path: AUTHORIZATION, id, reply: authorizationReply }),
  };
}

/** The amount is never optional: without one, PayPal takes all that is left. */
type Part = { requestId: string; amount: Money; note?: string; reference?: string };

function wirePart({ amount, note, reference }: Part) {
  return { amount: wireMoney(amount), note_to_payer: note || undefined, invoice_id: reference };
}

export function paymentWrites({ write }: Sender) {
  return {
    /** Under a used request id PayPal returns the first refund, whatever its amount. */
    refundCapture: (id: string, refund: Part & { customId?: string }) =>
      write({
        noun: "payment",
        path: `${CAPTURE}/refund`,
        id,
        requestId: refund.requestId,
        body: { ...wirePart(refund), custom_id: refund.customId },
        reply: refundReply,
      }),

    /** A `final` capture releases the rest of the hold. */
    captureAuthorization: (id: string, capture: Part & { final: boolean }) =>
      write({
        noun: "hold",
        path: `${AUTHORIZATION}/capture`,
        id,
        requestId: capture.requestId,
        body: { ...wirePart(capture), final_capture: capture.final },
        reply: captureReply,
      }),

    voidAuthorization: (id: string, { requestId }: { requestId: string }) =>
      write({ noun: "hold", path: `${AUTHORIZATION}/void`, id, requestId, reply: nothing }),
  };
}
