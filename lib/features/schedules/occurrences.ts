import { and, eq, inArray, isNotNull, ne, notExists, type SQL } from "drizzle-orm";
import { actions, occurrences } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Locked } from "@/lib/audit/chain";
import { occurrenceActionId } from "@/lib/engine/occurrence";
import type { ActionRow } from "@/lib/engine/row";
import { PAYPILOT } from "@/lib/shared/caller";
import { NEEDS_A_PERSON, type OccurrenceStatus } from "@/lib/shared/schedule";
import { formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import type { Task } from "./terms";

export type OccurrenceRow = typeof occurrences.$inferSelect;

/** One occurrence, whether or not it is on record yet. */
export type Slot = Pick<OccurrenceRow, "scheduleId" | "key" | "day" | "summary"> & { task: Task };

export type Verdict = { status: OccurrenceStatus; reason?: string };

export const ITS_ACTIONS = and(
  eq(actions.scheduleId, occurrences.scheduleId),
  eq(actions.occurrence, occurrences.key),
);

export function isSlot({ scheduleId, key }: Pick<Slot, "scheduleId" | "key">) {
  return and(eq(occurrences.scheduleId, scheduleId), eq(occurrences.key, key));
}

export async function findOccurrence(q: Queries, slot: Pick<Slot, "scheduleId" | "key">) {
  return (await q.select().from(occurrences).where(isSlot(slot)))[0];
}

/** Those that wait for a person, oldest first. One that a person has sent waits again if that fails. */
export function openOccurrences(q: Queries, { account }: Shop, which?: SQL): PromiseLike<OccurrenceRow[]> {
  const sent = and(ITS_ACTIONS, isNotNull(actions.countsUntil), ne(actions.status, "pending"));
  return q
    .select()
    .from(occurrences)
    .where(
      and(
        eq(occurrences.account, account),
        inArray(occurrences.status, NEEDS_A_PERSON),
        notExists(q.select({ id: actions.id }).from(actions).where(sent)),
        which,
      ),
    )
    .orderBy(occurrences.day, occurrences.scheduleId, occurrences.key);
}

/** A restore's review finds a forgotten payout by its id alone. That id says which occurrence it was. */
export async function adoptRecovered({ q }: Locked, slot: Pick<Slot, "scheduleId" | "key">): Promise<void> {
  await q
    .update(actions)
    .set({ scheduleId: slot.scheduleId, occurrence: slot.key })
    .where(eq(actions.id, occurrenceActionId(slot)));
}

/** Takes a missed occurrence off the list, if `actionId` shows that it went. */
export async function noteRecovered(tx: Locked, shop: Shop, actionId: string): Promise<void> {
  const slot = (await openOccurrences(tx.q, shop)).find((open) => occurrenceActionId(open) === actionId);
  if (slot) await adoptRecovered(tx, slot);
}

/** An action has failed after it had succeeded, so the worker must look again at how its occurrence ended. */
export async function followAgain({ q }: Locked, { scheduleId, occurrence: key }: ActionRow): Promise<void> {
  if (!scheduleId || !key) return;
  await q
    .update(occurrences)
    .set({ status: "released" })
    .where(and(isSlot({ scheduleId, key }), eq(occurrences.status, "sent")));
}

/** Records how an occurrence stands. What goes to PayPal is logged as its action. */
export async function record(
  tx: Locked,
  shop: Shop,
  { scheduleId, key, day, summary, task }: Omit<Slot, "task"> & { task: unknown },
  { status, reason }: Verdict,
  by = PAYPILOT.name,
): Promise<void> {
  const set = { status, reason: reason ?? null, at: shop.now() };
  await tx.q
    .insert(occurrences)
    .values({ account: shop.account, scheduleId, key, day, summary, task, ...set })
    .onConflictDoUpdate({ target: [occurrences.scheduleId, occurrences.key], set });
  if (status === "released" || status === "sent") return;
  await tx.log({
    event: `occurrence.${status}`,
    actor: by,
    summary: `${summary}, due on ${formatDay(day)}: ${status}.${reason ? ` ${reason}` : ""}`,
    details: { schedule_id: scheduleId, occurrence: key },
  });
}
