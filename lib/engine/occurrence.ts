import { createHash } from "node:crypto";
import { and, eq, isNotNull, max } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Locked } from "../audit/chain";
import { readPolicy } from "../policy/source";
import type { Concern } from "../shared/action";
import { PAYPILOT } from "../shared/caller";
import type { Shop } from "../shop";
import { restoreWarning } from "./admit";
import { resemblances } from "./duplicates";
import { refuseWhilePaused } from "./execute";
import type { Intent } from "./intent";
import type { PreparedPlan } from "./operation";
import { findMatches, lookalikeWarning } from "./repeats";
import { toWarnings } from "./requirement";
import type { ActionRow } from "./row";
import { evaluatePolicy } from "./spending";
import { askerOf, type NewRow, newRow, storeRequest } from "./store-request";

/** An occurrence that is due, under the approval of its series. */
export type DueOccurrence = {
  tool: string;
  intent: Intent & Required<Pick<Intent, "occurrence">>;
  prepared: PreparedPlan<unknown>;
  approvers: string[];
};

/**
 * Under the account's lock: queues an occurrence as a request of its own, or says why it is held. The
 * series' approval stands in for a Confirm, and for nothing that a Confirm would have had to acknowledge.
 */
export async function releaseOccurrence(
  tx: Locked,
  shop: Shop,
  due: DueOccurrence,
): Promise<{ queued: ActionRow } | { held: string }> {
  refuseWhilePaused(tx);
  const { tool, intent, prepared, approvers } = due;
  const { operation } = intent;
  const card = operation.card(prepared.plan, shop);
  const row = newRow(occurrenceActionId(intent.occurrence), operation, card, { ...intent, row: 1, prepared });

  const spend = operation.spend?.(row.plan);
  const decision = spend && (await evaluatePolicy(tx.q, shop, await readPolicy(tx.q, shop), spend));
  if (decision?.allowed === false) return { held: decision.refusal.message };
  if (decision?.twoApprovers && approvers.length < 2) return { held: `${decision.rule} The series had one.` };
  const warnings = toWarnings([
    ...(prepared.warnings ?? []),
    ...(await duplicateWarnings(tx.q, shop, due, row)),
    ...restoreWarning(tx, spend),
    ...(decision?.warnings ?? []),
  ]);
  const doubts = warnings.filter(({ must_acknowledge }) => must_acknowledge);
  if (doubts.length > 0) return { held: doubts.map(({ message }) => message).join(" ") };

  const rule = `It is part of a schedule that ${approvers.join(" and ")} approved.`;
  const { rows } = await storeRequest(
    tx,
    shop,
    {
      id: row.id,
      kind: row.kind,
      card,
      batch: null,
      sources: null,
      warnings,
      asker: askerOf({ caller: PAYPILOT, channel: "schedule" }, tool),
      requirement: { approval: "schedule", approvalsNeeded: 0, askerMayConfirm: false, rule },
      lifeMs: shop.actionTtlMs,
    },
    [row],
  );
  if (!rows[0]) throw new Error("A request was stored without its row.");
  return { queued: rows[0] };
}

/** PayPal's request id follows from this, so it knows an occurrence that our database has forgotten. */
export function occurrenceActionId({ scheduleId, key }: DueOccurrence["intent"]["occurrence"]): string {
  return `act_${createHash("sha256").update(`${scheduleId} ${key}`).digest("hex").slice(0, 24)}`;
}

async function duplicateWarnings(
  q: Queries,
  shop: Shop,
  { intent }: DueOccurrence,
  row: NewRow,
): Promise<Concern[]> {
  const seen = await lastConfirmed(q, intent.occurrence.scheduleId);
  // A reminder that only waits goes stale once this one has gone.
  const lookalike = (await findMatches(q, shop, intent, {})).find(
    ({ seq, status }) => seq > seen && !(intent.operation.skippable && status === "pending"),
  );
  return [...(await resemblances(q, shop, [row], seen)).values(), ...lookalikeWarning(lookalike)];
}

/** Whoever confirmed a held occurrence was warned of what came before it, so that holds up no later one. */
async function lastConfirmed(q: Queries, scheduleId: string): Promise<number> {
  const [last] = await q
    .select({ seq: max(actions.seq) })
    .from(actions)
    .innerJoin(requests, eq(requests.id, actions.requestId))
    .where(
      and(eq(actions.scheduleId, scheduleId), eq(requests.approval, "person"), isNotNull(actions.claimedAt)),
    );
  return last?.seq ?? 0;
}
