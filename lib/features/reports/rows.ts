import { type Lead, largestFirst, leadOf, sortedSlice } from "@/lib/books/answers/ranking";
import { customersById } from "@/lib/books/customers";
import { distinct } from "@/lib/books/lists";
import { EXTRAS } from "@/lib/books/postings/posting";
import { unscaled } from "@/lib/shared/invoice-totals";
import { type Amount, toAmount } from "@/lib/shared/money";
import { isPeriod, type ReportRow } from "@/lib/shared/report";
import type { Shop } from "@/lib/shop";
import type { Figures } from "./figures";
import { type Group, REMAINDERS } from "./groups";
import { periodKeys } from "./periods";
import type { Question } from "./question";

const REMAINDER_NAMES = new Map([
  [EXTRAS.key, EXTRAS.name],
  ...Object.values(REMAINDERS).map((key): [string, string] => [key, key]),
]);

export function amountsOf(group: Group | undefined): Amount[] {
  return (group?.sums ?? []).toSorted((a, b) => (a.currency < b.currency ? -1 : 1)).map(toAmount);
}

/** Only of items, and only where all of it is known. */
export function quantityOf({ of, item }: Question, { by }: Figures, group?: Group): number | undefined {
  if (of === "tax" || (by !== "item" && !item) || group?.quantity === null) return undefined;
  return unscaled(group?.quantity ?? 0);
}

/**
 * The groups of both periods: days in their order, and the rest largest first, up to `most` of them.
 * `remainders` come after all.
 */
export function orderedKeys(
  shop: Shop,
  { by, now, before, known }: Figures,
  most = Number.POSITIVE_INFINITY,
) {
  if (isPeriod(by)) {
    const keys = [...periodKeys(by, known), ...now.groups.keys(), ...(before?.groups.keys() ?? [])];
    return { keys: distinct(keys).sort(), remainders: [] };
  }
  const all: { key: string; lead: Lead }[] = [];
  for (const [key, { sums }] of now.groups) all.push({ key, lead: leadOf(sums, shop.currency) });
  for (const key of before?.groups.keys() ?? [])
    if (!now.groups.has(key)) all.push({ key, lead: leadOf([], shop.currency) });
  const ranked = sortedSlice(
    all.filter(({ key }) => !REMAINDER_NAMES.has(key)),
    (a, b) => largestFirst(a.lead, b.lead) || (a.key < b.key ? -1 : Number(a !== b)),
    0,
    most,
  );
  const remainders = [...REMAINDER_NAMES.keys()].filter(
    (key) => now.groups.has(key) || before?.groups.has(key),
  );
  return { keys: ranked.map(({ key }) => key), remainders };
}

export async function rowsOf(
  shop: Shop,
  question: Question,
  figures: Figures,
  keys: string[],
): Promise<ReportRow[]> {
  const { by, now, before, names } = figures;
  const customers = await shop.store.read((q) => customersById(q, shop, by === "customer" ? keys : []));
  return keys.map((key) => {
    const [group, remainder, customer] = [now.groups.get(key), REMAINDER_NAMES.get(key), customers.get(key)];
    const named = isPeriod(by) ? undefined : (customer ?? names.get(key));
    return {
      key: remainder ?? named?.name ?? key.replace(/^name:/, ""),
      count: group?.count ?? 0,
      quantity: remainder && by === "item" ? undefined : quantityOf(question, figures, group),
      amounts: amountsOf(group),
      compared: before && amountsOf(before.groups.get(key)),
      email: named?.email,
      customer_id: customer && key,
      remainder: remainder ? true : undefined,
    };
  });
}
