import { and, asc, eq, inArray, like, lt, or, type SQL, sql } from "drizzle-orm";
import { bookInvoices } from "@/db/schema";
import { formatMoney } from "../shared/money";
import { INVOICE_ID, type Invoice } from "../shared/paypal-records";
import { fail } from "../shared/problem";
import { dayOf } from "../shared/time";
import type { Shop } from "../shop";
import { onlyOne } from "./ambiguous";
import { inInvoices } from "./copy/invoices";
import { freshen, lookTwice } from "./fresh";
import { readInvoice } from "./pull/invoices";
import { keysOf } from "./words";

/** An invoice as PayPal has it now, by its id, its number or its reference. */
export async function findInvoice(shop: Shop, typed: string): Promise<Invoice> {
  const invoice = await invoiceCalled(shop, typed.trim());
  if (invoice) return invoice;
  fail(
    "not_found",
    `No such invoice: "${typed}". invoice_list finds one by its customer, payment_status takes any other id, and payout_send pays a vendor's bill.`,
  );
}

async function invoiceCalled(shop: Shop, typed: string): Promise<Invoice | undefined> {
  if (INVOICE_ID.test(typed)) return readInvoice(shop, typed.toUpperCase());
  // A deleted draft frees its number, so what the copy says is checked, and asked for once more.
  for (const force of [false, true]) {
    const found = await lookTwice(shop, { required: ["invoices"], force }, () => invoicesCalled(shop, typed));
    const known = onlyOne(found, typed, "invoices", describe);
    if (!known) return undefined;
    const invoice = await readInvoice(shop, known.id);
    if (invoice && invoice.number === known.number && invoice.reference === known.reference) return invoice;
  }
  return undefined;
}

/** By id or number, else by reference, else by the digits that end a number: "42" for "INV-0042". */
export async function invoicesCalled(shop: Shop, typed: string): Promise<Invoice[]> {
  const keys = keysOf(typed);
  const { id, number, reference } = bookInvoices;
  const exactIds = /^[\w-]+$/.test(typed) ? eq(id, typed) : undefined;
  for (const condition of [or(exactIds, inArray(number, keys)), inArray(reference, keys)]) {
    const found = await loadInvoices(shop, condition);
    if (found.length > 0) return found;
  }
  const digits = /^0*(\d+)$/.exec(keys[1] ?? "")?.[1];
  if (!digits) return [];
  const ending = new RegExp(`(^|\\D)0*${digits}$`);
  return (await loadInvoices(shop, like(number, `%${digits}`))).filter((invoice) =>
    ending.test(invoice.number),
  );
}

export const IS_OWED = eq(bookInvoices.state, "owed");

/** An invoice that is due today is not yet late. */
export function isOverdue(shop: Shop): SQL | undefined {
  return and(IS_OWED, lt(bookInvoices.dueDate, dayOf(shop.now(), shop.timeZone)));
}

/** As PayPal has them now, longest overdue first. No search of PayPal's finds them all: see `meaningOf`. */
export async function overdueInvoices(shop: Shop): Promise<Invoice[]> {
  await freshen(shop, { required: ["invoices"], force: true });
  const overdue = await loadInvoices(shop, isOverdue(shop));
  return overdue.sort((a, b) => `${a.dueDate} ${a.number}`.localeCompare(`${b.dueDate} ${b.number}`));
}

/** All that the copy holds as owed, without asking PayPal. */
export function owedInvoices(shop: Shop): Promise<Invoice[]> {
  return loadInvoices(shop, IS_OWED);
}

// The two databases sort an absent date to opposite ends.
export const SOONEST_DUE = [
  sql`coalesce(${bookInvoices.dueDate}, '9999')`,
  asc(bookInvoices.createdAt),
  asc(bookInvoices.id),
];

async function loadInvoices(shop: Shop, condition: SQL | undefined): Promise<Invoice[]> {
  const rows = await shop.store.read((q) =>
    q
      .select({ invoice: bookInvoices.invoice })
      .from(bookInvoices)
      .where(inInvoices(shop, condition))
      .orderBy(...SOONEST_DUE),
  );
  return rows.map((row) => row.invoice);
}

function describe({ number, id, total, customer }: Invoice): string {
  return `${number} (${id}), ${formatMoney(total)} to ${customer.name ?? customer.email ?? "nobody yet"}`;
}
