import type { Queries } from "@/db/store";
import type { Amount } from "../../shared/money";
import type { EntryKind } from "../../shared/stored-books";
import { dayOf, iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { IS_OWED, isOverdue } from "../find-invoice";
import { asOf, earliestKnown, freshen, freshPayments, paymentsAsOf } from "../fresh";
import { sumOf } from "../lists";
import { isLacking, type PartStates } from "../parts";
import { allEnded } from "../together";
import type { AccountSummary, Takings } from "../types";
import { invoiceSums } from "./invoices";
import { joinNotices, totalsOf } from "./paging";
import { type Days, daysOr, earlierOf, spanOf, stepsOf, today } from "./period";
import { type Sum, sumsOf } from "./sums";

export async function accountSummary(shop: Shop, asked: Partial<Days>): Promise<AccountSummary> {
  const days = daysOr(shop, asked);
  const span = spanOf(shop, days);
  await allEnded([freshPayments(shop, span), freshen(shop, { required: ["balances"] })]);
  // Once more, since a movement that has only just been read outdates the balance.
  const parts = await freshen(shop, { required: ["balances"] });
  const { takings, outstanding, overdue } = await shop.store.read(async (q) => ({
    takings: await takingsOver(q, shop, parts, days),
    outstanding: await invoiceSums(q, shop, IS_OWED),
    overdue: await invoiceSums(q, shop, isOverdue(shop)),
  }));
  const { sums, step, series, ...figures } = takings;
  const { balances, withheld, as_of: balances_as_of } = balancesOf(shop, parts);
  const others = sums.filter(({ kind }) => kind !== "sale" && kind !== "refund");
  const { notice, reported_until } = paymentsAsOf(shop, parts, span);
  return {
    ...days,
    ...figures,
    chargebacks: paidOut(sums, "chargeback"),
    paid_out: paidOut(sums, "sent"),
    other_fees: added(
      others,
      ({ kind, grossMinor, feeMinor }) => -feeMinor - (kind === "fee" ? grossMinor : 0),
    ),
    balances,
    withheld,
    balances_as_of,
    outstanding: totalsOf(outstanding),
    overdue: totalsOf(overdue),
    outstanding_as_of: asOf(shop, parts.invoices).as_of,
    net_means:
      "Sales less refunds and fees. It leaves out chargebacks, other fees, money paid out and offline payments.",
    month_end_url: `${shop.url}/month-end?${new URLSearchParams(days)}`,
    csv_url: csvUrl(shop, days),
    ...asOf(shop, parts.payments, parts.invoices, parts.balances),
    reported_until,
    notice: joinNotices(
      notice,
      days.to < today(shop) &&
        "The balances, and what is outstanding and overdue, are today's, not those of these dates.",
      isLacking(parts.invoices.error) &&
        "This app may not read invoices, so what is outstanding is not known.",
    ),
    step,
    series,
  };
}

export function csvUrl(shop: Shop, days: Days): string {
  return `${shop.url}/api/month-end.csv?${new URLSearchParams(days)}`;
}

export function balancesOf(shop: Shop, parts: PartStates) {
  const { balances = [], asOf: at = shop.now() } = parts.balances.progress.balances ?? {};
  return {
    balances: totalsOf(balances.map(({ total }) => total)),
    available: totalsOf(balances.map(({ available }) => available)),
    withheld: totalsOf(balances.map(({ withheld }) => withheld).filter(({ minor }) => minor !== 0)),
    as_of: iso(at),
  };
}

/** The takings of each step of `days`, and of all of them together. */
export async function takingsOver(q: Queries, shop: Shop, parts: PartStates, { from, to }: Days) {
  const earliest = dayOf(earliestKnown(shop, parts.payments), shop.timeZone);
  const { step, periods } = stepsOf({
    from: from > earliest ? from : earliest,
    to: earlierOf(to, today(shop)),
  });
  const sums: Sum[] = [];
  const series: (Takings & Days)[] = [];
  for (const period of periods) {
    const own = await sumsOf(q, shop, spanOf(shop, period));
    sums.push(...own);
    series.push({ ...period, ...takingsOf(own) });
  }
  const sales_count = sumOf(sums, ({ kind, count }) => (kind === "sale" ? count : 0));
  return { ...takingsOf(sums), sales_count, step, series, sums };
}

function takingsOf(sums: Sum[]): Takings {
  const trade = sums.filter(({ kind }) => kind === "sale" || kind === "refund");
  return {
    sales: added(sums, ({ kind, grossMinor }) => (kind === "sale" ? grossMinor : 0)),
    refunds: paidOut(sums, "refund"),
    fees: added(trade, ({ feeMinor }) => -feeMinor),
    net: totalsOf(
      trade.map(({ currency, grossMinor, feeMinor }) => ({ currency, minor: grossMinor + feeMinor })),
    ),
  };
}

function paidOut(sums: Sum[], wanted: EntryKind): Amount[] {
  return added(sums, ({ kind, grossMinor }) => (kind === wanted ? -grossMinor : 0));
}

function added(sums: Sum[], figure: (sum: Sum) => number): Amount[] {
  return totalsOf(
    sums.map((sum) => ({ currency: sum.currency, minor: figure(sum) })).filter(({ minor }) => minor !== 0),
  );
}
