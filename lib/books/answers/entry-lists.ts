import { and, count, desc, eq, inArray, type SQL } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { TimeRange } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { inLedger, selectEntries } from "../copy/ledger";
import { batches, distinct, groupBy, sumOf } from "../lists";
import { keptByDay } from "../memory/by-day";
import { findMatches, type Match, type Search } from "../memory/matches";
import { perAccount } from "../memory/per-account";
import { offsetOf, type Paging } from "./paging";
import { slicesOf } from "./slices";
import { during, ofKindDuring, sumsOf } from "./sums";

const ROWS_A_SLICE = 500;

/** One page of the ledger, with the sums of all that counts on any page, and how many rows do not count. */
type EntryList = {
  entries: Entry[];
  sums: { currency: string; count: number; grossMinor: number }[];
  uncounted: number;
};

/** The times of the rows that the daily totals leave out. */
const uncountedOf = perAccount(() =>
  keptByDay<number>(async (q, { shop, kind, slice }, rowsAt) => {
    const wanted = inLedger(shop, eq(bookLedger.kind, kind), during(slice), eq(bookLedger.counted, false));
    for (const { at } of await q.select({ at: bookLedger.at }).from(bookLedger).where(wanted))
      rowsAt(at).push(at);
  }),
);

/** Newest first. */
export function listEntries(shop: Shop, search: Search, paging: Paging): Promise<EntryList> {
  return (search.among || search.ids || search.terms.length > 0 ? matching : all)(shop, search, paging);
}

/** Conditions that together find the rows of a search, newest first, each few enough for one query. */
export async function inSlices(shop: Shop, search: Search): Promise<(SQL | undefined)[]> {
  const { kind, span, among, terms } = search;
  const within = (range: TimeRange) => and(eq(bookLedger.kind, kind), during(range));
  if (!among && terms.length === 0)
    return (await slicesOf(shop, span, [kind], ROWS_A_SLICE)).reverse().map(within);
  const ids = new Set<string>();
  await findMatches(shop, search, ({ id }) => ids.add(id));
  return batches([...ids], ROWS_A_SLICE).map((some) =>
    and(inArray(bookLedger.id, some), ofKindDuring(kind, span)),
  );
}

/** With only a range to go by, the daily totals spare adding up every row, and walking to a late page. */
async function all(shop: Shop, { kind, span }: Search, paging: Paging): Promise<EntryList> {
  const days = (await uncountedOf(shop)(shop, span, [kind])).reverse();
  const within = (range: TimeRange) => and(eq(bookLedger.kind, kind), during(range));
  return shop.store.read(async (q) => {
    let [to, offset] = [span.to, offsetOf(paging)];
    for (const { startsAt: from, count, rows } of days) {
      const size = from + DAY_MS > to ? await countOf(q, shop, within({ from, to })) : count + rows.length;
      if (size > offset) break;
      [to, offset] = [from, offset - size];
    }
    return {
      entries: await selectEntries(q, shop, within({ ...span, to }))
        .orderBy(desc(bookLedger.at), desc(bookLedger.id))
        .limit(paging.limit)
        .offset(offset),
      sums: await sumsOf(q, shop, span, [kind]),
      uncounted: sumOf(days, ({ rows }) => rows.filter((at) => at >= span.from && at < span.to).length),
    };
  });
}

async function countOf(q: Queries, shop: Shop, wanted: SQL | undefined): Promise<number> {
  const [rows] = await q.select({ count: count() }).from(bookLedger).where(inLedger(shop, wanted));
  return rows?.count ?? 0;
}

async function matching(shop: Shop, search: Search, paging: Paging): Promise<EntryList> {
  const sums: EntryList["sums"] = [];
  const shown: Match[] = [];
  let [uncounted, toSkip] = [0, offsetOf(paging)];
  await findMatches(shop, search, (row) => {
    if (toSkip-- <= 0 && shown.length < paging.limit) shown.push(row);
    const { currency, counted, grossMinor } = row;
    const sum = sums.find((each) => each.currency === currency);
    if (!counted) uncounted++;
    else if (!sum) sums.push({ currency, grossMinor, count: 1 });
    else {
      sum.count++;
      sum.grossMinor += grossMinor;
    }
  });
  const ids = distinct(shown.map(({ id }) => id));
  const stored = await shop.store.read((q) => selectEntries(q, shop, inArray(bookLedger.id, ids)));
  // Rows can share an id.
  const keyOf = ({ id, at, currency, grossMinor }: Match) => `${id} ${at} ${currency} ${grossMinor}`;
  const alike = groupBy(
    stored.filter(({ kind }) => kind === search.kind),
    keyOf,
  );
  return { entries: shown.flatMap((row) => alike.get(keyOf(row))?.shift() ?? []), sums, uncounted };
}
