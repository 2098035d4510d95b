import { and, eq, inArray, type SQL } from "drizzle-orm";
import { bookCustomers } from "@/db/schema";
import type { Queries } from "@/db/store";
import { fitsName, foldName } from "../shared/names";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { onlyOne } from "./ambiguous";
import { freshen, lookTwice, type Wanted } from "./fresh";
import { groupBy } from "./lists";
import { searchOrders } from "./pull/saved-methods";
import { ALL_TIME } from "./time-ranges";
import { mapLimit } from "./together";
import { hasWords, keyOf } from "./words";

/**
 * Whom some typed words mean. `id` is their address. `ids` are those at that address who fit: an invoice
 * reaches them all alike, and whatever moves money must still tell them apart.
 */
export type Customer = { id: string; ids: string[]; name: string; email?: string };

/** With `invoicing`, an outage of Transaction Search is no error: the customers known so far will do. */
type Purpose = { invoicing?: boolean };

/** A second John from two years ago still makes "John" ambiguous. */
export const EVERYONE: Wanted = { optional: ["invoices", "payments"], span: ALL_TIME };
const EVERYONE_KNOWN: Wanted = { optional: ["invoices"], ifReachable: ["payments"], span: ALL_TIME };

/** Everyone known with that address, or with every typed word in one of their names. */
export async function findCustomers(shop: Shop, typed: string): Promise<Customer[]> {
  const known = await atAddress(shop, typed, EVERYONE_KNOWN);
  if (known.length > 0) return known;
  await freshen(shop, EVERYONE_KNOWN);
  return customersInCopy(shop, typed);
}

/** The one customer who fits, if any. Several are an `ambiguous` error. */
export async function findCustomer(
  shop: Shop,
  typed: string,
  { invoicing = false }: Purpose = {},
): Promise<Customer | undefined> {
  const wanted = invoicing ? EVERYONE_KNOWN : EVERYONE;
  const known = await atAddress(shop, typed, wanted);
  let found = known.length > 0 ? known : await lookTwice(shop, wanted, () => customersInCopy(shop, typed));
  const namesakes = found.filter(
    ({ name, email }) =>
      !email && found.some((other) => other.email && foldName(other.name) === foldName(name)),
  );
  if (invoicing) {
    // No invoice can reach a card payer, so the one of that name who has an address is meant.
    found = found.filter((customer) => !namesakes.includes(customer));
  } else if (namesakes.length > 0) {
    // Reporting gives no address for a card. Its orders may show that the two are one.
    await mapLimit(
      namesakes.flatMap(({ ids }) => ids),
      (id) => searchOrders(shop, id),
    );
    found = await customersInCopy(shop, typed);
  }
  return onlyOne(found, typed, "customers", ({ name, id }) => `${name} (${id})`);
}

export async function resolveCustomer(shop: Shop, typed: string, purpose?: Purpose): Promise<Customer> {
  return (await findCustomer(shop, typed, purpose)) ?? fail("not_found", noSuchCustomer(typed));
}

export function noSuchCustomer(typed: string): string {
  return `No customer of this account is called "${typed}". Check the spelling, or give their email address.`;
}

/** An address cannot be ambiguous, so there is no need to wait for all of history. */
async function atAddress(shop: Shop, typed: string, wanted: Wanted): Promise<Customer[]> {
  if (!addressIn(typed)) return [];
  await freshen(shop, { ...wanted, span: undefined });
  return customersInCopy(shop, typed);
}

async function customersInCopy(shop: Shop, typed: string): Promise<Customer[]> {
  const address = addressIn(typed);
  const name = address ? keyOf(typed).replace(address, "") : typed;
  const fitting = address
    ? eq(bookCustomers.address, address)
    : hasWords(bookCustomers.words, typed, { whole: true });
  const rows = await shop.store.read((q) => selectCustomers(q, shop, fitting).orderBy(bookCustomers.id));
  const named = rows.filter(({ names }) => names.some((each) => fitsName(name, each)));
  const found = groupBy(address && named.length === 0 ? rows : named, (row) => row.address);
  return [...found.values()]
    .flatMap((people) =>
      people.slice(0, 1).map((first) => ({
        ...toPerson(first),
        id: first.address ?? first.id,
        ids: people.map(({ id }) => id),
      })),
    )
    .sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id));
}

/** An address, alone or as an error lists it: "John Reyes (john@example.com)". */
function addressIn(typed: string): string | undefined {
  return /[^\s<>(),;]+@[^\s<>(),;]+|\bname:[^()]+/.exec(keyOf(typed))?.[0];
}

export function selectCustomers(q: Queries, shop: Shop, condition?: SQL) {
  const { id, address, names, email, searchedUntil } = bookCustomers;
  return q
    .select({ id, address, names, email, searchedUntil })
    .from(bookCustomers)
    .where(and(eq(bookCustomers.account, shop.account), condition));
}

export async function customersById(q: Queries, shop: Shop, ids: string[]) {
  const rows = ids.length === 0 ? [] : await selectCustomers(q, shop, inArray(bookCustomers.id, ids));
  return new Map<string | null, ReturnType<typeof toPerson>>(rows.map((row) => [row.id, toPerson(row)]));
}

export function toPerson({ names, email }: { names: string[]; email: string | null }) {
  return { name: names[0] ?? email ?? "Unnamed payer", email: email ?? undefined };
}
