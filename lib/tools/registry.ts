import type { Tool } from "../engine/tool";
import { actionCancel } from "../features/approvals/action-cancel";
import { attentionList } from "../features/attention/attention-list";
import { batchCreate } from "../features/batches/batch-create";
import { checkoutLinkClose } from "../features/checkout/checkout-link-close";
import { checkoutLinkCreate } from "../features/checkout/checkout-link-create";
import { customerList } from "../features/customers/customer-list";
import { disputeList } from "../features/disputes/dispute-list";
import { disputeRespond } from "../features/disputes/dispute-respond";
import { holdCapture } from "../features/holds/hold-capture";
import { holdVoid } from "../features/holds/hold-void";
import { invoiceCancel } from "../features/invoices/invoice-cancel";
import { invoiceCreate } from "../features/invoices/invoice-create";
import { invoiceList } from "../features/invoices/invoice-list";
import { invoiceMarkPaid } from "../features/invoices/invoice-mark-paid";
import { invoiceRemind } from "../features/invoices/invoice-remind";
import { invoiceSend } from "../features/invoices/invoice-send";
import { invoiceStatus } from "../features/invoices/invoice-status";
import { invoiceUpdate } from "../features/invoices/invoice-update";
import { paymentCharge } from "../features/payments/payment-charge";
import { paymentSearch } from "../features/payments/payment-search";
import { paymentStatus } from "../features/payments/payment-status";
import { refundPayment } from "../features/payments/refund-payment";
import { trackingAdd } from "../features/payments/tracking-add";
import { payoutSend } from "../features/payouts/payout-send";
import { accountSummary } from "../features/reports/account-summary";
import { report } from "../features/reports/report";
import { scheduleChange } from "../features/schedules/schedule-change";
import { scheduleList } from "../features/schedules/schedule-list";
import { subscriptionCancel } from "../features/subscriptions/subscription-cancel";
import { subscriptionCreate } from "../features/subscriptions/subscription-create";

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
  report,
  disputeList,
  scheduleList,
  attentionList,
  refundPayment,
  payoutSend,
  checkoutLinkCreate,
  checkoutLinkClose,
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
  batchCreate,
  scheduleChange,
  actionCancel,
];
