import { createHmac } from "node:crypto";
import { and, eq, inArray, isNull } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Entry, Locked } from "../audit/chain";
import type { ActionStatus } from "../shared/action";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import type { AttemptContext } from "./operation";

export type ActionRow = typeof actions.$inferSelect;

/** Sent to PayPal, with no answer yet as to whether it landed. */
export const UNSETTLED: ActionStatus[] = ["executing", "unknown"];

/** The condition for a shop's actions of these kinds. */
export function ofKind(shop: Shop, ...kinds: string[]) {
  return and(eq(actions.account, shop.account), inArray(actions.kind, kinds));
}

const selectById = prepared((q, { id, account }: Slots<{ id: string; account: string }>) =>
  q
    .select()
    .from(actions)
    .where(and(eq(actions.id, id), eq(actions.account, account))),
);

export async function loadAction(q: Queries, { account }: Shop, id: string): Promise<ActionRow> {
  const [row] = await selectById(q, { id, account });
  return row ?? fail("not_found", `There is no action ${id}.`);
}

/** The columns of an action that ended with nothing moved: it frees its share of the cap, and its deal. */
export function endedUnspent(status: "failed" | "cancelled" | "expired", now: number): Partial<ActionRow> {
  return { status, endedAt: now, countsUntil: null, nextCheckAt: null };
}

type Change = {
  from: ActionStatus[];
  onlyIf?: { attempts?: number; handedOverAt?: null };
  set: Partial<ActionRow>;
};

const compareAndSet = prepared((q, { id, from, onlyIf, set }: Slots<Change & { id: string }>) =>
  q
    .update(actions)
    .set(set)
    .where(
      and(
        eq(actions.id, id),
        inArray(actions.status, from),
        onlyIf?.attempts && eq(actions.attempts, onlyIf.attempts),
        onlyIf?.handedOverAt === null ? isNull(actions.handedOverAt) : undefined,
      ),
    )
    .returning({ attempts: actions.attempts, notes: actions.notes, warnings: actions.warnings }),
);

/** Every change of state: a compare-and-set and its audit entry. Undefined if another got there first. */
export async function transition(
  tx: Locked,
  row: ActionRow,
  { entry, ...change }: Change & { entry: Omit<Entry, "actionId"> },
): Promise<ActionRow | undefined> {
  const [moved] = await compareAndSet(tx.q, { id: row.id, ...change });
  if (!moved) return undefined;
  await tx.log({ ...entry, actionId: row.id });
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

export function attemptContextOf(shop: Shop, row: ActionRow): AttemptContext {
  return {
    shop,
    requestId: row.id.replace("act_", "paypilot-"),
    decidedAt: row.decidedAt ?? row.createdAt,
    paypalId: row.paypalId ?? undefined,
    notes: row.notes,
  };
}
