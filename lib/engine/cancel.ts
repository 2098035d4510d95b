import { and, eq, lte } from "drizzle-orm";
import { actions } from "@/db/schema";
import { withLock } from "../audit/chain";
import type { Action } from "../shared/action";
import { type Caller, may, PAYPILOT, requireRole } from "../shared/caller";
import { fail } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { type ActionRow, endedUnspent, loadAction, transition } from "./row";
import { statusOf, toAction } from "./view";

const EXPIRY_BATCH = 200;

export function requirePending(shop: Shop, row: ActionRow): void {
  const status = statusOf(row, shop.now());
  if (status === "expired")
    fail("expired", "This card has expired, and nothing was sent. Ask again for a new one.");
  if (status === "pending") return;
  const verb = status === "cancelled" ? "cancelled" : "released";
  fail("already_decided", `This was already ${verb} by ${row.decidedBy}.`, { status });
}

/** Withdraws a waiting card: an agent its own, an approver any. */
export async function cancel(shop: Shop, caller: Caller, id: string, why?: string): Promise<Action> {
  requireRole(caller, "agent");
  const reason = why ? plainText(why) : null;
  return withLock(shop, async (tx) => {
    const row = await loadAction(tx.q, shop, id);
    if (row.requesterId !== caller.id && !may(caller, "approver")) {
      fail("forbidden", `${row.requestedBy} asked for this, so only they or an approver can cancel it.`);
    }
    requirePending(shop, row);
    const now = shop.now();
    const summary = `${caller.name} cancelled: ${row.card.summary}.${reason ? ` Reason: ${reason}` : ""}`;
    const moved = await transition(tx, row, {
      from: ["pending"],
      set: { ...endedUnspent("cancelled", now), decidedBy: caller.name, decidedAt: now, reason },
      entry: { event: "action.cancelled", actor: caller.name, summary },
    });
    return toAction(shop, moved ?? row);
  });
}

/** Writes down which cards have run out. They stopped being confirmable without it. */
export async function expireDue(shop: Shop): Promise<void> {
  for (;;) {
    const due = await shop.store.read((q) =>
      q
        .select()
        .from(actions)
        .where(
          and(
            eq(actions.account, shop.account),
            eq(actions.status, "pending"),
            lte(actions.expiresAt, shop.now()),
          ),
        )
        .limit(EXPIRY_BATCH),
    );
    if (due.length === 0) return;
    await withLock(shop, async (tx) => {
      for (const row of due) {
        await transition(tx, row, {
          from: ["pending"],
          set: endedUnspent("expired", row.expiresAt),
          entry: {
            event: "action.expired",
            actor: PAYPILOT.name,
            summary: `Nobody decided in time: ${row.card.summary}.`,
          },
        });
      }
    });
  }
}
