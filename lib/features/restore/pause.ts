import { and, eq, inArray, isNull } from "drizzle-orm";
import { accounts, actions, requests } from "@/db/schema";
import { type ChainOwner, type Locked, withLock } from "@/lib/audit/chain";
import { expire, stopQueued } from "@/lib/engine/cancel";
import { transition, UNSETTLED } from "@/lib/engine/row";
import { PAYPILOT } from "@/lib/shared/caller";
import { iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { pauseAllAfterRestore } from "../schedules/pausing";

const actor = PAYPILOT.name;

/** What is known of the database that the backup replaces: how far its log had got, and a gap of its own. */
type Replaced = { lostHead?: { seq: number; hash: string }; gapFrom?: number | null };

/**
 * A restored database has forgotten all that followed its backup, so nothing in it may be sent: any card
 * may since have been confirmed, and any unanswered action refused and then paid another way.
 * Whatever else would act by itself is stopped here, in this transaction. Returns how many cards expired.
 */
export function pauseAfterRestore(
  shop: ChainOwner & Pick<Shop, "store">,
  backupAt: number,
  { lostHead, gapFrom }: Replaced = {},
): Promise<number> {
  const now = shop.now();
  const own = eq(accounts.id, shop.account);
  return withLock(shop, async (tx) => {
    // The backup may itself have been taken before an earlier restore was reviewed.
    const [earlier] = await tx.q.select({ gapFrom: accounts.gapFrom }).from(accounts).where(own);
    const since = Math.min(backupAt, earlier?.gapFrom ?? backupAt, gapFrom ?? backupAt);
    await tx.q
      .update(accounts)
      .set({ pausedSince: since, gapFrom: since, gapUntil: now, gapWarnsUntil: null, restoredAt: now })
      .where(own);
    const lost = lostHead ? ` The log had reached entry ${lostHead.seq}.` : "";
    await tx.log({
      event: "restore.made",
      actor,
      summary: `The backup of ${iso(backupAt)} was restored, and sending is paused.${lost}`,
      details: { backup_at: iso(backupAt), lost_head: lostHead },
    });

    const open = await tx.q
      .select()
      .from(requests)
      .where(and(eq(requests.account, shop.account), inArray(requests.status, ["pending", "executing"])));
    for (const request of open) {
      await expire(tx, request, now, `${request.card.summary}: it was waiting when a backup was restored.`);
      await stopQueued(tx, request, {
        by: actor,
        at: now,
        reason: "A backup was restored.",
      });
    }
    await pauseAllAfterRestore(tx, shop);
    await handOverUnsettled(tx, shop.account, now);
    return open.filter(({ status }) => status === "pending").length;
  });
}

async function handOverUnsettled(tx: Locked, account: string, now: number): Promise<void> {
  const outcome =
    "This was unanswered when a backup was restored, and will not be sent again. Look in PayPal, and record what you find.";
  const unanswered = and(inArray(actions.status, UNSETTLED), isNull(actions.handedOverAt));
  for (const row of await tx.q
    .select()
    .from(actions)
    .where(and(eq(actions.account, account), unanswered))) {
    await transition(tx, row, {
      from: UNSETTLED,
      set: { status: "unknown", handedOverAt: now, outcome },
      entry: { event: "action.handed_over", actor, summary: `${row.card.summary}: ${outcome}` },
    });
  }
}
