import { Temporal } from "temporal-polyfill";
import type { Interval } from "@/lib/shared/schedule";
import { addDays, type Day } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";

/** Without `every` it is once, on `start`. Without `times` it has no end. */
export type Recurrence = { start: Day; every?: Interval; times?: number };

type Place = Pick<Shop, "now" | "timeZone">;

const DUE_TIME = "09:00";
export const MOST_DAYS_LATE = 3;

const STEPS: Record<Interval, [unit: "days" | "months", size: number]> = {
  week: ["days", 7],
  two_weeks: ["days", 14],
  month: ["months", 1],
  quarter: ["months", 3],
  year: ["months", 12],
};

export function dueAt(day: Day, timeZone: string): number {
  return Temporal.PlainDate.from(day).toZonedDateTime({ timeZone, plainTime: DUE_TIME }).epochMilliseconds;
}

/** The latest day whose occurrences are due: today from 09:00, and yesterday until then. */
export function dueThrough({ now, timeZone }: Place): Day {
  const local = Temporal.Instant.fromEpochMilliseconds(Math.floor(now())).toZonedDateTimeISO(timeZone);
  const today = local.toPlainDate().toString();
  return Temporal.PlainTime.compare(local.toPlainTime(), DUE_TIME) >= 0 ? today : addDays(today, -1);
}

export const firstNotDue = (place: Place): Day => addDays(dueThrough(place), 1);

export function isTooLate({ now, timeZone }: Place, day: Day): boolean {
  return now() > dueAt(addDays(day, MOST_DAYS_LATE), timeZone);
}

const timesOf = ({ every, times }: Recurrence) => (every ? times : 1);

/** Counted from the start each time, so that the 31st comes back after a shorter month. */
function dayAt({ start, every = "week" }: Recurrence, index: number): Day {
  const [unit, size] = STEPS[every];
  return Temporal.PlainDate.from(start)
    .add({ [unit]: size * index })
    .toString();
}

/** How many of its days come before `day`, were it to have no end. */
export function countBefore(when: Recurrence, day: Day): number {
  if (day <= when.start) return 0;
  const [unit, size] = STEPS[when.every ?? "week"];
  let index = Math.floor(Temporal.PlainDate.from(when.start).until(day, { largestUnit: unit })[unit] / size);
  while (dayAt(when, index) < day) index += 1;
  return index;
}

/** Its days from `from` on, but for those in `without`. */
export function* daysFrom(when: Recurrence, from: Day, without: Day[] = []): Generator<Day, undefined> {
  for (let index = countBefore(when, from); index < (timesOf(when) ?? Number.POSITIVE_INFINITY); index++) {
    const day = dayAt(when, index);
    if (!without.includes(day)) yield day;
  }
}

export function nextDays(when: Recurrence, from: Day, without: Day[] = [], most = 3): Day[] {
  const days: Day[] = [];
  for (const day of daysFrom(when, from, without)) if (days.push(day) === most) break;
  return days;
}

/** Every day that is left, or undefined if it has no end. */
export function daysLeft(when: Recurrence, from: Day, without: Day[] = []): Day[] | undefined {
  return timesOf(when) === undefined ? undefined : [...daysFrom(when, from, without)];
}
