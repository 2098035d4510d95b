import type { Interval } from "./state";

export const SECOND = 1000;
const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const wholeSecond = (ms: number) => Math.floor(ms / SECOND) * SECOND;

/** RFC 3339 in whole seconds, as PayPal writes times. */
export function stamp(ms: number): string;
export function stamp(ms: number | undefined): string | undefined;
export function stamp(ms: number | undefined) {
  return ms === undefined ? undefined : `${new Date(ms).toISOString().slice(0, 19)}Z`;
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Swedish happens to write a time as "2026-03-01 07:00:00". */
function wallClock(ms: number, timeZone: string): string {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  formats.set(timeZone, format);
  return format.format(ms).replace(" ", "T");
}

export const dayIn = (ms: number, timeZone: string) => wallClock(ms, timeZone).slice(0, 10);

export const addDays = (day: string, days: number) => stamp(Date.parse(day) + days * DAY).slice(0, 10);

/** The moment at which the zone's clocks show this hour of this day. */
export function hourOf(day: string, hour: number, timeZone: string): number {
  const wanted = Date.parse(day) + hour * HOUR;
  const corrected = (guess: number) => guess + wanted - Date.parse(`${wallClock(guess, timeZone)}Z`);
  return corrected(corrected(wanted));
}

/** A month after 31 January is the last day of February. */
export function addInterval(ms: number, { unit, count }: Interval): number {
  if (unit === "DAY") return ms + count * DAY;
  if (unit === "WEEK") return ms + count * 7 * DAY;
  const date = new Date(ms);
  const dayOfMonth = date.getUTCDate();
  date.setUTCMonth(date.getUTCMonth() + count * (unit === "YEAR" ? 12 : 1));
  if (date.getUTCDate() !== dayOfMonth) date.setUTCDate(0);
  return date.getTime();
}

/** In a list kept in order of time, the index of the first entry later than `ms`. */
export function indexAfter(list: { at: number }[], ms: number): number {
  let [low, high] = [0, list.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((list[middle]?.at ?? ms) <= ms) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function insertByTime<T extends { at: number }>(list: T[], entry: T): T {
  list.splice(indexAfter(list, entry.at), 0, entry);
  return entry;
}
