import { and, type Column, eq, inArray, or, type SQL } from "drizzle-orm";
import { CURRENCIES, type Money } from "../shared/money";
import { foldName } from "../shared/names";
import { parseMoney } from "../shared/typed-money";
import { distinct, groupBy } from "./lists";

/** One thing typed into a search. A row has it if it has the words, or is of one of the amounts. */
export type Term = { words?: string; amounts: Money[] };

// A page puts these before a number, and no row stores them.
const LABELS = new Set(["", "the", "invoice", "order"]);

/** A row must have every term. */
export function termsOf(typed: string): Term[] {
  // "85 EUR" and "$ 85" are one term.
  const all = /\d/.test(typed) && amountsIn(typed).length > 0 ? [typed] : distinct(typed.split(/\s+/));
  const telling = all.filter((term) => !LABELS.has(foldName(term)));
  return (telling.length > 0 ? telling : [typed]).map((term) => {
    const amounts = /\d/.test(term) ? amountsIn(term) : [];
    // As words, "$85" would be found in every id that has an 85.
    return { words: amounts.length > 0 && /\p{Sc}/u.test(term) ? undefined : term, amounts };
  });
}

/** An amount in every currency that it could be in: "80" finds €80 too. */
export function amountsIn(typed: string): Money[] {
  return CURRENCIES.flatMap((currency) => {
    try {
      return parseMoney(typed, { currency, fallback: currency });
    } catch {
      return [];
    }
  });
}

export function ofAmount(minor: Column, currency: Column, amounts: Money[]): SQL | undefined {
  const bySize = [...groupBy(amounts, (amount) => amount.minor)];
  return or(
    ...bySize.map(([size, alike]) =>
      and(
        eq(minor, size),
        inArray(
          currency,
          alike.map((amount) => amount.currency),
        ),
      ),
    ),
  );
}
