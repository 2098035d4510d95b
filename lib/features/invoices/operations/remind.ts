import type { Attempt, AttemptContext, Operation, Outcome } from "@/lib/engine/operation";
import { ifFound, PayPalError } from "@/lib/paypal/errors";
import { isOwed } from "@/lib/paypal/invoice-reply";
import { formatMoney, type Money, ownFirst, sameMoney, toAmount, totalsByCurrency } from "@/lib/shared/money";
import type { Invoice, Person } from "@/lib/shared/paypal-records";
import { ProblemError } from "@/lib/shared/problem";
import { DAY_MS, type Day, dayOf, daysBetween, formatDay, MINUTE_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { nameAndEmail, nameOf } from "../../common/card-words";
import { lastReminders } from "../history";
import { statusWords, stillDue } from "../terms";

export type Debt = {
  id: string;
  number: string;
  customer: Person;
  due: Money;
  dueDate?: Day;
  remindedAt?: number;
  lastSentAt?: number;
};

type Plan = {
  debts: Debt[];
  note?: string;
  today: Day;
  /** One invoice, no note, and none in the last day: the only reminder that needs no Confirm. */
  plain: boolean;
  /** Invoices that were asked for and get no reminder, each with its reason. */
  leftOut: string[];
};

/**
 * How each invoice fared, by id, kept in the action's notes. It is "unknown" from just before PayPal is
 * asked until it answers, then "reminded". Anything else is why it had no reminder.
 */
type Progress = Record<string, string>;

// Longer than one invoice's read and write can take, so a run this quiet has died.
const ABANDONED_AFTER_MS = 3 * MINUTE_MS;

export const remindInvoices: Operation<Plan> = {
  kind: "invoice_remind",
  waits: (plan) => !plan.plain,
  // PayPal emails the customer every time it is asked.
  resendable: false,

  card({ debts, note, today, leftOut }, { timeZone, currency }) {
    const totals = ownFirst(totalsByCurrency(debts.map((debt) => debt.due)), currency);
    const owed = totals.map(formatMoney).join(" and ");
    const names = [...new Set(debts.map((debt) => nameOf(debt.customer)))];
    const who = names.length > 2 ? `${names.length} customers` : names.join(" and ");
    const what = debts.length === 1 ? `invoice ${debts[0]?.number}` : `${debts.length} invoices`;
    const row = (debt: Debt) => [
      nameAndEmail(debt.customer),
      debt.number,
      formatMoney(debt.due),
      lateness(debt.dueDate, today),
      debt.remindedAt === undefined ? "Not by PayPilot" : formatDay(dayOf(debt.remindedAt, timeZone)),
    ];
    return {
      summary: `Remind ${who} to pay ${owed} on ${what}`,
      direction: "none",
      amount: totals.length === 1 && totals[0] ? toAmount(totals[0]) : null,
      counterparty: who,
      lines: [
        ...(note ? [{ label: "Note", value: note }] : []),
        ...(leftOut.length > 0 ? [{ label: "Left out", value: leftOut.join(" ") }] : []),
      ],
      table: { columns: ["Customer", "Invoice", "Owed", "Overdue", "Last reminded"], rows: debts.map(row) },
    };
  },

  // One customer paying does not void a card for twenty: `send` checks each, and passes over that one.
  async whyStale(shop, { debts }) {
    let first: string | undefined;
    for (const debt of debts) {
      const reason = await whyNot(shop, debt);
      if (!reason) return undefined;
      first ??= `Invoice ${debt.number}: ${reason}`;
    }
    return first;
  },

  async send(attempt, plan) {
    const progress: Progress = {};
    const [error] = await remindEach(attempt, plan, progress);
    const unanswered = plan.debts.filter((debt) => progress[debt.id] === "unknown");
    if (error && plan.debts.length === 1) throw error;
    if (unanswered.length === 0) return outcomeOf(plan, progress);
    const message = `${tally(plan, progress)} PayPal did not answer about ${numbers(unanswered)}.`;
    throw new ProblemError("paypal_unavailable", message, {
      details: { reminders: outcomes(plan, progress) },
      cause: error,
    });
  },

  async lookUp(trace, plan) {
    const progress = { ...trace.notes };
    const unfinished = plan.debts.some((debt) => progress[debt.id] === undefined);
    if (unfinished && trace.shop.now() - Number(progress.at ?? trace.decidedAt) < ABANDONED_AFTER_MS)
      return undefined;
    for (const debt of plan.debts.filter(({ id }) => progress[id] === "unknown")) {
      if (!(await showsReminder(trace, debt))) return undefined;
      progress[debt.id] = "reminded";
    }
    return outcomeOf(plan, progress);
  },

  lookFor({ debts }, progress: Progress = {}) {
    const unanswered = debts.filter(({ id }) => progress[id] === "unknown");
    const inDoubt = unanswered.length > 0 ? unanswered : debts;
    return `Under Invoicing, see whether the history of ${numbers(inDoubt)} shows this reminder.`;
  },

  async stillRepeats({ shop }, { debts }) {
    const [only] = debts;
    if (!only || debts.length > 1) return true;
    const current = await ifFound(shop.paypal.invoices.get(only.id));
    return current !== undefined && isOwed(current);
  },
};

/** Fills in `progress`, and returns what PayPal raised on the way. */
async function remindEach(
  attempt: Attempt,
  { debts, note }: Plan,
  progress: Progress,
): Promise<PayPalError[]> {
  const { shop } = attempt;
  const errors: PayPalError[] = [];
  let outage: string | undefined;
  for (const debt of debts) {
    const mark = (state: string) => {
      progress[debt.id] = state;
      return attempt.remember({ [debt.id]: state, at: String(shop.now()) });
    };
    try {
      const reason = outage ?? (await whyNot(shop, debt));
      if (!reason) {
        await mark("unknown");
        await attempt.write.remindInvoice(debt.id, note);
      }
      await mark(reason ?? "reminded");
    } catch (error) {
      if (!(error instanceof PayPalError)) throw error;
      errors.push(error);
      const asked = progress[debt.id] === "unknown";
      // A read that fails has been retried already, and every later one would wait out its deadline too.
      if (!asked) outage = error.message;
      if (!asked || error.effect !== "unknown") await mark(error.message);
    }
  }
  return errors;
}

async function whyNot(shop: Shop, debt: Debt): Promise<string | undefined> {
  const current = await ifFound(shop.paypal.invoices.get(debt.id));
  if (!current) return "It has been deleted.";
  if (!isOwed(current)) return `It is now ${statusWords(current)}.`;
  if (current.customer.email !== debt.customer.email)
    return `It is now addressed to ${nameAndEmail(current.customer)}.`;
  if (!sameMoney(stillDue(current), debt.due)) return `It now has ${formatMoney(stillDue(current))} due.`;
  // Last, so that it sees a reminder that another card sent while PayPal was being read.
  const remindedAt = (await lastReminders(shop, DAY_MS)).get(debt.id);
  return remindedAt === undefined || remindedAt === debt.remindedAt
    ? undefined
    : "It has had a reminder since this was asked for.";
}

export function remindedWithinADay(shop: Shop, remindedAt: number | undefined): boolean {
  return remindedAt !== undefined && shop.now() - remindedAt < DAY_MS;
}

export function debtOf(invoice: Invoice, remindedAt: number | undefined): Debt {
  const { id, number, customer, dueDate, lastSentAt } = invoice;
  return { id, number, customer, dueDate, lastSentAt, remindedAt, due: stillDue(invoice) };
}

/** PayPal does not promise to move `last_sent_time` for a reminder, so only a move is evidence. */
async function showsReminder({ shop, decidedAt }: AttemptContext, debt: Debt): Promise<boolean> {
  const sentAt = (await ifFound(shop.paypal.invoices.get(debt.id)))?.lastSentAt;
  return sentAt !== undefined && sentAt !== debt.lastSentAt && sentAt > decidedAt - MINUTE_MS;
}

function outcomeOf(plan: Plan, progress: Progress): Outcome {
  const reminders = outcomes(plan, progress);
  const missed = reminders.filter((each) => each.outcome !== "reminded");
  const reasons = missed.slice(0, 5).map((each) => `Invoice ${each.number} had none: ${each.reason}`);
  const message = [tally(plan, progress), ...reasons].join(" ");
  const result = { reminded: reminders.length - missed.length, not_reminded: missed.length, reminders };
  if (result.reminded === 0) return { status: "failed", error: { code: "not_reminded", message }, result };
  return {
    status: "succeeded",
    message,
    result,
    paypalId: plan.debts.length === 1 ? plan.debts[0]?.id : undefined,
  };
}

function outcomes({ debts }: Plan, progress: Progress) {
  return debts.map(({ id, number, customer, due }) => {
    const state = progress[id] ?? "The run was interrupted before its turn.";
    const fate =
      state === "reminded" || state === "unknown"
        ? { outcome: state, reason: undefined }
        : { outcome: "not_reminded", reason: state };
    return { invoice_id: id, number, customer: nameOf(customer), due: toAmount(due), ...fate };
  });
}

function tally({ debts }: Plan, progress: Progress): string {
  const reminded = debts.filter((debt) => progress[debt.id] === "reminded");
  const [only] = reminded;
  if (only && debts.length === 1) return `Reminded ${nameOf(only.customer)} of invoice ${only.number}.`;
  return `Sent ${reminded.length} of ${debts.length} reminders.`;
}

function numbers(debts: Debt[]): string {
  return `${debts.length === 1 ? "invoice" : "invoices"} ${debts.map((debt) => debt.number).join(", ")}`;
}

function lateness(dueDate: Day | undefined, today: Day): string {
  const days = dueDate ? daysBetween(dueDate, today) : 0;
  if (days <= 0) return "Not yet";
  return days === 1 ? "1 day" : `${days} days`;
}
