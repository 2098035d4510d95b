import { type InvoiceChanges, namesakes } from "@/lib/paypal/invoice-request";
import { totalsOf } from "@/lib/shared/invoice-totals";
import { formatMoney } from "@/lib/shared/money";
import type { Invoice, InvoiceItem } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Day } from "@/lib/shared/time";
import { parseCurrency } from "@/lib/shared/typed-money";
import {
  type Content,
  checkedTotals,
  readDiscount,
  readDueDate,
  readExtra,
  readItems,
  readNote,
  withTax,
} from "./content";
import type { Terms } from "./terms";

/** What to tell PayPal, and how the invoice will then read. What was not mentioned stays as it is. */
export function planEdit(
  invoice: Invoice,
  args: Content,
  { customer: recipient, today }: { customer: InvoiceChanges["customer"]; today: Day },
): { changes: InvoiceChanges; after: Terms } {
  const currency = args.currency ? parseCurrency(args.currency) : invoice.total.currency;
  // Whatever the books call the holder of a new address, the name changes only if one was given.
  const name = (args.customer ? recipient?.name : undefined) ?? invoice.customer.name;
  const customer = recipient && { name, email: recipient.email };
  const note = readNote(args, invoice.note);
  const changes = {
    customer,
    currency,
    items: editedItems(invoice, args, currency),
    discount: args.discount === undefined ? undefined : (readDiscount(args.discount, currency) ?? null),
    shipping: args.shipping === undefined ? undefined : (readExtra(args.shipping, currency) ?? null),
    dueDate: readDueDate(args, today, invoice.invoiceDate ?? today),
    reference: args.reference,
    note: note === invoice.note ? undefined : note,
    cc: args.cc,
    allowPartial: args.allow_partial,
  };
  const parts = {
    items: changes.items ?? invoice.items,
    discount: changes.discount === null ? undefined : (changes.discount ?? invoice.discount),
    shipping: changes.shipping === null ? undefined : (changes.shipping ?? invoice.shipping),
  };
  const after = {
    ...parts,
    ...sumsAfter(invoice, { ...parts, taxBasis: invoice.taxBasis }, currency),
    customer: customer ?? invoice.customer,
    dueDate: changes.dueDate ?? invoice.dueDate,
    reference: changes.reference ?? invoice.reference,
    note,
    cc: changes.cc ?? invoice.cc,
    allowPartial: changes.allowPartial ?? invoice.allowPartial,
  };
  return { changes, after };
}

function editedItems(
  { items: before, number }: Invoice,
  args: Content,
  currency: string,
): InvoiceItem[] | undefined {
  const typed = readItems(args, currency);
  if (typed && args.items?.length) {
    const earlier = namesakes(typed, before);
    return withTax(
      typed.map((item, position) => inheriting(item, earlier[position], before)),
      args.tax_percent,
    );
  }
  if (!typed && !args.description)
    return args.tax_percent === undefined ? undefined : withTax(before, args.tax_percent);

  const [only = typed?.[0], ...others] = before;
  if (!only || others.length > 0 || (typed && Number(only.quantity) !== 1)) {
    fail(
      "invalid_arguments",
      `Invoice ${number} is itemised. Give all of its "items" as they should now read.`,
    );
  }
  const line = {
    ...only,
    name: args.description ?? only.name,
    unitPrice: typed?.[0]?.unitPrice ?? only.unitPrice,
  };
  return withTax([line], args.tax_percent);
}

/** A line keeps what `items` cannot say of it. A new one is taxed as the rest are, if they agree. */
function inheriting(item: InvoiceItem, same: InvoiceItem | undefined, before: InvoiceItem[]): InvoiceItem {
  if (same) return { ...same, ...item };
  const tax = before[0]?.tax;
  return { ...item, tax: before.every((line) => line.tax?.percent === tax?.percent) ? tax : undefined };
}

function sumsAfter(invoice: Invoice, parts: Parameters<typeof totalsOf>[0], currency: string) {
  const subject = `Invoice ${invoice.number}`;
  const discounts = [parts.discount, ...parts.items.map((item) => item.discount)];
  const figures = [
    ...parts.items.map((item) => item.unitPrice),
    ...discounts.map((discount) => (discount && "amount" in discount ? discount.amount : undefined)),
    parts.shipping,
  ];
  if (currency !== invoice.total.currency && invoice.status !== "DRAFT") {
    fail(
      "currency_mismatch",
      `${subject} has gone out in ${invoice.total.currency}. Cancel it, and make one in ${currency}.`,
    );
  }
  if (figures.some((figure) => figure && figure.currency !== currency)) {
    fail(
      "currency_mismatch",
      `${subject} is in ${invoice.total.currency}, and nothing is converted. Give each of its amounts in ${currency}.`,
    );
  }

  const before = totalsOf(invoice, invoice.total.currency);
  if (JSON.stringify(totalsOf(parts, currency)) === JSON.stringify(before))
    return { tax: invoice.tax, total: invoice.total };
  // Beyond a cent of rounding for each line, it has a part that our sums, and so the card, would miss.
  const unexplained = Math.abs(before.total.minor - invoice.total.minor) > invoice.items.length;
  if (unexplained || (parts.taxBasis === "included" && parts.items.some((item) => item.tax))) {
    fail(
      "not_editable",
      `${subject} has a charge or a kind of tax that PayPilot cannot work out. Change its amounts in PayPal.`,
    );
  }
  const sums = checkedTotals(parts, currency);
  if (sums.total.minor <= invoice.paid.minor) {
    fail(
      "invalid_amount",
      `${subject} has had ${formatMoney(invoice.paid)} paid on it, so its total must stay above that.`,
    );
  }
  return sums;
}
