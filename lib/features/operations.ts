import type { Operation } from "@/lib/engine/operation";
import { checkoutCapture } from "./checkout/operations/capture";
import { checkoutLink } from "./checkout/operations/link";
import { closeReusableLink, createReusableLink } from "./checkout/operations/reusable-link";
import { acceptDispute, replyToDispute } from "./disputes/operations/dispute";
import { captureHold, voidHold } from "./holds/operations/hold";
import { cancelInvoice } from "./invoices/operations/cancel";
import { createInvoice } from "./invoices/operations/create";
import { markInvoicePaid } from "./invoices/operations/mark-paid";
import { remindInvoice } from "./invoices/operations/remind";
import { sendInvoice } from "./invoices/operations/send";
import { undoInvoicePayment } from "./invoices/operations/undo-payment";
import { updateInvoice } from "./invoices/operations/update";
import { charge, placeHold } from "./payments/operations/charge";
import { refund } from "./payments/operations/refund";
import { addTracking, replaceTracking } from "./payments/operations/tracking";
import { payout } from "./payouts/operations/payout";
import { payoutTakeBack } from "./payouts/operations/take-back";
import { pauseSchedule, skipOccurrence, snoozeInvoice, stopSchedule } from "./schedules/operations/adjust";
import { approveSchedule } from "./schedules/operations/approve";
import { cancelSubscription } from "./subscriptions/operations/cancel";
import { createSubscription } from "./subscriptions/operations/create";

const ALL: Operation<unknown>[] = [
  createInvoice,
  updateInvoice,
  sendInvoice,
  remindInvoice,
  cancelInvoice,
  markInvoicePaid,
  undoInvoicePayment,
  refund,
  payout,
  payoutTakeBack,
  checkoutLink,
  checkoutCapture,
  createReusableLink,
  closeReusableLink,
  charge,
  placeHold,
  captureHold,
  voidHold,
  createSubscription,
  cancelSubscription,
  replyToDispute,
  acceptDispute,
  addTracking,
  replaceTracking,
  approveSchedule,
  pauseSchedule,
  stopSchedule,
  skipOccurrence,
  snoozeInvoice,
];

/** Every kind of write, by the name that its actions are stored under. */
export const OPERATIONS = new Map(ALL.map((operation) => [operation.kind, operation]));
