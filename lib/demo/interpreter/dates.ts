import { addDays, type Day } from "../../shared/time";
import type { Sentence } from "./sentence";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\\b\\.?";
const NTH = "\\d{1,2}(?:st|nd|rd|th)?\\b";
const YEAR = "(?:,? 20\\d\\d\\b)?";

export const DATE = `(?:${[
  "\\d{4}-\\d\\d-\\d\\d",
  "\\d{1,2}/\\d{1,2}(?:/\\d{4}|/\\d\\d)?",
  `${MONTH} (?:the )?${NTH}${YEAR}`,
  `(?:the )?${NTH} (?:of )?${MONTH}${YEAR}`,
  "the \\d{1,2}(?:st|nd|rd|th)",
  "today|tomorrow|yesterday",
  `(?:next |last |this )?(?:${WEEKDAYS.join("|")})`,
  "(?:the )?end of (?:the |this |next )?(?:week|month|year)",
].join("|")})`;

export type Period = { from: Day; to: Day };

const yearOf = (day: Day) => Number(day.slice(0, 4));
const monthOf = (day: Day) => Number(day.slice(5, 7));
const weekdayOf = (day: Day) => new Date(day).getUTCDay();
const mondayOf = (day: Day) => addDays(day, -((weekdayOf(day) + 6) % 7));
const monthNamed = (text: string) => MONTHS.findIndex((month) => new RegExp(`\\b${month}`).test(text)) + 1;

/** A month beyond 1 to 12 runs into the next or the last year. */
function firstOf(year: number, month: number): Day {
  return new Date(Date.UTC(year, month - 1)).toISOString().slice(0, 10);
}

function months(year: number, month: number, count: number): Period {
  return { from: firstOf(year, month), to: addDays(firstOf(year, month + count), -1) };
}

/** The same day of another month, or that month's last. */
function addMonths(day: Day, count: number): Day {
  const { from, to } = months(yearOf(day), monthOf(day) + count, 1);
  return day.slice(8) > to.slice(8) ? to : from.slice(0, 8) + day.slice(8);
}

function shift(day: Day, count: number, unit: string): Day {
  if (unit === "day" || unit === "week") return addDays(day, count * (unit === "week" ? 7 : 1));
  return addMonths(day, count * (unit === "year" ? 12 : 1));
}

/** The week, month, quarter or year that holds `day`, or one that is `offset` away from it. */
function calendar(day: Day, unit: string, offset: number): Period {
  if (unit === "week") {
    const from = addDays(mondayOf(day), 7 * offset);
    return { from, to: addDays(from, 6) };
  }
  const length = unit === "year" ? 12 : unit === "quarter" ? 3 : 1;
  return months(yearOf(day), monthOf(day) - ((monthOf(day) - 1) % length) + offset * length, length);
}

/** Where the year or week is not said, the nearest such day ahead (1) or behind (-1). Feb 30 is left for the tool to refuse. */
export function readDay(typed: string, today: Day, direction: 1 | -1): Day {
  const text = typed.toLowerCase();
  if (/^\d{4}-/.test(text)) return text;
  const near = ["yesterday", "today", "tomorrow"].indexOf(text);
  if (near >= 0) return addDays(today, near - 1);
  const weekday = WEEKDAYS.findIndex((name) => text.includes(name));
  if (weekday >= 0)
    return addDays(today, direction * ((direction * (weekday - weekdayOf(today)) + 7) % 7 || 7));
  if (text.includes("end of"))
    return calendar(today, text.split(" ").at(-1) ?? "", text.includes("next") ? 1 : 0).to;

  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const [month = 0, date = 0, year] = text.includes("/") ? numbers : [monthNamed(text), ...numbers];
  const pad = (value: number) => String(value).padStart(2, "0");
  if (year) return `${2000 + (year % 100)}-${pad(month)}-${pad(date)}`;
  const candidate = (step: number) =>
    month
      ? `${yearOf(today) + step}-${pad(month)}-${pad(date)}`
      : firstOf(yearOf(today), monthOf(today) + step).slice(0, 8) + pad(date);
  return (direction > 0 ? candidate(0) >= today : candidate(0) <= today)
    ? candidate(0)
    : candidate(direction);
}

/** "due in 30 days", "net 15", "by Friday" */
export function takeDue(sentence: Sentence): { due_in_days?: number; due_date?: Day } {
  const due = "\\b(?:(?:due|payable)(?: date)?(?: is| to| of)? )";
  const net = sentence.takeWords(new RegExp(`${due}?\\bnet[ -]?(\\d{1,3})\\b(?: terms)?`, "i"));
  if (net) return { due_in_days: Number(net) };
  if (sentence.take(new RegExp(`${due}(?:(?:up)?on receipt|now|immediately)`, "i")))
    return { due_in_days: 0 };
  const span = `(?:${due}(?:in |within )?|\\b(?:in|within|with) )(\\d{1,4}|an?|next) (day|week|month)s?(?: to pay)?`;
  const [, count, unit = ""] = sentence.take(new RegExp(span, "i")) ?? [];
  if (count) {
    const times = /\d/.test(count) ? Number(count) : 1;
    if (/month/i.test(unit)) return { due_date: addMonths(sentence.today, times) };
    return { due_in_days: times * (/week/i.test(unit) ? 7 : 1) };
  }
  const day = sentence.takeWords(new RegExp(`(?:${due}(?:on |by |at )?|\\bby )(${DATE})`, "i"));
  return day ? { due_date: readDay(day, sentence.today, 1) } : {};
}

/** The last day of "due this week" or "due by Friday". */
export function takeDueBy(sentence: Sentence): Day | undefined {
  const [, which, unit = ""] = sentence.take(/\bdue (?:by )?(this|next) (week|month)/i) ?? [];
  if (which) return calendar(sentence.today, unit.toLowerCase(), /next/i.test(which) ? 1 : 0).to;
  const { due_date, due_in_days } = takeDue(sentence);
  return due_in_days === undefined ? due_date : addDays(sentence.today, due_in_days);
}

export function takePastDay(sentence: Sentence): Day | undefined {
  const day = sentence.takeWords(new RegExp(`\\b(?:on )?(${DATE})`, "i"));
  return day && readDay(day, sentence.today, -1);
}

/** A stretch of the past, which ends today at the latest. */
export function takePeriod(sentence: Sentence): Period | undefined {
  const period = takeWholePeriod(sentence);
  const { today } = sentence;
  return period && period.from <= today && period.to > today ? { ...period, to: today } : period;
}

function takeWholePeriod(sentence: Sentence): Period | undefined {
  const { today } = sentence;
  const take = (source: string) =>
    sentence.take(new RegExp(source, "i"))?.map((group) => group?.toLowerCase() ?? "");
  const lastOf = (month: number, length: number, year = "") =>
    months(Number(year) || yearOf(today) - (month > monthOf(today) ? 1 : 0), month, length);
  const point = (text: string, latest: Day): Period => {
    if (new RegExp(`^${MONTH}${YEAR}$`).test(text))
      return lastOf(monthNamed(text), 1, text.match(/\d+/)?.[0]);
    const day = readDay(text, latest, -1);
    return { from: day, to: day };
  };
  const POINT = `(${DATE}|${MONTH}${YEAR})`;
  const IN = "\\b(?:(?:in|for|from|during|over|of|on) )?";

  const [range, first = "", last = ""] =
    take(`\\b(?:between|from) ${POINT} (?:and|to|until|through|-) ${POINT}`) ?? [];
  if (range) return { from: point(first, today).from, to: point(last, today).to };
  const [, since] = take(`\\bsince ${POINT}`) ?? [];
  if (since) return { from: point(since, today).from, to: today };

  const [, count, span = ""] =
    take(`${IN}(?:the )?(?:last (?=\\d)|past )(\\d{1,3} |)(day|week|month|year)s?`) ?? [];
  if (span) return { from: addDays(shift(today, -(Number(count) || 1), span), 1), to: today };
  const [, which, unit = ""] =
    take(`${IN}(?:the )?(this|last|previous) (week|month|quarter|year)(?:'s)?`) ?? [];
  if (which) return calendar(today, unit, which === "this" ? 0 : -1);
  if (take("\\bsince \\d\\d?(?::\\d\\d| ?[ap]m)|\\bthis (?:morning|afternoon)"))
    return { from: today, to: today };
  if (take("\\b(?:year[ -]to[ -]date|ytd)\\b")) return calendar(today, "year", 0);
  if (take(`${IN}all[ -]time\\b`)) return { from: addDays(addMonths(today, -36), 1), to: today };

  const [, quarter, quarterYear] = take(`${IN}q([1-4])(?: (20\\d\\d))?\\b`) ?? [];
  if (quarter) return lastOf(Number(quarter) * 3 - 2, 3, quarterYear);
  // "May" and "April" are names too, so a month alone needs a word before it or a noun after it.
  const named = `\\b(?:in|for|during|of|about|was|close|export|summari[sz]e) (${MONTH}${YEAR})|\\b(${MONTH}${YEAR})(?:'s)?(?= (?:sales|revenue|fees|report|summary|statement))`;
  const single =
    sentence.takeWords(new RegExp(`${IN}(${DATE})(?:'s)?`, "i")) ??
    sentence.takeWords(new RegExp(named, "i"));
  if (single) return point(single.toLowerCase(), today);
  const [, year] = take("\\b(?:in|during|(?<=sales |revenue |summary )(?:for)?) ?(20\\d\\d)\\b") ?? [];
  return year ? months(Number(year), 1, 12) : undefined;
}
