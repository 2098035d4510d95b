import { eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Money } from "../../shared/money";
import type { TimeRange } from "../../shared/stored-books";
import type { Shop } from "../../shop";
import { during } from "../answers/sums";
import { inLedger } from "../copy/ledger";
import { keptByDay, visit } from "./by-day";
import { payerNumbers } from "./payer-numbers";
import { perAccount } from "./per-account";

export type Paid = Money & { customer: string; count: number; lastAt: number };

type Sale = { at: number; minor: number; payer: number };

const memoryOf = perAccount(() => {
  const { payers, numberOf } = payerNumbers();
  const sales = keptByDay<Sale>(async (q, { shop, slice }, rowsAt) => {
    const { kind, counted, at, customer, currency, grossMinor } = bookLedger;
    const rows = await q
      .select({ at, customer, currency, minor: grossMinor })
      .from(bookLedger)
      .where(inLedger(shop, eq(kind, "sale"), during(slice), eq(counted, true)));
    for (const row of rows) rowsAt(row.at).push({ at: row.at, minor: row.minor, payer: numberOf(row) });
  });
  return { payers, sales };
});

/** Sales by customer and currency, before refunds. */
export async function paidByEveryone(shop: Shop, span: TimeRange): Promise<Paid[]> {
  const { payers, sales } = memoryOf(shop);
  const days = await sales(shop, span, ["sale"]);
  const column = () => new Float64Array(payers.length);
  const [minors, counts, lasts] = [column(), column(), column()];
  await visit(days, ({ rows }) => {
    for (const { at, minor, payer } of rows) {
      if (at < span.from || at >= span.to) continue;
      minors[payer] = (minors[payer] ?? 0) + minor;
      counts[payer] = (counts[payer] ?? 0) + 1;
      lasts[payer] = Math.max(lasts[payer] ?? 0, at);
    }
  });
  const paid: Paid[] = [];
  for (const [number, { customer, currency }] of payers.entries()) {
    const count = counts[number];
    if (count && customer)
      paid.push({ customer, currency, count, minor: minors[number] ?? 0, lastAt: lasts[number] ?? 0 });
  }
  return paid;
}
