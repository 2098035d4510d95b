import { setImmediate as letOthersRun } from "node:timers/promises";
import type { Payer } from "@/lib/books/memory/payer-numbers";
import type { Posting } from "@/lib/books/postings/posting";
import type { Money } from "@/lib/shared/money";

const PAYERS_A_TURN = 10_000;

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
  addCounts(group, group.movement === movement ? 0 : 1, quantity);
  group.movement = movement;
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
    addCounts(all, group.count, group.quantity);
    for (const { currency, minor } of group.sums) addMoney(all, currency, minor);
  }
  return all;
}

function addCounts(group: Group, count: number, quantity: number | null): void {
  group.count += count;
  group.quantity = group.quantity === null || quantity === null ? null : group.quantity + quantity;
}

/** Adds postings up by their payers' numbers, and then puts the sums in their customers' groups. */
export function customerSums(payers: Payer[]) {
  const column = () => new Float64Array(payers.length);
  const [counts, minors, quantities] = [column(), column(), column()];
  let last = -1;
  return {
    add({ movement, payer, quantity }: Posting, minor: number): void {
      if (movement !== last) counts[payer] = (counts[payer] ?? 0) + 1;
      last = movement;
      minors[payer] = (minors[payer] ?? 0) + minor;
      quantities[payer] = (quantities[payer] ?? 0) + (quantity ?? Number.NaN);
    },
    async putIn(groups: Map<string, Group>): Promise<void> {
      for (const [n, { customer, currency }] of payers.entries()) {
        if (n % PAYERS_A_TURN === 0) await letOthersRun();
        const count = counts[n];
        if (!count) continue;
        const quantity = quantities[n] ?? 0;
        const group = groupAt(groups, customer ?? REMAINDERS.customer);
        addCounts(group, count, Number.isNaN(quantity) ? null : quantity);
        addMoney(group, currency, minors[n] ?? 0);
      }
    },
  };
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
