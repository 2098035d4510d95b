import { and, eq, isNotNull } from "drizzle-orm";
import { actions, occurrences, snoozes } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Locked } from "@/lib/audit/chain";
import { withdraw } from "@/lib/engine/cancel";
import type { Outcome } from "@/lib/engine/operation";
import { ownChange } from "@/lib/engine/own-change";
import { ofOccurrence } from "@/lib/engine/repeats";
import { loadRequest } from "@/lib/engine/request";
import type { Card } from "@/lib/shared/action";
import { type Day, daysBetween, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { linesOf } from "../../common/card-words";
import { firstNotDue } from "../calendar";
import { findOccurrence, isSlot, openOccurrences, record, type Slot } from "../occurrences";
import { end, loadSchedule, pause, type ScheduleRow, stopUnsent, termsOf, updateSchedule } from "../rows";
import { moveOn, recordDueDays } from "../run";
import { readSnoozes } from "../steps";

// Changes that make a series do less. None of them approves anything.

type Named = Pick<ScheduleRow, "id" | "summary" | "counterparty">;

function cardOf(summary: string, counterparty: string, lines: Parameters<typeof linesOf>[0]): Card {
  return { summary, direction: "none", amount: null, counterparty, lines: linesOf(lines) };
}

function done(message: string, { id, status, nextDay, kind }: ScheduleRow): Outcome {
  const next_date = status === "active" && kind !== "chase" ? nextDay : null;
  return { status: "succeeded", message, result: { schedule_id: id, status, next_date } };
}

const stale = (why: string): Outcome => ({
  status: "failed",
  error: { code: "stale", message: `${why} Nothing was changed.` },
});

/** Each is asked for as things stand, so one that has ended is no reason to refuse another. */
const stillRepeats = async () => false;

const ENDED = "The schedule has ended.";

export const pauseSchedule = ownChange<Named>({
  kind: "schedule_pause",
  waits: () => false,
  stillRepeats,
  card: ({ summary, counterparty }) => cardOf(`Pause: ${summary}`, counterparty, {}),

  async apply({ tx, shop, by }, { id }) {
    const row = await loadSchedule(tx.q, shop, id);
    if (row.status === "ended") return stale(ENDED);
    if (row.status === "active") await pause(tx, shop, row, "asked", by);
    return done("Paused. Nothing goes until it is resumed.", { ...row, status: "paused" });
  },
});

export const stopSchedule = ownChange<Named>({
  kind: "schedule_stop",
  waits: () => true,
  stillRepeats,
  card: ({ summary, counterparty }) =>
    cardOf(`Stop: ${summary}`, counterparty, {
      Effect: "Nothing more is sent. What has gone already stays as it is.",
    }),

  whyStale: async (shop, { id }) =>
    (await shop.store.read((q) => loadSchedule(q, shop, id))).status === "ended" ? ENDED : undefined,

  async apply({ tx, shop, by }, { id }) {
    const row = await loadSchedule(tx.q, shop, id);
    if (row.status === "ended") return stale(ENDED);
    await stopUnsent(tx, shop, eq(actions.scheduleId, id), by, "Its schedule was stopped.");
    // A missed invoice or payout is still owed, and stays listed. A reminder is not.
    await recordDueDays(tx, shop, row);
    const dropped =
      row.kind === "chase" ? await openOccurrences(tx.q, shop, eq(occurrences.scheduleId, id)) : [];
    for (const open of dropped)
      await record(tx, shop, open, { status: "skipped", reason: "Chasing was stopped." }, by);
    const stopped = await updateSchedule(tx, shop, row, { stoppedAt: shop.now() });
    return done("Stopped. Nothing more will be sent.", await end(tx, shop, stopped, by, `${by} stopped it.`));
  },
});

/** `seal` is the series' own, where the day is still to come. */
type SkipPlan = { slot: Slot; counterparty: string; seal?: string };

export const skipOccurrence = ownChange<SkipPlan>({
  kind: "schedule_skip",
  waits: () => true,
  stillRepeats,
  card: ({ slot, counterparty }) =>
    cardOf(`Skip ${formatDay(slot.day)}: ${slot.summary}`, counterparty, {
      Effect: "This one is not sent, and is not made up for later. The others are as they were.",
    }),

  whyStale: (shop, plan) => shop.store.read((q) => whyNotSkipped(q, shop, plan)),

  async apply({ tx, shop, by }, plan) {
    const { slot } = plan;
    const why = await whyNotSkipped(tx.q, shop, plan);
    if (why) return stale(why);
    await withdrawSending(tx, shop, slot, by);
    await record(tx, shop, slot, { status: "skipped", reason: `${by} skipped it.` }, by);
    const row = await loadSchedule(tx.q, shop, slot.scheduleId);
    const terms = termsOf(shop, row);
    const wasNext = terms && terms.kind !== "chase" && row.nextDay === slot.day;
    return done(
      `Skipped ${formatDay(slot.day)}.`,
      wasNext ? await moveOn(tx, shop, row, terms, slot.day) : row,
    );
  },
});

async function whyNotSkipped(q: Queries, shop: Shop, { slot, seal }: SkipPlan): Promise<string | undefined> {
  if (await findOccurrence(q, slot)) {
    const open = await openOccurrences(q, shop, isSlot(slot));
    return open.length > 0 ? undefined : "That one has been sent or skipped since.";
  }
  const row = await loadSchedule(q, shop, slot.scheduleId);
  return row.seal === seal ? undefined : "The schedule has been changed, paused or stopped since.";
}

/** A card that waits to send it would undo the skip. */
async function withdrawSending(tx: Locked, shop: Shop, slot: Slot, by: string): Promise<void> {
  const waiting = and(ofOccurrence(slot), eq(actions.status, "pending"));
  for (const { id } of await tx.q.select({ id: actions.id }).from(actions).where(waiting)) {
    await withdraw(tx, await loadRequest(tx.q, shop, id), { by, at: shop.now(), reason: "It was skipped." });
  }
}

type SnoozePlan = { invoiceId: string; number: string; customer: string; until: Day };

export const snoozeInvoice = ownChange<SnoozePlan>({
  kind: "invoice_snooze",
  waits: () => false,
  stillRepeats,
  card: ({ number, customer, until }) =>
    cardOf(`Leave invoice ${number} to ${customer} unchased through ${formatDay(until)}`, customer, {}),

  async apply({ tx, shop, by }, { invoiceId, number, until }) {
    const next = firstNotDue(shop);
    const earlier = (await readSnoozes(tx.q, shop)).get(invoiceId);
    // A step that the earlier snooze still holds back is held back by this one.
    const set = { from: earlier && daysBetween(earlier.until, next) <= 1 ? earlier.from : next, until };
    await tx.q
      .insert(snoozes)
      .values({ account: shop.account, invoiceId, ...set })
      .onConflictDoUpdate({ target: [snoozes.account, snoozes.invoiceId], set });
    const its = and(isNotNull(actions.scheduleId), eq(actions.target, invoiceId));
    await stopUnsent(tx, shop, its, by, "The invoice was snoozed.");
    return {
      status: "succeeded",
      message: `Invoice ${number} is not chased until after ${formatDay(until)}.`,
      result: { invoice_id: invoiceId, number, snoozed_until: until },
    };
  },
});
