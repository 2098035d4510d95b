import { type Days, earlierOf, firstOfMonth, laterOf, monthOf, NEXT_START } from "@/lib/books/answers/period";
import type { Comparison, Period } from "@/lib/shared/report";
import { addDays, type Day, daysBetween } from "@/lib/shared/time";

/** They sort as the periods do. */
export const PERIOD_KEYS: Record<Period, (day: Day) => string> = {
  day: (day) => day,
  week: (day) => addDays(NEXT_START.week(day), -7),
  month: (day) => day.slice(0, 7),
  quarter: (day) => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`,
  year: (day) => day.slice(0, 4),
};

export function periodKeys(by: Period, { from, to }: Days): string[] {
  const keys: string[] = [];
  for (let day = from; day <= to; day = NEXT_START[by](day)) keys.push(PERIOD_KEYS[by](day));
  return keys;
}

/** Earlier days, and for each the day that it stands against. */
export type Earlier = Days & { against(day: Day): Day };

/** Before whole months come as many months, and before other days as many days. */
export function earlierDays(days: Days, compare: Comparison): Earlier {
  const { from, to } = days;
  const endsMonth = to === monthOf(to).to;
  const within = (day: Day) => earlierOf(laterOf(day, from), to);
  if (compare === "previous" && !(from.endsWith("-01") && endsMonth)) {
    const length = daysBetween(from, to) + 1;
    return { from: addDays(from, -length), to: addDays(from, -1), against: (day) => addDays(day, length) };
  }
  const months = compare === "last_year" ? 12 : periodKeys("month", days).length;
  return {
    from: monthsLater(from, -months),
    to: endsMonth ? monthOf(firstOfMonth(to, -months)).to : monthsLater(to, -months),
    against: (day) => within(monthsLater(day, months)),
  };
}

/** The 31st is the last day of a shorter month. */
function monthsLater(day: Day, months: number): Day {
  const { from, to } = monthOf(firstOfMonth(day, months));
  return earlierOf(from.slice(0, 8) + day.slice(8), to);
}
