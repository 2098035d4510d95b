import { z } from "zod";
import { addDays } from "../calendar";
import { invalid, unprocessable } from "../errors";
import { decimal, fraction, type MoneyField, moneyField, percentOf, scale, toMinor } from "../money";

const TERMS = [
  "DUE_ON_RECEIPT",
  "DUE_ON_DATE_SPECIFIED",
  "NO_DUE_DATE",
  "NET_10",
  "NET_15",
  "NET_30",
  "NET_45",
  "NET_60",
  "NET_90",
] as const;

export const emailField = z
  .string()
  .max(254)
  .regex(/^[^@\s]+@[^@\s"-][^@\s]*$/);

const words = (max: number) => z.string().max(max).optional();
const percent = decimal.refine((text) => Number(text) >= 0 && Number(text) <= 100);
const tax = z.object({ name: z.string().max(100), percent });
const discount = z.object({
  percent: percent.optional(),
  amount: moneyField.refine(({ value }) => Number(value) >= 0, "A discount is zero or more.").optional(),
});

const contact = z.looseObject({
  business_name: words(300),
  name: z.looseObject({ given_name: words(140), surname: words(140), full_name: words(300) }).optional(),
  email_address: emailField.optional(),
});

const item = z.object({
  name: z.string().min(1).max(200),
  description: words(1000),
  quantity: decimal.max(14),
  unit_amount: moneyField,
  tax: tax.optional(),
  discount: discount.optional(),
  item_date: z.iso.date().optional(),
  unit_of_measure: z.enum(["QUANTITY", "HOURS", "AMOUNT"]).optional(),
});

/** What a merchant writes on an invoice. As at PayPal, a field with an unknown name is dropped in silence. */
export const invoiceDocument = z.object({
  detail: z.object({
    currency_code: z.string().length(3),
    invoice_number: words(25),
    invoice_date: z.iso.date().optional(),
    reference: words(120),
    note: words(4000),
    memo: words(500),
    terms_and_conditions: words(4000),
    attachments: z.array(z.looseObject({})).optional(),
    payment_term: z
      .object({ term_type: z.enum(TERMS).optional(), due_date: z.iso.date().optional() })
      .optional(),
  }),
  invoicer: contact.optional(),
  primary_recipients: z
    .array(z.looseObject({ billing_info: contact.optional() }))
    .max(100)
    .optional(),
  additional_recipients: z
    .array(z.union([emailField, z.object({ email_address: emailField }).transform((cc) => cc.email_address)]))
    .max(100)
    .optional(),
  items: z.array(item).max(100).optional(),
  configuration: z
    .looseObject({
      tax_calculated_after_discount: z.boolean().optional(),
      tax_inclusive: z.boolean().optional(),
      partial_payment: z
        .object({ allow_partial_payment: z.boolean().optional(), minimum_amount_due: moneyField.optional() })
        .optional(),
    })
    .optional(),
  amount: z
    .object({
      breakdown: z
        .object({
          discount: z.object({ invoice_discount: discount.optional() }).optional(),
          shipping: z.object({ amount: moneyField.optional(), tax: tax.optional() }).optional(),
          custom: z.object({ label: z.string().max(50), amount: moneyField.optional() }).optional(),
        })
        .optional(),
    })
    .optional(),
});

export type InvoiceDocument = z.output<typeof invoiceDocument>;

/** The document with its number, date and due date filled in. */
export function completed(document: InvoiceDocument, number: string, today: string): InvoiceDocument {
  const { invoice_date = today, payment_term: term = {} } = document.detail;
  const { term_type = term.due_date ? "DUE_ON_DATE_SPECIFIED" : "NO_DUE_DATE" } = term;
  const field = "/detail/payment_term/due_date";
  let due_date = term.due_date;
  if (term_type === "NO_DUE_DATE") due_date = undefined;
  else if (term_type !== "DUE_ON_DATE_SPECIFIED") {
    due_date = addDays(invoice_date, term_type === "DUE_ON_RECEIPT" ? 0 : Number(term_type.slice(4)));
    if (term.due_date && term.due_date !== due_date) throw invalid(field, "The due date is not the term's.");
  } else if (!due_date) throw invalid(field, "This term needs a due date.", "MISSING_REQUIRED_PARAMETER");
  if (due_date && due_date < invoice_date) throw invalid(field, "The due date is before the invoice date.");
  const filled = { invoice_number: number, invoice_date, payment_term: { term_type, due_date } };
  return { ...document, detail: { ...document.detail, ...filled } };
}

/** Each line, its discount and its tax are rounded on their own. */
export function totalsOf({ detail, items = [], configuration, amount }: InvoiceDocument) {
  const currency = detail.currency_code;
  const { discount: whole, shipping: freight, custom: extra } = amount?.breakdown ?? {};
  const inclusive = configuration?.tax_inclusive ?? false;

  function minorOf(money: MoneyField | undefined): number {
    if (money && money.currency_code !== currency) {
      throw unprocessable("CURRENCY_MISMATCH", "Every amount must be in the invoice's currency.");
    }
    return toMinor(money?.value ?? "0", currency);
  }
  const off = (minor: number, given?: z.output<typeof discount>) =>
    given?.percent ? percentOf(minor, given.percent) : minorOf(given?.amount);

  function taxOn(minor: number, rate = "0", [kept, all] = [1n, 1n]): number {
    const [above, below] = fraction(rate);
    return scale(minor, [above * kept, (below * 100n + (inclusive ? above : 0n)) * all]);
  }

  const priced = items.map((each) => {
    const minor = scale(minorOf(each.unit_amount), fraction(each.quantity));
    return { item: each, minor, discount: off(minor, each.discount) };
  });
  const itemTotal = priced.reduce((sum, line) => sum + line.minor, 0);
  const itemDiscount = priced.reduce((sum, line) => sum + line.discount, 0);
  const subtotal = itemTotal - itemDiscount;
  const invoiceDiscount = off(subtotal, whole?.invoice_discount);
  const share: [bigint, bigint] =
    subtotal > 0 ? [BigInt(subtotal - invoiceDiscount), BigInt(subtotal)] : [1n, 1n];
  const lines = priced.map((line) => ({
    ...line,
    tax:
      configuration?.tax_calculated_after_discount === false
        ? taxOn(line.minor, line.item.tax?.percent)
        : taxOn(line.minor - line.discount, line.item.tax?.percent, share),
  }));
  const shipping = minorOf(freight?.amount);
  const custom = minorOf(extra?.amount);
  const taxTotal = lines.reduce((sum, line) => sum + line.tax, taxOn(shipping, freight?.tax?.percent));
  const total = subtotal - invoiceDiscount + shipping + custom + (inclusive ? 0 : taxTotal);
  if (total < 0 || !Number.isSafeInteger(total)) throw invalid("/amount", "The total is out of range.");
  return { lines, itemTotal, itemDiscount, invoiceDiscount, shipping, custom, tax: taxTotal, total };
}
