import { createHmac } from "node:crypto";
import { and, eq, gte, inArray, type SQL } from "drizzle-orm";
import { actions, occurrences, requests, schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { ChainOwner, Locked } from "@/lib/audit/chain";
import { stopQueued } from "@/lib/engine/cancel";
import { fail } from "@/lib/shared/problem";
import type { PauseReason } from "@/lib/shared/schedule";
import { PAUSE_REASONS } from "@/lib/shared/schedule";
import type { Day } from "@/lib/shared/time";
import { type Terms, termsSchema } from "./terms";

export type ScheduleRow = typeof schedules.$inferSelect;

type Sealed = Pick<ScheduleRow, "id" | "terms" | "approverId" | "secondApproverId" | "status">;

export function sealOf({ account, secret }: ChainOwner, row: Sealed): string {
  const sealed = ["schedule", account, row.id, row.terms, row.approverId, row.secondApproverId, row.status];
  return createHmac("sha256", secret).update(JSON.stringify(sealed)).digest("hex");
}

/** What was approved, or undefined if the row was edited in the database. */
export function termsOf(shop: ChainOwner, row: ScheduleRow): Terms | undefined {
  return row.seal === sealOf(shop, row) ? termsSchema.safeParse(row.terms).data : undefined;
}

export async function findSchedule(q: Queries, { account }: ChainOwner, id: string) {
  const [row] = await q
    .select()
    .from(schedules)
    .where(and(eq(schedules.id, id), eq(schedules.account, account)));
  return row;
}

export async function loadSchedule(q: Queries, shop: ChainOwner, id: string): Promise<ScheduleRow> {
  return (await findSchedule(q, shop, id)) ?? fail("not_found", `There is no schedule ${id}.`);
}

/** `row` was read under this lock. A broken seal stays broken. */
export async function updateSchedule(
  { q }: Locked,
  shop: ChainOwner,
  row: ScheduleRow,
  set: Partial<ScheduleRow>,
): Promise<ScheduleRow> {
  const seal = row.seal === sealOf(shop, row) ? sealOf(shop, { ...row, ...set }) : "";
  await q
    .update(schedules)
    .set({ ...set, seal })
    .where(eq(schedules.id, row.id));
  return { ...row, ...set, seal };
}

/** The days from `from` on that have an occurrence already, as one skipped ahead of time has. */
export async function daysDealtWith(q: Queries, scheduleId: string, from: Day): Promise<Day[]> {
  const rows = await q
    .select({ day: occurrences.day })
    .from(occurrences)
    .where(and(eq(occurrences.scheduleId, scheduleId), gte(occurrences.key, from)))
    .orderBy(occurrences.key);
  return rows.map(({ day }) => day);
}

export async function pause(tx: Locked, shop: ChainOwner, row: ScheduleRow, reason: PauseReason, by: string) {
  await updateSchedule(tx, shop, row, { status: "paused", pauseReason: reason, pausedAt: shop.now() });
  await tx.log({
    event: "schedule.paused",
    actor: by,
    summary: `${by} paused: ${row.summary}.${reason === "asked" ? "" : ` ${PAUSE_REASONS[reason]}`}`,
    details: { schedule_id: row.id, reason },
  });
  await stopUnsent(tx, shop, eq(actions.scheduleId, row.id), by, "Its schedule was paused.");
}

export async function end(tx: Locked, shop: ChainOwner, row: ScheduleRow, by: string, how: string) {
  const ended = await updateSchedule(tx, shop, row, { status: "ended", nextDay: null });
  await tx.log({
    event: "schedule.ended",
    actor: by,
    summary: `${row.summary}: ${how}`,
    details: { schedule_id: row.id },
  });
  return ended;
}

/** Stops the occurrences that were released and still wait for PayPal to be back. */
export async function stopUnsent(
  tx: Locked,
  shop: ChainOwner,
  which: SQL | undefined,
  by: string,
  reason: string,
): Promise<void> {
  const queued = tx.q
    .select({ id: actions.id })
    .from(actions)
    .where(and(eq(actions.account, shop.account), eq(actions.status, "queued"), which));
  for (const request of await tx.q.select().from(requests).where(inArray(requests.id, queued))) {
    await stopQueued(tx, request, { by, at: shop.now(), reason });
  }
}

export function requireTerms(shop: ChainOwner, row: ScheduleRow): Terms {
  return termsOf(shop, row) ?? fail("stale", `${row.summary}. ${PAUSE_REASONS.altered}`);
}
