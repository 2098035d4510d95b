import { and, asc, eq, gt, inArray } from "drizzle-orm";
import { actions, approvals, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type ChainOwner, type Locked, withLock } from "../../audit/chain";
import { approvalsOf } from "../../engine/approvals";
import type { RequestRow } from "../../engine/request";
import { type ActionRow, batchStatus, endedUnspent, inBatch } from "../../engine/row";
import { insertRequest } from "../../engine/store-request";
import { PAYPILOT } from "../../shared/caller";
import type { Lineage, Pair } from "./lineage";

const REQUESTS_READ = 50;
const IDS_ASKED = 5000;

type Stored = { request: RequestRow; rows: ActionRow[]; given: (typeof approvals.$inferSelect)[] };

/** Puts into the backup every request that it lacks, and how far the others have got. Returns how many. */
export async function carryRequests(pair: Pair, owner: ChainOwner, lineage: Lineage): Promise<number> {
  const isNews = (row: ActionRow, held: ActionRow) =>
    row.status !== held.status && stageOf(row) - stageOf(held) >= (lineage === "earlier" ? 1 : 0);
  let carried = 0;
  for (let afterSeq = 0; ; ) {
    const page = await pair.present.read((q) => readPage(q, owner.account, afterSeq));
    const last = page.at(-1);
    if (!last) return carried;
    afterSeq = last.request.seq;
    await withLock({ ...owner, store: pair.image }, async (tx) => {
      for (const stored of page) if (await carry(tx, stored, isNews)) carried += 1;
    });
  }
}

async function readPage(q: Queries, account: string, afterSeq: number): Promise<Stored[]> {
  const page = await q
    .select()
    .from(requests)
    .where(and(eq(requests.account, account), gt(requests.seq, afterSeq)))
    .orderBy(asc(requests.seq))
    .limit(REQUESTS_READ);
  const ids = page.map(({ id }) => id);
  const rows = await q.select().from(actions).where(inArray(actions.requestId, ids));
  const given = await approvalsOf(q, ids);
  return page.map((request) => {
    const own = ({ requestId }: { requestId: string }) => requestId === request.id;
    return { request, rows: rows.filter(own), given: given.filter(own) };
  });
}

/** An action never goes back a stage, so nothing that the backup knows as sent or paid is unlearned. */
function stageOf({ status, claimedAt }: ActionRow): number {
  return claimedAt === null ? 0 : 2 + ["submitted", "failed", "succeeded"].indexOf(status);
}

/** All that changes in an action once it is stored. */
function progressOf(row: ActionRow) {
  const { status, countsUntil, attempts, claimedAt, attemptedAt, notes, nextCheckAt, handedOverAt } = row;
  const { acceptedAt, endedAt, paypalId, outcome, reason, result, error } = row;
  const sending = { status, countsUntil, attempts, claimedAt, attemptedAt, notes, nextCheckAt, handedOverAt };
  return { ...sending, acceptedAt, endedAt, paypalId, outcome, reason, result, error };
}

type IsNews = (row: ActionRow, held: ActionRow) => boolean;

/** False if the backup knew as much. */
async function carry(tx: Locked, stored: Stored, isNews: IsNews): Promise<boolean> {
  const { request, rows, given } = stored;
  const held = await heldRows(tx.q, rows);
  // A payment that a restore recovered is a request of its own, though it may have been a row of a batch.
  const holderId = request.batch ? request.id : (held.get(request.id)?.requestId ?? request.id);
  const [holder] = await tx.q.select().from(requests).where(eq(requests.id, holderId));
  const isKnown = holder?.kind === request.kind;
  const further = rows.filter((row) => {
    const before = held.get(row.id);
    return !before || isNews(row, before);
  });
  const isSame = holderId === request.id;
  if (isKnown && further.length === 0 && (!isSame || holder.replacedBy || !request.replacedBy)) return false;

  const seq = await tx.log(entryFor(stored, holderId));
  if (isKnown) await update(tx.q, holder, isSame ? request : holder, further);
  else await insert(tx, { ...request, seq }, rows, held, new Set(further));
  if (given.length > 0) await tx.q.insert(approvals).values(given).onConflictDoNothing();
  return true;
}

async function heldRows(q: Queries, rows: ActionRow[]): Promise<Map<string, ActionRow>> {
  const held = new Map<string, ActionRow>();
  for (let from = 0; from < rows.length; from += IDS_ASKED) {
    const ids = rows.slice(from, from + IDS_ASKED).map(({ id }) => id);
    for (const row of await q.select().from(actions).where(inArray(actions.id, ids))) held.set(row.id, row);
  }
  return held;
}

const isUnreleased = ({ status }: RequestRow) => ["pending", "cancelled", "expired"].includes(status);

async function update(q: Queries, holder: RequestRow, request: RequestRow, rows: ActionRow[]): Promise<void> {
  for (const row of rows) await q.update(actions).set(progressOf(row)).where(eq(actions.id, row.id));
  const { decidedBy, decidedAt, reason, expiresAt, approvalsNeeded } = request;
  const neverSent =
    isUnreleased(request) && isUnreleased(holder) && rows.every(({ claimedAt }) => !claimedAt);
  if (rows.length > 0 && !neverSent) {
    // Recovered rows show that its card was confirmed. Of the other rows nothing is known, and none may go.
    const waiting = and(eq(actions.requestId, holder.id), eq(actions.status, "pending"));
    await q.update(actions).set(endedUnspent("expired", expiresAt)).where(waiting);
  }
  const decision = rows.length > 0 && {
    status: neverSent ? request.status : await batchStatus(q, holder.id),
    ...(decidedAt !== null && { decidedBy, decidedAt }),
    reason,
    expiresAt,
    approvalsNeeded,
  };
  await q
    .update(requests)
    .set({ ...decision, replacedBy: holder.replacedBy ?? request.replacedBy })
    .where(eq(requests.id, holder.id));
}

/** It takes the place of what stood for it in the backup: recovered rows, or a chase from before it had rows. */
async function insert(
  tx: Locked,
  request: RequestRow,
  rows: ActionRow[],
  held: Map<string, ActionRow>,
  further: Set<ActionRow>,
): Promise<void> {
  for (const id of new Set([request.id, ...held.keys()])) {
    await tx.q.delete(actions).where(eq(actions.id, id));
    await tx.q.delete(requests).where(eq(requests.id, id));
  }
  const merged = rows.map((row) => {
    const before = further.has(row) ? undefined : held.get(row.id);
    return { ...row, ...(before && progressOf(before)), seq: request.seq };
  });
  await insertRequest(tx, request, merged);
  if (merged.some((row) => held.has(row.id) && inBatch(row))) {
    const status = await batchStatus(tx.q, request.id);
    await tx.q.update(requests).set({ status }).where(eq(requests.id, request.id));
  }
}

/** Its own entries end with the replaced log, so this one says who asked and who approved. */
function entryFor({ request, given }: Stored, actionId: string) {
  const { card, status, tool, channel, requestedBy, decidedBy, rule } = request;
  const approvers = given.map(({ approver }) => approver);
  const decided = decidedBy ? `, ${approvers.join(" and ") || decidedBy} decided` : "";
  return {
    event: "action.carried_over",
    actor: PAYPILOT.name,
    actionId,
    summary: `${card.summary}: kept from the replaced database. ${requestedBy} asked${decided}, and it is ${status}.`,
    details: { tool, channel, card, status, rule, requested_by: requestedBy, approvers },
  };
}
