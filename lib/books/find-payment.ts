import { and, desc, eq, gt, inArray, ne, or, type SQL } from "drizzle-orm";
import { bookInvoices, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Capture } from "../paypal/payments";
import { formatMoney } from "../shared/money";
import type { Person } from "../shared/paypal-records";
import { fail } from "../shared/problem";
import { FRESH_MS } from "../shared/stored-books";
import { DAY_MS, dayOf, formatDay } from "../shared/time";
import type { Shop } from "../shop";
import { readOnce } from "../shop/shared-reads";
import { onlyOne } from "./ambiguous";
import { inInvoices } from "./copy/invoices";
import { entriesById, inLedger, selectEntries } from "./copy/ledger";
import { type Customer, EVERYONE, findCustomers, resolveCustomer } from "./customers";
import { findInvoice, invoicesCalled } from "./find-invoice";
import { freshen } from "./fresh";
import { identify, whatItIs } from "./identify";
import { distinct } from "./lists";
import { isLacking } from "./parts";
import { readHold, readInvoicePayments, readOrder, readSale, type Sale } from "./pull/movements";
import { mapLimit } from "./together";

export { refundsOf } from "./refunds";

export type Payment = {
  capture: Capture;
  customer: Person;
  at: number;
  orderId?: string;
  invoice?: { id: string; number: string };
  item?: string;
  /** Only where it was chosen as a customer's latest. */
  latest?: Latest;
  /** It comes from the books alone, which know of nothing that has happened to it since. */
  untouched?: true;
};

/** `doubtful`: it is old, and a later one may be among what PayPal has not reported. */
export type Latest = { reportedUntil?: number; doubtful: boolean };

const DOUBTFUL_AFTER_MS = 7 * DAY_MS;

// Without reporting, how many of a customer's paid invoices are read for their latest payment.
const INVOICES_READ = 5;

/** A payment that was received, as PayPal has it now. `customer` means their latest, even if refunded. */
export async function findPayment(
  shop: Shop,
  by: { payment?: string; invoice?: string; customer?: string },
): Promise<Payment> {
  if (shop.sharedReads)
    await readOnce(shop, "books", () => freshen(shop, { ifReachable: ["invoices", "payments"] }));
  if (by.payment) return paymentCalled(shop, by.payment);
  if (by.invoice) return paymentOfInvoice(shop, by.invoice);
  if (by.customer) return latestPayment(shop, by.customer);
  fail("invalid_arguments", 'Say which payment: give "payment", "invoice" or "customer".');
}

async function paymentCalled(shop: Shop, typed: string): Promise<Payment> {
  const things = await identify(shop, typed);
  const [first] = things;
  if (!first)
    fail(
      "not_found",
      `No payment has the id or reference "${typed}". payment_search finds one by name, date or amount. If only a name is known, give it as "customer".`,
    );
  if (first.kind === "invoice") return paymentOfInvoice(shop, things.length === 1 ? first.id : typed);

  let ids = things.filter(({ kind }) => kind === "received").map(({ id }) => id);
  let thing = first;
  if (first.kind === "order" || first.kind === "hold") {
    const orderId =
      first.kind === "order" ? first.id : (await readHold(shop, first.id))?.authorization.orderId;
    const order = orderId ? await readOrder(shop, orderId) : undefined;
    // A hold's own id is never taken for its capture: releasing and refunding are too easily confused.
    if (first.kind === "order" || first.id !== typed.trim()) ids = order?.captures.map(({ id }) => id) ?? [];
    if (order?.authorizations.length) thing = { ...first, kind: "hold" };
    const [captured] = order?.captures ?? [];
    if (ids.length === 0 && captured)
      fail("wrong_kind", `"${typed}" is a hold. What was taken from it is the payment ${captured.id}.`);
  }
  if (ids.length === 0) fail("wrong_kind", whatItIs(typed, thing));
  return oneOf(shop, typed, await mapLimit(ids, (id) => paymentById(shop, id)));
}

async function paymentOfInvoice(shop: Shop, typed: string): Promise<Payment> {
  const [known, rival] = shop.sharedReads ? await invoicesCalled(shop, typed.trim()) : [];
  const invoice = known?.status === "PAID" && !rival ? known : await findInvoice(shop, typed);
  const ids = invoice.payments.flatMap(({ id, offline }) => (offline ? [] : (id ?? [])));
  if (ids.length === 0) {
    const why =
      invoice.payments.length > 0
        ? "was paid outside PayPal, so PayPal has nothing to give back"
        : "has not been paid. invoice_cancel withdraws an unpaid invoice";
    fail("not_paid", `Invoice ${invoice.number} ${why}.`);
  }
  return oneOf(
    shop,
    typed,
    await mapLimit(
      ids,
      async (id) => (await untouchedInBooks(shop, id)) ?? toPayment(id, await readSale(shop, id, invoice)),
    ),
  );
}

async function latestPayment(shop: Shop, typed: string): Promise<Payment> {
  const known = await resolveCustomer(shop, typed);
  // Money is about to move on this answer, so even a copy of a minute ago will not do. Others may have
  // paid from the same address, at any time.
  const { payments } = await freshen(shop, { ...EVERYONE, force: true });
  if (isLacking(payments.error)) await readPaidInvoices(shop, known);
  const customer = await resolveCustomer(shop, typed);
  const ids = distinct(await mapLimit(customer.ids, (id) => latestSaleOf(shop, id)));
  if (ids.length === 0 && payments.error) fail(payments.error.code, payments.error.message);
  if (ids.length === 0)
    fail("not_found", `${customer.name} has made no payment through PayPal that it has reported.`);
  const payment = oneOf(shop, typed, await mapLimit(ids, (id) => paymentById(shop, id)));
  const reportedUntil = (!isLacking(payments.error) && payments.progress.reportedUntil) || undefined;
  const behind = shop.now() - (reportedUntil ?? 0) >= FRESH_MS;
  const { name, email } = payment.customer.name || payment.customer.email ? payment.customer : customer;
  return {
    ...payment,
    customer: { name, email },
    latest: { reportedUntil, doubtful: behind && shop.now() - payment.at > DOUBTFUL_AFTER_MS },
  };
}

function latestSaleOf(shop: Shop, customerId: string): Promise<string | undefined> {
  return shop.store.read(async (q) => {
    const { kind, status, at, reported } = bookLedger;
    const theirs = await paidBy(q, shop, { ids: [customerId] });
    const [sale] = await selectEntries(q, shop, theirs, eq(kind, "sale"), ne(status, "denied"))
      .orderBy(desc(at), reported)
      .limit(1);
    return sale?.id;
  });
}

/** Whether someone whom the words fit made this payment, or had their invoice paid by it. */
export async function isFrom(shop: Shop, { capture }: Payment, typed: string): Promise<boolean> {
  const ids = (await findCustomers(shop, typed)).flatMap((customer) => customer.ids);
  const rows = await shop.store.read(async (q) =>
    selectEntries(q, shop, eq(bookLedger.id, capture.id), await paidBy(q, shop, { ids })),
  );
  return rows.length > 0;
}

async function readPaidInvoices(shop: Shop, customer: Customer): Promise<void> {
  const paid = inInvoices(shop, inArray(bookInvoices.customer, customer.ids), gt(bookInvoices.paidMinor, 0));
  const rows = await shop.store.read((q) =>
    q
      .select({ id: bookInvoices.id })
      .from(bookInvoices)
      .where(paid)
      .orderBy(desc(bookInvoices.updatedAt), desc(bookInvoices.createdAt))
      .limit(INVOICES_READ),
  );
  await mapLimit(rows, ({ id }) => readInvoicePayments(shop, id));
}

/** The ledger's rows of a customer: their own, and those of whoever paid an invoice for them. */
export async function paidBy(
  q: Queries,
  shop: Shop,
  { ids }: Pick<Customer, "ids">,
): Promise<SQL | undefined> {
  const invoices = await q
    .select({ id: bookInvoices.id })
    .from(bookInvoices)
    .where(inInvoices(shop, inArray(bookInvoices.customer, ids)));
  const own = inArray(bookLedger.customer, ids);
  if (invoices.length === 0) return own;
  const ofInvoices = inArray(
    bookLedger.invoiceId,
    invoices.map((invoice) => invoice.id),
  );
  const payments = await q
    .select({ id: bookLedger.id, payer: bookLedger.customer })
    .from(bookLedger)
    .where(inLedger(shop, ofInvoices));
  const byOthers = payments
    .filter(({ payer }) => !payer || !ids.includes(payer))
    .map((payment) => payment.id);
  return byOthers.length === 0 ? own : or(own, and(inArray(bookLedger.id, byOthers), ofInvoices));
}

export async function paymentById(shop: Shop, id: string): Promise<Payment> {
  const booked = await untouchedInBooks(shop, id);
  if (booked) return booked;
  const sale = await readSale(shop, id);
  if (!sale || sale.context.party.email || sale.context.party.name) return toPayment(id, sale);
  // A capture does not name its payer, and this one has no order to do so. Reporting may.
  const at = sale.capture.createdAt ?? shop.now();
  await freshen(shop, { optional: ["payments", "invoices"], span: { from: at, to: at + 1 } });
  return toPayment(id, await readSale(shop, id));
}

/** For the rows of a list, which would otherwise cost PayPal a read each. A refund is checked again as it is sent. */
async function untouchedInBooks(shop: Shop, id: string): Promise<Payment | undefined> {
  if (!shop.sharedReads) return undefined;
  const { entries, related } = await shop.store.read(async (q) => ({
    entries: await entriesById(q, shop, id),
    related: await selectEntries(q, shop, eq(bookLedger.relatedId, id)),
  }));
  const sale = entries.find(({ kind, status }) => kind === "sale" && status === "completed");
  const touched = related.some(({ kind }) => kind === "refund" || kind === "chargeback");
  if (!sale || touched || !(sale.detail.name || sale.detail.email)) return undefined;
  const { name, email, orderId, reference, item } = sale.detail;
  const [invoice] = sale.invoiceId ? await invoicesCalled(shop, sale.invoiceId) : [];
  const amount = { minor: sale.grossMinor, currency: sale.currency };
  return {
    capture: { id, status: "COMPLETED", amount, orderId, reference, createdAt: sale.at },
    customer: { name, email },
    at: sale.at,
    orderId,
    invoice: invoice && { id: invoice.id, number: invoice.number },
    item,
    untouched: true,
  };
}

function toPayment(id: string, sale: Sale | undefined): Payment {
  if (!sale)
    fail(
      "not_found",
      `PayPal does not offer payment ${id} to apps. Look for it in PayPal's own Activity page.`,
    );
  const { capture, context, invoice } = sale;
  return {
    capture: { ...capture, reference: capture.reference ?? context.reference },
    customer: { name: context.party.name, email: context.party.email },
    at: capture.createdAt ?? context.now,
    orderId: capture.orderId,
    invoice: invoice && { id: invoice.id, number: invoice.number },
    item: context.item,
  };
}

function oneOf(shop: Shop, typed: string, payments: Payment[]): Payment {
  const describe = ({ capture, at, customer: { name } }: Payment) =>
    `${capture.id}, ${formatMoney(capture.amount)} on ${formatDay(dayOf(at, shop.timeZone))}${name ? ` from ${name}` : ""}`;
  return onlyOne(payments, typed, "payments", describe) as Payment;
}
