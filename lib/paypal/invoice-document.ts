import { z } from "zod";

// An update replaces the whole invoice. So every field passes through, known to us or not, except those
// that PayPal works out for itself.

type Fields = Record<string, unknown>;

function without<T extends Fields>(...names: string[]) {
  return (given: T) =>
    Object.fromEntries(Object.entries(given).filter(([name]) => !names.includes(name))) as T;
}

/** PayPal shows a discount as a negative amount, also beside a percentage, and takes neither back. */
const discount = z
  .looseObject({ percent: z.string().optional(), amount: z.looseObject({ value: z.string() }).optional() })
  .transform(({ percent, amount, ...rest }): Fields | undefined => {
    if (Number(percent)) return { ...rest, percent };
    if (!amount || Number(amount.value) === 0) return undefined;
    return { ...rest, amount: { ...amount, value: amount.value.replace(/^-/, "") } };
  })
  .optional();

const tax = z.looseObject({}).transform(without("amount")).optional();

const item = z.looseObject({ name: z.string().optional(), tax, discount });

const recipient = z.looseObject({ billing_info: z.looseObject({}).optional() });

const breakdown = z
  .looseObject({
    discount: z.looseObject({ invoice_discount: discount }).transform(without("item_discount")).optional(),
    shipping: z.looseObject({ tax }).optional(),
  })
  .transform(without("item_total", "tax_total"));

/** An invoice as PayPal shows it, made fit to be sent back. */
export const invoiceDocument = z
  .looseObject({
    detail: z.looseObject({}).transform(without("metadata", "viewed_by_recipient")),
    primary_recipients: z.array(recipient).optional(),
    items: z.array(item).optional(),
    configuration: z.looseObject({ partial_payment: z.looseObject({}).optional() }).optional(),
    amount: z
      .looseObject({ breakdown: breakdown.optional() })
      .transform(without("value", "currency_code"))
      .optional(),
  })
  .transform(without("id", "parent_id", "status", "due_amount", "gratuity", "payments", "refunds", "links"));

export type InvoiceDocument = z.output<typeof invoiceDocument>;
export type DocumentItem = z.output<typeof item>;
export type DocumentRecipient = z.output<typeof recipient>;
