import { actionCancel } from "./actions/action-cancel";
import { accountSummary } from "./books/account-summary";
import { customerList } from "./books/customer-list";
import { disputeList } from "./books/dispute-list";
import { invoiceList } from "./books/invoice-list";
import { invoiceStatus } from "./books/invoice-status";
import { paymentSearch } from "./books/payment-search";
import { paymentStatus } from "./books/payment-status";
import { checkoutLinkCreate } from "./checkout/checkout-link-create";
import { disputeRespond } from "./disputes/dispute-respond";
import { holdCapture } from "./holds/hold-capture";
import { holdVoid } from "./holds/hold-void";
import { invoiceCancel } from "./invoices/invoice-cancel";
import { invoiceCreate } from "./invoices/invoice-create";
import { invoiceMarkPaid } from "./invoices/invoice-mark-paid";
import { invoiceRemind } from "./invoices/invoice-remind";
import { invoiceSend } from "./invoices/invoice-send";
import { invoiceUpdate } from "./invoices/invoice-update";
import { paymentCharge } from "./payments/payment-charge";
import { refundPayment } from "./payments/refund-payment";
import { trackingAdd } from "./payments/tracking-add";
import { payoutSend } from "./payouts/payout-send";
import { subscriptionCancel } from "./subscriptions/subscription-cancel";
import { subscriptionCreate } from "./subscriptions/subscription-create";
import type { Tool } from "./tool";

/**
 * Every tool. Chat, MCP, the HTTP API and its description all derive from this list. Invoicing comes
 * late, since a small model takes the first tool that has room for a name and an amount.
 */
export const TOOLS: Tool[] = [
  invoiceList,
  invoiceStatus,
  paymentSearch,
  paymentStatus,
  customerList,
  accountSummary,
  disputeList,
  refundPayment,
  payoutSend,
  checkoutLinkCreate,
  paymentCharge,
  holdCapture,
  holdVoid,
  subscriptionCreate,
  subscriptionCancel,
  invoiceCreate,
  invoiceUpdate,
  invoiceSend,
  invoiceRemind,
  invoiceCancel,
  invoiceMarkPaid,
  disputeRespond,
  trackingAdd,
  actionCancel,
];
