import { and, eq, inArray, isNull, notInArray, type SQL } from "drizzle-orm";
import { bookInvoices, bookLedger } from "@/db/schema";
import type { Invoice } from "../../shared/paypal-records";
import { type Day, dayOf } from "../../shared/time";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { inInvoices } from "../copy/invoices";
import { selectEntries } from "../copy/ledger";
import { freshen } from "../fresh";
import { groupBy, sumOf } from "../lists";
import type { PartStates } from "../parts";
import { readInvoice } from "../pull/invoices";
import { ALL_TIME } from "../time-ranges";
import { mapLimit } from "../together";
import { readUnexplained } from "./offline";
import { earlierOf, spanOf, today } from "./period";
import { type StoredInvoice, storedInvoices } from "./slices";

// PayPal says only what is due now. What was due on an earlier day follows from when each part was settled.

/** What took something off an invoice. "settled" is what PayPal counts as paid and gives no payment for. */
export type Credit = {
  kind: "payment" | "offline_payment" | "cancellation" | "settled";
  id?: string;
  day: Day;
  minor: number;
};

/** An invoice that was sent. Its credits add up to its total, less what is due today. */
export type Debt = { invoice: Invoice; customer: string | null; day: Day; credits: Credit[] };

export function owedOn({ invoice, day: issued, credits }: Debt, day: Day): number {
  if (day < issued) return 0;
  return invoice.total.minor - sumOf(credits, (credit) => (credit.day <= day ? credit.minor : 0));
}

/** The invoices, of some customers or of all, with all that is needed to say what was owed from `since` on. */
export async function debtsSince(
  shop: Shop,
  since: Day,
  customers?: string[],
): Promise<{ debts: Debt[]; parts: PartStates }> {
  const theirs = customers && inArray(bookInvoices.customer, customers);
  const past = since < today(shop);
  const parts = await freshen(shop, {
    required: ["invoices"],
    optional: past ? ["payments"] : [],
    span: ALL_TIME,
  });
  if (past) {
    await readUnexplained(shop, spanOf(shop, { from: since }).from, theirs);
    await readCancelled(shop, theirs);
  }
  const { state } = bookInvoices;
  const sent = past ? notInArray(state, ["draft", "unknown"]) : eq(state, "owed");
  const debts: Debt[] = [];
  for await (const rows of storedInvoices(shop, and(sent, theirs))) {
    const ids = rows.map(({ invoice }) => invoice.id);
    const entries = await shop.store.read((q) => selectEntries(q, shop, inArray(bookLedger.invoiceId, ids)));
    const byInvoice = groupBy(entries, ({ invoiceId }) => invoiceId);
    debts.push(...rows.map((row) => toDebt(shop, row, byInvoice.get(row.invoice.id) ?? [])));
  }
  return { debts, parts };
}

/** A list does not say when an invoice was cancelled. */
async function readCancelled(shop: Shop, narrowed?: SQL): Promise<void> {
  const { id, state, updatedAt } = bookInvoices;
  const unread = inInvoices(shop, eq(state, "cancelled"), isNull(updatedAt), narrowed);
  const rows = await shop.store.read((q) => q.select({ id }).from(bookInvoices).where(unread));
  await mapLimit(rows, (row) => readInvoice(shop, row.id));
}

function toDebt(shop: Shop, { invoice, customer, state, dueMinor }: StoredInvoice, entries: Entry[]): Debt {
  const dayAt = (at?: number) => (at === undefined ? undefined : dayOf(at, shop.timeZone));
  const now = today(shop);
  const dated = earlierOf(invoice.invoiceDate ?? dayAt(invoice.createdAt) ?? now, now);
  const sales = entries.filter(
    ({ kind, counted, status, currency }) =>
      kind === "sale" &&
      currency === invoice.total.currency &&
      (counted || (state === "clearing" && status === "pending")),
  );
  const payments: Credit[] = [
    ...sales.map(({ id, at, grossMinor }) => ({ id, offline: false, day: dayAt(at), minor: grossMinor })),
    ...invoice.payments
      .filter(({ id }) => !sales.some((sale) => sale.id === id))
      .map(({ id, offline, day, amount }) => ({ id, offline, day, minor: amount.minor })),
  ].map(({ id, offline, day = dated, minor }) => ({
    kind: offline ? "offline_payment" : "payment",
    id,
    day: earlierOf(day, now),
    minor,
  }));

  // A tip makes a payment larger than what it settles.
  let left = invoice.total.minor - dueMinor;
  const credits: Credit[] = [];
  for (const payment of payments.sort((a, b) => a.day.localeCompare(b.day))) {
    const minor = Math.min(left, payment.minor);
    if (minor > 0) credits.push({ ...payment, minor });
    left -= minor;
  }
  if (left > 0) {
    const day = earlierOf(dayAt(invoice.cancelledAt ?? invoice.updatedAt) ?? dated, now);
    credits.push({ kind: state === "cancelled" ? "cancellation" : "settled", day, minor: left });
  }
  return { invoice, customer, day: credits.map(({ day }) => day).reduce(earlierOf, dated), credits };
}
