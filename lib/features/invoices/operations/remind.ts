import type { Operation, Outcome, PreparedPlan } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { isOwed } from "@/lib/paypal/invoice-reply";
import type { Card } from "@/lib/shared/action";
import { formatMoney, type Money, ownFirst, sameMoney, toAmount, totalsByCurrency } from "@/lib/shared/money";
import type { Invoice, Person } from "@/lib/shared/paypal-records";
import { fail, type Problem } from "@/lib/shared/problem";
import { DAY_MS, type Day, dayOf, daysBetween, formatDay, MINUTE_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { lastReminders } from "../history";
import { partyTo, statusWords, stillDue } from "../terms";

export type Debt = {
  id: string;
  number: string;
  customer: Person;
  due: Money;
  dueDate?: Day;
  remindedAt?: number;
  lastSentAt?: number;
};

export type ReminderPlan = {
  debt: Debt;
  note?: string;
  today: Day;
  /** No note, and none in the last day: the only reminder that needs no Confirm. */
  plain: boolean;
};

const ROWS_ON_A_CARD = 100;

export const remindInvoice: Operation<ReminderPlan> = {
  kind: "invoice_reminder",
  waits: (plan) => !plan.plain,
  skippable: true,
  // PayPal emails the customer every time it is asked.
  resendable: false,
  card: (plan, shop) => cardOf([plan], shop),
  batch: { card: cardOf, done: "reminded" },

  async whyStale(shop, { debt }) {
    const current = await ifFound(shop.paypal.invoices.get(debt.id));
    const subject = `Invoice ${debt.number}`;
    if (!current) return `${subject} has been deleted.`;
    if (!isOwed(current)) return `${subject} is now ${statusWords(current)}.`;
    if (current.customer.email !== debt.customer.email)
      return `${subject} is now addressed to ${nameAndEmail(current.customer)}.`;
    const due = stillDue(current);
    return sameMoney(due, debt.due) ? undefined : `${subject} now has ${formatMoney(due)} due.`;
  },

  async redraw(shop, { debt, note }) {
    const invoice = await shop.paypal.invoices.get(debt.id);
    const objection = objectionTo(invoice);
    if (objection) fail(objection.code, objection.message);
    return planReminder(shop, invoice, note, (await lastReminders(shop, [debt.id])).get(debt.id));
  },

  async send({ write }, { debt, note }) {
    await write.remindInvoice(debt.id, note);
    return reminded(debt);
  },

  // PayPal does not promise to move `last_sent_time` for a reminder, so only a move is evidence.
  async lookUp({ shop, claimedAt }, { debt }) {
    const sentAt = (await ifFound(shop.paypal.invoices.get(debt.id)))?.lastSentAt;
    const moved = sentAt !== undefined && sentAt !== debt.lastSentAt && sentAt > claimedAt - MINUTE_MS;
    return moved ? reminded(debt) : undefined;
  },

  lookFor: ({ debt }) =>
    `Under Invoicing, see whether the history of invoice ${debt.number} shows this reminder.`,

  async stillRepeats({ shop }, { debt }) {
    const current = await ifFound(shop.paypal.invoices.get(debt.id));
    return current !== undefined && isOwed(current);
  },
};

/** Why an invoice can have no reminder, if it cannot. */
export function objectionTo(invoice: Invoice): Problem | undefined {
  const subject = `Invoice ${invoice.number}`;
  if (invoice.status === "DRAFT")
    return { code: "wrong_status", message: `${subject} is a draft: send it first, with invoice_send.` };
  if (!isOwed(invoice)) return { code: "wrong_status", message: `${subject} is ${statusWords(invoice)}.` };
  return invoice.customer.email
    ? undefined
    : { code: "email_needed", message: `${subject} has no email address.` };
}

export function planReminder(
  shop: Shop,
  invoice: Invoice,
  note: string | undefined,
  remindedAt: number | undefined,
): PreparedPlan<ReminderPlan> {
  const { id, number, customer, dueDate, lastSentAt } = invoice;
  const debt = { id, number, customer, dueDate, lastSentAt, remindedAt, due: stillDue(invoice) };
  const again = remindedAt !== undefined && shop.now() - remindedAt < DAY_MS;
  const message = "This invoice has already had a reminder in the last 24 hours.";
  return {
    plan: { debt, note, today: dayOf(shop.now(), shop.timeZone), plain: !note && !again },
    party: partyTo(invoice),
    recordAmounts: [debt.due],
    notes: [note],
    warnings: again ? [{ code: "already_reminded", message }] : [],
  };
}

function cardOf(plans: ReminderPlan[], { timeZone, currency }: Pick<Shop, "timeZone" | "currency">): Card {
  const totals = ownFirst(totalsByCurrency(plans.map(({ debt }) => debt.due)), currency);
  const names = [...new Set(plans.map(({ debt }) => nameOf(debt.customer)))];
  const who = names.length > 2 ? `${names.length} customers` : names.join(" and ");
  const what = plans.length === 1 ? `invoice ${plans[0]?.debt.number}` : `${plans.length} invoices`;
  const row = ({ debt, today }: ReminderPlan) => [
    nameAndEmail(debt.customer),
    debt.number,
    formatMoney(debt.due),
    lateness(debt.dueDate, today),
    debt.remindedAt === undefined ? "Not by PayPilot" : formatDay(dayOf(debt.remindedAt, timeZone)),
  ];
  return {
    summary: `Remind ${who} to pay ${totals.map(formatMoney).join(" and ")} on ${what}`,
    direction: "none",
    amount: totals.length === 1 && totals[0] ? toAmount(totals[0]) : null,
    counterparty: who,
    lines: linesOf({ Note: plans[0]?.note }),
    table: {
      columns: ["Customer", "Invoice", "Owed", "Overdue", "Last reminded"],
      rows: plans.slice(0, ROWS_ON_A_CARD).map(row),
    },
  };
}

export function reminded({ id, number, customer, due }: Debt): Outcome & { status: "succeeded" } {
  const reminder = {
    invoice_id: id,
    number,
    customer: nameOf(customer),
    due: toAmount(due),
    outcome: "reminded",
  };
  return {
    status: "succeeded",
    message: `Reminded ${nameOf(customer)} of invoice ${number}.`,
    paypalId: id,
    result: { reminded: 1, not_reminded: 0, reminders: [reminder] },
  };
}

function lateness(dueDate: Day | undefined, today: Day): string {
  const days = dueDate ? daysBetween(dueDate, today) : 0;
  if (days <= 0) return "Not yet";
  return days === 1 ? "1 day" : `${days} days`;
}
