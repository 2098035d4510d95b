import type { Card } from "@/lib/shared/action";
import { formatMoney, type Money, ownFirst, toAmount, totalsByCurrency } from "@/lib/shared/money";

type Words = {
  direction: Card["direction"];
  /** What several of them are called: "vendors". */
  parties: string;
  summary(total: string, whom: string): string;
};

/** The card over many rows of one kind. It has an amount only if they are all in one currency. */
export function batchCard(
  rows: { amount?: Money; party: string }[],
  shop: { currency: string },
  words: Words,
): Card {
  const totals = ownFirst(totalsByCurrency(rows.flatMap(({ amount }) => amount ?? [])), shop.currency);
  const names = new Set(rows.map(({ party }) => party));
  const counterparty =
    names.size === 1 ? [...names].join() : `${names.size.toLocaleString("en-US")} ${words.parties}`;
  return {
    summary: words.summary(totals.map(formatMoney).join(" and "), counterparty),
    direction: words.direction,
    amount: totals.length === 1 && totals[0] ? toAmount(totals[0]) : null,
    counterparty,
    lines: [],
  };
}
