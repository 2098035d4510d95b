import { type Locked, withLock } from "../audit/chain";
import type { Allowance } from "../policy/decide";
import { type PolicyInForce, readPolicy } from "../policy/source";
import type { Concern } from "../shared/action";
import { requireRole } from "../shared/caller";
import { fail, type Problem } from "../shared/problem";
import type { Shop } from "../shop";
import { readBalance } from "./balance";
import { drawBatchCard, goes, reasonsFor } from "./batch-card";
import { withdraw } from "./cancel";
import { type Cause, TRUST } from "./cause";
import { resemblances } from "./duplicates";
import { type Compared, compareRows } from "./equal-rows";
import type { Batch, LeftOutRow, Proposed } from "./intent";
import { askerFor, returnEarlier } from "./propose";
import { loadRequest, statusOf } from "./request";
import { endedUnspent } from "./row";
import { evaluateEach } from "./spending";
import { type Asker, type NewRow, newActionId, newRow, type Replacing, storeRequest } from "./store-request";
import { unknownVendorsIn } from "./unknown-vendors";
import { showAction } from "./view";

/** About what a row takes up, with its entries in the log. */
const ROW_BYTES = 2000;

/** Parks many writes under one card, leaving out each row that cannot go. It changes nothing at PayPal. */
export async function proposeBatch(
  shop: Shop,
  cause: Cause,
  tool: string,
  batch: Batch,
  replacing?: Replacing,
): Promise<Proposed> {
  requireRole(cause.caller, "agent");
  shop.takeRoom?.(batch.rows.length * ROW_BYTES);
  const asker = askerFor(cause, tool, replacing);
  const rows = batch.rows.map((row): NewRow => {
    if ("error" in row) return unreadRow(shop, batch, row);
    const card = batch.operation.card(row.prepared.plan, shop);
    const concerns = row.prepared.warnings ?? null;
    return { ...newRow(newActionId(), batch.operation, card, row), period: batch.period ?? null, concerns };
  });
  const balance = rows.some(({ card }) => card.direction === "out") ? await readBalance(shop) : undefined;

  return withLock(shop, async (tx) => {
    const successor = replacing && (await makeWay(tx, shop, replacing));
    if (successor) return returnEarlier(tx, shop, cause, tool, successor);
    const inForce = await readPolicy(tx.q, shop);
    const allowances = await sift(
      tx,
      shop,
      inForce,
      asker,
      { ...batch, sinceSeq: replacing?.request.seq },
      rows,
    );
    if (!rows.some(goes)) {
      const holder = batch.operation.skippable && !batch.repeat && soleHolder(rows);
      return holder ? returnEarlier(tx, shop, cause, tool, holder, replacing) : nothingToDo(rows);
    }
    const id = newActionId();
    const request = await drawBatchCard(tx, shop, inForce, { asker, batch, rows, allowances, balance });
    await storeRequest(tx, shop, { ...request, id, asker, replacing }, rows);
    return { action: await showAction(tx.q, shop, id) };
  });
}

function leaveOut(shop: Shop, row: NewRow, error: Problem): NewRow {
  return Object.assign(row, endedUnspent("left_out", shop.now()), { error, concerns: null });
}

function warn(row: NewRow, concerns: Concern[]): void {
  if (concerns.length > 0) row.concerns = [...(row.concerns ?? []), ...concerns];
}

/** A row that its tool could not make into a plan. */
function unreadRow(
  shop: Shop,
  { operation }: Batch,
  { row, counterparty, amount = null, error }: LeftOutRow,
): NewRow {
  const card = { summary: `Row ${row}`, direction: "none" as const, amount, counterparty, lines: [] };
  return leaveOut(shop, { id: newActionId(), rowNumber: row, kind: operation.kind, plan: {}, card }, error);
}

/** Withdraws the card that this one replaces, if it still waits. Returns its successor, if it has one already. */
async function makeWay(tx: Locked, shop: Shop, { request: seen, by, despite }: Replacing) {
  if (statusOf(seen, shop.now()) !== "pending") {
    const { replacedBy } = await loadRequest(tx.q, shop, seen.id);
    return replacedBy === despite ? null : replacedBy;
  }
  const reason = "A new card was drawn in its place.";
  if (await withdraw(tx, seen, { by: by.name, at: shop.now(), reason })) return null;
  fail("already_decided", "This card was decided meanwhile, so its rows can no longer be changed.");
}

/** Leaves out the rows that are done already or that the policy refuses, and gives the rest their warnings. */
async function sift(
  tx: Locked,
  shop: Shop,
  inForce: PolicyInForce,
  asker: Asker,
  batch: Compared,
  rows: NewRow[],
) {
  for (const [row, { done, duplicate }] of await compareRows(tx.q, shop, batch, rows.filter(goes))) {
    if (done) leaveOut(shop, row, done);
    if (duplicate) warn(row, [duplicate]);
  }
  const judged = rows.filter(goes);
  const spends = judged.flatMap(({ plan }) => batch.operation.spend?.(plan) ?? []);
  const decisions = await evaluateEach(tx.q, shop, inForce, spends);
  const allowances: Allowance[] = [];
  for (const [index, row] of judged.entries()) {
    const decision = decisions[index];
    if (decision?.allowed) {
      allowances.push(decision);
      warn(row, decision.warnings);
    } else if (decision) {
      const { refusal } = decision;
      leaveOut(
        shop,
        row,
        refusal.code === "deal_already_paid" ? { ...refusal, code: "already_done" } : refusal,
      );
    }
  }
  if (!TRUST[asker.channel].program && rows.some(({ deal }) => deal)) {
    // Rows without a deal have been compared already. They go first, so that the rest are held against them.
    const going = rows.filter(goes).toSorted((a, b) => Number(Boolean(a.deal)) - Number(Boolean(b.deal)));
    for (const [row, concern] of await resemblances(tx.q, shop, going)) {
      if (row.deal && !row.concerns?.some(({ code }) => code === concern.code)) warn(row, [concern]);
    }
  }
  return allowances;
}

/** The one earlier request that holds every row which is done already. */
function soleHolder(rows: NewRow[]): string | undefined {
  const holders = new Set(rows.flatMap(({ error }) => error?.details?.action_id ?? []));
  return holders.size === 1 ? String([...holders][0]) : undefined;
}

function nothingToDo(rows: NewRow[]): never {
  const why = rows.length > 0 ? `No row is left to send. ${reasonsFor(rows)}` : "The list has no rows.";
  fail("nothing_to_do", why, {
    left_out: rows.length,
    action_id: soleHolder(rows),
    unknown_vendors: unknownVendorsIn(rows),
  });
}
