import pMap from "p-map";
import { isUnreachable } from "../paypal/errors";
import { canRetry } from "../shared/action";
import { type Caller, requireRole } from "../shared/caller";
import { fail, type Problem, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { forList } from "../shop/shared-reads";
import { kept, prepareAfresh } from "./afresh";
import { requireMayCancel } from "./cancel";
import type { Cause } from "./cause";
import type { Batch, LeftOutRow, Proposed, ReadyRow } from "./intent";
import { operationOf } from "./operation";
import { proposeBatch } from "./propose-batch";
import { getAction } from "./queries";
import { loggingRefusals } from "./refusals";
import { allRowsOf, loadRequest, type RequestRow, requirePending } from "./request";
import type { ActionRow } from "./row";
import { isSealed } from "./seal";
import type { Replacing } from "./store-request";

// A batch is never edited: each of these draws a new card, which is judged whole and waits for its own Confirm.

const READ_AT_ONCE = 8;

/** For an expired batch: all its rows, as things stand now. */
export async function redrawBatch(shop: Shop, caller: Caller, request: RequestRow): Promise<Proposed> {
  const stored = await allRows(shop, request);
  return draw(shop, { request, by: caller }, stored, rowAfresh);
}

/** Replaces a waiting batch with one that leaves out the rows of these numbers. */
export async function leaveOutRows(
  shop: Shop,
  caller: Caller,
  id: string,
  numbers: number[],
): Promise<Proposed> {
  const request = await loadBatch(shop, caller, id);
  requireMayCancel(caller, request);
  // Its successor may hold the very rows that this caller means to stop, so it is no answer.
  requirePending(shop, request);
  const stored = await allRows(shop, request);
  const going = new Set(stored.flatMap(({ status, rowNumber }) => (status === "left_out" ? [] : rowNumber)));
  const stray = numbers.find((number) => !going.has(number));
  if (stray !== undefined) fail("invalid_arguments", `This batch would send no row ${stray}.`);
  const unticked = new Set(numbers);
  if (unticked.size === going.size) fail("nothing_to_do", "That is every row. Drop the card instead.");

  const error: Problem = { code: "unticked", message: `${caller.name} unticked it.` };
  return draw(shop, { request, by: caller }, stored, (list, row) => {
    if (unticked.has(row.rowNumber)) return leftOut(row, error);
    if (row.status === "left_out") return rowAfresh(list, row);
    // Each is checked against PayPal before it is sent, so only a warning that may no longer hold is worth a read.
    const warnings = kept(row.concerns);
    const unchanged = warnings.length === (row.concerns?.length ?? 0) && isSealed(shop, row);
    return unchanged
      ? ready(row, { plan: row.plan, tookRest: row.tookRest, warnings })
      : rowAfresh(list, row);
  });
}

/** A card for the rows of a batch that failed or were stopped, or the one that was drawn for them already. */
export async function retryFailedRows(shop: Shop, caller: Caller, id: string): Promise<Proposed> {
  const request = await loadBatch(shop, caller, id);
  const action = await getAction(shop, id);
  if (!canRetry(action)) {
    const why =
      action.status === "executing" ? "is still being sent" : "has no row that failed or was stopped";
    fail("nothing_to_retry", `This batch ${why}.`);
  }
  let tried = request.replacedBy ? await getAction(shop, request.replacedBy) : undefined;
  while (tried?.replaced_by && !tried.outcome) tried = await getAction(shop, tried.replaced_by);
  if (tried && !canRetry(action, tried)) return { action: tried, repeated: true };

  const failed = (await allRows(shop, request)).filter(({ status }) =>
    ["failed", "cancelled"].includes(status),
  );
  const replacing = { request, by: caller, despite: request.replacedBy };
  const terms = { retries: { id, seq: request.seq }, repeat: false };
  return draw(shop, replacing, failed, rowAfresh, terms);
}

async function loadBatch(shop: Shop, caller: Caller, id: string): Promise<RequestRow> {
  requireRole(caller, "agent");
  const request = await shop.store.read((q) => loadRequest(q, shop, id));
  return request.batch ? request : fail("wrong_kind", "This action is no batch.");
}

const allRows = (shop: Shop, request: RequestRow) => shop.store.read(async (q) => allRowsOf(q, request));

type Row = ReadyRow | LeftOutRow;

async function draw(
  shop: Shop,
  replacing: Replacing,
  stored: ActionRow[],
  remake: (list: Shop, row: ActionRow) => Row | Promise<Row>,
  terms?: Pick<Batch, "retries" | "repeat">,
): Promise<Proposed> {
  const { request, by } = replacing;
  const { period, repeat, file, scope, retries } = request.batch ?? {};
  const list = forList(shop);
  const ofRows = new Set(stored.flatMap(({ concerns }) => concerns?.map(({ code }) => code) ?? []));
  const batch = {
    operation: operationOf(shop, request.kind),
    rows: await pMap(stored, (row) => remake(list, row), { concurrency: READ_AT_ONCE }),
    period,
    repeat,
    file,
    scope,
    retries,
    warnings: kept(request.warnings).filter(({ code }) => !ofRows.has(code)),
    ...terms,
  };
  const cause: Cause = { caller: by, channel: "page" };
  return loggingRefusals(shop, cause, request.tool, () =>
    proposeBatch(shop, cause, request.tool, batch, replacing),
  );
}

function ready({ rowNumber, target, reference }: ActionRow, prepared: ReadyRow["prepared"]): ReadyRow {
  return { row: rowNumber, target: prepared.target ?? target, reference: reference ?? undefined, prepared };
}

function leftOut({ rowNumber, card }: ActionRow, error: Problem): LeftOutRow {
  return { row: rowNumber, counterparty: card.counterparty, amount: card.amount, error };
}

async function rowAfresh(shop: Shop, row: ActionRow): Promise<Row> {
  // A row that never had a plan, or was unticked, has no target either.
  if (row.status === "left_out" && row.target === null && row.error) return leftOut(row, row.error);
  try {
    return ready(row, await prepareAfresh(shop, row, row.concerns));
  } catch (error) {
    if (!(error instanceof ProblemError) || isUnreachable(error)) throw error;
    return leftOut(row, error.toProblem());
  }
}
