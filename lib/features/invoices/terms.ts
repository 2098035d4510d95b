import { ifFound } from "@/lib/paypal/errors";
import type { Card } from "@/lib/shared/action";
import { meaningOf, STATUS_MEANINGS } from "@/lib/shared/invoice-status";
import { lineMinor } from "@/lib/shared/invoice-totals";
import { formatMoney, type Money } from "@/lib/shared/money";
import type { Discount, Invoice, InvoiceItem } from "@/lib/shared/paypal-records";
import { formatDay } from "@/lib/shared/time";
import { isTaxed } from "@/lib/shared/typed-invoice";
import type { Shop } from "@/lib/shop";
import { linesOf, nameAndEmail, nameOf } from "../common/card-words";

/** All that an invoice asks of its customer. */
export type Terms = Pick<
  Invoice,
  | "customer"
  | "cc"
  | "items"
  | "discount"
  | "shipping"
  | "dueDate"
  | "reference"
  | "note"
  | "allowPartial"
  | "minimumPayment"
  | "tax"
  | "total"
>;

/** An invoice as its card showed it. */
export type ShownInvoice = Terms &
  Pick<Invoice, "id" | "number" | "status" | "invoiceDate" | "paid" | "payUrl" | "lastSentAt"> &
  Partial<Pick<Invoice, "due" | "customerDetails">>;

export function shown(invoice: Invoice): ShownInvoice {
  const { memo, payments, refunds, refunded, taxBasis, createdAt, updatedAt, cancelledAt, ...rest } = invoice;
  return rest;
}

/** PayPal's figure. It is not dependable on a draft, and there it is counted from the payments. */
export function stillDue({ status, total, paid, due }: ShownInvoice): Money {
  return due && STATUS_MEANINGS[status].state !== "draft"
    ? due
    : { ...total, minor: total.minor - paid.minor };
}

/** An invoice's number points at its customer as surely as their name does. */
export function partyTo({ customer, number, id }: Invoice) {
  return { name: nameOf(customer), email: customer.email, aliases: [number, id] };
}

/** Completes "The invoice is …". */
export function statusWords(invoice: Invoice): string {
  return meaningOf(invoice).words;
}

function discountWords(discount: Discount): string {
  return "percent" in discount ? `${Number(discount.percent)}%` : formatMoney(discount.amount);
}

function itemName(item: InvoiceItem, { items }: Terms): string {
  const { name, description, discount, tax } = item;
  const extras = [
    description,
    discount && `${discountWords(discount)} off`,
    isTaxed(item) ? `${Number(tax?.percent)}% tax` : items.some(isTaxed) && "no tax",
  ];
  return extras.some(Boolean) ? `${name} (${extras.filter(Boolean).join(", ")})` : name;
}

/** The terms in words, empty where there are none. Cards and staleness both go by these, so they agree. */
function describeTerms(terms: Terms): Record<string, string> {
  const items = terms.items.map(
    (item) => `${Number(item.quantity)} × ${itemName(item, terms)} at ${formatMoney(item.unitPrice)}`,
  );
  return {
    Total: formatMoney(terms.total),
    To: nameAndEmail(terms.customer),
    "Copy to": terms.cc.join(", "),
    Due: terms.dueDate ? formatDay(terms.dueDate) : "No due date",
    Items: items.join("; "),
    Discount: terms.discount ? discountWords(terms.discount) : "",
    Tax: terms.tax.minor ? formatMoney(terms.tax) : "",
    Shipping: terms.shipping?.minor ? formatMoney(terms.shipping) : "",
    "Part payments": terms.allowPartial ? "Allowed" : "",
    "Minimum payment": terms.minimumPayment ? formatMoney(terms.minimumPayment) : "",
    Reference: terms.reference ?? "",
    Note: terms.note ?? "",
  };
}

export function differences(before: Terms, after: Terms): [label: string, before: string, after: string][] {
  const now = describeTerms(after);
  return Object.entries(describeTerms(before))
    .filter(([label, was]) => was !== now[label])
    .map(([label, was]) => [label, was || "None", now[label] || "None"]);
}

/** The body of a card that shows a whole invoice. */
export function drawTerms(terms: Terms): Pick<Card, "lines" | "table"> {
  const { Total, Items, ...rest } = describeTerms(terms);
  const row = (item: InvoiceItem) => [
    itemName(item, terms),
    String(Number(item.quantity)),
    formatMoney(item.unitPrice),
    formatMoney({ ...item.unitPrice, minor: lineMinor(item) }),
  ];
  return {
    lines: linesOf(rest),
    table: { columns: ["Item", "Quantity", "Price", "Amount"], rows: terms.items.map(row) },
  };
}

/** How the invoice at PayPal has come to differ from its card, if it has. */
export async function whyChanged(
  shop: Shop,
  { invoice }: { invoice: ShownInvoice },
): Promise<string | undefined> {
  const current = await ifFound(shop.paypal.invoices.get(invoice.id));
  const subject = `Invoice ${invoice.number}`;
  if (!current) return `${subject} has been deleted.`;
  if (current.status !== invoice.status) return `${subject} is now ${statusWords(current)}.`;
  if (current.paid.minor !== invoice.paid.minor)
    return `${subject} now has ${formatMoney(stillDue(current))} due.`;
  const [change] = differences(invoice, current);
  if (change) return `${subject} has been edited. ${change[0]}: was ${change[1]}, is now ${change[2]}.`;
  const sameIdentity = current.number === invoice.number && current.invoiceDate === invoice.invoiceDate;
  return sameIdentity ? undefined : `${subject} has been given another number or date.`;
}
