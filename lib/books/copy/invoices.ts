import { and, eq, inArray, ne, type SQL } from "drizzle-orm";
import { bookInvoicePayments, bookInvoices } from "@/db/schema";
import type { Invoice, InvoiceStatus } from "../../shared/paypal-records";
import type { InvoiceState } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { batches, distinct, sameStored, sumOf } from "../lists";
import type { BooksTx } from "../transaction";
import { keyOf, wordsOf } from "../words";
import { customerIdOf, forgetIfUnused, keepCustomers } from "./customers";

type Row = typeof bookInvoices.$inferSelect;

const STATES: Record<InvoiceStatus, InvoiceState> = {
  DRAFT: "draft",
  SCHEDULED: "draft",
  SENT: "owed",
  UNPAID: "owed",
  PARTIALLY_PAID: "owed",
  PAYMENT_PENDING: "clearing",
  UNRECOGNISED: "clearing",
  PAID: "paid",
  MARKED_AS_PAID: "paid",
  PARTIALLY_REFUNDED: "paid",
  REFUNDED: "refunded",
  MARKED_AS_REFUNDED: "refunded",
  CANCELLED: "cancelled",
  AUTO_CANCELLED: "cancelled",
};

/** The shop's invoices that still exist and meet the conditions. */
export function inInvoices(shop: Shop, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(bookInvoices.account, shop.account), ne(bookInvoices.state, "deleted"), ...conditions);
}

/** Keeps invoices from a read that began at `readAt`, and returns how many were new. */
export async function keepInvoices(books: BooksTx, invoices: Invoice[], readAt: number): Promise<number> {
  const { q, shop } = books;
  const arriving = new Map(invoices.map((invoice) => [invoice.id, invoice]));
  if (arriving.size === 0) return 0;
  const withIds = (ids: string[]) =>
    and(eq(bookInvoices.account, shop.account), inArray(bookInvoices.id, ids));
  const stored = new Map(
    (
      await q
        .select()
        .from(bookInvoices)
        .where(withIds([...arriving.keys()]))
    ).map((row) => [row.id, row]),
  );

  const changed = [...arriving.values()].flatMap((invoice) => {
    const before = stored.get(invoice.id);
    if (before && isLater(before, invoice, readAt)) return [];
    const whole = before ? withOmitted(invoice, before.invoice) : invoice;
    return before && sameStored(before.invoice, whole) ? [] : toRow(shop, whole, readAt);
  });
  for (const batch of batches(changed)) {
    const ids = batch.map((row) => row.id);
    await q.delete(bookInvoices).where(withIds(ids));
    await q.insert(bookInvoices).values(batch);
    await keepPayments(books, batch);
    books.touch();
  }
  await keepCustomers(
    books,
    changed.map((row) => row.invoice.customer),
    { preferred: true },
  );
  const readdressed = changed.filter((row) => row.customer !== stored.get(row.id)?.customer);
  await forgetIfUnused(books, distinct(readdressed.map((row) => stored.get(row.id)?.customer)));
  const justPaid = changed.filter((row) => wasJustPaid(shop, row, stored.get(row.id)));
  await markChanged(
    q,
    shop,
    justPaid.map(({ id }) => ({ kind: "invoice_payments", id })),
  );
  return arriving.size - stored.size;
}

export async function forgetInvoice(books: BooksTx, id: string): Promise<void> {
  const { q, shop } = books;
  const gone = await q
    .update(bookInvoices)
    .set({ state: "deleted" })
    .where(inInvoices(shop, eq(bookInvoices.id, id)))
    .returning({ customer: bookInvoices.customer });
  if (gone.length > 0) books.touch();
  await forgetIfUnused(books, distinct(gone.map((row) => row.customer)));
}

/** PayPal's search can lag behind the invoice itself, so its own time of change counts too. */
function isLater(stored: Row, invoice: Invoice, readAt: number): boolean {
  if (stored.state === "deleted") return true;
  const newer = (invoice.updatedAt ?? Number.NaN) - (stored.updatedAt ?? Number.NaN);
  return newer ? newer < 0 : stored.readAt > readAt;
}

/** A list leaves things out. What we read before still holds while the invoice's figures do. */
function withOmitted(invoice: Invoice, before: Invoice): Invoice {
  const kept = <T>(arriving: T[], stored: T[], holds: boolean) =>
    arriving.length === 0 && holds ? stored : arriving;
  return {
    ...invoice,
    items: kept(invoice.items, before.items, invoice.total.minor === before.total.minor),
    payments: kept(invoice.payments, before.payments, invoice.paid.minor === before.paid.minor),
    refunds: kept(invoice.refunds, before.refunds, invoice.refunded.minor === before.refunded.minor),
  };
}

/** Reporting lags, so a payment of the last hours is known only through its invoice. */
function wasJustPaid(shop: Shop, row: Row, before: Row | undefined): boolean {
  if (row.paidMinor === 0 && row.state !== "clearing") return false;
  if (before)
    return before.paidMinor !== row.paidMinor || (before.state === "clearing") !== (row.state === "clearing");
  const times = row.invoice.payments.map(({ day }) => (day ? Date.parse(day) + DAY_MS : 0));
  return Math.max(row.updatedAt ?? row.createdAt, ...times) > shop.now() - DAY_MS;
}

function toRow(shop: Shop, invoice: Invoice, readAt: number): Row {
  const { id, number, reference, customer, total, paid, invoiceDate } = invoice;
  const state = STATES[invoice.status];
  return {
    account: shop.account,
    id,
    number: keyOf(number),
    reference: reference ? keyOf(reference) : null,
    state,
    customer: customerIdOf(customer),
    currency: total.currency,
    totalMinor: total.minor,
    dueMinor: state === "owed" ? invoice.due.minor : 0,
    paidMinor: paid.minor,
    dueDate: invoice.dueDate ?? null,
    createdAt: invoice.createdAt ?? (invoiceDate ? Date.parse(invoiceDate) : readAt),
    updatedAt: invoice.updatedAt ?? null,
    paymentsKnown: sumOf(invoice.payments, ({ amount }) => amount.minor) >= paid.minor,
    readAt,
    words: wordsOf(id, number, reference, customer.name, customer.email),
    invoice,
  };
}

async function keepPayments({ q, shop }: BooksTx, rows: Row[]): Promise<void> {
  const { account } = shop;
  const theirs = inArray(
    bookInvoicePayments.invoiceId,
    rows.map((row) => row.id),
  );
  await q.delete(bookInvoicePayments).where(and(eq(bookInvoicePayments.account, account), theirs));
  const payments = rows.flatMap(({ id: invoiceId, invoice }) =>
    invoice.payments.map(({ id, offline, method, day, amount }, position) => ({
      account,
      invoiceId,
      position,
      id,
      offline,
      method,
      day,
      currency: amount.currency,
      amountMinor: amount.minor,
    })),
  );
  for (const batch of batches(payments)) await q.insert(bookInvoicePayments).values(batch);
}
