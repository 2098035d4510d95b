import { eq } from "drizzle-orm";
import { snoozes } from "@/db/schema";
import type { Queries } from "@/db/store";
import { owedInvoices } from "@/lib/books/find-invoice";
import { formatMoney } from "@/lib/shared/money";
import { foldName } from "@/lib/shared/names";
import type { Invoice, Person } from "@/lib/shared/paypal-records";
import type { Problem } from "@/lib/shared/problem";
import { addDays, type Day, dayOf, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { nameOf } from "../common/card-words";
import { stillDue } from "../invoices/terms";
import type { Chase } from "./terms";

// When a chase reminds whom.

export type Snoozes = Map<string, { from: Day; until: Day }>;

/** `day` is when it falls due, which a snooze puts off. */
export type Step = { invoice: Invoice; key: string; day: Day; daysLate: number };

export async function readSnoozes(q: Queries, { account }: Shop): Promise<Snoozes> {
  const rows = await q.select().from(snoozes).where(eq(snoozes.account, account));
  return new Map(rows.map((row) => [row.invoiceId, row]));
}

/** Why an invoice is left alone today, if it is snoozed. */
export function whileSnoozed(shop: Shop, snoozed: Snoozes, { id, number }: Invoice): Problem | undefined {
  const until = snoozed.get(id)?.until;
  if (!until || until < dayOf(shop.now(), shop.timeZone)) return undefined;
  return { code: "snoozed", message: `Invoice ${number} is snoozed through ${formatDay(until)}.` };
}

/** By name as well, so that a customer's second address is left alone too. */
export function isExcepted(except: Chase["except"], { name, email }: Person): boolean {
  return except.some(
    (each) =>
      (email && each.email?.toLowerCase() === email.toLowerCase()) ||
      (name && foldName(each.name) === foldName(name)),
  );
}

/** An invoice's steps from `from` on. Of those that a snooze puts off to one day, only the last is left. */
export function stepsOf(chase: Chase, invoice: Invoice, snoozed: Snoozes, from: Day): Step[] {
  const { id, dueDate, customer } = invoice;
  if (!dueDate || !customer.email || isExcepted(chase.except, customer)) return [];
  const snooze = snoozed.get(id);
  const steps = chase.afterDays.map((daysLate) => {
    const planned = addDays(dueDate, daysLate);
    const putOff = snooze && planned >= snooze.from && planned <= snooze.until;
    return { invoice, daysLate, key: `${id} ${planned}`, day: putOff ? addDays(snooze.until, 1) : planned };
  });
  return steps.filter(({ day }, index) => day >= from && day !== steps[index + 1]?.day);
}

/** The steps to come, soonest first, as the books stand. */
export async function comingSteps(shop: Shop, chase: Chase, from: Day): Promise<Step[]> {
  const snoozed = await shop.store.read((q) => readSnoozes(q, shop));
  return (await owedInvoices(shop))
    .flatMap((invoice) => stepsOf(chase, invoice, snoozed, from))
    .sort((a, b) => a.day.localeCompare(b.day));
}

export function describeStep({ invoice }: Step): string {
  return `Remind ${nameOf(invoice.customer)} to pay ${formatMoney(stillDue(invoice))} on invoice ${invoice.number}`;
}
