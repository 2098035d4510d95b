import { DAY } from "../calendar";
import { find, unprocessable } from "../errors";
import { sumOf } from "../money";
import type { Capture, Refund, State, Sum } from "../state";
import { noteMovement, schedule, today, transactionId, type World } from "../world";
import { CLEARING_MS, checkReferenceUnused } from "./captures";
import { addInvoiceRefund } from "./invoices";
import { CODES, coverFromBank, post, settleRow } from "./ledger";

const REFUND_WINDOW_MS = 180 * DAY;

type Details = Pick<Refund, "note" | "reference" | "customId">;

export const refundsOf = (state: State, capture: Capture) =>
  (capture.refundIds ?? []).map((id) => find(state.refunds, id));

export const unrefunded = (state: State, capture: Capture) =>
  capture.minor - sumOf(refundsOf(state, capture).filter(({ status }) => status !== "FAILED"));

const openDisputeOf = ({ disputes }: State, { disputeId }: Capture) =>
  disputeId && disputes[disputeId]?.status !== "RESOLVED" ? disputes[disputeId] : undefined;

function checkRefundable(world: World, capture: Capture, { minor, currency }: Sum): void {
  const left = unrefunded(world.state, capture);
  const rules: [broken: boolean, issue: string, description: string][] = [
    [capture.status === "PENDING", "PENDING_CAPTURE", "The payment has not cleared."],
    [capture.status === "DECLINED", "REFUND_NOT_ALLOWED", "The payment was declined."],
    [!!capture.chargedBack, "REFUND_NOT_PERMITTED_DUE_TO_CHARGEBACK", "The payment was charged back."],
    [left === 0, "CAPTURE_FULLY_REFUNDED", "The payment has been refunded in full."],
    [
      currency !== capture.currency,
      "REFUND_CAPTURE_CURRENCY_MISMATCH",
      "The payment is in another currency.",
    ],
    [world.now - capture.at > REFUND_WINDOW_MS, "REFUND_TIME_LIMIT_EXCEEDED", "The payment is too old."],
    [minor > left, "REFUND_AMOUNT_EXCEEDED", "The amount is more than is left of the payment."],
    [
      minor < left && !!openDisputeOf(world.state, capture),
      "TRANSACTION_DISPUTED",
      "A disputed payment cannot be refunded in part.",
    ],
  ];
  const broken = rules.find(([isBroken]) => isBroken);
  if (broken) throw unprocessable(broken[1], broken[2]);
}

/** Without an amount, all that is left. A full refund also ends the payment's dispute. */
export function refundCapture(world: World, capture: Capture, amount?: Sum, details: Details = {}): Refund {
  const sum = amount ?? { minor: unrefunded(world.state, capture), currency: capture.currency };
  checkRefundable(world, capture, sum);
  checkReferenceUnused(world.state.refunds, details.reference);
  const refund = giveBack(world, capture, sum.minor, "refund", details);
  const dispute = openDisputeOf(world.state, capture);
  if (dispute && refund.status !== "FAILED") {
    Object.assign(dispute, { status: "RESOLVED", outcome: "RESOLVED_BUYER_FAVOUR", updatedAt: world.now });
    world.emit("CUSTOMER.DISPUTE.RESOLVED", "dispute", dispute.id);
  }
  return refund;
}

/** The seller's fee is not returned. */
export function giveBack(
  world: World,
  capture: Capture,
  minor: number,
  kind: "refund" | "dispute_refund",
  details: Details = {},
): Refund {
  const { state, now, twist } = world;
  const { currency, id: captureId } = capture;
  const status = twist === "fail" ? "FAILED" : twist === "pend" ? "PENDING" : "COMPLETED";
  const id = transactionId(world);
  const totalRefunded = capture.minor - unrefunded(state, capture) + (status === "FAILED" ? 0 : minor);
  const refund: Refund = { id, status, captureId, minor, currency, totalRefunded, at: now, ...details };
  state.refunds[id] = refund;
  capture.refundIds = [...(capture.refundIds ?? []), id];
  if (status === "FAILED") {
    world.emit("PAYMENT.REFUND.FAILED", "refund", id);
    return refund;
  }

  capture.status = totalRefunded === capture.minor ? "REFUNDED" : "PARTIALLY_REFUNDED";
  capture.updatedAt = now;
  coverFromBank(world, refund);
  const pending = status === "PENDING";
  const row = { id, code: CODES.refund, minor: -minor, currency, relatedId: captureId };
  post(world, { ...row, status: pending ? "P" : "S" });
  if (pending) schedule(world, "clear_refund", id, now + CLEARING_MS);
  noteMovement(world, { ...refund, kind, sourceId: captureId, email: capture.payer.email });
  world.emit(pending ? "PAYMENT.REFUND.PENDING" : "PAYMENT.CAPTURE.REFUNDED", "refund", id);
  if (capture.invoiceId) {
    const entry = { id, minor, method: "PAYPAL", day: today(world) };
    addInvoiceRefund(world, find(state.invoices, capture.invoiceId), entry);
  }
  return refund;
}

export function clearRefund(world: World, id: string): void {
  const refund = find(world.state.refunds, id);
  if (refund.status !== "PENDING") return;
  refund.status = "COMPLETED";
  coverFromBank(world, refund);
  settleRow(world, id, "S");
  world.emit("PAYMENT.CAPTURE.REFUNDED", "refund", id);
}
