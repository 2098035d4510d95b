import type { Action, ActionStatus } from "../shared/action";
import { iso } from "../shared/time";
import type { Shop } from "../shop";
import { operationOf } from "./operation";
import type { ActionRow } from "./row";
import { canResolve } from "./timing";

/** A card is dead from the instant that its time is up, whether or not the worker has noticed. */
export function statusOf(
  { status, expiresAt }: Pick<ActionRow, "status" | "expiresAt">,
  now: number,
): ActionStatus {
  return status === "pending" && expiresAt <= now ? "expired" : status;
}

export function toAction(shop: Shop, row: ActionRow): Action {
  const now = shop.now();
  return {
    action_id: row.id,
    tool: row.tool,
    status: statusOf(row, now),
    ...row.card,
    approval: row.approval,
    rule: row.rule,
    warnings: row.warnings,
    sources: row.sources ?? undefined,
    requested_by: row.requestedBy,
    channel: row.channel,
    conversation_id: row.conversationId ?? undefined,
    words: row.words ?? undefined,
    created_at: iso(row.createdAt),
    expires_at: iso(row.expiresAt),
    approval_url: `${shop.url}/approvals/${row.id}`,
    decided_by: row.decidedBy ?? undefined,
    decided_at: row.decidedAt === null ? undefined : iso(row.decidedAt),
    reason: row.reason ?? undefined,
    outcome: row.outcome ?? undefined,
    paypal_id: row.paypalId ?? undefined,
    unsettled:
      row.status === "unknown"
        ? {
            look_for: operationOf(shop, row.kind).lookFor(row.plan),
            can_resolve: canResolve(shop, row, now),
            handed_over: row.handedOverAt !== null,
          }
        : undefined,
    result: row.result ?? undefined,
    error: row.error ?? undefined,
  };
}
