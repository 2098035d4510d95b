import type { InvoiceChanges } from "@/lib/paypal/invoice-request";
import { type Parts, totalsOf } from "@/lib/shared/invoice-totals";
import { formatMoney } from "@/lib/shared/money";
import type { Invoice, InvoiceItem } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Day } from "@/lib/shared/time";
import { checkedTotals, inheriting, readDiscount, readShipping } from "@/lib/shared/typed-invoice";
import { parseCurrency } from "@/lib/shared/typed-money";
import { type Content, readDueDate, readItems, readNote, readPartPayments } from "./content";
import type { Terms } from "./terms";

/** What to tell PayPal, and how the invoice will then read. What was not mentioned stays as it is. */
export function planEdit(
  invoice: Invoice,
  { remove = [], ...args }: Content & { remove?: ("note" | "reference")[] },
  { customer: recipient, today }: { customer: InvoiceChanges["customer"]; today: Day },
): { changes: InvoiceChanges; after: Terms } {
  const currency = args.currency ? parseCurrency(args.currency) : invoice.total.currency;
  // Whatever the books call the holder of a new address, the name changes only if one was given.
  const name = (args.customer ? recipient?.name : undefined) ?? invoice.customer.name;
  const customer = recipient && { name, email: recipient.email };
  const twice = remove.find((name) => args[name] !== undefined);
  if (twice) fail("invalid_arguments", `"${twice}" is both given and in "remove". Give one.`);
  const note = readNote(args, remove.includes("note") ? undefined : invoice.note);
  const reference = remove.includes("reference") ? undefined : (args.reference ?? invoice.reference);
  const changes = {
    customer,
    currency,
    items: editedItems(invoice, args, currency),
    discount: args.discount === undefined ? undefined : (readDiscount(args.discount, currency) ?? null),
    shipping: args.shipping === undefined ? undefined : (readShipping(args.shipping, currency) ?? null),
    dueDate: readDueDate(args, today, invoice.invoiceDate ?? today),
    reference: reference === invoice.reference ? undefined : (reference ?? null),
    note: note === invoice.note ? undefined : (note ?? null),
    cc: args.cc,
  };
  const parts = {
    items: changes.items ?? invoice.items,
    discount: changes.discount === null ? undefined : (changes.discount ?? invoice.discount),
    shipping: changes.shipping === null ? undefined : (changes.shipping ?? invoice.shipping),
  };
  const sums = sumsAfter(invoice, { ...parts, taxBasis: invoice.taxBasis }, currency);
  const { allowPartial, minimumPayment } = readPartPayments(args, sums.total, invoice);
  const after = {
    ...parts,
    ...sums,
    customer: customer ?? invoice.customer,
    dueDate: changes.dueDate ?? invoice.dueDate,
    reference,
    note,
    cc: changes.cc ?? invoice.cc,
    allowPartial,
    minimumPayment,
  };
  const partial = args.allow_partial !== undefined || args.minimum_payment !== undefined;
  return {
    changes: partial ? { ...changes, allowPartial, minimumPayment: minimumPayment ?? null } : changes,
    after,
  };
}

function editedItems(
  { items: before, number }: Invoice,
  args: Content,
  currency: string,
): InvoiceItem[] | undefined {
  const typed = readItems(args, currency);
  if (typed && args.items?.length) return inheriting(typed, before, args.tax_percent);
  if (!typed && !args.description)
    return args.tax_percent === undefined ? undefined : inheriting(before, before, args.tax_percent);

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
  return inheriting([line], before, args.tax_percent);
}

function sumsAfter(invoice: Invoice, parts: Parts, currency: string) {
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
