import type { InvoiceDetail } from "@/lib/books/types";
import type { Parts } from "@/lib/shared/invoice-totals";
import { type Amount, toMoney } from "@/lib/shared/money";
import type { Discount } from "@/lib/shared/paypal-records";
import { addDays, type Day, daysBetween } from "@/lib/shared/time";
import { isTaxed, ratesOf } from "@/lib/shared/typed-invoice";
import { readsTwoWays } from "@/lib/shared/typed-money";

export type Line = { key: number; name: string; quantity: string; unit_price: string; taxable: boolean };

const BLANK = {
  customer: "",
  email: "",
  currency: "",
  tax_percent: "",
  discount: "",
  shipping: "",
  minimum_payment: "",
  allow_partial: false,
  due_date: "",
  reference: "",
  cc: "",
  note: "",
};

/** The editor's fields as they are typed, under the names of the tools' arguments. */
export type Draft = typeof BLANK & { items: Line[] };

export const blankLine = (key: number): Line => ({
  key,
  name: "",
  quantity: "1",
  unit_price: "",
  taxable: true,
});

export const blankDraft = (currency: string): Draft => ({ ...BLANK, currency, items: [blankLine(0)] });

/** A row with neither a name nor a price is no line. */
export const linesIn = ({ items }: Draft) =>
  items.filter(({ name, unit_price }) => (name + unit_price).trim());

/** By its key, so that an error stays with its line when another is removed. */
export const fieldOf = ({ key }: Line, part: string) => `line-${key}-${part}`;

function toDiscount(discount: InvoiceDetail["discount"]): Discount | undefined {
  if (!discount) return undefined;
  return typeof discount === "string"
    ? { percent: discount.replace("%", "") }
    : { amount: toMoney(discount) };
}

export function partsOf({ items, discount, shipping, tax_basis }: InvoiceDetail): Parts {
  return {
    items: items.map((line) => ({
      name: line.item,
      description: line.description,
      quantity: line.quantity,
      unitPrice: toMoney(line.unit_price),
      tax: line.tax_percent === undefined ? undefined : { name: "Tax", percent: line.tax_percent },
      discount: toDiscount(line.discount),
    })),
    discount: toDiscount(discount),
    shipping: shipping && toMoney(shipping),
    taxBasis: tax_basis,
  };
}

const figure = (amount: Amount | undefined) =>
  Number(amount?.value ?? 0) === 0 ? "" : (amount?.value ?? "");

export function draftOf(invoice: InvoiceDetail): Draft {
  const { customer, email = "", discount } = invoice;
  const { items } = partsOf(invoice);
  const [rate = "", ...otherRates] = ratesOf(items);
  const untaxed = items.map((item) => rate !== "" && !isTaxed(item));
  return {
    // Where there is no name, the books put something in its place.
    customer: customer === (email || "No customer") ? "" : customer,
    email,
    currency: invoice.total.currency,
    items: invoice.items.map(({ item, quantity, unit_price }, key) => {
      const count = String(Number(quantity));
      return {
        key,
        name: item,
        quantity: readsTwoWays(count) ? `${count}0` : count,
        unit_price: unit_price.value,
        taxable: !untaxed[key],
      };
    }),
    tax_percent: otherRates.length > 0 ? "" : rate,
    discount: typeof discount === "string" ? discount : figure(discount),
    shipping: figure(invoice.shipping),
    minimum_payment: figure(invoice.minimum_payment),
    allow_partial: invoice.allow_partial ?? false,
    due_date: invoice.due_date ?? "",
    reference: invoice.reference ?? "",
    cc: invoice.cc?.join(", ") ?? "",
    note: invoice.note ?? "",
  };
}

/** The same bill, with as long to pay. A reference belongs to one order, so it is left behind. */
export function copyOf(invoice: InvoiceDetail, today: Day): Draft {
  const wait = invoice.date && invoice.due_date ? daysBetween(invoice.date, invoice.due_date) : 0;
  return { ...draftOf(invoice), reference: "", due_date: wait > 0 ? addDays(today, wait) : "" };
}

/** Each field as its tool takes it. An empty one is undefined. */
export function createArguments(draft: Draft) {
  const { items: _, allow_partial, ...texts } = draft;
  const typed = Object.entries(texts).map(([name, text]) => [name, text.trim() || undefined]);
  const fields: Partial<typeof texts> = Object.fromEntries(typed);
  return {
    ...fields,
    // A minimum decides it.
    allow_partial: hasMinimum(draft) ? undefined : allow_partial,
    items: linesIn(draft).map(({ name, quantity, unit_price, taxable }) => ({
      name: name.trim(),
      quantity: quantity.trim() || undefined,
      unit_price: unit_price.trim(),
      taxable,
    })),
  };
}

export const hasMinimum = ({ minimum_payment }: Draft) => /[1-9]/.test(minimum_payment);

export type Arguments = ReturnType<typeof createArguments>;

/** How `invoice_update` is told that a field has been emptied. */
const EMPTIED: Partial<Record<keyof Arguments, object>> = {
  tax_percent: { tax_percent: "0" },
  discount: { discount: "0" },
  shipping: { shipping: "0" },
  minimum_payment: { minimum_payment: "0" },
  due_date: { due_in_days: 0 },
  cc: { cc: [] },
};

const AMOUNTS = ["items", "discount", "shipping", "minimum_payment"];

/** Only what differs, so that the tool keeps the rest, with all that the editor does not show. */
export function updateArguments(draft: Draft, saved: Draft): Partial<Arguments> {
  const [now, before] = [createArguments(draft), createArguments(saved)];
  const differs = (name: keyof Arguments) => JSON.stringify(now[name]) !== JSON.stringify(before[name]);
  const changed = (Object.keys(now) as (keyof Arguments)[]).filter(
    (name) => differs(name) || (differs("currency") && AMOUNTS.includes(name)),
  );
  const remove = changed.filter((name) => (name === "note" || name === "reference") && !now[name]);
  return Object.assign(
    remove.length > 0 ? { remove } : {},
    ...changed.map((name) => (now[name] === undefined ? EMPTIED[name] : { [name]: now[name] })),
    // A name alone would be looked up, and could bring another address.
    (differs("customer") || differs("email")) && { customer: now.customer, email: now.email },
  );
}
