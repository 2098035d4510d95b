import { eq, inArray } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { type Entry, fromTransaction } from "../copy/entries";
import { selectEntries } from "../copy/ledger";
import { distinct, groupBy, sumOf } from "../lists";
import { ifFeatureEnabled } from "../parts";
import { allEnded, mapLimit } from "../together";

// A row of reporting does not always say whether it moved the balance. Where it may not, PayPal is asked.

/** A page's rows as they are to be kept, and the stored rows that turn out to have moved nothing. */
export async function settleDoubts(shop: Shop, page: Entry[]): Promise<{ entries: Entry[]; idle: Entry[] }> {
  if (page.length === 0) return { entries: [], idle: [] };
  const ids = distinct(page.map(({ id }) => id));
  const stored = await shop.store.read((q) =>
    selectEntries(q, shop, inArray(bookLedger.id, ids), eq(bookLedger.reported, true)),
  );
  const { entries, idle } = await withoutTwins(shop, page, stored);
  const known = stored.filter(({ detail }) => detail.moved).map(({ id }) => id);
  const deposits = entries.filter((entry) => isPendingDeposit(entry) && !known.includes(entry.id));
  const moved = await mapLimit(deposits, (deposit) => balanceShows(shop, deposit, entries));
  const arrived = new Set(deposits.filter((_, n) => moved[n]));
  const counted = (entry: Entry) => ({ ...entry, counted: true, detail: { ...entry.detail, moved: true } });
  return { entries: entries.map((entry) => (arrived.has(entry) ? counted(entry) : entry)), idle };
}

/** Holds come only in a search for every row, and that can give one id twice, once without effect. */
async function withoutTwins(shop: Shop, page: Entry[], stored: Entry[]) {
  const keyOf = ({ id, leg }: Entry) => `${id} ${leg}`;
  const arriving = new Set(page.map(keyOf));
  const earlier = stored.filter((entry) => entry.counted && !arriving.has(keyOf(entry)));
  const byId = groupBy([...page, ...earlier], ({ id }) => id);
  const hasTwin = ({ id }: Entry) => (byId.get(id)?.length ?? 0) > 1;
  const times = page.filter(hasTwin).map(({ at }) => at);
  if (times.length === 0) return { entries: page, idle: [] };

  const [first, last] = [Math.min(...times), Math.max(...times)];
  const apart = distinct(earlier.map(({ at }) => at)).filter((at) => at < first || at > last);
  const spans = [{ from: first, to: last }, ...apart.map((at) => ({ from: at, to: at }))];
  const real: Entry[] = [];
  for (const { from, to } of spans) {
    for await (const { rows } of shop.paypal.reporting.transactions({ from, to: to + SECOND_MS }))
      real.push(...rows.map(fromTransaction).filter(hasTwin));
  }
  // Where no row of an id has moved the balance, as with one that is denied, they stand as they came.
  const decided = new Set(real.map(({ id }) => id));
  const kept = new Set(real.map(keyOf));
  return {
    entries: [...page.filter(({ id }) => !decided.has(id)), ...real],
    idle: stored.filter((entry) => decided.has(entry.id) && !kept.has(keyOf(entry))),
  };
}

/** A deposit that funds a purchase is in the balance at once, and can stay marked as pending for good. */
function isPendingDeposit({ kind, status, grossMinor }: Entry): boolean {
  return kind === "transfer" && status === "pending" && grossMinor > 0;
}

async function balanceShows(shop: Shop, { at, currency }: Entry, page: Entry[]): Promise<boolean> {
  const balanceAt = async (time: number) => {
    const { balances } = await shop.paypal.reporting.balances(time);
    return balances.find((balance) => balance.currency === currency)?.total.minor ?? 0;
  };
  const balances = await ifFeatureEnabled(allEnded([balanceAt(at - SECOND_MS), balanceAt(at)]));
  if (!balances) return false;
  const together = page.filter(
    (entry) => entry.at === at && entry.currency === currency && (entry.counted || isPendingDeposit(entry)),
  );
  return balances[1] - balances[0] === sumOf(together, (entry) => entry.grossMinor + entry.feeMinor);
}
