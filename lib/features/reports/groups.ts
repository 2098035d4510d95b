import type { Money } from "@/lib/shared/money";

/** A running sum. `quantity` is scaled, and null once any part of it is unknown. */
export type Group = {
  count: number;
  quantity: number | null;
  sums: Money[];
  /** The last one added, so that the parts of a movement count once. */
  movement: number;
};

function emptyGroup(): Group {
  return { count: 0, quantity: 0, sums: [], movement: -1 };
}

export function groupAt(groups: Map<string, Group>, key: string): Group {
  let group = groups.get(key);
  if (!group) {
    group = emptyGroup();
    groups.set(key, group);
  }
  return group;
}

export function add(
  group: Group,
  { movement, currency, quantity }: { movement: number; currency: string; quantity: number | null },
  minor: number,
): void {
  if (group.movement !== movement) group.count++;
  group.movement = movement;
  group.quantity = group.quantity === null || quantity === null ? null : group.quantity + quantity;
  addMoney(group, currency, minor);
}

function addMoney({ sums }: Group, currency: string, minor: number): void {
  for (const sum of sums) {
    if (sum.currency !== currency) continue;
    sum.minor += minor;
    return;
  }
  sums.push({ currency, minor });
}

export function joined(groups: Group[]): Group {
  const all = emptyGroup();
  for (const group of groups) {
    all.count += group.count;
    all.quantity = all.quantity === null || group.quantity === null ? null : all.quantity + group.quantity;
    for (const { currency, minor } of group.sums) addMoney(all, currency, minor);
  }
  return all;
}

/** One period's figures. */
export type Tally = {
  groups: Map<string, Group>;
  total: Group;
  offline: Group;
  withoutItem: Group;
  withoutTax: Group;
};

export function emptyTally(): Tally {
  return {
    groups: new Map(),
    total: emptyGroup(),
    offline: emptyGroup(),
    withoutItem: emptyGroup(),
    withoutTax: emptyGroup(),
  };
}

/** The keys of what is no item, customer or vendor. No real key is in brackets. */
export const REMAINDERS = {
  item: "(no item data)",
  customer: "(no customer)",
  vendor: "(no vendor)",
  tax: "(tax)",
};
