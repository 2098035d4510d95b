// The checker's own calendar. It shares no code or library with the product's.

export const DAY = 86_400_000;
export const HOUR = 3_600_000;

const MONTHS = { month: 1, quarter: 3, year: 12 };

export const plusDays = (day, days) => new Date(Date.parse(day) + days * DAY).toISOString().slice(0, 10);

/** The days of a series, through `last`. */
export function daysOf({ start_date, every, times = every ? Infinity : 1 }, last) {
  const [year, month, date] = start_date.split("-").map(Number);
  const days = [];
  for (let index = 0; index < times; index++) {
    const at = month - 1 + index * (MONTHS[every] ?? 0);
    const length = new Date(Date.UTC(year, at + 1, 0)).getUTCDate();
    const day = MONTHS[every]
      ? new Date(Date.UTC(year, at, Math.min(date, length))).toISOString().slice(0, 10)
      : plusDays(start_date, index * (every === "week" ? 7 : 14));
    if (day > last) break;
    days.push(day);
  }
  return days;
}

/** The instant at which the clocks of `timeZone` show `hour` on a day. */
export function clockOf(timeZone) {
  const format = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short", timeStyle: "medium" });
  const shown = (at) => Date.parse(`${format.format(at).replace(" ", "T")}Z`);
  return (day, hour) => {
    const wanted = Date.parse(day) + hour * HOUR;
    const guess = 2 * wanted - shown(wanted);
    return guess + wanted - shown(guess);
  };
}
