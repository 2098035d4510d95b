import { and, eq, inArray, type SQL } from "drizzle-orm";
import { bookCustomers } from "@/db/schema";
import type { Queries } from "@/db/store";
import { fitsName } from "../shared/names";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { onlyOne } from "./ambiguous";
import { freshen, lookTwice, type Wanted } from "./fresh";
import { ALL_TIME } from "./time-ranges";
import { hasWords, keyOf } from "./words";

/** `id` is their address in lower case, where they have one. */
export type Customer = { id: string; name: string; email?: string };

const RECENT: Wanted = { optional: ["invoices", "payments"] };
/** A second John from two years ago still makes "John" ambiguous. */
export const EVERYONE: Wanted = { ...RECENT, span: ALL_TIME };

/** Everyone with that address, or with every typed word in one of their names. */
export async function findCustomers(shop: Shop, typed: string): Promise<Customer[]> {
  // An address means one person, so there is no need to wait for all of history.
  if (addressIn(typed)) {
    await freshen(shop, RECENT);
    const known = await customersInCopy(shop, typed);
    if (known.length > 0) return known;
  }
  await freshen(shop, EVERYONE);
  return customersInCopy(shop, typed);
}

/** The one customer who fits, if any. Several are an `ambiguous` error. */
export async function findCustomer(shop: Shop, typed: string): Promise<Customer | undefined> {
  const known = addressIn(typed) ? await findCustomers(shop, typed) : [];
  const found =
    known.length > 0 ? known : await lookTwice(shop, EVERYONE, () => customersInCopy(shop, typed));
  return onlyOne(found, typed, "customers", ({ name, id }) => `${name} (${id})`);
}

export async function resolveCustomer(shop: Shop, typed: string): Promise<Customer> {
  return (await findCustomer(shop, typed)) ?? fail("not_found", noSuchCustomer(typed));
}

export function noSuchCustomer(typed: string): string {
  return `No customer of this account is called "${typed}". Check the spelling, or give their email address.`;
}

async function customersInCopy(shop: Shop, typed: string): Promise<Customer[]> {
  const id = addressIn(typed);
  const fitting = id ? eq(bookCustomers.id, id) : hasWords(bookCustomers.words, typed, { whole: true });
  const rows = await shop.store.read((q) => selectCustomers(q, shop, fitting));
  return rows
    .filter(({ names }) => id || names.some((name) => fitsName(typed, name)))
    .map(toCustomer)
    .sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
}

/** An address or id, alone or as an error lists it: "John Reyes (john@example.com)". */
function addressIn(typed: string): string | undefined {
  return /[^\s<>(),;]+@[^\s<>(),;]+|\b(?:payer|name):[^()]+/.exec(keyOf(typed))?.[0];
}

export function selectCustomers(q: Queries, shop: Shop, condition?: SQL) {
  const { id, names, email, searchedUntil } = bookCustomers;
  return q
    .select({ id, names, email, searchedUntil })
    .from(bookCustomers)
    .where(and(eq(bookCustomers.account, shop.account), condition));
}

export async function customersById(
  q: Queries,
  shop: Shop,
  ids: string[],
): Promise<Map<string | null, Customer>> {
  const rows = ids.length === 0 ? [] : await selectCustomers(q, shop, inArray(bookCustomers.id, ids));
  return new Map(rows.map((row) => [row.id, toCustomer(row)]));
}

export function toCustomer({
  id,
  names,
  email,
}: {
  id: string;
  names: string[];
  email: string | null;
}): Customer {
  return { id, name: names[0] ?? email ?? "Unnamed payer", email: email ?? undefined };
}
