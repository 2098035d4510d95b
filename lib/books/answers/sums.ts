import { and, count, eq, gte, inArray, lt, type SQLWrapper, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { bookDays, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { ENTRY_KINDS, type EntryKind, type TimeRange } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";

/** Signed as they move the balance. One kind and currency can have several. */
export type Sum = { kind: EntryKind; currency: string; count: number; grossMinor: number; feeMinor: number };

export function total(figure: SQLWrapper) {
  return sql<number>`sum(${figure})`;
}

export function during({ from, to }: TimeRange) {
  return and(gte(bookLedger.at, from), lt(bookLedger.at, to));
}

// For rows that are found by an id. As expressions, since the planner would rather walk all of the kind.

export function ofKind(wanted: EntryKind) {
  return sql`${bookLedger.kind} || '' = ${wanted}`;
}

export function ofKindDuring(wanted: EntryKind, { from, to }: TimeRange) {
  return and(ofKind(wanted), sql`${bookLedger.at} + 0 >= ${from}`, sql`${bookLedger.at} + 0 < ${to}`);
}

/** What moved in `span`: its whole UTC days from the daily totals, and its two ragged ends row by row. */
export async function sumsOf(
  q: Queries,
  shop: Shop,
  span: TimeRange,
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
  const { account } = shop;
  const sums: Sum[] = from < to ? await ofDays(q, { account, from, to, kinds }) : [];
  for (const end of ends) if (end.from < end.to) sums.push(...(await ofRows(q, { account, ...end, kinds })));
  return sums.filter((sum) => sum.count > 0);
}

type Wanted = Slots<TimeRange & { account: string; kinds: readonly EntryKind[] }>;

const ofDays = prepared((q, wanted: Wanted) => {
  const { account, startsAt, kind, currency, grossMinor, feeMinor } = bookDays;
  return q
    .select({
      kind,
      currency,
      count: total(bookDays.count),
      grossMinor: total(grossMinor),
      feeMinor: total(feeMinor),
    })
    .from(bookDays)
    .where(
      and(
        eq(account, wanted.account),
        gte(startsAt, wanted.from),
        lt(startsAt, wanted.to),
        inArray(kind, wanted.kinds),
      ),
    )
    .groupBy(kind, currency);
});

const ofRows = prepared((q, { account, from, to, kinds }: Wanted) => {
  const { kind, at, currency, counted, grossMinor, feeMinor } = bookLedger;
  // Naming every kind lets the index, which starts with the kind, find a range of time.
  return q
    .select({ kind, currency, count: count(), grossMinor: total(grossMinor), feeMinor: total(feeMinor) })
    .from(bookLedger)
    .where(
      and(
        eq(bookLedger.account, account),
        inArray(kind, kinds),
        gte(at, from),
        lt(at, to),
        eq(counted, true),
      ),
    )
    .groupBy(kind, currency);
});
