import { z } from "zod";
import { findCustomers, noSuchCustomer } from "@/lib/books/customers";
import { fail } from "@/lib/shared/problem";
import { MOST_PAYOUTS } from "@/lib/shared/schedule";
import { addDays, type Day, dayOf, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { day, handle, wholeNumber } from "../common/arguments";
import type { Recurrence } from "./calendar";
import { type Bill, type Chase, INTERVAL_NAMES } from "./terms";

const MOST_TIMES = 1000;
const MOST_YEARS_AHEAD = 5;
const MOST_STEPS = 12;
const MOST_EXCEPTED = 100;

const OTHER_NAMES: Record<string, string> = {
  weekly: "week",
  fortnight: "two_weeks",
  fortnightly: "two_weeks",
  "2_weeks": "two_weeks",
  monthly: "month",
  quarterly: "quarter",
  yearly: "year",
  annually: "year",
};

function intervalNamed(value: unknown): unknown {
  const name =
    typeof value === "string" &&
    value
      .trim()
      .toLowerCase()
      .replace(/[\s-]+/g, "_");
  return name ? (Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : name) : value;
}

export const timingArguments = {
  every: z
    .preprocess(intervalNamed, z.enum(INTERVAL_NAMES, `is not offered: choose ${INTERVAL_NAMES.join(", ")}`))
    .optional(),
  start_date: day.optional(),
  times: wholeNumber(1, MOST_TIMES).optional(),
};

export type Timing = z.output<z.ZodObject<typeof timingArguments>>;

const asList = (value: unknown) => (Array.isArray(value) ? value : [value]);
const asNumbers = (value: unknown) =>
  typeof value === "string" ? value.trim().split(/[\s,;]+/) : asList(value);

export const chaseArguments = {
  after_days: z.preprocess(asNumbers, z.array(wholeNumber(1, 365)).max(MOST_STEPS)).optional(),
  except: z.preprocess(asList, z.array(handle).max(MOST_EXCEPTED)).optional(),
};

/** Undefined where the call is for once, and now. */
export function readRecurrence(shop: Shop, { every, start_date, times }: Timing): Recurrence | undefined {
  if (!every && (times ?? 1) > 1) fail("invalid_arguments", '"times" needs "every", to say how often.');
  if (!every && !start_date) return undefined;
  return { start: readStart(shop, start_date), every, times: every && times };
}

export function readStart(shop: Shop, typed: Day | undefined): Day {
  const today = dayOf(shop.now(), shop.timeZone);
  const start = typed ?? today;
  if (start < today) {
    fail(
      "invalid_date",
      `The start, ${formatDay(start)}, is in the past: today is ${formatDay(today)}. Give today or a later day.`,
    );
  }
  if (start > addDays(today, MOST_YEARS_AHEAD * 366))
    fail("invalid_date", `The start, ${formatDay(start)}, is more than ${MOST_YEARS_AHEAD} years away.`);
  return start;
}

/** `times` is how many are still to go. */
export function requireBounded(bill: Bill, { every, times }: Omit<Recurrence, "start">): void {
  if (bill.kind !== "payout" || !every) return;
  if (!times)
    fail(
      "invalid_arguments",
      `A repeating payout needs an end. Ask how many, and give "times", at most ${MOST_PAYOUTS}.`,
    );
  if (times > MOST_PAYOUTS)
    fail("invalid_arguments", `A payout repeats at most ${MOST_PAYOUTS} times, and "times" is ${times}.`);
  if (bill.deal)
    fail(
      "invalid_arguments",
      'A deal is paid once, so a repeating payout takes no "deal". Put it in "memo".',
    );
}

export const readSteps = (afterDays: number[]) => [...new Set(afterDays)].sort((a, b) => a - b);

/** Everyone whom a name fits is left alone. A name that fits nobody is an error, or they would be chased. */
export async function readExcept(shop: Shop, typed: string[] = []): Promise<Chase["except"]> {
  const found = new Map<string, Chase["except"][number]>();
  for (const words of typed) {
    const customers = await findCustomers(shop, words);
    if (customers.length === 0 && !/^\S+@\S+$/.test(words)) fail("not_found", noSuchCustomer(words));
    if (customers.length === 0) found.set(words, { name: words, email: words.toLowerCase() });
    for (const { id, name, email } of customers) found.set(id, { name, email });
  }
  return [...found.values()];
}
