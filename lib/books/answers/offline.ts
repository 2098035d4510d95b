import { and, eq, gt, gte, isNull, lte, or, sql } from "drizzle-orm";
import { bookInvoicePayments, bookInvoices, bookLedger } from "@/db/schema";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { inLedger } from "../copy/ledger";
import { readInvoice } from "../pull/invoices";
import { mapLimit } from "../together";
import type { MonthEnd } from "../types";
import { toPayment } from "./invoices";
import { totalsOf } from "./paging";
import { type Days, spanOf } from "./period";
import { total } from "./sums";

/** Cash, checks and transfers that were recorded on invoices, oldest first. */
export async function offlinePayments(shop: Shop, days: Days): Promise<MonthEnd["offline"]> {
  await readUnexplained(shop, spanOf(shop, days).from);
  const { account, invoiceId, offline, day, position } = bookInvoicePayments;
  const rows = await shop.store.read((q) =>
    q
      .select({ position, invoice: bookInvoices.invoice })
      .from(bookInvoicePayments)
      .innerJoin(bookInvoices, inInvoices(shop, eq(bookInvoices.id, invoiceId)))
      .where(and(eq(account, shop.account), eq(offline, true), gte(day, days.from), lte(day, days.to)))
      .orderBy(day, bookInvoices.number, position),
  );
  const found = rows.flatMap(({ invoice, position }) =>
    invoice.payments.slice(position, position + 1).map((entry) => ({ invoice, entry })),
  );
  return {
    totals: totalsOf(found.map(({ entry }) => entry.amount)),
    payments: found.map(({ invoice: { customer, number }, entry }) => ({
      ...toPayment(entry),
      customer: customer.name ?? customer.email ?? "No customer",
      invoice_number: number,
    })),
  };
}

/** A list does not say how an invoice was paid. We read those that PayPal's own sales do not account for. */
async function readUnexplained(shop: Shop, since: number): Promise<void> {
  const { id, paymentsKnown, updatedAt, paidMinor } = bookInvoices;
  const rows = await shop.store.read((q) => {
    const online = q
      .select({ minor: total(bookLedger.grossMinor) })
      .from(bookLedger)
      .where(
        inLedger(
          shop,
          eq(bookLedger.invoiceId, id),
          gt(bookLedger.grossMinor, 0),
          eq(bookLedger.counted, true),
        ),
      );
    const changedSince = or(isNull(updatedAt), gte(updatedAt, since - DAY_MS));
    return q
      .select({ id })
      .from(bookInvoices)
      .where(
        inInvoices(shop, eq(paymentsKnown, false), changedSince, gt(paidMinor, sql`coalesce(${online}, 0)`)),
      );
  });
  await mapLimit(rows, (row) => readInvoice(shop, row.id));
}
