import type { Operation } from "../operation";
import { charge, placeHold } from "./charge";
import { checkoutCapture } from "./checkout-capture";
import { checkoutLink } from "./checkout-link";
import { acceptDispute, replyToDispute } from "./dispute";
import { captureHold, voidHold } from "./hold";
import { cancelInvoice } from "./invoice-cancel";
import { createInvoice } from "./invoice-create";
import { markInvoicePaid } from "./invoice-mark-paid";
import { remindInvoices } from "./invoice-remind";
import { sendInvoice } from "./invoice-send";
import { updateInvoice } from "./invoice-update";
import { payout } from "./payout";
import { payoutTakeBack } from "./payout-take-back";
import { refund } from "./refund";
import { cancelSubscription } from "./subscription-cancel";
import { createSubscription } from "./subscription-create";
import { addTracking } from "./tracking";

const OPERATIONS: Operation<unknown>[] = [
  createInvoice,
  updateInvoice,
  sendInvoice,
  remindInvoices,
  cancelInvoice,
  markInvoicePaid,
  refund,
  payout,
  payoutTakeBack,
  checkoutLink,
  checkoutCapture,
  charge,
  placeHold,
  captureHold,
  voidHold,
  createSubscription,
  cancelSubscription,
  replyToDispute,
  acceptDispute,
  addTracking,
];

/** The operation behind a stored action. */
export function operationOf(kind: string): Operation<unknown> {
  const operation = OPERATIONS.find((candidate) => candidate.kind === kind);
  if (!operation) throw new Error(`No operation is registered as "${kind}".`);
  return operation;
}
