/** Milliseconds since 1970. Passed around so that tests can move time. */
export type Clock = () => number;

/** A calendar day, YYYY-MM-DD. Days sort and compare as strings. */
export type Day = string;

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** No server's clock is this far ahead of another's, so a later time was written before the clock was put back. */
export const CLOCK_SKEW_MS = 5 * MINUTE_MS;

export function iso(ms: number): string {
  return new Date(ms).toISOString();
}

const dayFormats = new Map<string, Intl.DateTimeFormat>();

/** The day that it is, or was, in `timeZone`. */
export function dayOf(ms: number, timeZone: string): Day {
  let format = dayFormats.get(timeZone);
  if (!format) {
    format = new Intl.DateTimeFormat("en-US", {
      timeZone,
      year: "numeric",
      month: "2-digit",
      day: "2-digit",
    });
    dayFormats.set(timeZone, format);
  }
  const [month, day, year] = format.format(ms).split("/");
  return `${year}-${month}-${day}`;
}

/** The first instant of `day` in `timeZone`, found by search because some days have no midnight. */
export function startOfDay(day: Day, timeZone: string): number {
  const step = 15 * MINUTE_MS;
  let before = (Date.parse(day) - 16 * HOUR_MS) / step;
  let within = (Date.parse(day) + 16 * HOUR_MS) / step;
  while (within - before > 1) {
    const middle = Math.floor((before + within) / 2);
    if (dayOf(middle * step, timeZone) < day) before = middle;
    else within = middle;
  }
  return within * step;
}

export function addDays(day: Day, days: number): Day {
  return iso(Date.parse(day) + days * DAY_MS).slice(0, 10);
}

export function daysBetween(from: Day, to: Day): number {
  return Math.round((Date.parse(to) - Date.parse(from)) / DAY_MS);
}

/** "Jan 24, 2027" */
export function formatDay(day: Day): string {
  return longDay.format(Date.parse(day));
}

const longDay = new Intl.DateTimeFormat("en-US", { dateStyle: "medium", timeZone: "UTC" });
