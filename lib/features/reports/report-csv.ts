import { setImmediate as letOthersRun } from "node:timers/promises";
import { batches, distinct } from "@/lib/books/lists";
import { csvHeader, csvLine, csvText } from "@/lib/shared/csv";
import { type Amount, ownFirst, toAmount } from "@/lib/shared/money";
import { MEASURE_NAMES } from "@/lib/shared/report";
import type { Shop } from "@/lib/shop";
import { type Figures, figuresFor } from "./figures";
import { type Asked, checkedQuestion, type Question } from "./question";
import { amountsOf, orderedKeys, quantityOf, rowsOf } from "./rows";

const ROWS_A_SLICE = 400;

/** Every row, with a column for each currency. All that can fail is done before this returns. */
export async function reportCsv(shop: Shop, asked: Asked) {
  const question = checkedQuestion(shop, asked);
  const figures = await figuresFor(shop, question);
  const { of, from, to } = question;
  const days = of === "owed" ? `on-${to}` : `${from}-to-${to}`;
  return { name: `${of.replace("_", "-")}-by-${figures.by}-${days}`, lines: lines(shop, question, figures) };
}

async function* lines(shop: Shop, question: Question, figures: Figures): AsyncGenerator<string> {
  const { by, now, before } = figures;
  const totals = ownFirst([...amountsOf(now.total), ...amountsOf(before?.total)], shop.currency);
  const currencies = distinct(totals.map(({ currency }) => currency));
  const figuresIn = (amounts: Amount[]) =>
    currencies.map(
      (currency) =>
        (amounts.find((each) => each.currency === currency) ?? toAmount({ minor: 0, currency })).value,
    );
  const hasEmail = by === "customer" || by === "vendor";
  const hasQuantity = quantityOf(question, figures) !== undefined;
  const earlier = before && (question.of === "owed" ? `on ${before.to}` : `${before.from} to ${before.to}`);
  yield csvHeader([
    by.charAt(0).toUpperCase() + by.slice(1),
    ...(hasEmail ? ["Email"] : []),
    "Count",
    ...(hasQuantity ? ["Quantity"] : []),
    ...currencies.map((currency) => `${MEASURE_NAMES[question.of]} ${currency}`),
    ...(earlier ? currencies.map((currency) => `${currency} ${earlier}`) : []),
  ]);

  const { keys, remainders } = orderedKeys(shop, figures);
  for (const slice of batches([...keys, ...remainders], ROWS_A_SLICE)) {
    await letOthersRun();
    const rows = (await rowsOf(shop, question, figures, slice)).map((row) => [
      // A spreadsheet may take a day for a date, but would take a month for its first day.
      by === "day" || by === "week" ? row.key : csvText(row.key),
      ...(hasEmail ? [csvText(row.email)] : []),
      String(row.count),
      ...(hasQuantity ? [String(row.quantity ?? "")] : []),
      ...figuresIn(row.amounts),
      ...(row.compared ? figuresIn(row.compared) : []),
    ]);
    yield rows.map(csvLine).join("");
  }
}
