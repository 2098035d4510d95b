import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, gte, lt, sql } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { scaled } from "../shared/invoice-totals";
import { foldName } from "../shared/names";
import type { TimeRange } from "../shared/stored-books";
import type { Shop } from "../shop";
import type { Entry } from "./copy/entries";
import { entriesById, selectEntries } from "./copy/ledger";
import { paidLines } from "./lines";
import { groupBy, sumOf } from "./lists";
import { readOrder } from "./pull/movements";

const ROWS_A_SLICE = 1000;

/** All of one item in a payment, and what was paid for it. `quantity` is in the units of `scaled`. */
export type SoldItem = {
  key: string;
  name: string;
  quantity: number;
  minor: number;
  taxMinor: number;
  /** It is on several lines, at different prices. */
  mixed: boolean;
};

export type SoldItems = { items: SoldItem[]; inPart: boolean; taxSpread: boolean; creditMinor: number };

export function itemsOf({ grossMinor, detail }: Entry): SoldItems | undefined {
  if (!detail.basket) return undefined;
  const paid = { minor: grossMinor, taxMinor: Math.abs(detail.taxMinor ?? 0) };
  const { lines, inPart, taxSpread } = paidLines(detail.basket, paid);
  const bought = lines.filter(({ name, minor, quantity }) => name && minor >= 0 && scaled(quantity) > 0);
  const items = [...groupBy(bought, ({ name }) => foldName(name) || name)].map(([key, own]) => ({
    key,
    name: own[0]?.name ?? key,
    quantity: sumOf(own, ({ quantity }) => scaled(quantity)),
    minor: sumOf(own, ({ minor }) => minor),
    taxMinor: sumOf(own, ({ taxMinor }) => taxMinor),
    mixed: new Set(own.map(({ unitMinor }) => unitMinor)).size > 1,
  }));
  const creditMinor = sumOf(lines, ({ minor }) => Math.max(0, -minor));
  return items.length > 0 ? { items, inPart, taxSpread, creditMinor } : undefined;
}

/** What a payment that is in the books was for. Until reporting shows it, only its order may say. */
export async function itemsOfPayment(shop: Shop, { id, orderId }: { id: string; orderId?: string }) {
  const inBooks = async () => {
    const sale = (await shop.store.read((q) => entriesById(q, shop, id))).find(({ kind }) => kind === "sale");
    return sale && itemsOf(sale);
  };
  const known = await inBooks();
  return known || !orderId ? known : readOrder(shop, orderId).then(inBooks);
}

/** The sales of a time, oldest first, in slices between which the server answers others. */
export async function* salesIn(shop: Shop, { from, to }: TimeRange): AsyncGenerator<Entry> {
  const { kind, counted, at, id } = bookLedger;
  for (let last: Entry | undefined; ; await letOthersRun()) {
    const after = last && sql`(${at}, ${id}) > (${last.at}, ${last.id})`;
    const wanted = and(eq(kind, "sale"), eq(counted, true), gte(at, last?.at ?? from), lt(at, to), after);
    const slice = await shop.store.read((q) =>
      selectEntries(q, shop, wanted).orderBy(at, id).limit(ROWS_A_SLICE),
    );
    yield* slice;
    if (slice.length < ROWS_A_SLICE) return;
    last = slice.at(-1);
  }
}
