import { setImmediate as letOthersRun } from "node:timers/promises";
import { joinNotices } from "@/lib/books/answers/paging";
import { distinct } from "@/lib/books/lists";
import type { Named } from "@/lib/books/postings/posting";
import { type Amount, formatMoney, proportion, toAmount } from "@/lib/shared/money";
import type { Measure, Report, ReportRow } from "@/lib/shared/report";
import type { Shop } from "@/lib/shop";
import { type Figures, figuresFor } from "./figures";
import { type Group, joined, type Tally } from "./groups";
import type { Match } from "./matching";
import { type Asked, checkedQuestion, type Question } from "./question";
import { amountsOf, orderedKeys, quantityOf, rowsOf } from "./rows";

/** Of items, customers or vendors. The rest are added up in one more row, and are all in the CSV. */
const ROWS_LISTED = 200;
const NAMES_LISTED = 5;

const MEANS: Record<Measure, string> = {
  sales: "Payments received, with their tax and shipping, before refunds and fees, on the day of payment.",
  refunds: "Money returned to buyers, with its tax, on the day of the refund. Chargebacks are not in it.",
  fees: "All that PayPal charged, on sales, payouts and disputes alike, less the fees that it returned.",
  tax: "Tax collected less tax refunded, each on the day that the money moved. Chargebacks take nothing off.",
  paid_out: "Payouts and purchases, less those that came back. Fees and transfers to the bank are not in it.",
  owed: "Still to be paid at the end of that day, on the invoices dated up to then. Drafts are not in it.",
};

export async function answer(shop: Shop, asked: Asked): Promise<Report> {
  const question = checkedQuestion(shop, asked);
  const figures = await figuresFor(shop, question);
  const { of, from, to, item } = question;
  const { by, now, before, match, when } = figures;
  const some = (group: Group) => (group.count > 0 ? amountsOf(group) : undefined);
  const gaps = {
    offline: some(now.offline),
    without_item_data: by === "item" || item ? some(now.withoutItem) : undefined,
    without_tax_data: some(now.withoutTax),
  };
  const query = new URLSearchParams(Object.entries({ ...question, by }).filter(([, value]) => value));
  const found = match?.found.map(({ name }) => name).sort();
  return {
    of,
    by,
    from,
    to,
    customer: figures.customer,
    vendor: match && !item ? listed(match.found) || match.typed : undefined,
    items: item ? found?.slice(0, ROWS_LISTED) : undefined,
    totals: amountsOf(now.total),
    count: now.total.count,
    quantity: item ? quantityOf(question, figures, now.total) : undefined,
    comparison: before && {
      from: before.from,
      to: before.to,
      totals: amountsOf(before.total),
      change: changeOf(now.total, before.total),
    },
    ...gaps,
    rows: await listedRows(shop, question, figures),
    means: meansOf(question, figures),
    ...when,
    notice: joinNotices(
      gaps.offline && `${sumInWords(gaps.offline)} of this was recorded on invoices, outside PayPal.`,
      gaps.without_item_data &&
        `No item is named for ${sumInWords(gaps.without_item_data)}${item ? " of these days, which is left out" : " of it"}.`,
      gaps.without_tax_data && `Sales of ${sumInWords(gaps.without_tax_data)} state no tax.`,
      match && matchNotice(match, item ? "item" : "vendor"),
      when.notice,
    ),
    csv_url: `${shop.url}/api/report.csv?${query}`,
    page_url: `${shop.url}/reports?${query}`,
  };
}

async function listedRows(shop: Shop, question: Question, figures: Figures): Promise<ReportRow[]> {
  const { now, before } = figures;
  await letOthersRun();
  const { keys, remainders } = orderedKeys(shop, figures, ROWS_LISTED);
  const rows = await rowsOf(shop, question, figures, [...keys, ...remainders]);
  await letOthersRun();
  const listed = new Set([...keys, ...remainders]);
  const [unlisted, unlistedBefore] = [groupsBut(listed, now), before ? groupsBut(listed, before) : []];
  if (unlisted.length + unlistedBefore.length > 0) {
    const others = joined(unlisted);
    rows.splice(keys.length, 0, {
      key: "(all others)",
      count: others.count,
      quantity: quantityOf(question, figures, others),
      amounts: amountsOf(others),
      compared: before && amountsOf(joined(unlistedBefore)),
      remainder: true,
    });
  }
  // Two people can have one name.
  const shared = new Set(rows.map(({ key }) => key).filter((key, n, all) => all.indexOf(key) < n));
  return rows.map((row) =>
    shared.has(row.key) && row.email ? { ...row, key: `${row.key} (${row.email})` } : row,
  );
}

function groupsBut(keys: Set<string>, { groups }: Tally): Group[] {
  const rest: Group[] = [];
  for (const [key, group] of groups) if (!keys.has(key)) rest.push(group);
  return rest;
}

function meansOf({ of, item }: Question, { by }: Figures): string {
  if (of === "tax" || (!item && by !== "item")) return MEANS[of];
  const prices = "An item's figure is after discounts, and without tax or shipping.";
  return `${item ? MEANS[of].replace(/, with (their|its) tax( and shipping)?/, "") : MEANS[of]} ${prices}`;
}

function changeOf(now: Group, before: Group): NonNullable<Report["comparison"]>["change"] {
  const minorIn = ({ sums }: Group, code: string) =>
    sums.find(({ currency }) => currency === code)?.minor ?? 0;
  return distinct([...now.sums, ...before.sums].map(({ currency }) => currency))
    .sort()
    .map((currency) => {
      const base = minorIn(before, currency);
      const minor = minorIn(now, currency) - base;
      const percent = base > 0 ? (proportion(minor, 1000, base) / 10).toFixed(1) : undefined;
      return { ...toAmount({ minor, currency }), percent };
    });
}

function matchNotice({ typed, found, passedOver }: Match, noun: string): string | false {
  if (found.length === 0) return `No ${noun} of these days is called "${typed}".`;
  if (passedOver.length > 0)
    return `Only the ${noun} of exactly that name is counted, and not ${listed(passedOver)}.`;
  return found.length > 1 && `"${typed}" fits ${listed(found)}, which are all counted.`;
}

const all = new Intl.ListFormat("en");

function listed(named: Named[]): string {
  const names = named.map(({ name }) => name).sort();
  const more = names.splice(NAMES_LISTED).length;
  return all.format(more > 0 ? [...names, `${more} more`] : names);
}

function sumInWords(amounts: Amount[]): string {
  return all.format(amounts.map(formatMoney));
}
