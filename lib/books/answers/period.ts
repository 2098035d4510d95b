import { fail } from "../../shared/problem";
import type { Period } from "../../shared/report";
import type { TimeRange } from "../../shared/stored-books";
import { addDays, type Day, dayOf, daysBetween, startOfDay } from "../../shared/time";
import type { Shop } from "../../shop";
import { ALL_TIME } from "../time-ranges";
import type { Series } from "../types";

/** Days in the shop's time zone, both ends included. */
export type Days = { from: Day; to: Day };

// Before PayPal and long after us. A year such as 0001 or 9999 means only "no limit".
const FIRST_DAY = "1998-01-01";
const LAST_DAY = "2999-12-31";

export const ALL_DAYS: Days = { from: FIRST_DAY, to: LAST_DAY };

export function today(shop: Shop): Day {
  return dayOf(shop.now(), shop.timeZone);
}

export const within = (day: Day) => (day < FIRST_DAY ? FIRST_DAY : day > LAST_DAY ? LAST_DAY : day);

export function spanOf(shop: Shop, { from, to }: Partial<Days>): TimeRange {
  if (from && to && from > to)
    fail(
      "invalid_range",
      `The range ends (${to}) before it starts (${from}). Give the earlier day as "from".`,
    );
  return {
    from: from ? startOfDay(within(from), shop.timeZone) : ALL_TIME.from,
    to: to ? startOfDay(addDays(within(to), 1), shop.timeZone) : ALL_TIME.to,
  };
}

/** Without an end, up to today. Without a start, from the first of the end's month. */
export function daysOr(shop: Shop, { from, to }: Partial<Days>): Days {
  const end = to ?? (from && from > today(shop) ? from : today(shop));
  return { from: from ?? firstOfMonth(end), to: end };
}

/** The whole month in which `day` falls. */
export function monthOf(day: Day): Days {
  return { from: firstOfMonth(day), to: addDays(firstOfMonth(day, 1), -1) };
}

export function firstOfMonth(day: Day, monthsLater = 0): Day {
  const date = new Date(`${day.slice(0, 7)}-01`);
  date.setUTCMonth(date.getUTCMonth() + monthsLater);
  return date.toISOString().slice(0, 10);
}

export const NEXT_START: Record<Period, (day: Day) => Day> = {
  day: (day) => addDays(day, 1),
  week: (day) => addDays(day, 7 - ((new Date(day).getUTCDay() + 6) % 7)),
  month: (day) => firstOfMonth(day, 1),
  quarter: (day) => firstOfMonth(day, 3 - (new Date(day).getUTCMonth() % 3)),
  year: (day) => firstOfMonth(day, 12 - new Date(day).getUTCMonth()),
};

export function stepFor({ from, to }: Days): Series["step"] {
  const length = daysBetween(from, to) + 1;
  return length <= 35 ? "day" : length <= 140 ? "week" : length <= 732 ? "month" : "quarter";
}

/** Cuts days into as many calendar periods as a chart can show. Weeks start on Monday. */
export function stepsOf(days: Days): { step: Series["step"]; periods: Days[] } {
  const step = stepFor(days);
  const periods: Days[] = [];
  for (let from = days.from; from <= days.to; from = NEXT_START[step](from)) {
    const last = addDays(NEXT_START[step](from), -1);
    periods.push({ from, to: earlierOf(last, days.to) });
  }
  return { step, periods };
}

export function earlierOf(a: Day, b: Day): Day {
  return a < b ? a : b;
}

export function laterOf(a: Day, b: Day): Day {
  return a > b ? a : b;
}
