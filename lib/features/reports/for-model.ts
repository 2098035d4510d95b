import { totalsOf } from "@/lib/books/answers/paging";
import { sumOf } from "@/lib/books/lists";
import { type Amount, toMoney } from "@/lib/shared/money";
import type { Report, ReportRow } from "@/lib/shared/report";
import { fits } from "../common/model-result";

const MOST_ROWS = 50;
const NAME_LENGTH = 80;
const NOTICE_LENGTH = 900;
const ITEMS_NAMED = 5;

/** What can go, in this order, from a report in so many currencies that its totals alone fill the room. */
const SPARE = [
  "rows",
  "offline",
  "without_item_data",
  "without_tax_data",
  "items",
  "csv_url",
  "notice",
] as const;

const clipped = (text: string, length = NAME_LENGTH) =>
  text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;

/** As many rows as fit, and one for all the rest, so that they still add up to the totals. */
export function reportForModel({ page_url: _, ...report }: Report): object {
  const rows = report.rows
    .filter(({ count, compared }) => count > 0 || compared?.length)
    .map(({ key, count, quantity, amounts, compared, remainder }) => ({
      remainder,
      key: clipped(key),
      count,
      quantity,
      amounts,
      compared,
    }));
  const lean = {
    ...report,
    customer: report.customer && clipped(report.customer),
    vendor: report.vendor && clipped(report.vendor),
    items: report.items?.slice(0, ITEMS_NAMED).map((name) => clipped(name)),
    notice: report.notice && clipped(report.notice, NOTICE_LENGTH),
  };
  if (fits({ ...lean, rows })) return { ...lean, rows };

  const more = "The last row adds up all that are not listed. The screen and the CSV list them.";
  let brief: Record<string, unknown> = lean;
  let rest = together(rows.splice(MOST_ROWS));
  while (rows.length > 0) {
    rest = together([...rows.splice(-1), rest]);
    brief = { ...lean, rows: [...rows, rest], more };
    if (fits(brief)) return brief;
  }
  for (const field of SPARE) if (!fits(brief)) brief = { ...brief, [field]: undefined, more: undefined };
  return brief;
}

function together(rows: ReportRow[]): ReportRow {
  const added = (amounts: Amount[]) => totalsOf(amounts.map(toMoney));
  return {
    key: "(all others)",
    remainder: true,
    count: sumOf(rows, ({ count }) => count),
    amounts: added(rows.flatMap(({ amounts }) => amounts)),
    compared: rows.some(({ compared }) => compared)
      ? added(rows.flatMap(({ compared = [] }) => compared))
      : undefined,
  };
}
