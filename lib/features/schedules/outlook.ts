import { and, eq, ne } from "drizzle-orm";
import { schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import { owedInvoices } from "@/lib/books/find-invoice";
import type { Concern } from "@/lib/shared/action";
import { sameMoney } from "@/lib/shared/money";
import { addDays, type Day } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { nameOf } from "../common/card-words";
import { daysDealtWith, type ScheduleRow, termsOf } from "./rows";
import { comingSteps, isExcepted } from "./steps";
import { amountOf, personOf, type Terms } from "./terms";
import type { Outlook } from "./words";

const REMINDERS_SHOWN = 3;

/** What `terms` would do from `from` on, as the series `scheduleId` or as a new one. */
export async function outlookOf(shop: Shop, terms: Terms, from: Day, scheduleId?: string): Promise<Outlook> {
  if (terms.kind !== "chase") {
    const without = scheduleId ? await shop.store.read((q) => daysDealtWith(q, scheduleId, from)) : [];
    return { terms, from, without };
  }
  const reminders = (await comingSteps(shop, terms, from))
    .slice(0, REMINDERS_SHOWN)
    .map(({ day, invoice }) => ({ day, words: `${nameOf(invoice.customer)}, invoice ${invoice.number}` }));
  const pastAllSteps = (await owedInvoices(shop)).filter(
    ({ dueDate, customer }) =>
      dueDate && addDays(dueDate, terms.afterDays.at(-1) ?? 0) < from && !isExcepted(terms.except, customer),
  ).length;
  return { terms, from, without: [], reminders, pastAllSteps };
}

export const targetOf = (terms: Terms) => (terms.kind === "chase" ? "overdue" : personOf(terms).email);

/** The series that have not ended and do the same kind of thing to the same person. A chase is one at most. */
export function siblingsOf(q: Queries, { account }: Shop, terms: Terms): PromiseLike<ScheduleRow[]> {
  return q
    .select()
    .from(schedules)
    .where(
      and(
        eq(schedules.account, account),
        eq(schedules.kind, terms.kind),
        eq(schedules.target, targetOf(terms)),
        ne(schedules.status, "ended"),
      ),
    );
}

const STANDING_ORDER: Concern = {
  code: "standing_order",
  message:
    "This approves a schedule. What it lists goes on its date with no further Confirm, until it ends or is stopped.",
};

/** For any card that approves a series. */
export async function warningsFor(shop: Shop, terms: Terms, scheduleId?: string): Promise<Concern[]> {
  if (terms.kind === "chase") return [STANDING_ORDER];
  const twin = (await shop.store.read((q) => siblingsOf(q, shop, terms))).find((row) => {
    const other = row.id === scheduleId ? undefined : termsOf(shop, row);
    if (!other || other.kind === "chase" || !sameMoney(amountOf(other), amountOf(terms))) return false;
    return other.when.every || terms.when.every || other.when.start === terms.when.start;
  });
  const message = `There is a schedule for this already: ${twin?.summary}. This would be a second one.`;
  return twin ? [STANDING_ORDER, { code: "possible_duplicate", message }] : [STANDING_ORDER];
}
