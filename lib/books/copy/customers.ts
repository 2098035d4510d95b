import { and, eq, inArray, ne, notExists, sql } from "drizzle-orm";
import { bookCustomers, bookInvoices, bookLedger, bookRecords } from "@/db/schema";
import { foldName } from "../../shared/names";
import type { Person } from "../../shared/paypal-records";
import { plainText } from "../../shared/text";
import { batches, distinct, groupBy, sameStored } from "../lists";
import type { BooksTx } from "../transaction";
import { keyOf, wordsOf } from "../words";

export type Party = Person & { accountId?: string };

/** People are told apart by address. A card payer can have none, and then by whatever PayPal gives. */
export function customerIdOf({ email, accountId, name }: Party): string | null {
  if (email) return keyOf(email);
  if (accountId) return keyOf(`payer:${accountId}`);
  return name && foldName(name) ? keyOf(`name:${foldName(name)}`) : null;
}

/** With `preferred`, these names are the merchant's own for them, and so the ones to show. */
export async function keepCustomers(
  books: BooksTx,
  parties: Party[],
  { preferred = false } = {},
): Promise<void> {
  const { q, shop } = books;
  const arriving = groupBy(parties, customerIdOf);
  const ids = distinct([...arriving.keys()]);
  if (ids.length === 0) return;
  const stored = await q
    .select({ id: bookCustomers.id, names: bookCustomers.names })
    .from(bookCustomers)
    .where(and(eq(bookCustomers.account, shop.account), inArray(bookCustomers.id, ids)));
  const knownNames = new Map(stored.map(({ id, names }) => [id, names]));

  const rows = ids.flatMap((id) => {
    const sightings = arriving.get(id) ?? [];
    const known = knownNames.get(id);
    const added = distinct(sightings.map(({ name }) => name && plainText(name))).filter(
      (name) => !known?.includes(name),
    );
    const names = preferred ? [...added, ...(known ?? [])] : [...(known ?? []), ...added];
    if (known && sameStored(known, names)) return [];
    const email = sightings[0]?.email ? id : null;
    return { account: shop.account, id, names, email, words: wordsOf(...names, email ?? undefined) };
  });
  for (const batch of batches(rows)) {
    await q
      .insert(bookCustomers)
      .values(batch)
      .onConflictDoUpdate({
        target: [bookCustomers.account, bookCustomers.id],
        set: { names: sql`excluded.names`, words: sql`excluded.words` },
      });
    books.touch();
  }
}

/** A draft to a mistyped address, once deleted or corrected, must not make the name ambiguous for ever. */
export async function forgetIfUnused({ q, shop }: BooksTx, ids: string[]): Promise<void> {
  for (const id of ids) {
    const noneIn = (table: typeof bookLedger | typeof bookInvoices | typeof bookRecords) => {
      const standing = table === bookInvoices ? ne(bookInvoices.state, "deleted") : undefined;
      const theirs = and(eq(table.account, shop.account), eq(table.customer, id), standing);
      return notExists(q.select({ id: table.id }).from(table).where(theirs));
    };
    const unused = [bookLedger, bookInvoices, bookRecords].map(noneIn);
    await q
      .delete(bookCustomers)
      .where(and(eq(bookCustomers.account, shop.account), eq(bookCustomers.id, id), ...unused));
  }
}
