import { type Amount, toAmount, toMoney } from "@/lib/shared/money";

export function minorOf(amount: Amount | undefined): number {
  return amount ? toMoney(amount).minor : 0;
}

/** One currency's part of a figure, which is zero where it has none. */
export function amountIn(amounts: Amount[], currency: string): Amount {
  return amounts.find((amount) => amount.currency === currency) ?? toAmount({ minor: 0, currency });
}

/** Every currency in these figures, the shop's own first. Figures of nothing are in the shop's own. */
export function currenciesOf(figures: Amount[][], own: string): string[] {
  const found = [...new Set(figures.flat().map((amount) => amount.currency))].sort();
  const others = found.filter((currency) => currency !== own);
  return found.includes(own) || found.length === 0 ? [own, ...others] : others;
}
