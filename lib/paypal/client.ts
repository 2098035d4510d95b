import { disputeReads, disputeWrites } from "./disputes";
import { invoiceReads, invoiceWrites } from "./invoices";
import { linkReads, linkWrites } from "./links";
import { orderReads, orderWrites } from "./orders";
import { paymentReads, paymentWrites } from "./payments";
import { payoutReads, payoutWrites } from "./payouts";
import { reportingReads } from "./reporting";
import { createSender, type PayPalOptions } from "./sender";
import { subscriptionReads, subscriptionWrites } from "./subscriptions";
import { trackingReads, trackingWrites } from "./tracking";
import { vaultReads } from "./vault";
import { webhookReads } from "./webhooks";

export type PayPal = ReturnType<typeof createPayPal>;

/** PayPal's REST APIs. Every call fails with a `PayPalError`, whose `effect` says what it may have done. */
export function createPayPal(options: PayPalOptions) {
  const sender = createSender(options);
  return {
    invoices: invoiceReads(sender),
    reporting: reportingReads(sender, options.now ?? Date.now),
    payments: paymentReads(sender),
    orders: orderReads(sender),
    links: linkReads(sender),
    vault: vaultReads(sender),
    payouts: payoutReads(sender),
    subscriptions: subscriptionReads(sender),
    disputes: disputeReads(sender),
    tracking: trackingReads(sender),
    webhooks: webhookReads(sender),
    /** Every call that changes something at PayPal. Only operations may use these. */
    write: {
      ...invoiceWrites(sender),
      ...paymentWrites(sender),
      ...orderWrites(sender),
      ...linkWrites(sender),
      ...payoutWrites(sender),
      ...subscriptionWrites(sender),
      ...disputeWrites(sender),
      ...trackingWrites(sender),
    },
  };
}
