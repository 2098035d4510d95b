import type { Card } from "@/lib/shared/action";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { INTERVALS } from "@/lib/shared/schedule";
import { type Day, formatDay } from "@/lib/shared/time";
import { linesOf, nameAndEmail, nameOf } from "../common/card-words";
import { drawTerms } from "../invoices/terms";
import { daysLeft, nextDays, type Recurrence } from "./calendar";
import { amountOf, type Bill, type Chase, directionOf, personOf, type Series, type Terms } from "./terms";

/** A series with the part of it that is still to come. */
export type Outlook = {
  terms: Terms;
  from: Day;
  /** Days from then on that have been dealt with already. */
  without: Day[];
  /** For a chase: its first reminders, as the books stood. */
  reminders?: { day: Day; words: string }[];
  /** For a chase: how many overdue invoices have no step left. */
  pastAllSteps?: number;
};

const list = new Intl.ListFormat("en-GB");

const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function counterpartyOf(terms: Terms): string {
  return terms.kind === "chase" ? "Overdue invoices" : nameOf(personOf(terms));
}

export function describeBill(bill: Bill): string {
  const [amount, name] = [formatMoney(amountOf(bill)), nameOf(personOf(bill))];
  return bill.kind === "payout" ? `Pay ${amount} to ${name}` : `Invoice ${name} ${amount}`;
}

export function summaryOf(terms: Terms): string {
  if (terms.kind === "chase") {
    const except =
      terms.except.length > 0 ? `, except ${list.format(new Set(terms.except.map(nameOf)))}` : "";
    return `Remind customers at ${steps(terms)}${except}`;
  }
  const { start, every } = terms.when;
  return `${describeBill(terms)} ${every ? INTERVALS[every] : `on ${formatDay(start)}`}`;
}

function steps({ afterDays }: Chase): string {
  return `${list.format(afterDays.map(String))} ${afterDays.at(-1) === 1 ? "day" : "days"} late`;
}

/** The most that is still to move, or undefined if there is no end. */
export function totalOf(terms: Series, { from, without }: Omit<Outlook, "terms">): Money | undefined {
  const left = daysLeft(terms.when, from, without);
  const { minor, currency } = amountOf(terms);
  return left && { minor: minor * left.length, currency };
}

export function nextDatesOf({ terms, from, without, reminders = [] }: Outlook): Day[] {
  if (terms.kind !== "chase") return nextDays(terms.when, from, without);
  return [...new Set(reminders.map(({ day }) => day))];
}

/** What a Confirm allows, in words. */
export function cardOf(outlook: Outlook, timeZone: string): Card {
  const { terms, from, without } = outlook;
  if (terms.kind === "chase") return chaseCard(terms, outlook, timeZone);
  const { when } = terms;
  const left = daysLeft(when, from, without);
  const total = totalOf(terms, outlook);
  const each = formatMoney(amountOf(terms));
  const last = left?.at(-1);
  const begun = from > when.start;
  const drawn = terms.kind === "invoice" ? drawTerms(terms.invoice) : undefined;
  const repeats = when.every && left && `, ${counted(left.length, "time")}`;
  return {
    summary: summaryOf(terms) + (repeats || ""),
    direction: directionOf(terms),
    amount: toAmount(total ?? amountOf(terms)),
    counterparty: counterpartyOf(terms),
    lines: [
      ...linesOf({
        To: nameAndEmail(personOf(terms)),
        "Each time": when.every && each,
        When: `${rhythm(when)}, at 09:00 (${timeZone})`,
        "Next dates": when.every && nextDatesOf(outlook).map(formatDay).join("; "),
        Ends:
          when.every &&
          (last
            ? `${formatDay(last)}, after ${counted(left?.length ?? 0, begun ? `more ${terms.kind}` : terms.kind)}`
            : "When you stop it"),
        "At most": total
          ? `${formatMoney(total)} ${begun ? "more" : "in all"}`
          : when.every && `${each} ${INTERVALS[when.every]}`,
        ...(terms.kind === "payout"
          ? { Deal: terms.deal, "Memo to the vendor": terms.memo }
          : { Due: terms.dueInDays ? `${counted(terms.dueInDays, "day")} after it is sent` : "On receipt" }),
      }),
      ...(drawn?.lines.filter(({ label }) => label !== "To" && label !== "Due") ?? []),
    ],
    table: drawn?.table,
  };
}

const dayWords = (options: Intl.DateTimeFormatOptions, day: Day) =>
  new Date(day).toLocaleDateString("en-US", { ...options, timeZone: "UTC" });

const ORDINALS: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };
const ordinalRules = new Intl.PluralRules("en-US", { type: "ordinal" });

function rhythm({ start, every }: Recurrence): string {
  const date = Number(start.slice(8));
  const onDate = `on the ${date}${ORDINALS[ordinalRules.select(date)] ?? "th"}${date > 28 ? " (or the last day of a shorter month)" : ""}`;
  switch (every) {
    case undefined:
      return `Once, on ${formatDay(start)}`;
    case "week":
      return `Every ${dayWords({ weekday: "long" }, start)}`;
    case "two_weeks":
      return `Every second ${dayWords({ weekday: "long" }, start)}`;
    case "month":
      return `Every month ${onDate}`;
    case "quarter":
      return `Every third month ${onDate}`;
    case "year":
      return `Every year on ${dayWords({ month: "long", day: "numeric" }, start)}`;
  }
}

function chaseCard(terms: Chase, { reminders = [], pastAllSteps }: Outlook, timeZone: string): Card {
  return {
    summary: summaryOf(terms),
    direction: "none",
    amount: null,
    counterparty: counterpartyOf(terms),
    lines: linesOf({
      To: "The customer of each overdue invoice",
      Never: terms.except.map(nameAndEmail).join(", "),
      When: `At ${steps(terms)}, at 09:00 (${timeZone})`,
      "Not while": "It is paid, clearing, disputed or snoozed, or was reminded that day or the day before",
      "Next reminders":
        reminders.map(({ day, words }) => `${formatDay(day)}: ${words}`).join("; ") || "None is due yet",
      "Past every step":
        Boolean(pastAllSteps) &&
        `${counted(pastAllSteps ?? 0, "overdue invoice")}, which this will not chase`,
      Ends: "When you stop it",
      "At most": `${counted(terms.afterDays.length, "reminder")} for each invoice. No money moves.`,
      Note: terms.note,
    }),
  };
}
