import { and, eq, inArray, ne, notExists, sql } from "drizzle-orm";
import { bookCustomers, bookHeads, bookInvoices, bookLedger, bookRecords } from "@/db/schema";
import { fitsName, foldName, sameName } from "../../shared/names";
import type { Person } from "../../shared/paypal-records";
import { plainText } from "../../shared/text";
import { batches, distinct, groupBy } from "../lists";
import type { BooksTx } from "../transaction";
import { keyOf, wordsOf } from "../words";
import { newMark } from "./days";

// Who is one customer. Several people can use one email address, and all card payers can share one
// account id, so neither decides alone: the name must agree too.

export type Party = Person & { accountId?: string };

/** Someone as one record names them. Only a `dealing` makes a customer or gives one a name. */
export type Sighting = { party: Party; dealing: boolean };

type Row = Omit<typeof bookCustomers.$inferSelect, "searchedUntil">;

/** Their email address or, for a card payer who has none, their name. With neither they are nobody. */
export function addressOf({ email, name }: Party): string | null {
  if (email) return keyOf(email);
  return name && foldName(name) ? keyOf(`name:${foldName(name)}`) : null;
}

/** The customer's id for each sighting. With `preferred`, the names are the merchant's own, and are shown. */
export async function keepCustomers(
  books: BooksTx,
  sightings: Sighting[],
  { preferred = false } = {},
): Promise<(string | null)[]> {
  const { account } = books.shop;
  const addresses = sightings.map(({ party }) => addressOf(party));
  const known = await rowsAt(books, distinct(addresses));
  const changed = new Set<Row>();
  const ids = sightings.map(({ party, dealing }, n) => {
    const address = addresses[n];
    if (!address) return null;
    const neighbours = known.get(address) ?? [];
    let row = neighbours.find((each) => isSame(each, party));
    if (!dealing) return row?.id ?? address;
    if (!row) {
      const [id, email] = [freeId(address, neighbours), party.email ? address : null];
      row = { account, id, address, email, accountId: null, names: [], words: "" };
      known.set(address, [...neighbours, row]);
      changed.add(row);
    }
    if (learn(row, party, preferred)) changed.add(row);
    return row.id;
  });
  await save(books, [...changed]);
  return ids;
}

async function rowsAt({ q, shop }: BooksTx, addresses: string[]): Promise<Map<string | null, Row[]>> {
  if (addresses.length === 0) return new Map();
  const rows = await q
    .select()
    .from(bookCustomers)
    .where(and(eq(bookCustomers.account, shop.account), inArray(bookCustomers.address, addresses)));
  // Asked for this order, SQLite would read every customer until it has statistics.
  rows.sort((a, b) => (a.id < b.id ? -1 : 1));
  return groupBy<Row, string | null>(rows, (row) => row.address);
}

function isSame(row: Row, { email, name, contact, accountId }: Party): boolean {
  if (!email) return !accountId || !row.accountId || accountId === row.accountId;
  if (!name || row.names.length === 0) return true;
  // A bare "John" must not join John Park to John Reyes, so only their fullest names are compared.
  const fullest = row.names.filter(
    (each) => !row.names.some((other) => fitsName(each, other) && !fitsName(other, each)),
  );
  if (fullest.some((each) => sameName(each, name))) return true;
  // An order names only the person, and reporting then adds their firm. A second firm is someone else.
  return contact !== undefined && fullest.every((each) => sameName(each, contact));
}

/** The first at an address has it as their id. */
function freeId(address: string, neighbours: Row[]): string {
  for (let n = 1; ; n++) {
    const id = n === 1 ? address : `${address} #${n}`;
    if (!neighbours.some((row) => row.id === id)) return id;
  }
}

/** Adds what is new of the party to their row, and says whether anything was. */
function learn(row: Row, { email, name, contact, accountId }: Party, preferred: boolean): boolean {
  const before = [row.names.length, row.accountId].join();
  const isNew = (each: string | undefined): each is string =>
    each !== undefined && !row.names.includes(plainText(each));
  if (isNew(name)) row.names[preferred ? "unshift" : "push"](plainText(name));
  if (isNew(contact)) row.names.push(plainText(contact));
  if (!email) row.accountId ??= accountId ?? null;
  return before !== [row.names.length, row.accountId].join();
}

async function save(books: BooksTx, rows: Row[]): Promise<void> {
  for (const batch of batches(rows)) {
    await books.q
      .insert(bookCustomers)
      .values(batch.map((row) => ({ ...row, words: wordsOf(...row.names, row.email ?? undefined) })))
      .onConflictDoUpdate({
        target: [bookCustomers.account, bookCustomers.id],
        set: { names: sql`excluded.names`, words: sql`excluded.words`, accountId: sql`excluded.account_id` },
      });
  }
  if (rows.length > 0) await outdateCustomers(books);
}

export async function outdateCustomers({ q, shop, touch }: BooksTx): Promise<void> {
  await q.update(bookHeads).set({ customersMark: newMark() }).where(eq(bookHeads.account, shop.account));
  touch();
}

/** An invoice to a mistyped address, once corrected, must not make the name ambiguous for ever. */
export async function forgetIfUnused(books: BooksTx, ids: string[]): Promise<void> {
  const { q, shop } = books;
  for (const id of ids) {
    const noneIn = (table: typeof bookLedger | typeof bookInvoices | typeof bookRecords) => {
      const standing = table === bookInvoices ? ne(bookInvoices.state, "deleted") : undefined;
      const theirs = and(eq(table.account, shop.account), eq(table.customer, id), standing);
      return notExists(q.select({ id: table.id }).from(table).where(theirs));
    };
    const unused = [bookLedger, bookInvoices, bookRecords].map(noneIn);
    const gone = await q
      .delete(bookCustomers)
      .where(and(eq(bookCustomers.account, shop.account), eq(bookCustomers.id, id), ...unused))
      .returning({ id: bookCustomers.id });
    if (gone.length > 0) await outdateCustomers(books);
  }
}
