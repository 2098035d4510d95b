import { and, count, eq, gte, inArray, lt, type SQLWrapper, sql } from "drizzle-orm";
import { bookDays, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Shop } from "../../shop";
import { DAY_MS } from "../../time";
import { inLedger } from "../copy/ledger";
import { ENTRY_KINDS, type EntryKind, type Span } from "../stored";

/** Signed as they move the balance. One kind and currency can have several. */
export type Sum = { kind: EntryKind; currency: string; count: number; grossMinor: number; feeMinor: number };

export function total(figure: SQLWrapper) {
  return sql<number>`sum(${figure})`;
}

export function during({ from, to }: Span) {
  return and(gte(bookLedger.at, from), lt(bookLedger.at, to));
}

/** What moved in `span`: its whole UTC days from the daily totals, and its two ragged ends row by row. */
export async function sumsOf(
  q: Queries,
  shop: Shop,
  span: Span,
  kinds: readonly EntryKind[] = ENTRY_KINDS,
): Promise<Sum[]> {
  const from = Math.ceil(span.from / DAY_MS) * DAY_MS;
  const to = Math.floor(span.to / DAY_MS) * DAY_MS;
  const ends =
    from < to
      ? [
          { from: span.from, to: from },
          { from: to, to: span.to },
        ]
      : [span];
  const sums = from < to ? await ofDays(q, shop, { from, to }, kinds) : [];
  for (const end of ends) if (end.from < end.to) sums.push(...(await ofRows(q, shop, end, kinds)));
  return sums.filter((sum) => sum.count > 0);
}

async function ofDays(
  q: Queries,
  shop: Shop,
  { from, to }: Span,
  kinds: readonly EntryKind[],
): Promise<Sum[]> {
  const { account, startsAt, kind, currency, grossMinor, feeMinor } = bookDays;
  const sums = await q
    .select({
      kind,
      currency,
      count: total(bookDays.count),
      grossMinor: total(grossMinor),
      feeMinor: total(feeMinor),
    })
    .from(bookDays)
    .where(and(eq(account, shop.account), gte(startsAt, from), lt(startsAt, to)))
    .groupBy(kind, currency);
  return sums.filter((sum) => kinds.includes(sum.kind));
}

function ofRows(q: Queries, shop: Shop, span: Span, kinds: readonly EntryKind[]): PromiseLike<Sum[]> {
  const { kind, currency, counted, grossMinor, feeMinor } = bookLedger;
  // Naming every kind lets the index, which starts with the kind, find a range of time.
  return q
    .select({ kind, currency, count: count(), grossMinor: total(grossMinor), feeMinor: total(feeMinor) })
    .from(bookLedger)
    .where(inLedger(shop, inArray(kind, [...kinds]), during(span), eq(counted, true)))
    .groupBy(kind, currency);
}
