import type { Grouping, Measure } from "@/lib/shared/report";
import type { Day } from "@/lib/shared/time";
import { monthOf } from "../books/periods";

type Days = { from: Day; to: Day };

/** The stretches of time that are offered by name. One that is under way ends today. */
export function rangesOn(today: Day) {
  const month = Number(today.slice(5, 7)) - 1;
  const months = (back: number, length?: number): Days => ({
    from: monthOf(today, -back).from,
    to: length ? monthOf(today, length - back - 1).to : today,
  });
  return {
    "This month": months(0),
    "Last month": months(1, 1),
    "This quarter": months(month % 3),
    "Last quarter": months((month % 3) + 3, 3),
    "This year": months(month),
    "Last year": months(month + 12, 12),
    "Last 12 months": months(11),
  };
}

type Question = { label: string; of: Measure; by: Grouping; range: keyof ReturnType<typeof rangesOn> };

export const QUESTIONS: [Question, ...Question[]] = [
  { label: "Sales by item", of: "sales", by: "item", range: "This year" },
  { label: "Sales by month", of: "sales", by: "month", range: "Last 12 months" },
  { label: "Tax by quarter", of: "tax", by: "quarter", range: "This year" },
  { label: "Paid to each vendor", of: "paid_out", by: "vendor", range: "This year" },
  { label: "Owed on a date", of: "owed", by: "customer", range: "This month" },
];
