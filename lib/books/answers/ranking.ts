import type { Money } from "../../shared/money";

/** The figure by which sums are ranked. Currencies are never compared: the shop's own comes first. */
export type Lead = { rank: string; minor: number };

export function leadOf(sums: Money[], own: string): Lead {
  let lead = { rank: "~", minor: 0 };
  for (const { currency, minor } of sums) {
    const rank = currency === own ? "" : currency;
    if (rank < lead.rank) lead = { rank, minor };
    else if (rank === lead.rank) lead.minor += minor;
  }
  return lead;
}

export function largestFirst(a: Lead, b: Lead): number {
  return a.rank === b.rank ? b.minor - a.minor : a.rank < b.rank ? -1 : 1;
}

/** `items.toSorted(compare).slice(from, to)`, by a quicksort that leaves the rest unsorted. */
export function sortedSlice<T>(items: T[], compare: (a: T, b: T) => number, from: number, to: number): T[] {
  if (to <= 0 || from >= items.length) return [];
  if (from <= 0 && to >= items.length) return items.toSorted(compare);
  const pivot = items[Math.floor(Math.random() * items.length)] as T;
  const [before, level, after]: [T[], T[], T[]] = [[], [], []];
  for (const item of items) {
    const order = compare(item, pivot);
    (order < 0 ? before : order > 0 ? after : level).push(item);
  }
  const passed = before.length + level.length;
  return [
    ...sortedSlice(before, compare, from, to),
    ...level.slice(Math.max(0, from - before.length), Math.max(0, to - before.length)),
    ...sortedSlice(after, compare, from - passed, to - passed),
  ];
}
