import { eq } from "drizzle-orm";
import { bookRecords } from "@/db/schema";
import { ifFound } from "../paypal/errors";
import type { SavedMethod } from "../paypal/vault";
import type { Shop } from "../shop";
import { onlyOne } from "./ambiguous";
import { forgetRecord, loadRecords } from "./copy/records";
import { type Customer, customersById } from "./customers";
import { freshen } from "./fresh";
import { searchOrders } from "./pull/saved-methods";
import { mapLimit } from "./together";
import { writeBooks } from "./transaction";

/** The customer's newest saved method that PayPal still has. */
export async function savedMethodOf(shop: Shop, customer: Customer): Promise<SavedMethod | undefined> {
  await freshen(shop, { optional: ["payments"] });
  const found = await mapLimit(customer.ids, async (id) => {
    const known = await stillSaved(shop, id);
    if (known) return known;
    await searchOrders(shop, id);
    return stillSaved(shop, id);
  });
  // People who share an address must not be charged for each other.
  const people = await shop.store.read((q) => customersById(q, shop, customer.ids));
  const owners = found.flatMap((method, n) =>
    method ? { method, ...people.get(customer.ids[n] ?? "") } : [],
  );
  return onlyOne(owners, customer.id, "customers", ({ name }) => `${name} (${customer.id})`)?.method;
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
