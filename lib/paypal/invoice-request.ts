import { z } from "zod";
import type { Money } from "../shared/money";
import type { Discount, InvoiceItem } from "../shared/paypal-records";
import type { Day } from "../shared/time";
import { namesakes } from "../shared/typed-invoice";
import type { DocumentItem, DocumentRecipient, InvoiceDocument } from "./invoice-document";
import { maybe, personName, text, wireMoney, wireName } from "./wire";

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
  minimumPayment?: Money | null;
};

export type InvoiceDraft = InvoiceChanges &
  Required<Pick<InvoiceChanges, "customer" | "currency" | "items">> & {
    number: string;
    letterhead?: Letterhead;
  };

/** It has no date, so PayPal gives it the account's own today. One dated later would be held back when sent. */
export function newDocument({ number, letterhead, ...content }: InvoiceDraft): InvoiceDocument {
  const blank = {
    detail: { invoice_number: number, terms_and_conditions: letterhead?.terms },
    invoicer: letterhead?.invoicer,
    configuration: { tax_calculated_after_discount: true, tax_inclusive: false },
  };
  return changedDocument(blank, { ...content, dueDate: content.dueDate ?? null });
}

export function changedDocument(before: InvoiceDocument, changes: InvoiceChanges): InvoiceDocument {
  const { customer, dueDate, discount, shipping, allowPartial, minimumPayment } = changes;
  const partial = changed({
    allow_partial_payment: allowPartial,
    minimum_amount_due: minimumPayment && wireMoney(minimumPayment),
  });
  const parts = before.amount?.breakdown;
  const [recipient, ...otherRecipients] = before.primary_recipients ?? [];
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
      primary_recipients: customer && [readdressed(recipient, customer), ...otherRecipients],
      additional_recipients: changes.cc,
      items: changes.items && wireItems(changes.items, before.items ?? []),
    }),
    configuration: {
      ...before.configuration,
      ...(Object.keys(partial).length > 0 && {
        partial_payment: { ...before.configuration?.partial_payment, ...partial },
      }),
    },
    amount: {
      ...before.amount,
      breakdown: {
        ...parts,
        ...changed({
          discount: discount && { ...parts?.discount, invoice_discount: wireDiscount(discount) },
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

/** A new name replaces the one that heads the invoice: the firm's if there is one, else the person's. */
function readdressed(
  before: DocumentRecipient | undefined,
  { name, email }: { name?: string; email: string },
) {
  const billing = before?.billing_info ?? {};
  const person = text.parse(billing.business_name) ? undefined : personName.parse(billing.name);
  const renamed = name && name !== person && (person ? { name: wireName(name) } : { business_name: name });
  return { ...before, billing_info: { ...billing, ...renamed, email_address: email } };
}

function wireTerm(dueDate: Day | null) {
  return dueDate
    ? { term_type: "DUE_ON_DATE_SPECIFIED", due_date: dueDate }
    : { term_type: "DUE_ON_RECEIPT" };
}

function wireDiscount(discount: Discount) {
  return "percent" in discount ? { percent: discount.percent } : { amount: wireMoney(discount.amount) };
}

/** A line keeps its date, its unit and whatever else we do not model, also when it is renamed in place. */
function wireItems(lines: InvoiceItem[], before: DocumentItem[]): DocumentItem[] {
  const named = namesakes(lines, before);
  return lines.map(({ name, description, quantity, unitPrice, tax, discount }, position) => {
    const inPlace = lines.length === before.length ? before[position] : undefined;
    const renamed = !named.includes(inPlace) && Number(inPlace?.quantity) === Number(quantity);
    const old = named[position] ?? (renamed ? inPlace : undefined);
    const sameTax = tax && Number(old?.tax?.percent) === Number(tax.percent);
    return {
      ...old,
      name,
      description,
      quantity,
      unit_amount: wireMoney(unitPrice),
      tax: sameTax ? old?.tax : tax,
      discount: discount && wireDiscount(discount),
    };
  });
}
