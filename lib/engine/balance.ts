import { clockTime, freshen } from "../books/fresh";
import { loadParts, type PartStates } from "../books/parts";
import type { Card, Concern } from "../shared/action";
import { formatMoney, type Money, toMoney } from "../shared/money";
import type { Balances } from "../shared/paypal-records";
import type { Shop } from "../shop";

const reportIn = (parts: PartStates) => parts.balances.progress.balances;

function availableFor({ balances }: Balances, { currency }: Money): Money {
  return balances.find((balance) => balance.currency === currency)?.available ?? { minor: 0, currency };
}

const notCovered = (report: Balances, totals: Money[]) =>
  totals.filter((total) => total.minor > availableFor(report, total).minor);

/** PayPal's latest word on the balance or, while it cannot be had, the one before. Some accounts have none. */
export async function readBalance(shop: Shop): Promise<Balances | undefined> {
  return reportIn(await freshen(shop, { ifReachable: ["balances"], force: true }));
}

export function describeBalance(shop: Shop, report: Balances | undefined, totals: Money[]): string {
  if (!report) return "PayPal has not reported it.";
  const available = totals.map((total) => formatMoney(availableFor(report, total))).join(" and ");
  return `${available}, as of ${clockTime(shop, report.asOf)}`;
}

export function overBalance(shop: Shop, report: Balances | undefined, totals: Money[]): Concern[] {
  const over = report ? notCovered(report, totals) : [];
  if (!report || over.length === 0) return [];
  const short = over.map((total) =>
    formatMoney({ ...total, minor: total.minor - availableFor(report, total).minor }),
  );
  const message = `This is ${short.join(" and ")} more than the balance holds: ${describeBalance(shop, report, over)}. PayPal may refuse what it cannot cover.`;
  return [{ code: "over_balance", message }];
}

/** For one payment. PayPal is asked only where the books' copy would raise the warning. */
export async function warnOverBalance(
  shop: Shop,
  { direction, amount }: Pick<Card, "direction" | "amount">,
): Promise<Concern[]> {
  if (direction !== "out" || !amount) return [];
  const totals = [toMoney(amount)];
  const copy = reportIn(await loadParts(shop));
  return copy && notCovered(copy, totals).length > 0
    ? overBalance(shop, await readBalance(shop), totals)
    : [];
}
