import { and, desc, eq, gt } from "drizzle-orm";
import { bookCustomers, bookLedger, bookRecords } from "@/db/schema";
import { ifFound } from "../paypal/errors";
import type { SavedMethod } from "../paypal/vault";
import type { Shop } from "../shop";
import { selectEntries } from "./copy/ledger";
import { forgetRecord, loadRecords } from "./copy/records";
import { type Customer, selectCustomers } from "./customers";
import { freshen } from "./fresh";
import { writeBooks } from "./head";
import { readOrder } from "./pull/movements";
import { fewAtOnce } from "./together";

// PayPal lists saved methods only under its own id for a buyer, which only the order that saved one
// reveals. PayPilot's own links give it at once; any other is searched for behind the buyer's payments.

const PAYMENTS_SEARCHED = 25;

/** The customer's newest saved method that PayPal still has. */
export async function savedMethodOf(shop: Shop, customer: Customer): Promise<SavedMethod | undefined> {
  await freshen(shop, { wish: ["payments"] });
  const known = await stillSaved(shop, customer.id);
  if (known) return known;
  await searchOrders(shop, customer.id);
  return stillSaved(shop, customer.id);
}

async function stillSaved(shop: Shop, customerId: string): Promise<SavedMethod | undefined> {
  const { vault } = shop.paypal;
  for (const { id, body } of await loadRecords(shop, "method", eq(bookRecords.customer, customerId))) {
    const { method, vaultCustomerId } = body;
    const found =
      (method && (await ifFound(vault.get(method.vaultId)))) ??
      (vaultCustomerId ? (await ifFound(vault.list(vaultCustomerId)))?.[0] : undefined);
    if (found) return found;
    if (method) await writeBooks(shop, (books) => forgetRecord(books, "method", id));
  }
  return undefined;
}

/** Reads the orders behind a customer's latest payments, each only once. */
export async function searchOrders(shop: Shop, customerId: string): Promise<void> {
  const sales = await shop.store.read(async (q) => {
    const [customer] = await selectCustomers(q, shop, eq(bookCustomers.id, customerId));
    const unsearched = gt(bookLedger.at, customer?.searchedUntil ?? 0);
    return selectEntries(
      q,
      shop,
      eq(bookLedger.customer, customerId),
      eq(bookLedger.kind, "sale"),
      unsearched,
    )
      .orderBy(desc(bookLedger.at))
      .limit(PAYMENTS_SEARCHED);
  });
  const [newest] = sales;
  if (!newest) return;
  await fewAtOnce(
    sales.filter((sale) => !sale.invoiceId),
    async ({ id, detail }) => {
      const orderId = detail.orderId ?? (await ifFound(shop.paypal.payments.getCapture(id)))?.orderId;
      if (orderId) await readOrder(shop, orderId);
    },
  );
  await writeBooks(shop, async ({ q }) => {
    const theirs = and(eq(bookCustomers.account, shop.account), eq(bookCustomers.id, customerId));
    await q.update(bookCustomers).set({ searchedUntil: newest.at }).where(theirs);
  });
}
