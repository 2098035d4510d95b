import { eq } from "drizzle-orm";
import { occurrences } from "@/db/schema";
import { type Locked, withLock } from "@/lib/audit/chain";
import { loadRecords } from "@/lib/books/copy/records";
import { overdueInvoices } from "@/lib/books/find-invoice";
import { freshen } from "@/lib/books/fresh";
import { readInvoice } from "@/lib/books/pull/invoices";
import { isOwed } from "@/lib/paypal/invoice-reply";
import type { Invoice } from "@/lib/shared/paypal-records";
import { addDays, type Day, dayOf, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { lastReminders } from "../invoices/history";
import { attempt, isUnchanged } from "./attempt";
import { dueThrough } from "./calendar";
import { findOccurrence, openOccurrences, record, type Slot, type Verdict } from "./occurrences";
import { loadSchedule, type ScheduleRow, updateSchedule } from "./rows";
import { describeStep, readSnoozes, type Step, stepsOf, whileSnoozed } from "./steps";
import { type Chase, taskSchema } from "./terms";

const skipped = (reason: string): Verdict => ({ status: "skipped", reason });

const OVERTAKEN = skipped("A later step took its place.");

/** A chase's daily round, over the steps that have fallen due since its last one. */
export async function runChase(shop: Shop, row: ScheduleRow, chase: Chase, from: Day, signal?: AbortSignal) {
  const through = dueThrough(shop);
  const overdue = await overdueInvoices(shop);
  const snoozed = await shop.store.read((q) => readSnoozes(q, shop));
  const dueSteps = (invoice: Invoice) =>
    stepsOf(chase, invoice, snoozed, from).filter(({ day }) => day <= through);
  const due = overdue.filter((invoice) => dueSteps(invoice).length > 0);
  const disputed = due.length > 0 ? await disputedPayments(shop) : new Set<string>();

  for (const { id } of due) {
    if (signal?.aborted) return;
    // The round can take a while, and a list does not give an invoice's payments.
    const invoice = await readInvoice(shop, id);
    const steps = invoice && isOwed(invoice) ? dueSteps(invoice) : [];
    for (const step of steps) {
      const slot = slotOf(row, chase, step);
      if (await shop.store.read((q) => findOccurrence(q, slot))) continue;
      const verdict = step === steps.at(-1) ? await objectionTo(shop, chase, step, disputed) : OVERTAKEN;
      const objection = async (tx: Locked) => verdict ?? (await snoozedMeanwhile(tx, shop, step));
      if (!(await attempt(shop, row, slot, { objection }))) return;
    }
  }

  await withLock(shop, async (tx) => {
    const current = await loadSchedule(tx.q, shop, row.id);
    if (!isUnchanged(row, current)) return;
    await dropOutdated(tx, shop, row, overdue, new Set(due.map(({ id }) => id)), from);
    await updateSchedule(tx, shop, current, { nextDay: addDays(through, 1), triedAt: null });
  });
}

function slotOf({ id }: ScheduleRow, { note }: Chase, step: Step): Slot {
  const task = { kind: "reminder", invoiceId: step.invoice.id, number: step.invoice.number, note } as const;
  return { scheduleId: id, key: step.key, day: step.day, summary: describeStep(step), task };
}

async function disputedPayments(shop: Shop): Promise<Set<string>> {
  await freshen(shop, { optional: ["disputes"], force: true });
  const disputes = (await loadRecords(shop, "dispute")).map(({ body }) => body);
  return new Set(disputes.flatMap(({ status, captureId }) => (status !== "RESOLVED" && captureId) || []));
}

async function objectionTo(shop: Shop, chase: Chase, { invoice, daysLate }: Step, disputed: Set<string>) {
  if (invoice.payments.some(({ id }) => id && disputed.has(id)))
    return skipped("A payment of it is disputed.");
  const dayAt = (at: number | undefined) => (at === undefined ? "" : dayOf(at, shop.timeZone));
  const ours = dayAt((await lastReminders(shop, [invoice.id])).get(invoice.id));
  // What PayPal sent before the due date was the invoice itself.
  const theirs = [dayAt(invoice.lastSentAt)].filter((day) => day > (invoice.dueDate ?? ""));
  const last = [ours, ...theirs].sort().at(-1) ?? "";
  // Steps on two days running were approved as such.
  const since = addDays(dayOf(shop.now(), shop.timeZone), chase.afterDays.includes(daysLate - 1) ? 0 : -1);
  return last >= since ? skipped(`It had a reminder on ${formatDay(last)}.`) : undefined;
}

async function snoozedMeanwhile({ q }: Locked, shop: Shop, { invoice }: Step) {
  const snoozed = whileSnoozed(shop, await readSnoozes(q, shop), invoice);
  return snoozed && skipped(snoozed.message);
}

/** A reminder that waits for a person leaves their list once its invoice is paid, or has had a later step. */
async function dropOutdated(
  tx: Locked,
  shop: Shop,
  { id }: ScheduleRow,
  overdue: Invoice[],
  stepped: Set<string>,
  from: Day,
): Promise<void> {
  const stillOverdue = new Set(overdue.map((invoice) => invoice.id));
  for (const open of await openOccurrences(tx.q, shop, eq(occurrences.scheduleId, id))) {
    const task = taskSchema.parse(open.task);
    if (task.kind !== "reminder") continue;
    if (!stillOverdue.has(task.invoiceId)) await record(tx, shop, open, skipped("It is no longer overdue."));
    else if (stepped.has(task.invoiceId) && open.day < from) await record(tx, shop, open, OVERTAKEN);
  }
}
