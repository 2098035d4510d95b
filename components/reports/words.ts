import { type Grouping, isPeriod, MEASURE_NAMES, type Report } from "@/lib/shared/report";
import { formatDay } from "@/lib/shared/time";
import { formatMonth, formatRange, shortDay } from "../books/words";

/** "Sales by item", "Paid out to Northwind Paper by month" */
export function titleOf({ of, by, items, customer, vendor }: Report): string {
  const item = items?.length === 1 ? ` of ${items[0]}` : "";
  const whom = customer ? ` (${customer})` : vendor ? ` to ${vendor}` : "";
  return `${MEASURE_NAMES[of]}${item}${whom}${item && by === "item" ? "" : ` by ${by}`}`;
}

export function daysOf({ of }: Report, { from, to }: Pick<Report, "from" | "to">): string {
  return of === "owed" ? `On ${formatDay(to)}` : formatRange(from, to);
}

export function labelOf(by: Grouping, key: string, { short = false } = {}): string {
  if (!isPeriod(by) || by === "year") return key;
  if (by === "quarter") return key.split("-").reverse().join(" ");
  if (by === "month") return formatMonth(`${key}-01`, short ? "short" : "long");
  if (short) return shortDay(key);
  return by === "week" ? `Week of ${formatDay(key)}` : formatDay(key);
}

export const COUNTED: Record<Report["of"], string> = {
  sales: "payment",
  refunds: "refund",
  fees: "transaction",
  tax: "transaction",
  paid_out: "transaction",
  owed: "invoice",
};
