import type { Days } from "@/lib/books/answers/period";
import { distinct } from "@/lib/books/lists";
import { visit } from "@/lib/books/memory/by-day";
import type { Named, Posting, Postings } from "@/lib/books/postings/posting";
import type { Grouping, Measure } from "@/lib/shared/report";
import type { Day } from "@/lib/shared/time";
import { add, customerSums, emptyTally, groupAt, REMAINDERS, type Tally } from "./groups";
import { PERIOD_KEYS } from "./periods";

export type Flow = Exclude<Measure, "owed">;

const FIGURES: Record<Flow, (posting: Posting) => number> = {
  sales: ({ minor, taxMinor }) => minor + taxMinor,
  refunds: ({ minor, taxMinor }) => 0 - minor - taxMinor,
  fees: ({ feeMinor }) => 0 - feeMinor,
  tax: ({ taxMinor }) => taxMinor,
  paid_out: ({ minor, taxMinor }) => 0 - minor - taxMinor,
};

export type Wanted = {
  of: Flow;
  by: Grouping;
  /** The keys that it is narrowed to. */
  items?: Set<string>;
  customers?: Set<string>;
  payees?: Set<string>;
};

/** The items, or the payees, by their keys. Each has its latest spelling. */
export async function namesIn(all: Postings[], field: "item" | "payee"): Promise<Map<string, Named>> {
  const names = new Map<string, Named>();
  await visit(all, ({ rows }) => {
    for (const posting of rows) {
      const named = posting[field];
      if (named) names.set(named.key, named);
    }
  });
  return names;
}

/** `against` moves a day of an earlier period to the one that it is compared with. */
export async function tally(
  all: Postings[],
  { of, by, items, customers, payees }: Wanted,
  { from, to, against = (day) => day }: Days & { against?: (day: Day) => Day },
): Promise<Tally> {
  const { groups, total, offline, withoutItem, withoutTax } = emptyTally();
  const [figureOf, keyOf] = [FIGURES[of], by === "customer" ? undefined : keyFinder(by, against)];
  const numberings = keyOf ? [] : distinct(all.map(({ payers }) => payers));
  const sums = new Map(numberings.map((payers) => [payers, customerSums(payers)]));
  // An item's figure is its price, so the tax on it has a row of its own or, for one item, is left out.
  const taxApart = (of === "sales" || of === "refunds") && (by === "item" || items !== undefined);
  await visit(all, (batch) => {
    const byCustomer = sums.get(batch.payers);
    for (const posting of batch.rows) {
      if (posting.day < from || posting.day > to) continue;
      if (customers && !customers.has(posting.customer ?? "")) continue;
      if (payees && !payees.has(posting.payee?.key ?? "")) continue;
      const whole = figureOf(posting);
      if (!posting.item && whole !== 0) add(withoutItem, posting, whole);
      if (items && !items.has(posting.item?.key ?? "")) continue;
      if (of === "tax" && batch.kind === "sale" && !posting.taxed) add(withoutTax, posting, posting.minor);
      if (whole === 0 && (of === "tax" || of === "fees")) continue;

      const tax = taxApart && posting.item ? (of === "sales" ? posting.taxMinor : -posting.taxMinor) : 0;
      if (keyOf) add(groupAt(groups, keyOf(posting)), posting, whole - tax);
      else byCustomer?.add(posting, whole - tax);
      if (tax !== 0 && !items) add(groupAt(groups, REMAINDERS.tax), posting, tax);
      const counted = items ? whole - tax : whole;
      add(total, posting, counted);
      if (batch.offline) add(offline, posting, counted);
    }
  });
  for (const each of sums.values()) await each.putIn(groups);
  return { groups, total, offline, withoutItem, withoutTax };
}

function keyFinder(
  by: Exclude<Grouping, "customer">,
  against: (day: Day) => Day,
): (posting: Posting) => string {
  if (by === "item") return ({ item }) => item?.key ?? REMAINDERS.item;
  if (by === "vendor") return ({ payee }) => payee?.key ?? REMAINDERS.vendor;
  let [lastDay, key] = ["", ""];
  return ({ day }) => {
    if (day !== lastDay) [lastDay, key] = [day, PERIOD_KEYS[by](against(day))];
    return key;
  };
}
