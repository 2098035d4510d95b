import { customersById } from "@/lib/books/customers";
import { EXTRAS } from "@/lib/books/postings/posting";
import { unscaled } from "@/lib/shared/invoice-totals";
import { type Amount, type Money, toAmount } from "@/lib/shared/money";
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

/** The groups of both periods: days in their order, and the rest largest first. `remainders` come after all. */
export function orderedKeys(shop: Shop, { by, now, before, known }: Figures) {
  const keys = [...now.groups.keys()];
  for (const key of before?.groups.keys() ?? []) if (!now.groups.has(key)) keys.push(key);
  if (isPeriod(by)) return { keys: [...new Set([...periodKeys(by, known), ...keys])].sort(), remainders: [] };

  const ranked = keys
    .filter((key) => !REMAINDER_NAMES.has(key))
    .map((key) => ({ key, ...leadOf(now.groups.get(key)?.sums ?? [], shop.currency) }));
  ranked.sort((a, b) =>
    a.rank === b.rank ? b.minor - a.minor || (a.key < b.key ? -1 : 1) : a.rank < b.rank ? -1 : 1,
  );
  const remainders = [...REMAINDER_NAMES.keys()].filter(
    (key) => now.groups.has(key) || before?.groups.has(key),
  );
  return { keys: ranked.map(({ key }) => key), remainders };
}

/** Currencies are never compared: the shop's own decides, and any other only orders the rest. */
function leadOf(sums: Money[], own: string): { rank: string; minor: number } {
  let lead = { rank: "~", minor: 0 };
  for (const { currency, minor } of sums) {
    const rank = currency === own ? "" : currency;
    if (rank < lead.rank) lead = { rank, minor };
  }
  return lead;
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
