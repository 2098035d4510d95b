import { type Money, toAmount } from "../../shared/money";
import { ENTRY_KINDS, type EntryKind, type TimeRange } from "../../shared/stored-books";
import { SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { HEADINGS } from "../event-codes";
import { earliestKnown, freshPayments, paymentsAsOf } from "../fresh";
import { distinct, sumOf } from "../lists";
import { overlap } from "../time-ranges";
import { allEnded } from "../together";
import type { MonthEnd, MonthEndLine } from "../types";
import { offlinePayments } from "./offline";
import { joinNotices } from "./paging";
import { type Days, spanOf } from "./period";
import { csvUrl } from "./summary";
import { type Sum, sumsOf } from "./sums";

/** The lines are our sums and the balances are PayPal's, so each checks the other. */
export async function monthEnd(shop: Shop, days: Days): Promise<MonthEnd> {
  const asked = spanOf(shop, days);
  const parts = await freshPayments(shop, asked);
  const span = overlap(asked, { from: earliestKnown(shop, parts.payments), to: asked.to });
  const when = paymentsAsOf(shop, parts, asked);
  const period = { ...days, time_zone: shop.timeZone, csv_url: csvUrl(shop, days), ...when };
  const toCome = asked.from > shop.now();
  // Any balance given for such days would be that of another day.
  if (toCome || span.from >= span.to) {
    const notice = toCome ? "These days have not begun." : when.notice;
    return { ...period, currencies: [], offline: await offlinePayments(shop, days), notice };
  }
  const reportedUntil = parts.payments.progress.reportedUntil || shop.now();
  const [opening, closing, offline] = await allEnded([
    balancesBefore(shop, span.from, reportedUntil),
    balancesBefore(shop, span.to, reportedUntil),
    offlinePayments(shop, days),
  ]);
  const sums = await shop.store.read((q) => sumsOf(q, shop, span));

  const held = [...opening, ...closing].filter(({ minor }) => minor !== 0);
  const others = distinct([...held, ...sums].map(({ currency }) => currency)).sort();
  const currencies = distinct([
    others.includes(shop.currency) || others.length === 0 ? shop.currency : null,
    ...others,
  ]).map((currency) => {
    const own = <T extends { currency: string }>(all: T[]) =>
      all.filter((each) => each.currency === currency);
    const amount = (minor: number) => toAmount({ minor, currency });
    const [openingMinor = 0, closingMinor = 0] = [opening, closing].map((balances) =>
      sumOf(own(balances), ({ minor }) => minor),
    );
    const unexplained = closingMinor - openingMinor - sumOf(own(sums), netOf);
    return {
      currency,
      opening: amount(openingMinor),
      lines: ENTRY_KINDS.flatMap((kind) => lineOf(kind, currency, own(sums))),
      unexplained: unexplained === 0 ? undefined : amount(unexplained),
      closing: amount(closingMinor),
    };
  });
  const disagree = currencies.some(({ unexplained }) => unexplained);
  const notice = joinNotices(
    when.notice,
    sums.some(({ kind }) => kind === "unknown") &&
      "PayPilot does not know the event code of what is under Unknown. The file gives each code.",
    disagree &&
      "PayPal's balances and its transactions differ, as when a payment made in one period clears in the next.",
  );
  return { ...period, currencies, offline, notice };
}

/** PayPal's balances just before `at`, carried on by our own rows where PayPal has not got that far. */
async function balancesBefore(shop: Shop, at: number, reportedUntil: number): Promise<Money[]> {
  const { balances, asOf } = await shop.paypal.reporting.balances(Math.min(at - SECOND_MS, reportedUntil));
  const since: TimeRange = { from: asOf + SECOND_MS, to: at };
  if (since.from < since.to) await freshPayments(shop, since);
  const later = await shop.store.read((q) => sumsOf(q, shop, since));
  return [
    ...balances.map(({ total }) => total),
    ...later.map((sum) => ({ currency: sum.currency, minor: netOf(sum) })),
  ];
}

function netOf({ grossMinor, feeMinor }: Sum): number {
  return grossMinor + feeMinor;
}

function lineOf(kind: EntryKind, currency: string, all: Sum[]): MonthEndLine[] {
  const sums = all.filter((sum) => sum.kind === kind);
  const added = (figure: (sum: Sum) => number) => toAmount({ minor: sumOf(sums, figure), currency });
  const count = sumOf(sums, (sum) => sum.count);
  if (count === 0) return [];
  return [
    {
      kind,
      label: HEADINGS[kind].line,
      count,
      gross: added((sum) => sum.grossMinor),
      fee: added((sum) => sum.feeMinor),
      net: added(netOf),
    },
  ];
}
