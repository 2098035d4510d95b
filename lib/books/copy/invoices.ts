import { and, eq, inArray, ne, type SQL } from "drizzle-orm";
import { bookInvoicePayments, bookInvoices } from "@/db/schema";
import { meaningOf } from "../../shared/invoice-status";
import type { Invoice } from "../../shared/paypal-records";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { batches, distinct, sameStored, sumOf } from "../lists";
import type { BooksTx } from "../transaction";
import { keyOf, wordsOf } from "../words";
import { forgetIfUnused, keepCustomers } from "./customers";
import { outdateDays } from "./days";
import { wasReadLater } from "./records";

type Row = typeof bookInvoices.$inferSelect;

/** The shop's invoices that still exist and meet the conditions. */
export function inInvoices(shop: Shop, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(bookInvoices.account, shop.account), ne(bookInvoices.state, "deleted"), ...conditions);
}

/** Keeps whole invoices, from a read that began at `readAt`. */
export async function keepInvoices(books: BooksTx, invoices: Invoice[], readAt: number): Promise<void> {
  const stored = await storedRows(books, invoices);
  const current = invoices.filter((invoice) => !isLater(books.shop, stored.get(invoice.id), invoice, readAt));
  await keepRows(books, current, stored, readAt);
}

/**
 * Keeps a page of a list. A list can lag and has no time of change, so it never overwrites an invoice.
 * Those of which it says something else come back as `doubted`, to be read whole.
 */
export async function keepListed(books: BooksTx, listed: Invoice[], readAt: number) {
  const stored = await storedRows(books, listed);
  const added = listed.filter(({ id }) => !stored.has(id));
  const doubted: string[] = [];
  const confirmed: Invoice[] = [];
  for (const invoice of listed) {
    const row = stored.get(invoice.id);
    if (!row || row.state === "deleted") continue;
    if (agrees(invoice, row.invoice)) confirmed.push(row.invoice);
    else doubted.push(invoice.id);
  }
  await keepRows(books, [...added, ...confirmed], stored, readAt);
  return { added: added.length, doubted };
}

function withIds({ account }: Shop, ids: string[]): SQL | undefined {
  return and(eq(bookInvoices.account, account), inArray(bookInvoices.id, ids));
}

async function storedRows({ q, shop }: BooksTx, invoices: Invoice[]): Promise<Map<string, Row>> {
  const ids = invoices.map(({ id }) => id);
  const rows = ids.length === 0 ? [] : await q.select().from(bookInvoices).where(withIds(shop, ids));
  return new Map(rows.map((row) => [row.id, row]));
}

async function keepRows(
  books: BooksTx,
  invoices: Invoice[],
  stored: Map<string, Row>,
  readAt: number,
): Promise<void> {
  const { q, shop } = books;
  const rows = new Map(invoices.map((invoice) => [invoice.id, toRow(shop, invoice, readAt)]));
  const changed = (await withCustomers(books, [...rows.values()])).filter((row) => {
    const before = stored.get(row.id);
    return !before || !sameStored({ ...before, readAt }, row);
  });
  if (changed.length === 0) return;
  await writeRows(books, changed);
  const readdressed = changed.filter((row) => row.customer !== stored.get(row.id)?.customer);
  await forgetIfUnused(books, distinct(readdressed.map((row) => stored.get(row.id)?.customer)));
  const justPaid = changed.filter((row) => wasJustPaid(shop, row, stored.get(row.id)));
  await markChanged(
    q,
    shop,
    justPaid.map(({ id }) => ({ kind: "invoice_payments", id })),
  );
}

/** Works stored rows out again from the invoices that they hold. */
export async function rewriteInvoices(books: BooksTx, stored: Row[]): Promise<void> {
  const rows = stored.map(({ invoice, readAt }) => toRow(books.shop, invoice, readAt));
  await writeRows(books, await withCustomers(books, rows));
}

/** Anyone can be written on a draft, so it makes and renames no customer. */
async function withCustomers(books: BooksTx, rows: Row[]): Promise<Row[]> {
  const sightings = rows.map(({ state, invoice }) => ({
    party: { ...invoice.customer, contact: invoice.customerDetails?.Contact },
    dealing: state !== "draft",
  }));
  const ids = await keepCustomers(books, sightings, { preferred: true });
  return rows.map((row, n) => ({ ...row, customer: ids[n] ?? null }));
}

async function writeRows(books: BooksTx, rows: Row[]): Promise<void> {
  const { q, shop } = books;
  for (const batch of batches(rows)) {
    const ids = batch.map((row) => row.id);
    await q.delete(bookInvoices).where(withIds(shop, ids));
    await q.insert(bookInvoices).values(batch);
    await keepPayments(books, batch);
    await outdateDays(books, "invoiceId", ids);
    books.touch();
  }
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

/** Reads can cross, so PayPal's own time of change decides where it can. */
function isLater(shop: Shop, stored: Row | undefined, invoice: Invoice, readAt: number): boolean {
  if (!stored) return false;
  if (stored.state === "deleted") return true;
  if (stored.updatedAt === null) return false;
  const newer = (invoice.updatedAt ?? Number.NaN) - stored.updatedAt;
  return newer ? newer < 0 : wasReadLater(shop, stored, readAt);
}

function agrees(listed: Invoice, known: Invoice): boolean {
  const figures = ({
    status,
    number,
    reference,
    invoiceDate,
    customer,
    total,
    paid,
    refunded,
    due,
  }: Invoice) =>
    JSON.stringify([
      status,
      number,
      reference,
      invoiceDate,
      customer.email,
      total.currency,
      ...[total, paid, refunded, due].map(({ minor }) => minor),
    ]);
  // A list has no terms, so "on receipt" can come without its date.
  const sameDueDate =
    listed.dueDate === known.dueDate || (!listed.dueDate && known.dueDate === known.invoiceDate);
  const sameName = [undefined, known.customer.name, known.customerDetails?.Contact].includes(
    listed.customer.name,
  );
  const sameContact = [undefined, known.customerDetails?.Contact].includes(listed.customerDetails?.Contact);
  return sameDueDate && sameName && sameContact && figures(listed) === figures(known);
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
  const { state } = meaningOf(invoice);
  return {
    account: shop.account,
    id,
    number: keyOf(number),
    reference: reference ? keyOf(reference) : null,
    state,
    customer: null,
    currency: total.currency,
    totalMinor: total.minor,
    dueMinor: state === "owed" || state === "unknown" ? invoice.due.minor : 0,
    paidMinor: paid.minor,
    dueDate: invoice.dueDate ?? null,
    createdAt: invoice.createdAt ?? (invoiceDate ? Date.parse(invoiceDate) : readAt),
    updatedAt: invoice.updatedAt ?? null,
    paymentsKnown: sumOf(invoice.payments, ({ amount }) => amount.minor) >= paid.minor,
    refunded: invoice.refunded.minor > 0 || invoice.status.includes("REFUNDED"),
    readAt,
    words: wordsOf(id, number, reference, customer.name, invoice.customerDetails?.Contact, customer.email),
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
