import { addDays, type Day } from "../../shared/time";

type Period = { from: Day; to: Day };

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");

const yearOf = (day: Day) => Number(day.slice(0, 4));
const monthOf = (day: Day) => Number(day.slice(5, 7));
const weekdayOf = (day: Day) => new Date(day).getUTCDay();
const monthNamed = (word = "") => MONTHS.findIndex((month) => [month, month.slice(0, 3)].includes(word)) + 1;

export const isMonth = (word: string) => monthNamed(word.toLowerCase()) > 0;

/** A month beyond 1 to 12 runs into the next or the last year. */
function months(year: number, month: number, count: number): Period {
  const first = (of: number) => new Date(Date.UTC(year, of - 1)).toISOString().slice(0, 10);
  return { from: first(month), to: addDays(first(month + count), -1) };
}

/** The week, month, quarter or year that holds `day`, or one that is `offset` away from it. */
function calendar(day: Day, unit: string, offset: number): Period {
  if (unit === "week") {
    const from = addDays(day, 7 * offset - ((weekdayOf(day) + 6) % 7));
    return { from, to: addDays(from, 6) };
  }
  const length = unit === "year" ? 12 : unit === "quarter" ? 3 : 1;
  return months(yearOf(day), monthOf(day) - ((monthOf(day) - 1) % length) + offset * length, length);
}

/**
 * Where the year or week is not said, the nearest such day ahead (1) or behind (-1). February 30 is left
 * for the tool to refuse. "1/2" and "next Friday" each mean two days, so neither is read.
 */
export function readDay(typed: string, today: Day, direction: 1 | -1): Day | undefined {
  const text = typed.toLowerCase();
  if (/^\d{4}-\d\d-\d\d$/.test(text)) return text;
  const near = ["yesterday", "today", "tomorrow"].indexOf(text);
  if (near >= 0) return addDays(today, near - 1);
  const weekday = WEEKDAYS.indexOf(text);
  if (weekday >= 0)
    return addDays(today, direction * ((direction * (weekday - weekdayOf(today)) + 7) % 7 || 7));
  const [, which, unit] = /^(?:the )?end of (?:(the|this|next) )?(week|month|year)$/.exec(text) ?? [];
  if (unit) return calendar(today, unit, which === "next" ? 1 : 0).to;

  const monthFirst = text.replace(/^(\d\w*) ([a-z]+)/, "$2 $1");
  const [, name, date = "", year] =
    /^([a-z]+) (\d\d?)(?:st|nd|rd|th)?(?:,? (20\d\d))?$/.exec(monthFirst) ?? [];
  const month = monthNamed(name);
  if (!month) return undefined;
  const inYear = (of: number) => `${of}-${String(month).padStart(2, "0")}-${date.padStart(2, "0")}`;
  if (year) return inYear(Number(year));
  const day = inYear(yearOf(today));
  return (direction > 0 ? day >= today : day <= today) ? day : inYear(yearOf(today) + direction);
}

export function readWeekday(text: string, today: Day): Day | undefined {
  return WEEKDAYS.includes(text.toLowerCase()) ? readDay(text, today, 1) : undefined;
}

/** "1st": the first day from today on with that date. */
export function readMonthDay(text: string, today: Day): Day | undefined {
  const date = text.toLowerCase() === "first" ? 1 : Number(/^(\d\d?)(?:st|nd|rd|th)$/i.exec(text)?.[1]);
  const coming = Array.from({ length: 62 }, (_, ahead) => addDays(today, ahead));
  return coming.find((day) => Number(day.slice(8)) === date);
}

/** A stretch of the past, which ends today at the latest. */
export function readPeriod(typed: string, today: Day): Period | undefined {
  const text = typed.toLowerCase();
  const [, first, last] =
    /^(?:between|from) (.+?) (?:and|to) (.+)$/.exec(text) ?? /^since (.+)/.exec(text) ?? [];
  const one = text.replace(/^(?:in|for|from|during|on) /, "");
  const from = stretch(first ?? one, today)?.from;
  const to = stretch(first ? (last ?? "today") : one, today)?.to;
  return from && to ? { from, to: from <= today && to > today ? today : to } : undefined;
}

function stretch(text: string, today: Day): Period | undefined {
  const [, which, unit] = /^(this|last) (week|month|quarter|year)$/.exec(text) ?? [];
  if (unit) return calendar(today, unit, which === "this" ? 0 : -1);
  const [, days] = /^(?:the )?(?:last|past) ([1-9]\d{0,2}) days$/.exec(text) ?? [];
  if (days) return { from: addDays(today, 1 - Number(days)), to: today };
  if (/^20\d\d$/.test(text)) return months(Number(text), 1, 12);

  const [, quarter, name, year] = /^(?:q([1-4])|([a-z]+))(?: (20\d\d))?$/.exec(text) ?? [];
  const month = quarter ? Number(quarter) * 3 - 2 : monthNamed(name);
  if (month)
    return months(Number(year) || yearOf(today) - Number(month > monthOf(today)), month, quarter ? 3 : 1);
  const day = readDay(text, today, -1);
  return day ? { from: day, to: day } : undefined;
}
