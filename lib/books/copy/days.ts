import { randomInt } from "node:crypto";
import { and, eq, inArray, sql } from "drizzle-orm";
import { bookDays, bookLedger } from "@/db/schema";
import { DAY_MS } from "../../shared/time";
import { batches, groupBy, sumOf } from "../lists";
import type { BooksTx } from "../transaction";
import type { Entry } from "./entries";

// Random, so that a database that is put back cannot repeat one. Small enough to be added up exactly.
export const newMark = () => randomInt(2 ** 44);

/** Gives a new mark to the days of the rows that point at one of the ids, since they are read with it. */
export async function outdateDays(
  { q, shop }: BooksTx,
  link: "relatedId" | "invoiceId",
  ids: string[],
): Promise<void> {
  if (ids.length === 0) return;
  const { account, at } = bookLedger;
  const days = q
    .select({ startsAt: sql`${at} - ${at} % ${sql.raw(String(DAY_MS))}` })
    .from(bookLedger)
    .where(and(eq(account, shop.account), inArray(bookLedger[link], ids)));
  await q
    .update(bookDays)
    .set({ mark: newMark() })
    .where(and(eq(bookDays.account, shop.account), inArray(bookDays.startsAt, days)));
}

/** Keeps the daily totals equal to the ledger, in the same transaction. */
export async function moveDays({ q, shop }: BooksTx, moves: { entry: Entry; sign: number }[]): Promise<void> {
  const dayOf = ({ at }: Entry) => at - (at % DAY_MS);
  // A row that does not count adds nothing, but searches find it, so its day gets a new mark too.
  const weighed = moves.map(({ entry, sign }) => ({ entry, sign: entry.counted ? sign : 0 }));
  const days = groupBy(weighed, ({ entry }) => `${dayOf(entry)} ${entry.kind} ${entry.currency}`);
  const rows = [...days.values()].flatMap((day) =>
    day.slice(0, 1).map(({ entry: first }) => ({
      account: shop.account,
      startsAt: dayOf(first),
      kind: first.kind,
      currency: first.currency,
      count: sumOf(day, ({ sign }) => sign),
      grossMinor: sumOf(day, ({ entry, sign }) => sign * entry.grossMinor),
      feeMinor: sumOf(day, ({ entry, sign }) => sign * entry.feeMinor),
      mark: newMark(),
    })),
  );
  for (const batch of batches(rows)) {
    await q
      .insert(bookDays)
      .values(batch)
      .onConflictDoUpdate({
        target: [bookDays.account, bookDays.startsAt, bookDays.kind, bookDays.currency],
        set: {
          count: sql`${bookDays.count} + excluded.count`,
          grossMinor: sql`${bookDays.grossMinor} + excluded.gross_minor`,
          feeMinor: sql`${bookDays.feeMinor} + excluded.fee_minor`,
          mark: sql`excluded.mark`,
        },
      });
  }
}
