import { and, eq, inArray, ne } from "drizzle-orm";
import { schedules } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type ChainOwner, type Locked, withLock } from "@/lib/audit/chain";
import { revokedKeyIds } from "@/lib/engine/approvals";
import { PAYPILOT } from "@/lib/shared/caller";
import type { Shop } from "@/lib/shop";
import { loadSchedule, pause, type ScheduleRow } from "./rows";

// When PayPilot pauses a series by itself, failures aside.

/** Returns the row as it then stands. */
export async function pauseIfRevoked(tx: Locked, shop: Shop, row: ScheduleRow): Promise<ScheduleRow> {
  if (row.status !== "active") return row;
  const revoked = await revokedKeyIds(tx.q);
  if (![row.approverId, row.secondApproverId].some((id) => id && revoked.has(id))) return row;
  await pause(tx, shop, row, "key_revoked", PAYPILOT.name);
  return loadSchedule(tx.q, shop, row.id);
}

/** Each occurrence checks this for itself. Done ahead of time, it lets a person approve the series again. */
export async function pauseRevoked(shop: Shop): Promise<void> {
  for (const id of await shop.store.read((q) => approvedByRevoked(q, shop))) {
    await withLock(shop, async (tx) => pauseIfRevoked(tx, shop, await loadSchedule(tx.q, shop, id)));
  }
}

async function approvedByRevoked(q: Queries, { account }: Shop): Promise<string[]> {
  const revoked = [...(await revokedKeyIds(q))];
  const found: string[] = [];
  for (const approver of revoked.length > 0 ? [schedules.approverId, schedules.secondApproverId] : []) {
    const rows = await q
      .select({ id: schedules.id })
      .from(schedules)
      .where(and(eq(schedules.account, account), eq(schedules.status, "active"), inArray(approver, revoked)));
    found.push(...rows.map(({ id }) => id));
  }
  return found;
}

/**
 * Any series may have run, been changed or been resumed since the backup. Whatever falls due until a
 * person resumes it is missed.
 */
export async function pauseAllAfterRestore(tx: Locked, shop: ChainOwner): Promise<void> {
  const own = eq(schedules.account, shop.account);
  await tx.q.update(schedules).set({ restoredAt: shop.now() }).where(own);
  for (const row of await tx.q
    .select()
    .from(schedules)
    .where(and(own, ne(schedules.status, "ended")))) {
    await pause(tx, shop, row, "restore", PAYPILOT.name);
  }
}
