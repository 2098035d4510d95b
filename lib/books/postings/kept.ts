import type { EntryKind, TimeRange } from "../../shared/stored-books";
import type { Shop } from "../../shop";
import { selectMoved } from "../answers/slices";
import { keptByDay } from "../memory/by-day";
import { perAccount } from "../memory/per-account";
import { movementsOf } from "./from-ledger";
import { type Movement, type Posting, type Postings, postingMaker } from "./posting";

const memoryOf = perAccount(() => {
  const { post, payers } = postingMaker();
  const days = keptByDay<Posting>(async (q, { shop, kind, slice }, rowsAt) => {
    const entries = await selectMoved(q, shop, slice, [kind]);
    const movements = await movementsOf(q, shop, entries);
    for (const [n, { at }] of entries.entries()) rowsAt(at).push(...post(movements[n] as Movement));
  });
  return { days, payers };
});

/** The postings of every UTC day that `span` touches. Their own days say which of them it holds. */
export async function ledgerPostings(
  shop: Shop,
  span: TimeRange,
  kinds: readonly EntryKind[],
): Promise<Postings[]> {
  const { days, payers } = memoryOf(shop);
  return (await days(shop, span, kinds)).map(({ kind, rows }) => ({ kind, offline: false, rows, payers }));
}
