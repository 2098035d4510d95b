import { eq } from "drizzle-orm";
import { occurrences } from "@/db/schema";
import { onlyOne } from "@/lib/books/ambiguous";
import { type Intent, intent } from "@/lib/engine/intent";
import { vendorNamed } from "@/lib/policy/lookup";
import { currentPolicy } from "@/lib/policy/source";
import type { Concern } from "@/lib/shared/action";
import { foldReference } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import { type Day, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { dueAt, nextDays } from "./calendar";
import { intentOf } from "./intents";
import { openOccurrences, type Slot } from "./occurrences";
import { skipOccurrence } from "./operations/adjust";
import { daysDealtWith, requireTerms, type ScheduleRow } from "./rows";
import { slotOn } from "./run";
import { type Task, taskSchema } from "./terms";

/** Which occurrence is meant. With neither, it is the one that waits for a person. */
export type Which = { date?: Day | "next"; invoice?: string };

async function openSlot(shop: Shop, row: ScheduleRow, { date, invoice }: Which): Promise<Slot | undefined> {
  const open = await shop.store.read((q) => openOccurrences(q, shop, eq(occurrences.scheduleId, row.id)));
  const isAbout = (task: Task, typed: string) =>
    task.kind === "reminder" &&
    (task.invoiceId === typed || foldReference(task.number) === foldReference(typed));
  const fitting = open
    .map(({ scheduleId, key, day, summary, task }) => ({
      scheduleId,
      key,
      day,
      summary,
      task: taskSchema.parse(task),
    }))
    .filter(({ day, task }) => (!date || day === date) && (!invoice || isAbout(task, invoice)));
  return onlyOne(fitting, row.counterparty, "unsent occurrences", ({ day, summary }) => `${day}: ${summary}`);
}

/** An occurrence that was held, missed or failed, on an ordinary card with every warning that it has now. */
export async function askToSend(shop: Shop, row: ScheduleRow, which: Which): Promise<Intent> {
  const slot = await openSlot(shop, row, which);
  if (!slot)
    fail(
      "nothing_to_do",
      `Nothing of this schedule waits to be sent${which.date ? " for that date" : ""}: ${row.summary}.`,
    );
  const { task, warnings } = await atPresentAddress(shop, slot.task);
  if (row.restoredAt !== null && dueAt(slot.day, shop.timeZone) <= row.restoredAt) {
    const message = `A backup was restored after ${formatDay(slot.day)}, so this may have gone already. Check in PayPal that it did not.`;
    warnings.push({ code: "after_restore", message });
  }
  const one = intentOf(shop, task);
  return {
    ...one,
    occurrence: { scheduleId: row.id, key: slot.key },
    // Whatever resembles it is a warning on its card, and not its answer.
    repeat: true,
    async draft() {
      const { plan, warnings: own = [] } = await one.draft();
      const heldBack = `its schedule did not send it on ${formatDay(slot.day)}`;
      return { plan, heldBack, warnings: [...own, ...warnings] };
    },
  };
}

async function atPresentAddress(shop: Shop, task: Task): Promise<{ task: Task; warnings: Concern[] }> {
  const listed = task.kind === "payout" && vendorNamed(await currentPolicy(shop), task.vendor.name);
  if (!listed || listed.email === task.vendor.email) return { task, warnings: [] };
  const message = `The schedule was approved for ${task.vendor.email}. This goes to ${listed.email}.`;
  return {
    task: { ...task, vendor: { name: listed.name, email: listed.email } },
    warnings: [{ code: "other_address", message }],
  };
}

export async function askToSkip(shop: Shop, row: ScheduleRow, which: Which): Promise<Intent> {
  const open = which.date === "next" ? undefined : await openSlot(shop, row, which);
  const slot = open ?? (await comingSlot(shop, row, which));
  const plan = { slot, counterparty: row.counterparty, seal: open ? undefined : row.seal };
  return intent({
    operation: skipOccurrence,
    target: `${row.id} ${slot.key} ${row.seal}`,
    amount: null,
    draft: async () => ({ plan }),
  });
}

async function comingSlot(shop: Shop, row: ScheduleRow, { date }: Which): Promise<Slot> {
  const { id, nextDay, summary } = row;
  if (!nextDay) fail("nothing_to_do", `This schedule has no date left: ${summary}.`);
  const terms = requireTerms(shop, row);
  if (terms.kind === "chase")
    fail(
      "nothing_to_do",
      'No such reminder waits. To leave one invoice alone for a while, use the change "snooze".',
    );
  const from = !date || date === "next" ? nextDay : date;
  const without = await shop.store.read((q) => daysDealtWith(q, id, nextDay));
  if (from < nextDay || nextDays(terms.when, from, without)[0] !== from) {
    const next = nextDays(terms.when, nextDay, without).join(", ");
    fail(
      "invalid_date",
      `This schedule has nothing to come on ${formatDay(from)}. Its next dates are ${next}.`,
    );
  }
  return slotOn(id, terms, from);
}
