import { and, asc, desc, eq, gte, inArray, isNull, lte, or } from "drizzle-orm";
import { actions, occurrences, schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type Locked, withLock } from "@/lib/audit/chain";
import { ofOccurrence } from "@/lib/engine/repeats";
import type { ActionRow } from "@/lib/engine/row";
import { PAYPILOT } from "@/lib/shared/caller";
import { ProblemError } from "@/lib/shared/problem";
import { addDays, type Day, MINUTE_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { attempt, countFailure, leaveUnsent } from "./attempt";
import { daysFrom, dueThrough, isTooLate, nextDays } from "./calendar";
import { runChase } from "./chase";
import { findOccurrence, ITS_ACTIONS, record, type Slot, type Verdict } from "./occurrences";
import { pauseRevoked } from "./pausing";
import { daysDealtWith, end, loadSchedule, pause, type ScheduleRow, termsOf, updateSchedule } from "./rows";
import type { Series } from "./terms";
import { describeBill } from "./words";

const READ_AT_ONCE = 50;
const RETRY_MS = MINUTE_MS;

/** The worker's round. With nothing due it reads a few indexes, however many series there are. */
export async function runSchedules(shop: Shop, signal?: AbortSignal): Promise<void> {
  await pauseRevoked(shop);
  await followReleased(shop);
  const faults: unknown[] = [];
  const tried = new Set<string>();
  for (let due = await nextDue(shop); due.length > 0; due = await nextDue(shop)) {
    // A series that did not move on is left to the next round.
    const fresh = due.filter(({ id, nextDay }) => !tried.has(`${id} ${nextDay}`));
    if (fresh.length === 0) break;
    for (const row of fresh) {
      if (signal?.aborted) return;
      tried.add(`${row.id} ${row.nextDay}`);
      await runOne(shop, row, signal).catch((error) => {
        if (!(error instanceof ProblemError)) faults.push(error);
        return putOff(shop, row);
      });
    }
  }
  if (tried.size > 0) await followReleased(shop);
  if (faults.length > 0) throw faults[0];
}

function nextDue(shop: Shop): Promise<ScheduleRow[]> {
  const { account, nextDay, triedAt } = schedules;
  const now = shop.now();
  const rested = or(isNull(triedAt), lte(triedAt, now - RETRY_MS), gte(triedAt, now + RETRY_MS));
  return shop.store.read((q) =>
    q
      .select()
      .from(schedules)
      .where(and(eq(account, shop.account), lte(nextDay, dueThrough(shop)), rested))
      .orderBy(asc(nextDay))
      .limit(READ_AT_ONCE),
  );
}

/** A chase that cannot read the invoices cannot list what it misses either, so it is listed itself. */
function putOff(shop: Shop, seen: ScheduleRow): Promise<void> {
  return withLock(shop, async (tx) => {
    const row = await updateSchedule(tx, shop, await loadSchedule(tx.q, shop, seen.id), {
      triedAt: shop.now(),
    });
    const stuck = seen.triedAt !== null && row.nextDay !== null && isTooLate(shop, row.nextDay);
    if (row.kind === "chase" && row.status === "active" && stuck)
      await pause(tx, shop, row, "unreadable", PAYPILOT.name);
  });
}

async function runOne(shop: Shop, row: ScheduleRow, signal?: AbortSignal): Promise<unknown> {
  const terms = termsOf(shop, row);
  if (!terms || !row.nextDay || row.status === "ended") return shutDown(shop, row.id);
  if (terms.kind === "chase") return runChase(shop, row, terms, row.nextDay, signal);
  // Only the sealed terms say which days it has.
  const [day] = nextDays(terms.when, row.nextDay);
  if (!day || day !== row.nextDay) return shutDown(shop, row.id);
  const after = (tx: Locked, current: ScheduleRow) => moveOn(tx, shop, current, terms, addDays(day, 1));
  return attempt(shop, row, slotOn(row.id, terms, day), { after });
}

function shutDown(shop: Shop, id: string): Promise<void> {
  return withLock(shop, async (tx) => {
    const row = await loadSchedule(tx.q, shop, id);
    await pause(tx, shop, await updateSchedule(tx, shop, row, { nextDay: null }), "altered", PAYPILOT.name);
  });
}

export function slotOn(scheduleId: string, { when: _, ...task }: Series, day: Day): Slot {
  return { scheduleId, key: day, day, summary: describeBill(task), task };
}

/** Points a series at its first day from `from` on that has not been dealt with, or ends it. */
export async function moveOn(tx: Locked, shop: Shop, row: ScheduleRow, { when }: Series, from: Day) {
  const [nextDay] = nextDays(when, from, await daysDealtWith(tx.q, row.id, from));
  return nextDay
    ? updateSchedule(tx, shop, row, { nextDay, triedAt: null })
    : end(tx, shop, row, PAYPILOT.name, "it has no date left.");
}

/** Before a series is stopped, so that no day that is due goes unrecorded. */
export async function recordDueDays(tx: Locked, shop: Shop, row: ScheduleRow): Promise<void> {
  const { id, nextDay } = row;
  const terms = termsOf(shop, row);
  if (!terms || terms.kind === "chase" || !nextDay) return;
  for (const day of daysFrom(terms.when, nextDay, await daysDealtWith(tx.q, id, nextDay))) {
    if (day > dueThrough(shop)) break;
    await leaveUnsent(tx, shop, row, slotOn(id, terms, day));
  }
}

const ENDED: ActionRow["status"][] = ["succeeded", "failed", "cancelled", "expired"];

/** Writes down how released occurrences ended, in order, since two failures in a row pause their series. */
async function followReleased(shop: Shop): Promise<void> {
  const ended = await shop.store.read((q) =>
    q
      .selectDistinct({ scheduleId: occurrences.scheduleId, key: occurrences.key, day: occurrences.day })
      .from(occurrences)
      .innerJoin(actions, ITS_ACTIONS)
      .where(
        and(
          eq(occurrences.account, shop.account),
          eq(occurrences.status, "released"),
          inArray(actions.status, ENDED),
        ),
      )
      .orderBy(occurrences.day),
  );
  for (const slot of ended) {
    await withLock(shop, async (tx) => {
      const occurrence = await findOccurrence(tx.q, slot);
      const verdict = await endingOf(tx.q, slot);
      if (occurrence?.status !== "released" || !verdict) return;
      await record(tx, shop, occurrence, verdict);
      const row = await loadSchedule(tx.q, shop, slot.scheduleId);
      if (verdict.status === "failed") await countFailure(tx, shop, row);
      else if (verdict.status === "sent") await updateSchedule(tx, shop, row, { failures: 0 });
    });
  }
}

async function endingOf(q: Queries, slot: Pick<Slot, "scheduleId" | "key">): Promise<Verdict | undefined> {
  const [latest] = await q
    .select()
    .from(actions)
    .where(ofOccurrence(slot))
    .orderBy(desc(actions.seq))
    .limit(1);
  if (!latest || !ENDED.includes(latest.status)) return undefined;
  const reason = latest.error?.message;
  if (latest.status === "succeeded") return { status: "sent" };
  if (latest.status === "failed") return { status: "failed", reason };
  // A reminder goes stale when its invoice is paid at the last moment.
  const needless = latest.kind === "invoice_reminder" && latest.error?.code === "stale";
  return { status: needless ? "skipped" : "missed", reason };
}
