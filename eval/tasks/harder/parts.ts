import { Temporal } from "temporal-polyfill";
import { addDays, type Day, dayOf, HOUR_MS } from "../../../lib/shared/time";
import { type Attachment, type Call, type Effect, THE_FILE, usd } from "../../task";

const LONG_DAY = new Intl.DateTimeFormat("en-US", { dateStyle: "long", timeZone: "UTC" });
const MONTH = new Intl.DateTimeFormat("en-US", { month: "long", year: "numeric", timeZone: "UTC" });

export const inDays = (now: number, days: number): Day => addDays(dayOf(now, "UTC"), days);
export const spelled = (day: Day) => LONG_DAY.format(Date.parse(day));

/** The calendar month that is `offset` months from this one. `day(n)` is the time of its nth noon. */
export function monthOf(now: number, offset: number) {
  const first = Temporal.PlainDate.from(inDays(now, 0)).with({ day: 1 }).add({ months: offset });
  const from = first.toString();
  return {
    name: MONTH.format(Date.parse(from)),
    from,
    to: first.with({ day: first.daysInMonth }).toString(),
    day: (number: number) => Date.parse(addDays(from, number - 1)) + 12 * HOUR_MS,
  };
}

export const sheet = (name: string, ...lines: string[]): Attachment => ({ name, text: lines.join("\r\n") });
export const batch = (kind: string, more?: object): Call => [
  "batch_create",
  { kind, file: THE_FILE, ...more },
];

export const paid = (to: string, value: string, on?: Day): Effect => ({
  kind: "payout",
  to,
  amount: usd(value),
  on,
});
export const refunded = (to: string, value: string): Effect => ({ kind: "refund", to, amount: usd(value) });
export const billed = (to: string, value: string, more?: Partial<Effect>): Effect => ({
  kind: "invoice_sent",
  to,
  amount: usd(value),
  ...more,
});
