import { randomBytes } from "node:crypto";
import { eq } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Locked } from "../audit/chain";
import type { Approval, Card } from "../shared/action";
import type { Caller } from "../shared/caller";
import { toMoney } from "../shared/money";
import { foldReference } from "../shared/names";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import type { Cause } from "./cause";
import { claimedColumns } from "./execute";
import type { ReadyRow } from "./intent";
import type { Operation } from "./operation";
import { QUEUED } from "./queue";
import type { RequestRow } from "./request";
import type { ApprovalRequirement } from "./requirement";
import type { ActionRow } from "./row";
import { sealOf, sealOfRequest } from "./seal";
import { spendColumns } from "./spending";

const WORDS_SHOWN = 500;
// SQLite takes 32,766 values in a statement.
const ROWS_INSERTED = 500;

const EVENTS: Record<Approval, string> = {
  person: "action.proposed",
  none: "action.proposed",
  policy: "action.auto_approved",
  schedule: "action.scheduled",
};

export const newActionId = () => `act_${randomBytes(12).toString("hex")}`;

/** Who asked, and with which tool. A card that is drawn again keeps all of it. */
export type Asker = Pick<
  RequestRow,
  "tool" | "requesterId" | "requestedBy" | "channel" | "conversationId" | "words"
>;

export function askerOf({ caller, channel, chat }: Cause, tool: string): Asker {
  const words = chat?.said.at(-1);
  return {
    tool,
    requesterId: caller.id,
    requestedBy: caller.name,
    channel,
    conversationId: chat?.conversationId ?? null,
    words: words ? plainText(words.length > WORDS_SHOWN ? `${words.slice(0, WORDS_SHOWN)}…` : words) : null,
  };
}

/** An action before it is stored. What it does not say follows from its request. */
export type NewRow = Pick<ActionRow, "id" | "rowNumber" | "kind" | "plan" | "card"> & Partial<ActionRow>;

export function newRow(id: string, operation: Operation<unknown>, card: Card, ready: ReadyRow): NewRow {
  const { plan, tookRest } = ready.prepared;
  return {
    id,
    rowNumber: ready.row,
    kind: operation.kind,
    plan,
    card,
    target: ready.target,
    amountMinor: card.amount && toMoney(card.amount).minor,
    currency: card.amount?.currency ?? null,
    tookRest: tookRest ?? false,
    reference: ready.reference ? foldReference(ready.reference) : null,
    scheduleId: ready.occurrence?.scheduleId ?? null,
    occurrence: ready.occurrence?.key ?? null,
    ...spendColumns(operation.spend?.(plan)),
  };
}

/** A card that is drawn in place of an earlier one, and who pressed the button for it. */
export type Replacing = {
  request: RequestRow;
  by: Caller;
  /** A successor that it has already, and that will not do. */
  despite?: string | null;
};

export type NewRequest = Pick<RequestRow, "id" | "kind" | "card" | "batch" | "warnings" | "sources"> & {
  asker: Asker;
  requirement: ApprovalRequirement;
  lifeMs: number;
  replacing?: Replacing;
};

/** Logs a request and stores it with its rows, which take their share of the caps in the same transaction. */
export async function storeRequest(
  tx: Locked,
  shop: Shop,
  { asker, requirement, lifeMs, replacing, ...shown }: NewRequest,
  newRows: NewRow[],
): Promise<{ request: RequestRow; rows: ActionRow[] }> {
  const { id, card, batch, sources, warnings } = shown;
  const { tool, channel, words, requestedBy } = asker;
  const { account } = shop;
  const now = shop.now();
  const asked = replacing
    ? `${replacing.by.name} had ${requestedBy}'s card drawn again`
    : `${requestedBy} asked`;
  const seq = await tx.log({
    event: EVENTS[requirement.approval],
    actor: replacing?.by.name ?? requestedBy,
    actionId: id,
    summary: `${asked}: ${card.summary}. ${requirement.rule}`,
    details: {
      tool,
      channel,
      words: words ?? undefined,
      card,
      batch: batch ?? undefined,
      sources,
      warnings: warnings.map(({ code }) => code),
      replaces: replacing?.request.id,
    },
  });

  const waits = requirement.approval === "person";
  // Nobody is waiting for an occurrence's answer, so it can wait for PayPal as the row of a batch does.
  const released = requirement.approval === "schedule" ? QUEUED : claimedColumns(now);
  const state = waits ? ({ status: "pending", countsUntil: now + lifeMs } as const) : released;
  const rows = newRows.map((row) => ({
    ...UNSENT,
    ...state,
    account,
    requestId: id,
    seq,
    seal: sealOf(shop, row),
    ...row,
  }));
  const request: RequestRow = {
    ...shown,
    ...asker,
    ...requirement,
    account,
    seq,
    seal: sealOfRequest(
      shop,
      shown,
      rows.filter(({ status }) => status !== "left_out"),
    ),
    status: waits ? "pending" : "executing",
    createdAt: now,
    expiresAt: now + lifeMs,
    decidedBy: waits ? null : requirement.approval === "none" ? requestedBy : `the ${requirement.approval}`,
    decidedAt: waits ? null : now,
    reason: null,
    replacedBy: null,
    dismissedAt: null,
  };
  await insertRequest(tx, request, rows);
  if (replacing) await markReplaced(tx, replacing.request, id);
  return { request, rows };
}

export async function insertRequest({ q }: Locked, request: RequestRow, rows: ActionRow[]): Promise<void> {
  await q.insert(requests).values(request);
  await insertRows(q, rows);
}

export async function insertRows(q: Locked["q"], rows: ActionRow[]): Promise<void> {
  for (let from = 0; from < rows.length; from += ROWS_INSERTED) {
    await q.insert(actions).values(rows.slice(from, from + ROWS_INSERTED));
  }
}

export async function markReplaced({ q }: Locked, { id }: RequestRow, replacedBy: string): Promise<void> {
  await q.update(requests).set({ replacedBy }).where(eq(requests.id, id));
}

/** The columns of an action that nothing has happened to. */
export const UNSENT = {
  concerns: null,
  target: null,
  amountMinor: null,
  currency: null,
  tookRest: false,
  reference: null,
  period: null,
  scheduleId: null,
  occurrence: null,
  spendKind: null,
  countsUntil: null,
  payee: null,
  deal: null,
  attempts: 0,
  claimedAt: null,
  attemptedAt: null,
  notes: {},
  nextCheckAt: null,
  handedOverAt: null,
  acceptedAt: null,
  endedAt: null,
  paypalId: null,
  outcome: null,
  reason: null,
  result: null,
  error: null,
} satisfies Partial<ActionRow>;
