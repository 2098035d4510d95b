import { and, eq, inArray, type SQL } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { sameMoney } from "../../shared/money";
import { foldName } from "../../shared/names";
import type { EntryKind, TimeRange } from "../../shared/stored-books";
import type { Shop } from "../../shop";
import { during, ofKindDuring } from "../answers/sums";
import type { Entry } from "../copy/entries";
import { inLedger } from "../copy/ledger";
import { batches, distinct, groupBy } from "../lists";
import type { Term } from "../search";
import { wordsOf, wordsTest } from "../words";
import { keptByDay, textSharer, visit } from "./by-day";
import { everyone, type Listed } from "./people";
import { perAccount } from "./per-account";

/** As much of an entry as a search reads. */
export type Match = Pick<Entry, "id" | "at" | "customer" | "currency" | "grossMinor" | "counted" | "words">;

export type Search = {
  kind: EntryKind;
  span: TimeRange;
  /** Their amounts are signed as they move the balance. */
  terms: Term[];
  vendors: { name: string; email: string }[];
  /** A few rows that an index finds, such as one customer's. */
  among?: SQL;
  ids?: string[];
};

const keptRows = perAccount(() => {
  const shared = textSharer();
  return keptByDay<Match>(async (q, { shop, kind, slice }, rowsAt) => {
    for (const row of await searchable(q, shop, kind, and(eq(bookLedger.kind, kind), during(slice)), shared))
      rowsAt(row.at).push(row);
  });
});

/** Calls `found` with each row that has every term, newest first. */
export async function findMatches(shop: Shop, search: Search, found: (row: Match) => void): Promise<void> {
  const { kind, span, among, ids } = search;
  const matches = matcherOf(search, search.terms.some(({ words }) => words) ? await everyone(shop) : []);
  const few = ids
    ? and(inArray(bookLedger.id, ids), ofKindDuring(kind, span), among)
    : among && and(eq(bookLedger.kind, kind), during(span), among);
  const days = few
    ? [{ rows: await shop.store.read((q) => searchable(q, shop, kind, few)) }]
    : (await keptRows(shop)(shop, span, [kind])).reverse();
  await visit(days, ({ rows }) => {
    for (const row of rows) if (row.at >= span.from && row.at < span.to && matches(row)) found(row);
  });
}

/** Newest first. A refund has the words of its sale too. */
async function searchable(
  q: Queries,
  shop: Shop,
  kind: EntryKind,
  narrowed: SQL | undefined,
  shared = (text: string) => text,
): Promise<Match[]> {
  const { id, at, customer, currency, grossMinor, counted, words, relatedId } = bookLedger;
  const rows = await q
    .select({ id, at, customer, currency, grossMinor, counted, words, relatedId })
    .from(bookLedger)
    .where(inLedger(shop, narrowed))
    .orderBy(at, id);
  const sales: Pick<Entry, "id" | "words">[] = [];
  for (const ids of batches(kind === "refund" ? distinct(rows.map((row) => row.relatedId)) : [], 500))
    sales.push(
      ...(await q
        .select({ id, words })
        .from(bookLedger)
        .where(inLedger(shop, inArray(id, ids)))),
    );
  const salesById = groupBy(sales, (sale): string | null => sale.id);
  return rows.reverse().map((row) => ({
    id: row.id,
    at: row.at,
    customer: row.customer && shared(row.customer),
    currency: shared(row.currency),
    grossMinor: row.grossMinor,
    counted: row.counted,
    words: [row, ...(salesById.get(row.relatedId) ?? [])].map((each) => each.words).join(""),
  }));
}

/** A row is found by all that it shows, and its name may come from its customer or the policy. */
function matcherOf({ terms, vendors }: Search, people: readonly Listed[]): (row: Match) => boolean {
  // The longest is the likeliest to rule a row out.
  const inOrder = terms.toSorted((a, b) => (b.words?.length ?? 0) - (a.words?.length ?? 0));
  const tests = inOrder.map(({ words: typed = "", amounts }) => {
    const isIn = wordsTest(typed);
    const addresses = vendors
      .filter(({ name }) => isIn(wordsOf(name)))
      .map(({ email }) => ` ${foldName(email)} `);
    const sizes = new Set(amounts.map(({ minor }) => minor));
    // Found only once a row needs them: of many words, most are never reached.
    let customers: Set<string | null> | undefined;
    return ({ words, customer, currency, grossMinor: minor }: Match) => {
      if (isIn(words)) return true;
      customers ??= new Set(people.filter((person) => isIn(person.words)).map(({ id }) => id));
      return (
        (customers.size > 0 && customers.has(customer)) ||
        (sizes.has(minor) && amounts.some((amount) => sameMoney(amount, { minor, currency }))) ||
        addresses.some((address) => words.includes(address))
      );
    };
  });
  return (row) => tests.every((test) => test(row));
}
