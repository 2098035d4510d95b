import { createHmac } from "node:crypto";
import { and, eq, inArray, type SQL } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Entry, Locked } from "../audit/chain";
import { fail } from "../problem";
import type { Shop } from "../shop";
import type { Trace } from "./operation";
import type { ActionStatus } from "./types";

export type ActionRow = typeof actions.$inferSelect;

/** Sent to PayPal, with no answer yet as to whether it landed. */
export const UNSETTLED: ActionStatus[] = ["executing", "unknown"];

export async function loadAction(q: Queries, shop: Shop, id: string): Promise<ActionRow> {
  const [row] = await q
    .select()
    .from(actions)
    .where(and(eq(actions.id, id), eq(actions.account, shop.account)));
  return row ?? fail("not_found", `There is no action ${id}.`);
}

/** The columns of an action that ended with nothing moved: it frees its share of the cap, and its deal. */
export function endedUnspent(status: "failed" | "cancelled" | "expired", now: number): Partial<ActionRow> {
  return { status, endedAt: now, countsUntil: null, nextCheckAt: null };
}

type Change = { from: ActionStatus[]; onlyIf?: SQL; set: Partial<ActionRow>; entry: Omit<Entry, "actionId"> };

/** Every change of state: a compare-and-set and its audit entry. Undefined if another got there first. */
export async function move(tx: Locked, row: ActionRow, change: Change): Promise<ActionRow | undefined> {
  const [moved] = await tx.q
    .update(actions)
    .set(change.set)
    .where(and(eq(actions.id, row.id), inArray(actions.status, change.from), change.onlyIf))
    .returning({ attempts: actions.attempts, notes: actions.notes, warnings: actions.warnings });
  if (!moved) return undefined;
  await tx.log({ ...change.entry, actionId: row.id });
  return { ...row, ...change.set, ...moved };
}

/** Binds a plan to the card that showed it, so that neither can be edited in the database unseen. */
export function sealOf(
  shop: Shop,
  { id, kind, plan, card }: Pick<ActionRow, "id" | "kind" | "plan" | "card">,
): string {
  const sealed = JSON.stringify(["action", shop.account, id, kind, plan, card]);
  return createHmac("sha256", shop.secret).update(sealed).digest("hex");
}

export function traceOf(shop: Shop, row: ActionRow): Trace {
  return {
    shop,
    requestId: row.id.replace("act_", "paypilot-"),
    decidedAt: row.decidedAt ?? row.createdAt,
    paypalId: row.paypalId ?? undefined,
    notes: row.notes,
  };
}
