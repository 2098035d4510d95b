/** A part of PayPal that an account or its REST app can be without. */
export type Feature = keyof typeof FEATURE_ADVICE;

function switchOn(feature: string): string {
  return `In the PayPal developer dashboard, open Apps & Credentials, choose this app and tick ${feature}. PayPal can take up to nine hours to apply it.`;
}

export const FEATURE_ADVICE = {
  invoicing: `This PayPal app may not use Invoicing. ${switchOn("Invoicing")}`,
  reporting: `This PayPal app may not use Transaction Search, so payments and balances cannot be read. Invoices still work. ${switchOn("Transaction search")}`,
  payouts: `This PayPal account may not send Payouts. Ask PayPal for access to Payouts from the business account. ${switchOn("Payouts")}`,
  vault: `This PayPal account may not save payment methods. Ask PayPal to approve it for saved payment methods (Vault). ${switchOn("Save payment methods")}`,
  links: `This PayPal app may not make reusable links. A link for one buyer still works. ${switchOn("Payment Links and Buttons")}`,
  subscriptions: `This PayPal app may not use Subscriptions. ${switchOn("Subscriptions")}`,
  disputes: `This PayPal app may not read or answer disputes. ${switchOn("Customer disputes")}`,
};

const DECLINED = "The payment method was declined, and nothing was received. Send a checkout link instead.";
const WHOLE_AMOUNT = "The amount has more decimals than its currency allows.";
const CURRENCY = "This PayPal account cannot use that currency. Add it in PayPal, or use another.";
const RESTRICTED = "PayPal has restricted this account. Its Resolution Center says what it needs.";

/** What each of PayPal's issues means for the merchant. Any other is shown in PayPal's own words. */
export const ISSUE_ADVICE: Record<string, string> = {
  CANNOT_CANCEL_PAID_INVOICE:
    "It is already paid, in whole or part, so it cannot be cancelled. Refund it instead.",
  CANNOT_CANCEL_REFUNDED_INVOICE: "It was paid and refunded, so there is nothing to cancel.",
  CANNOT_CANCEL_DRAFT_INVOICE: "It is a draft, which is deleted rather than cancelled. Ask again.",
  CANNOT_CANCEL_SCHEDULED_INVOICE:
    "It has not gone out yet, so it is deleted rather than cancelled. Ask again.",
  INVOICE_CANCELED_ALREADY: "The invoice is already cancelled.",
  INVOICE_ALREADY_SENT: "The invoice has already been sent. Send a reminder instead.",
  CANNOT_SEND_INVOICE: "Only an invoice that has not been sent, paid or cancelled can be sent.",
  CANNOT_REMIND_INVOICE:
    "PayPal reminds only of an invoice that it shows as sent, unpaid or partly paid. If this one is still owed, send the customer its pay link.",
  DUPLICATE_INVOICE_NUMBER: "Another invoice took that number first. Ask again to use the next one.",
  PAYMENT_AMOUNT_GREATER_THAN_AMOUNT_DUE: "That is more than is still due on the invoice.",
  CANNOT_PROCESS_PAYMENTS: "A payment cannot be recorded on the invoice in its present state.",

  CAPTURE_FULLY_REFUNDED: "The payment has already been refunded in full.",
  REFUND_AMOUNT_EXCEEDED: "That is more than is left of the payment. Ask for less, or for all that is left.",
  REFUND_TIME_LIMIT_EXCEEDED:
    "The payment is too old to refund: PayPal allows 180 days. Send the money from PayPal instead.",
  REFUND_CAPTURE_CURRENCY_MISMATCH: "A refund must be in the currency of its payment.",
  REFUND_FAILED_INSUFFICIENT_FUNDS:
    "The PayPal balance and bank cannot cover the refund. Add funds, then ask again.",
  TRANSACTION_DISPUTED: "The payment has an open dispute. Answer or accept the dispute instead.",
  REFUND_NOT_PERMITTED_DUE_TO_CHARGEBACK:
    "The buyer's bank has charged this payment back, so it cannot be refunded.",
  PENDING_CAPTURE: "The payment has not cleared yet. Ask again once it has.",
  MAX_NUMBER_OF_REFUNDS_EXCEEDED: "PayPal allows no more refunds of this payment.",

  ORDER_NOT_APPROVED: "The buyer has not approved the payment yet.",
  ORDER_ALREADY_CAPTURED: "The payment has already been collected.",
  ORDER_EXPIRED: "The checkout link has expired. Make a new one.",
  DUPLICATE_INVOICE_ID: "PayPal already has a payment with that reference. Use another reference.",
  INSTRUMENT_DECLINED: DECLINED,
  TRANSACTION_REFUSED: DECLINED,
  PAYER_CANNOT_PAY: DECLINED,
  CARD_EXPIRED: "The saved card has expired. Send a checkout link that saves a new payment method.",
  INVALID_VAULT_ID: "The saved payment method no longer exists. Send a checkout link that saves a new one.",
  AUTHORIZATION_EXPIRED:
    "The hold has expired, and the buyer has their money back. Charge them again or send a link.",
  AUTHORIZATION_VOIDED: "The hold was released, so there is nothing to capture.",
  AUTHORIZATION_ALREADY_CAPTURED: "The hold has already been captured.",
  MAX_CAPTURE_AMOUNT_EXCEEDED: "That is more than the hold allows. Capture less.",
  PREVIOUSLY_CAPTURED: "The hold has been captured, so it cannot be released. Refund the payment instead.",
  PREVIOUSLY_VOIDED: "The hold has already been released.",

  INSUFFICIENT_FUNDS:
    "The PayPal balance in that currency does not cover the payout and its fee. Add funds, then ask again.",
  ITEM_INCORRECT_STATUS: "Only a payout that is still unclaimed can be taken back.",
  ITEM_ALREADY_CANCELLED: "The payout has already been taken back.",
  SUBSCRIPTION_STATUS_INVALID: "Only an active or suspended subscription can be cancelled.",
  EVIDENCE_TYPE_IS_NOT_ALLOWED:
    "The dispute does not take that kind of evidence. PayPal's Resolution Center says what it needs.",
  ACTION_NOT_ALLOWED_IN_CURRENT_DISPUTE_STATE:
    "The dispute does not take that response now. Look at it in PayPal's Resolution Center.",

  DECIMAL_PRECISION: WHOLE_AMOUNT,
  DECIMALS_NOT_SUPPORTED: WHOLE_AMOUNT,
  CANNOT_BE_ZERO_OR_NEGATIVE: "The amount must be above zero.",
  CURRENCY_NOT_SUPPORTED: CURRENCY,
  INVALID_CURRENCY_CODE: CURRENCY,
  PAYEE_ACCOUNT_RESTRICTED: RESTRICTED,
  SENDER_RESTRICTED: RESTRICTED,
  SENDER_LOCKED:
    "PayPal has locked this account, so it cannot send money. Sign in to PayPal to see what it needs.",
  SENDER_EMAIL_UNCONFIRMED:
    "This PayPal account's email address is not confirmed, so it cannot send payouts. Confirm it in PayPal's settings, then ask again.",
};
