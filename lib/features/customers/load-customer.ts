import { eq } from "drizzle-orm";
import { bookCustomers } from "@/db/schema";
import { selectCustomers, toPerson } from "@/lib/books/customers";
import { freshen } from "@/lib/books/fresh";
import { ALL_TIME } from "@/lib/books/time-ranges";
import { fail } from "@/lib/shared/problem";
import type { Part } from "@/lib/shared/stored-books";
import type { Shop } from "@/lib/shop";

/** One customer by the id that the list gives, once all of history is read. */
export async function loadCustomer(shop: Shop, id: string, also: Part[] = []) {
  const parts = await freshen(shop, { optional: ["payments", "invoices", ...also], span: ALL_TIME });
  const [row] = await shop.store.read((q) => selectCustomers(q, shop, eq(bookCustomers.id, id)));
  if (!row) fail("not_found", "There is no such customer. Look for them in the list.");
  return { parts, otherNames: row.names.slice(1), person: { customer_id: id, ...toPerson(row) } };
}
