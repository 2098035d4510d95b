import { eq } from "drizzle-orm";
import { bookRecords } from "@/db/schema";
import { ifFound } from "../paypal/errors";
import type { SavedMethod } from "../paypal/vault";
import type { Shop } from "../shop";
import { forgetRecord, loadRecords } from "./copy/records";
import type { Customer } from "./customers";
import { freshen } from "./fresh";
import { searchOrders } from "./pull/saved-methods";
import { writeBooks } from "./transaction";

/** The customer's newest saved method that PayPal still has. */
export async function savedMethodOf(shop: Shop, customer: Customer): Promise<SavedMethod | undefined> {
  await freshen(shop, { optional: ["payments"] });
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
