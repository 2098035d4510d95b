import { z } from "zod";
import type { Sender } from "../shared/customer";
import { meaningOf, STATUS_MEANINGS } from "../shared/invoice-status";
import type { Money } from "../shared/money";
import {
  type Discount,
  INVOICE_STATUSES,
  type Invoice,
  type InvoiceEntry,
  type InvoiceItem,
} from "../shared/paypal-records";
import {
  day,
  identifier,
  instant,
  listOf,
  maybe,
  money,
  optionalMoney,
  personName,
  statusOf,
  text,
} from "./wire";

const status = statusOf(INVOICE_STATUSES);

/** Whether the customer has the invoice and has yet to pay all of it. */
export function isOwed(invoice: Invoice): boolean {
  return meaningOf(invoice).state === "owed";
}

/** Whether it is still to be sent or paid. */
export function isOpen(invoice: Invoice): boolean {
  return isOwed(invoice) || meaningOf(invoice).state === "draft";
}

// Beside a percentage PayPal gives the amount that it comes to, and it writes amounts as negative.
const discount = maybe(
  z
    .object({ percent: text, amount: optionalMoney })
    .transform(({ percent, amount }): Discount | undefined => {
      if (percent && Number(percent) !== 0) return { percent };
      return amount?.minor ? { amount: { ...amount, minor: Math.abs(amount.minor) } } : undefined;
    }),
);

const item = z
  .object({
    name: text,
    description: text,
    quantity: z.coerce.string(),
    unit_amount: money,
    tax: maybe(z.object({ name: z.string().catch("Tax"), percent: z.string() })),
    discount,
  })
  .transform(
    ({ name, unit_amount, ...rest }): InvoiceItem => ({ name: name ?? "", unitPrice: unit_amount, ...rest }),
  );

const entry = z
  .object({
    type: text,
    method: text,
    note: text,
    amount: money,
    payment_id: text,
    refund_id: text,
    recipient_transaction_id: text,
    payment_date: maybe(day),
    refund_date: maybe(day),
  })
  .transform(
    (wire): InvoiceEntry => ({
      id: wire.payment_id ?? wire.refund_id ?? wire.recipient_transaction_id,
      offline: wire.type === "EXTERNAL",
      method: wire.method,
      day: wire.payment_date ?? wire.refund_date,
      amount: wire.amount,
      note: wire.note,
    }),
  );

const breakdown = z.object({
  breakdown: z
    .object({
      tax_total: optionalMoney,
      discount: maybe(z.object({ invoice_discount: discount })),
      shipping: maybe(z.object({ amount: optionalMoney })),
    })
    .nullish(),
});

const address = maybe(
  z
    .object({
      address_line_1: text,
      address_line_2: text,
      admin_area_2: text,
      admin_area_1: text,
      postal_code: text,
      country_code: text,
    })
    .transform((parts) => Object.values(parts).filter(Boolean).join(", ")),
);

const party = z.object({ business_name: text, name: personName, address });

/** The shop itself, from an invoice's `invoicer`. */
export function senderOn(invoicer: unknown): Sender {
  const given = party.extend({ email_address: text }).safeParse(invoicer).data;
  return { name: given?.business_name ?? given?.name, address: given?.address, email: given?.email_address };
}

const recipient = z.object({
  billing_info: maybe(party.extend({ email_address: text, additional_info: text })),
  shipping_info: maybe(party),
});

function detailsOf({ billing_info: billing, shipping_info: shipping }: z.output<typeof recipient> = {}) {
  const details = Object.entries({
    Contact: billing?.business_name && billing.name,
    "Billing address": billing?.address,
    "Other details": billing?.additional_info,
    "Ship to": [shipping?.business_name, shipping?.name, shipping?.address].filter(Boolean).join(", "),
  }).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return details.length > 0 ? Object.fromEntries(details) : undefined;
}

const configuration = z.object({
  partial_payment: maybe(
    z.object({ allow_partial_payment: maybe(z.boolean()), minimum_amount_due: optionalMoney }),
  ),
  tax_calculated_after_discount: maybe(z.boolean()),
  tax_inclusive: maybe(z.boolean()),
});

function taxBasisOf(given: z.output<typeof configuration> = {}): Invoice["taxBasis"] {
  if (given.tax_inclusive) return "included";
  return given.tax_calculated_after_discount === false ? "before_discount" : undefined;
}

const wireInvoice = z.object({
  id: identifier,
  status,
  detail: z.object({
    currency_code: z.string(),
    invoice_number: text,
    invoice_date: maybe(day),
    reference: text,
    note: text,
    memo: text,
    payment_term: maybe(z.object({ term_type: text, due_date: maybe(day) })),
    metadata: maybe(
      z.object({
        create_time: maybe(instant),
        last_update_time: maybe(instant),
        last_sent_time: maybe(instant),
        cancel_time: maybe(instant),
        recipient_view_url: text,
      }),
    ),
  }),
  primary_recipients: listOf(recipient),
  additional_recipients: maybe(
    z.array(
      z.union([z.string(), z.object({ email_address: z.string() }).transform((cc) => cc.email_address)]),
    ),
  ),
  items: listOf(item),
  configuration: maybe(configuration),
  amount: z.intersection(money, breakdown).nullish(),
  due_amount: optionalMoney,
  payments: z.object({ paid_amount: optionalMoney, transactions: listOf(entry) }).nullish(),
  refunds: z.object({ refund_amount: optionalMoney, transactions: listOf(entry) }).nullish(),
});

/** For a reply that does not say what was paid. */
function impliedPaid({ status, amount, due_amount: due }: z.output<typeof wireInvoice>): number {
  const { state } = STATUS_MEANINGS[status];
  const saysPaid = state === "paid" || state === "refunded";
  return saysPaid || (state === "owed" && due) ? (amount?.minor ?? 0) - (due?.minor ?? 0) : 0;
}

export const invoiceReply = wireInvoice.transform((wire): Invoice => {
  const { detail, payments, refunds } = wire;
  const inCurrency = (minor = 0): Money => ({ minor, currency: detail.currency_code });
  const billing = wire.primary_recipients[0]?.billing_info;
  const parts = wire.amount?.breakdown;
  const total = inCurrency(wire.amount?.minor);
  const paid = payments?.paid_amount ?? inCurrency(impliedPaid(wire));
  const { allow_partial_payment: allowPartial = false, minimum_amount_due: minimum } =
    wire.configuration?.partial_payment ?? {};
  const onReceipt = detail.payment_term?.term_type === "DUE_ON_RECEIPT";
  return {
    id: wire.id,
    number: detail.invoice_number ?? wire.id,
    status: wire.status,
    customer: { name: billing?.business_name ?? billing?.name, email: billing?.email_address },
    customerDetails: detailsOf(wire.primary_recipients[0]),
    cc: wire.additional_recipients ?? [],
    invoiceDate: detail.invoice_date,
    dueDate: detail.payment_term?.due_date ?? (onReceipt ? detail.invoice_date : undefined),
    reference: detail.reference,
    note: detail.note,
    memo: detail.memo,
    items: wire.items,
    discount: parts?.discount?.invoice_discount,
    shipping: parts?.shipping?.amount,
    allowPartial,
    minimumPayment: allowPartial && minimum?.minor ? minimum : undefined,
    taxBasis: taxBasisOf(wire.configuration),
    tax: parts?.tax_total ?? inCurrency(),
    total,
    paid,
    refunded: refunds?.refund_amount ?? inCurrency(),
    due: wire.due_amount ?? inCurrency(total.minor - paid.minor),
    payments: payments?.transactions ?? [],
    refunds: refunds?.transactions ?? [],
    payUrl: detail.metadata?.recipient_view_url,
    createdAt: detail.metadata?.create_time,
    updatedAt: detail.metadata?.last_update_time,
    lastSentAt: detail.metadata?.last_sent_time,
    cancelledAt: detail.metadata?.cancel_time,
  };
});
