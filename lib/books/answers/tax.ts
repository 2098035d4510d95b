import { eq, inArray } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { proportion } from "../../shared/money";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { selectEntries } from "../copy/ledger";
import { batches, distinct, sumOf } from "../lists";

/** The tax in one part of a whole. It is rounded on the running total, so that the parts add up. */
export function taxShare(whole: { minor: number; taxMinor: number }, before: number, part: number): number {
  const upTo = (minor: number) => proportion(whole.taxMinor, Math.min(minor, whole.minor), whole.minor);
  return whole.minor > 0 ? upTo(before + part) - upTo(before) : 0;
}

/** The tax in each row, signed as its gross. A refund that states none has its share of its sale's. */
export async function taxOf(q: Queries, shop: Shop, entries: Entry[]): Promise<number[]> {
  const unstated = ({ kind, detail }: Entry) => kind === "refund" && !detail.taxMinor && !detail.basket;
  const sales: Entry[] = [];
  const refunds: Entry[] = [];
  for (const ids of batches(distinct(entries.filter(unstated).map(({ relatedId }) => relatedId)))) {
    const { id, relatedId, counted, at } = bookLedger;
    sales.push(...(await selectEntries(q, shop, inArray(id, ids))));
    refunds.push(
      ...(await selectEntries(q, shop, inArray(relatedId, ids), eq(counted, true)).orderBy(at, id)),
    );
  }
  return entries.map((entry) => {
    const { id, kind, relatedId, grossMinor, detail } = entry;
    // A conversion repeats its sale's figures.
    if (kind !== "sale" && kind !== "refund" && kind !== "sent") return 0;
    if (!unstated(entry)) return Math.sign(grossMinor) * Math.abs(detail.taxMinor ?? 0);
    const sale = sales.find((each) => each.id === relatedId && each.kind === "sale");
    if (!sale?.detail.taxMinor) return 0;
    const all = refunds.filter((each) => each.relatedId === relatedId && each.kind === "refund");
    const earlier = all.slice(
      0,
      Math.max(
        0,
        all.findIndex((each) => each.id === id),
      ),
    );
    // A refund of an item took that item's own tax, so the rest share what it left.
    const byItem = earlier.filter((each) => each.detail.basket);
    const minor = sumOf(byItem, (each) => each.grossMinor);
    const taxTaken = sumOf(byItem, (each) => Math.abs(each.detail.taxMinor ?? 0));
    const whole = { minor: sale.grossMinor + minor, taxMinor: Math.abs(sale.detail.taxMinor) - taxTaken };
    return 0 - taxShare(whole, minor - sumOf(earlier, (each) => each.grossMinor), -grossMinor);
  });
}
