import { count, inArray, max, sum } from "drizzle-orm";
import { actions, type RowStatus } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Action, ActionStatus, BatchProgress, BatchRow, Card } from "../shared/action";
import { ownFirst, toAmount, totalsByCurrency } from "../shared/money";
import { iso } from "../shared/time";
import type { Shop } from "../shop";
import { approvalsOf, revokedKeyIds } from "./approvals";
import { operationOf } from "./operation";
import { findRequest, loadRequest, type RequestRow, statusOf } from "./request";
import { type ActionRow, inBatch, loadAction } from "./row";
import { canResolve } from "./timing";

/** A request, or one row of a batch, by its id. */
export async function showAction(q: Queries, shop: Shop, id: string): Promise<Action> {
  const request = await findRequest(q, shop, id);
  const row = request ? undefined : await loadAction(q, shop, id);
  const whole = request ?? (await loadRequest(q, shop, row?.requestId ?? id));
  const [action] = await showRequests(q, shop, [whole]);
  if (!action) throw new Error(`The request ${whole.id} has no action.`);
  return row ? toAction(shop, whole, row, action.approvals.given) : action;
}

export async function showRequests(q: Queries, shop: Shop, requests: RequestRow[]): Promise<Action[]> {
  if (requests.length === 0) return [];
  const idsOf = (wanted: (request: RequestRow) => unknown) => requests.filter(wanted).map(({ id }) => id);
  const rows = await q
    .select()
    .from(actions)
    .where(
      inArray(
        actions.id,
        idsOf(({ batch }) => !batch),
      ),
    );
  const tallies = await talliesOf(
    q,
    idsOf(({ batch }) => batch),
  );
  const approvals = await approvalsOf(
    q,
    idsOf(({ approvalsNeeded }) => approvalsNeeded),
  );
  const revoked = requests.some(({ status }) => status === "pending") ? await revokedKeyIds(q) : new Set();

  return requests.map((request) => {
    const waits = request.status === "pending";
    const given = approvals
      .filter(({ requestId, approverId }) => requestId === request.id && !(waits && revoked.has(approverId)))
      .map(({ approver }) => approver);
    const row = rows.find(({ id }) => id === request.id);
    const tally = tallies.filter(({ requestId }) => requestId === request.id);
    const action = row ? toAction(shop, request, row, given) : toBatch(shop, request, tally, given);
    return waits && revoked.has(request.requesterId) ? { ...action, requester_revoked: true } : action;
  });
}

/** To programs a queued row is simply on its way. */
function rowStatusOf(request: RequestRow, status: RowStatus, now: number): ActionStatus | "left_out" {
  return status === "queued" ? "executing" : status === "pending" ? statusOf(request, now) : status;
}

/** A single call, or one row of a batch. */
export function toAction(shop: Shop, request: RequestRow, row: ActionRow, given: string[]): Action {
  const status = rowStatusOf(request, row.status, shop.now());
  return {
    ...common(shop, request, inBatch(row) ? row.card : request.card, given),
    action_id: row.id,
    status: status === "left_out" ? "cancelled" : status,
    ...(inBatch(row) && {
      part_of: { action_id: request.id, row: row.rowNumber },
      warnings: [],
      replaced_by: undefined,
    }),
    reason: row.reason ?? request.reason ?? undefined,
    outcome: row.outcome ?? undefined,
    paypal_id: row.paypalId ?? undefined,
    unsettled: unsettledOf(shop, row),
    result: row.result ?? undefined,
    error: row.error ?? undefined,
  };
}

export function toBatchRow(shop: Shop, request: RequestRow, row: ActionRow): BatchRow {
  const { counterparty, amount, summary, lines, table, differs } = row.card;
  // A card's own table, such as an invoice's items, has no room in a row.
  const tabled = table?.rows.flatMap((cells) =>
    table.columns.map((label, at) => ({ label, value: cells[at] ?? "" })),
  );
  return {
    row: row.rowNumber,
    action_id: row.id,
    status: rowStatusOf(request, row.status, shop.now()),
    queued: row.status === "queued" || undefined,
    counterparty,
    amount,
    summary,
    lines: [...lines, ...(tabled ?? []).filter(({ value }) => value)],
    differs,
    warnings: row.concerns ?? [],
    outcome: row.outcome ?? undefined,
    paypal_id: row.paypalId ?? undefined,
    unsettled: unsettledOf(shop, row),
    error: row.error ?? undefined,
  };
}

function unsettledOf(shop: Shop, row: ActionRow): Action["unsettled"] {
  if (row.status !== "unknown") return undefined;
  return {
    look_for: operationOf(shop, row.kind).lookFor(row.plan),
    can_resolve: canResolve(shop, row, shop.now()),
    handed_over: row.handedOverAt !== null,
  };
}

function common(shop: Shop, request: RequestRow, card: Card, given: string[]) {
  return {
    action_id: request.id,
    tool: request.tool,
    status: statusOf(request, shop.now()),
    ...card,
    approval: request.approval,
    approvals: { needed: request.approvalsNeeded, given },
    asker_may_confirm: request.askerMayConfirm || undefined,
    rule: request.rule,
    warnings: request.warnings,
    sources: request.sources ?? undefined,
    requested_by: request.requestedBy,
    channel: request.channel,
    conversation_id: request.conversationId ?? undefined,
    words: request.words ?? undefined,
    created_at: iso(request.createdAt),
    expires_at: iso(request.expiresAt),
    approval_url: `${shop.url}/approvals/${request.id}`,
    decided_by: request.decidedBy ?? undefined,
    decided_at: request.decidedAt === null ? undefined : iso(request.decidedAt),
    reason: request.reason ?? undefined,
    replaced_by: request.replacedBy ?? undefined,
  } satisfies Action;
}

type Tally = Pick<ActionRow, "requestId" | "status" | "currency" | "handedOverAt"> & {
  rows: number;
  minor: number | null;
};

async function talliesOf(q: Queries, ids: string[]): Promise<Tally[]> {
  if (ids.length === 0) return [];
  const { requestId, status, currency } = actions;
  const minor = sum(actions.amountMinor).mapWith(Number);
  return q
    .select({ requestId, status, currency, rows: count(), minor, handedOverAt: max(actions.handedOverAt) })
    .from(actions)
    .where(inArray(requestId, ids))
    .groupBy(requestId, status, currency);
}

const LOOK_AT_ROWS = "Each row whose outcome is unknown says what to look for, and is recorded by itself.";

function toBatch(shop: Shop, request: RequestRow, tally: Tally[], given: string[]): Action {
  const action = common(shop, request, request.card, given);
  const { count = 0, leftOut = 0, flagged = 0, totals = [], period, retries } = request.batch ?? {};
  const progress: BatchProgress = {};
  for (const { status, rows } of tally) progress[status] = (progress[status] ?? 0) + rows;
  const done = operationOf(shop, request.kind).batch?.done ?? "done";
  const batch = { count, left_out: leftOut, flagged, totals, period, retry_of: retries?.id, done, progress };
  if (["pending", "cancelled", "expired"].includes(request.status)) return { ...action, batch };

  const outcome = describeProgress(progress, done);
  const unknown = tally.filter(({ status }) => status === "unknown");
  const unsent = tally.flatMap(({ status, minor, currency }) =>
    (status === "failed" || status === "cancelled") && minor && currency ? { minor, currency } : [],
  );
  return {
    ...action,
    batch: { ...batch, shortfall: ownFirst(totalsByCurrency(unsent), shop.currency).map(toAmount) },
    outcome,
    unsettled: unknown[0] && {
      look_for: LOOK_AT_ROWS,
      can_resolve: false,
      handed_over: unknown.some(({ handedOverAt }) => handedOverAt !== null),
    },
    error: request.status === "failed" ? { code: "failed", message: outcome } : undefined,
  };
}

/** "20 paid, 5 failed." */
function describeProgress(progress: BatchProgress, done: string): string {
  const {
    succeeded,
    submitted,
    unknown,
    failed,
    cancelled = 0,
    expired = 0,
    left_out,
    queued = 0,
    executing = 0,
  } = progress;
  const others = {
    "accepted by PayPal and not finished": submitted,
    "of unknown outcome": unknown,
    failed,
    stopped: cancelled + expired,
    "left out": left_out,
    "to go": queued + executing,
  };
  const parts = Object.entries(others).flatMap(([words, rows]) => (rows ? `${rows} ${words}` : []));
  return `${[`${succeeded ?? 0} ${done}`, ...parts].join(", ")}.`;
}
