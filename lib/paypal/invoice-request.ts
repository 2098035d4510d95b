import { z } from "zod";
import type { Money } from "../shared/money";
import type { Discount, InvoiceItem } from "../shared/paypal-records";
import type { Day } from "../shared/time";
import { maybe, text, wireMoney } from "./wire";

const fields = z.record(z.string(), z.unknown());

/** The merchant's business details and terms, as PayPal wrote them, to carry to a new invoice. */
export type Letterhead = { invoicer?: Record<string, unknown>; terms?: string };

export const letterheadReply = z
  .object({ invoicer: maybe(fields), detail: maybe(z.object({ terms_and_conditions: text })) })
  .transform(({ invoicer, detail }): Letterhead => ({ invoicer, terms: detail?.terms_and_conditions }));

/** What may change on an invoice. A field left out stays as it is, and `null` removes it. */
export type InvoiceChanges = {
  customer?: { name?: string; email: string };
  currency?: string;
  items?: InvoiceItem[];
  /** `null` is on receipt. */
  dueDate?: Day | null;
  discount?: Discount | null;
  shipping?: Money | null;
  reference?: string | null;
  note?: string | null;
  memo?: string | null;
  cc?: string[];
  allowPartial?: boolean;
};

export type InvoiceDraft = InvoiceChanges &
  Required<Pick<InvoiceChanges, "customer" | "currency" | "items">> & {
    number: string;
    invoiceDate: Day;
    letterhead?: Letterhead;
  };

/**
 * The parts of an invoice that can be written, less the totals that PayPal works out. An update
 * replaces the whole invoice, so what we do not model (addresses, attachments) must pass through.
 */
export const invoiceDocument = z.object({
  detail: fields.transform(({ metadata: _, viewed_by_recipient: __, ...writable }) => writable),
  invoicer: fields.optional(),
  primary_recipients: z.array(fields).optional(),
  additional_recipients: z.array(z.unknown()).optional(),
  items: z.array(fields).optional(),
  configuration: fields.optional(),
  amount: z
    .object({
      breakdown: z
        .object({
          discount: z.object({ invoice_discount: fields.optional() }).optional(),
          shipping: fields.optional(),
          custom: fields.optional(),
        })
        .optional(),
    })
    .optional(),
});

type InvoiceDocument = z.output<typeof invoiceDocument>;

export function newDocument({ number, invoiceDate, letterhead, ...content }: InvoiceDraft): InvoiceDocument {
  const blank = {
    detail: { invoice_number: number, invoice_date: invoiceDate, terms_and_conditions: letterhead?.terms },
    invoicer: letterhead?.invoicer,
    configuration: { tax_calculated_after_discount: true, tax_inclusive: false },
  };
  return changedDocument(blank, { ...content, dueDate: content.dueDate ?? null });
}

export function changedDocument(before: InvoiceDocument, changes: InvoiceChanges): InvoiceDocument {
  const { customer, dueDate, discount, shipping, allowPartial } = changes;
  const parts = before.amount?.breakdown;
  return {
    ...before,
    detail: {
      ...before.detail,
      ...changed({
        currency_code: changes.currency,
        reference: changes.reference,
        note: changes.note,
        memo: changes.memo,
        payment_term: dueDate === undefined ? undefined : wireTerm(dueDate),
      }),
    },
    ...changed({
      primary_recipients: customer && [
        { billing_info: { business_name: customer.name, email_address: customer.email } },
      ],
      additional_recipients: changes.cc,
      items: changes.items?.map(wireItem),
    }),
    configuration: {
      ...before.configuration,
      ...(allowPartial !== undefined && { partial_payment: { allow_partial_payment: allowPartial } }),
    },
    amount: {
      breakdown: {
        ...parts,
        ...changed({
          discount: discount && { invoice_discount: wireDiscount(discount) },
          shipping: shipping && { ...parts?.shipping, amount: wireMoney(shipping) },
        }),
      },
    },
  };
}

/** Only the fields that were given. A `null` becomes `undefined`, which JSON then leaves out. */
function changed(given: Record<string, unknown>): object {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  return Object.fromEntries(entries.map(([name, value]) => [name, value ?? undefined]));
}

function wireTerm(dueDate: Day | null) {
  return dueDate
    ? { term_type: "DUE_ON_DATE_SPECIFIED", due_date: dueDate }
    : { term_type: "DUE_ON_RECEIPT" };
}

function wireDiscount(discount: Discount) {
  return "percent" in discount ? { percent: discount.percent } : { amount: wireMoney(discount.amount) };
}

function wireItem({ name, description, quantity, unitPrice, tax, discount }: InvoiceItem) {
  return {
    name,
    description,
    quantity,
    unit_amount: wireMoney(unitPrice),
    tax,
    discount: discount && wireDiscount(discount),
  };
}
