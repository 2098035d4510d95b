import { and, count, eq, gt, gte, inArray, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { bookInvoicePayments, bookInvoices, bookLedger } from "@/db/schema";
import { toAmount } from "../../shared/money";
import type { Invoice } from "../../shared/paypal-records";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { inLedger } from "../copy/ledger";
import { sumOf } from "../lists";
import { readInvoice } from "../pull/invoices";
import { mapLimit } from "../together";
import type { MonthEnd } from "../types";
import { toPayment } from "./invoices";
import { totalsOf } from "./paging";
import { type Days, spanOf } from "./period";
import { storedInvoices } from "./slices";
import { ofKind, total } from "./sums";
import { taxShare } from "./tax";

/** Cash, checks and transfers that were recorded on invoices, oldest first. A refund is negative. */
export async function offlineEntries(shop: Shop, days: Days, customers?: string[]) {
  const theirs = customers && inArray(bookInvoices.customer, customers);
  await readUnexplained(shop, spanOf(shop, days).from, theirs);
  await readRefunded(shop);
  const paid = sql`(select ${bookInvoicePayments.invoiceId} from ${bookInvoicePayments} where ${offlineDuring(shop, days)})`;
  const wanted = and(theirs, or(inArray(bookInvoices.id, paid), eq(bookInvoices.refunded, true)));
  const found = [];
  for await (const rows of storedInvoices(shop, wanted)) {
    for (const { invoice, customer } of rows) {
      for (const { day = "", ...entry } of [
        ...entriesOf(invoice, "payments"),
        ...entriesOf(invoice, "refunds"),
      ])
        if (entry.offline && day >= days.from && day <= days.to) found.push({ ...entry, day, customer });
    }
  }
  return found.sort((a, b) => a.day.localeCompare(b.day) || a.invoice.number.localeCompare(b.invoice.number));
}

export async function offlinePayments(shop: Shop, days: Days): Promise<MonthEnd["offline"]> {
  const found = await offlineEntries(shop, days);
  return {
    totals: totalsOf(found.map(({ amount }) => amount)),
    payments: found.map(({ invoice: { customer, number }, tax, ...entry }) => ({
      ...toPayment(entry),
      tax: tax.minor === 0 ? undefined : toAmount(tax),
      refund: entry.amount.minor < 0 || undefined,
      customer: customer.name ?? customer.email ?? "No customer",
      invoice_number: number,
    })),
  };
}

/** Each with its share of the invoice's tax. */
function entriesOf(invoice: Invoice, list: "payments" | "refunds") {
  const whole = { minor: invoice.total.minor, taxMinor: invoice.tax.minor };
  const sign = list === "refunds" ? -1 : 1;
  const entries = invoice[list].toSorted((a, b) => (a.day ?? "").localeCompare(b.day ?? ""));
  return entries.map((entry, position) => {
    const [minor, { currency }] = [Math.abs(entry.amount.minor), entry.amount];
    const before = sumOf(entries.slice(0, position), ({ amount }) => Math.abs(amount.minor));
    const tax = { minor: sign * taxShare(whole, before, minor), currency };
    return { ...entry, invoice, amount: { minor: sign * minor, currency }, tax, first: position === 0 };
  });
}

/** What was paid outside PayPal, by customer and currency, before refunds. */
export async function offlineByCustomer(shop: Shop, days: Partial<Days>, ids?: string[]) {
  const theirs = ids && inArray(bookInvoices.customer, ids);
  await readUnexplained(shop, spanOf(shop, days).from, theirs);
  const { invoiceId, currency, amountMinor, day } = bookInvoicePayments;
  return shop.store.read((q) =>
    q
      .select({
        customer: bookInvoices.customer,
        currency,
        minor: total(amountMinor),
        count: count(),
        lastDay: sql<string | null>`max(${day})`,
      })
      .from(bookInvoicePayments)
      .innerJoin(bookInvoices, inInvoices(shop, eq(bookInvoices.id, invoiceId), theirs))
      .where(offlineDuring(shop, days))
      .groupBy(bookInvoices.customer, currency),
  );
}

function offlineDuring(shop: Shop, { from, to }: Partial<Days>): SQL | undefined {
  const { account, offline, day } = bookInvoicePayments;
  return and(
    eq(account, shop.account),
    eq(offline, true),
    from ? gte(day, from) : undefined,
    to ? lte(day, to) : undefined,
  );
}

/** A list does not say how an invoice was paid. We read those that PayPal's own sales do not account for. */
export async function readUnexplained(shop: Shop, since: number, narrowed?: SQL): Promise<void> {
  const { id, paymentsKnown, updatedAt, paidMinor } = bookInvoices;
  const rows = await shop.store.read((q) => {
    const { invoiceId, counted, grossMinor } = bookLedger;
    const online = q
      .select({ minor: total(grossMinor) })
      .from(bookLedger)
      .where(inLedger(shop, eq(invoiceId, id), ofKind("sale"), eq(counted, true)));
    const changedSince = or(isNull(updatedAt), gte(updatedAt, since - DAY_MS));
    const unexplained = gt(paidMinor, sql`coalesce(${online}, 0)`);
    return q
      .select({ id })
      .from(bookInvoices)
      .where(inInvoices(shop, eq(paymentsKnown, false), changedSince, unexplained, narrowed));
  });
  await mapLimit(rows, (row) => readInvoice(shop, row.id));
}

/** Nor does it say how one was refunded, even one that was paid through PayPal. */
async function readRefunded(shop: Shop): Promise<void> {
  const rows = await shop.store.read((q) =>
    q
      .select({ invoice: bookInvoices.invoice })
      .from(bookInvoices)
      .where(inInvoices(shop, eq(bookInvoices.refunded, true))),
  );
  const unread = rows.filter(({ invoice }) => !invoice.refunds.some(({ id }) => id));
  await mapLimit(unread, ({ invoice }) => readInvoice(shop, invoice.id));
}
