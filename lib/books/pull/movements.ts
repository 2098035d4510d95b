import { and, eq } from "drizzle-orm";
import { bookInvoicePayments, bookInvoices, bookLedger } from "@/db/schema";
import { ifFound, ifShown } from "../../paypal/errors";
import type { Order } from "../../paypal/orders";
import { type Authorization, type Capture, isDeclined, type Refund } from "../../paypal/payments";
import type { PayoutBatch } from "../../paypal/payouts";
import { basketOf } from "../../shared/invoice-totals";
import { sameName } from "../../shared/names";
import type { Invoice, Person } from "../../shared/paypal-records";
import type { EntryDetail } from "../../shared/stored-books";
import { FRESH_MS } from "../../shared/stored-books";
import type { Shop } from "../../shop";
import { watch } from "../changes";
import { type Context, type Entry, fromCapture, fromPayout, fromRefund } from "../copy/entries";
import { inInvoices } from "../copy/invoices";
import { dropUnreported, entriesById, upsertEntries } from "../copy/ledger";
import { isOpen } from "../copy/merge";
import { type Hold, isHeld, keepRecord } from "../copy/records";
import { sumOf } from "../lists";
import { selectParts, updatePart } from "../parts";
import { gapsIn } from "../time-ranges";
import { mapLimit } from "../together";
import { type BooksTx, writeBooks } from "../transaction";
import { readInvoice } from "./invoices";
import { LATE_MS } from "./payments";

// Reads single things from PayPal, which knows of them hours before its reporting does, and keeps them.

export async function readOrder(shop: Shop, id: string): Promise<Order | undefined> {
  const now = shop.now();
  const order = await ifShown(shop.paypal.orders.get(id));
  if (order) await keepOrder(shop, order, now);
  return order;
}

/** `now` is when its read began. */
export async function keepOrder(shop: Shop, order: Order, now: number): Promise<void> {
  const {
    id,
    payer: party,
    reference,
    description: item,
    createdAt: at,
    savedMethod: method,
    vaultCustomerId,
  } = order;
  const context = { party, now, reference, item, bill: order };
  const soleCapture = order.captures.length === 1 ? order.captures[0]?.id : undefined;
  await writeBooks(shop, async (books) => {
    await keepRecord(books, "order", { id, party, reference, at, body: order }, now);
    if (method || vaultCustomerId) {
      await keepRecord(books, "method", { id, party, at, body: { method, vaultCustomerId } }, now);
    }
    for (const authorization of order.authorizations) await keepHold(books, authorization, order, now);
    await keepAhead(books, [
      ...order.captures.map((capture) => fromCapture(capture, context)),
      ...order.refunds.map((refund) =>
        fromRefund({ ...refund, captureId: refund.captureId ?? soleCapture }, context),
      ),
    ]);
  });
}

export async function readHold(shop: Shop, id: string): Promise<Hold | undefined> {
  const now = shop.now();
  const authorization = await ifFound(shop.paypal.payments.getAuthorization(id));
  if (!authorization) return undefined;
  const order = authorization.orderId ? await readOrder(shop, authorization.orderId) : undefined;
  const listed = order?.authorizations.find((each) => each.id === id);
  return writeBooks(shop, (books) => keepHold(books, listed ?? authorization, order, now));
}

async function keepHold(
  books: BooksTx,
  authorization: Authorization,
  order: Order | undefined,
  readAt: number,
): Promise<Hold> {
  const { id, amount, createdAt: at } = authorization;
  const taken = order?.captures.filter((capture) => !isDeclined(capture)) ?? [];
  const reference = authorization.reference ?? order?.reference;
  const hold = {
    authorization: { ...authorization, reference },
    customer: order?.payer ?? {},
    captured: { minor: sumOf(taken, (capture) => capture.amount.minor), currency: amount.currency },
    item: order?.description,
  };
  await keepRecord(books, "hold", { id, party: hold.customer, reference, at, body: hold }, readAt);
  await watch(books, { kind: "open_hold", id }, isHeld(hold));
  return hold;
}

/** A capture, with whatever can be learned of who paid it and for what. */
export type Sale = { capture: Capture; context: Context; invoice?: Invoice };

export async function readSale(shop: Shop, id: string, paidOn?: Invoice): Promise<Sale | undefined> {
  const now = shop.now();
  const found = await ifFound(shop.paypal.payments.getCapture(id));
  if (!found) return undefined;
  const known = (await shop.store.read((q) => entriesById(q, shop, id))).find(({ kind }) => kind === "sale");
  const capture = { ...found, orderId: found.orderId ?? known?.detail.orderId };
  const invoice = paidOn ?? (await invoicePaidBy(shop, id, known?.invoiceId ?? found.invoiceId));
  const order =
    !known?.detail.email && !invoice && capture.orderId ? await readOrder(shop, capture.orderId) : undefined;
  const context = {
    party: payerAmong([known?.detail, invoice?.customer, order?.payer]),
    now,
    invoiceId: invoice?.id,
    reference: known?.detail.reference ?? invoice?.number ?? order?.reference,
    item:
      known?.detail.item ??
      order?.description ??
      (invoice?.items.map((item) => item.name).join(", ") || undefined),
    bill: invoice ? { amount: invoice.total, tax: invoice.tax, basket: basketOf(invoice) } : order,
  };
  await writeBooks(shop, (books) => keepAhead(books, [fromCapture(capture, context)]));
  return { capture, context, invoice };
}

/** The first who is named. The others may add an address, but only under the same name. */
function payerAmong(parties: (Person | undefined)[]): Person {
  const { name, contact } = parties.find((party) => party?.name || party?.email) ?? {};
  const alike = parties.filter((party) => !party?.name || !name || sameName(party.name, name));
  const given = (field: keyof Person) => alike.find((party) => party?.[field])?.[field];
  return { name: given("name"), contact, email: given("email") };
}

/** Reads a payment and whatever has gone back of it, such as the refund that ends a dispute. */
export async function readSaleAndRefunds(shop: Shop, id: string): Promise<void> {
  const { capture, invoice } = (await readSale(shop, id)) ?? {};
  if (!capture?.status.includes("REFUNDED")) return;
  if (capture.orderId) await readOrder(shop, capture.orderId);
  const refunds = (invoice && (await readInvoice(shop, invoice.id)))?.refunds ?? [];
  await mapLimit(
    refunds.flatMap((refund) => (refund.offline ? [] : (refund.id ?? []))),
    (refundId) => readRefund(shop, refundId),
  );
}

async function invoicePaidBy(
  shop: Shop,
  captureId: string,
  invoiceId?: string | null,
): Promise<Invoice | undefined> {
  const [row] = await shop.store.read(async (q) => {
    const payments = bookInvoicePayments;
    const [payment] = await q
      .select()
      .from(payments)
      .where(and(eq(payments.account, shop.account), eq(payments.id, captureId)));
    return q
      .select()
      .from(bookInvoices)
      .where(inInvoices(shop, eq(bookInvoices.id, invoiceId ?? payment?.invoiceId ?? "")));
  });
  return row?.invoice ?? (invoiceId ? readInvoice(shop, invoiceId) : undefined);
}

/** Reads an invoice, and those of its payments that the ledger lacks or has as pending. */
export async function readInvoicePayments(shop: Shop, id: string): Promise<void> {
  const invoice = await readInvoice(shop, id);
  const captureIds =
    invoice?.payments.flatMap((payment) => (payment.offline ? [] : (payment.id ?? []))) ?? [];
  await mapLimit(captureIds, async (captureId) => {
    const [known] = await shop.store.read((q) => entriesById(q, shop, captureId));
    if (!known?.invoiceId || isOpen(known)) await readSale(shop, captureId, invoice);
  });
}

export async function readRefund(
  shop: Shop,
  id: string,
): Promise<{ refund: Refund; context: Context } | undefined> {
  const refund = await ifFound(shop.paypal.payments.getRefund(id));
  return refund && keepRefund(shop, refund);
}

/** `known` is what only PayPilot can say of it. Later readings leave that in place. */
export async function keepRefund(shop: Shop, refund: Refund, known: EntryDetail = {}) {
  const context = (refund.captureId && (await contextOf(shop, refund.captureId))) || {
    party: {},
    now: shop.now(),
  };
  const entry = fromRefund(refund, context);
  await writeBooks(shop, (books) => keepAhead(books, [{ ...entry, detail: { ...entry.detail, ...known } }]));
  return { refund, context };
}

/** Who paid a sale and for what: from the ledger if it says, else from PayPal. */
async function contextOf(shop: Shop, saleId: string): Promise<Context | undefined> {
  const [known] = await shop.store.read((q) => entriesById(q, shop, saleId));
  if (known?.kind !== "sale" || !known.detail.email || isOpen(known))
    return (await readSale(shop, saleId))?.context;
  const { name, email, reference } = known.detail;
  return { party: { name, email }, now: shop.now(), reference };
}

export async function readPayout(shop: Shop, id: string): Promise<PayoutBatch | undefined> {
  const batch = await ifFound(shop.paypal.payouts.getBatch(id));
  if (!batch) return undefined;
  const now = batch.createdAt ?? shop.now();
  const refused = batch.status === "DENIED" || batch.status === "CANCELED";
  const items = batch.items.map((item) =>
    refused && item.status === "PENDING" ? { ...item, status: "FAILED" as const } : item,
  );
  const entries = items.map((item) => fromPayout(item, { party: { email: item.email }, now }));
  await writeBooks(shop, async (books) => {
    for (const item of items) if (item.transactionId) await dropUnreported(books, eq(bookLedger.id, item.id));
    await keepAhead(books, entries);
    await watch(
      books,
      { kind: "open_payout", id },
      entries.some(isOpen) || (entries.length === 0 && !refused),
    );
  });
  return batch;
}

/** Keeps rows ahead of reporting. Where reporting has long been read, they can only amend its rows. */
async function keepAhead(books: BooksTx, entries: Entry[]): Promise<void> {
  const { q, shop } = books;
  const { covered = [], reportedUntil = 0 } = (await selectParts(q, shop)).payments.progress;
  const kept: Entry[] = [];
  for (const entry of entries) {
    const passed =
      entry.at < reportedUntil - LATE_MS &&
      gapsIn(covered, { from: entry.at, to: entry.at + 1 }).length === 0;
    if (!passed || (await entriesById(q, shop, entry.id)).length > 0) kept.push(entry);
  }
  if (!(await upsertEntries(books, kept))) return;
  // Money has moved, so the balance that we hold is no longer current.
  await updatePart(books, "balances", ({ syncedAt }) => ({
    syncedAt: syncedAt && Math.min(syncedAt, shop.now() - FRESH_MS),
  }));
}
