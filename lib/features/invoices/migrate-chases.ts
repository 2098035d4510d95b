import { eq } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { withLock } from "@/lib/audit/chain";
import { QUEUED } from "@/lib/engine/queue";
import { loadRequest } from "@/lib/engine/request";
import { type ActionRow, batchStatus, endedUnspent, ofKind } from "@/lib/engine/row";
import { isSealed, sealOf, sealOfRequest } from "@/lib/engine/seal";
import { insertRows, newActionId, UNSENT } from "@/lib/engine/store-request";
import { toAmount, totalsByCurrency } from "@/lib/shared/money";
import type { Shop } from "@/lib/shop";
import { type Debt, type ReminderPlan, reminded, remindInvoice } from "./operations/remind";

// Migration 0000 kept a whole chase in one action, with each invoice's progress in its notes. Making rows
// of it changes what is sealed, and SQL does not have the secret, so that step of the migration is here.

const STORED_KIND = "invoice_remind";

type Chase = Omit<ReminderPlan, "debt"> & { debts: Debt[] };

export async function migrateChases(shop: Shop): Promise<void> {
  const stored = (q: Queries) => q.select().from(actions).where(ofKind(shop, STORED_KIND));
  if ((await shop.store.read((q) => stored(q).limit(1))).length === 0) return;
  await withLock(shop, async ({ q }) => {
    for (const chase of await stored(q)) await split(q, shop, chase);
  });
}

async function split(q: Queries, shop: Shop, chase: ActionRow): Promise<void> {
  const { debts, note, today, plain } = chase.plan as Chase;
  const { kind } = remindInvoice;
  const request = await loadRequest(q, shop, chase.id);
  const isBatch = debts.length > 1;
  const rows = debts.map((debt, index): ActionRow => {
    const plan = { debt, note, today, plain };
    const row = isBatch
      ? {
          ...chase,
          ...UNSENT,
          id: newActionId(),
          rowNumber: index + 1,
          card: remindInvoice.card(plan, shop),
          amountMinor: debt.due.minor,
          currency: debt.due.currency,
          ...stateOf(chase, debt, shop.now()),
        }
      : chase;
    const changed = { ...row, kind, plan, target: debt.id };
    // One that had been edited in the database must not come out of this with a good seal.
    return { ...changed, seal: isSealed(shop, chase) ? sealOf(shop, changed) : chase.seal };
  });
  await q.delete(actions).where(eq(actions.id, chase.id));
  await insertRows(q, rows);

  const totals = totalsByCurrency(debts.map(({ due }) => due)).map(toAmount);
  const batch = isBatch ? { count: debts.length, leftOut: 0, totals } : null;
  const status = isBatch && chase.claimedAt !== null ? await batchStatus(q, chase.id) : request.status;
  const seal = sealOfRequest(shop, { ...request, kind, card: chase.card, batch }, rows);
  await q.update(requests).set({ kind, batch, status, seal }).where(eq(requests.id, chase.id));
}

/** An invoice's note was "unknown" from just before PayPal was asked, then "reminded" or why it was not. */
function stateOf(chase: ActionRow, debt: Debt, now: number): Partial<ActionRow> {
  const { status, countsUntil, claimedAt, attemptedAt, nextCheckAt, handedOverAt, reason, error } = chase;
  if (claimedAt === null) return { status, countsUntil, endedAt: chase.endedAt, error };
  const note = chase.notes[debt.id];
  const endedAt = chase.endedAt ?? attemptedAt ?? now;
  const asked = { attempts: 1, claimedAt, attemptedAt, reason };
  if (note === "reminded" || (note === "unknown" && status === "succeeded")) {
    const { message, ...done } = reminded(debt);
    return {
      ...asked,
      ...done,
      outcome: message,
      acceptedAt: endedAt,
      endedAt,
      countsUntil: endedAt,
      result: done.result ?? null,
    };
  }
  if (note === "unknown" && status === "failed")
    return { ...asked, ...endedUnspent("failed", endedAt), error };
  if (note === "unknown") return { ...asked, status, countsUntil, nextCheckAt, handedOverAt };
  if (note === undefined && status === "executing") return QUEUED;
  const message = note ?? "The run was interrupted before its turn.";
  return { ...endedUnspent("left_out", endedAt), error: { code: "not_reminded", message } };
}
