import { asc, eq } from "drizzle-orm";
import pMap from "p-map";
import { actions } from "@/db/schema";
import { isUnreachable } from "../paypal/errors";
import type { Concern, WarningCode } from "../shared/action";
import { type Caller, requireRole } from "../shared/caller";
import { toMoney } from "../shared/money";
import { fail, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { forList } from "../shop/shared-reads";
import type { Cause } from "./cause";
import type { LeftOutRow, Proposed, ReadyRow } from "./intent";
import { operationOf, type PreparedPlan } from "./operation";
import { propose } from "./propose";
import { proposeBatch } from "./propose-batch";
import { getAction } from "./queries";
import { loggingRefusals } from "./refusals";
import { loadRequest, type RequestRow } from "./request";
import { type ActionRow, loadAction, occurrenceOf } from "./row";
import { isSealed } from "./seal";
import { staleness } from "./staleness";

const READ_AT_ONCE = 8;

/** These are about how a card was asked for, which drawing it again does not change. The rest are found afresh. */
const KEPT: WarningCode[] = [
  "from_outside_text",
  "not_from_you",
  "other_address",
  "may_not_be_latest",
  "total_mismatch",
];

const kept = (concerns: Concern[] | null) => (concerns ?? []).filter(({ code }) => KEPT.includes(code));

/** Leads from an expired card to what has taken its place, or else draws it afresh. The new card always waits. */
export async function askAgain(shop: Shop, caller: Caller, id: string): Promise<Proposed> {
  requireRole(caller, "agent");
  const first = await getAction(shop, id);
  if (first.status !== "expired" || first.part_of)
    fail("not_expired", `Only an expired card can be asked for again. This one is ${first.status}.`);
  let latest = first;
  while (latest.replaced_by) latest = await getAction(shop, latest.replaced_by);
  // One that failed or was cancelled is an answer too: a person must see that before asking anew.
  if (latest.status !== "expired") return { action: latest, repeated: true };

  const request = await shop.store.read((q) => loadRequest(q, shop, latest.action_id));
  return request.batch ? redrawBatch(shop, caller, request) : redraw(shop, caller, request);
}

/** After an edit, new cards for those that it withdrew. Returns the first. */
export async function redrawDisplaced(
  shop: Shop,
  caller: Caller,
  ids: string[] = [],
): Promise<Proposed | undefined> {
  const drawn: Proposed[] = [];
  for (const id of ids) {
    try {
      drawn.push(await redraw(shop, caller, await shop.store.read((q) => loadRequest(q, shop, id))));
    } catch (error) {
      // The edit has happened, and must not read as a failure.
      if (!(error instanceof ProblemError)) throw error;
    }
  }
  return drawn[0];
}

async function redraw(shop: Shop, caller: Caller, request: RequestRow): Promise<Proposed> {
  const row = await shop.store.read((q) => loadAction(q, shop, request.id));
  const cause: Cause = { caller, channel: "page" };
  const intent = {
    operation: operationOf(shop, row.kind),
    target: row.target,
    amount: row.tookRest ? ("rest" as const) : row.card.amount && toMoney(row.card.amount),
    reference: row.reference ?? undefined,
    occurrence: occurrenceOf(row),
    // A match from before the old card was on that card as a warning, and will be on this one.
    repeat: true,
    draft: () => prepareAfresh(shop, row, request.warnings),
  };
  const { action, repeated } = await loggingRefusals(shop, cause, request.tool, () =>
    propose(shop, cause, request.tool, intent, { request, by: caller }),
  );
  return { action, repeated };
}

/** A new card for those rows of a batch that `wanted` picks. It replaces the old one. */
export async function redrawBatch(
  shop: Shop,
  caller: Caller,
  request: RequestRow,
  wanted: (row: ActionRow) => boolean = () => true,
): Promise<Proposed> {
  const stored = await shop.store.read((q) =>
    q.select().from(actions).where(eq(actions.requestId, request.id)).orderBy(asc(actions.rowNumber)),
  );
  const list = forList(shop);
  const rows = await pMap(stored.filter(wanted), (row) => rowAfresh(list, row), {
    concurrency: READ_AT_ONCE,
  });
  const { period, repeat, file } = request.batch ?? {};
  const batch = {
    operation: operationOf(shop, request.kind),
    rows,
    period,
    repeat,
    file,
    warnings: kept(request.warnings),
  };
  const cause: Cause = { caller, channel: "page" };
  return loggingRefusals(shop, cause, request.tool, () =>
    proposeBatch(shop, cause, request.tool, batch, { request, by: caller }),
  );
}

async function rowAfresh(shop: Shop, row: ActionRow): Promise<ReadyRow | LeftOutRow> {
  const { rowNumber, target, reference, card, error } = row;
  const shown = { row: rowNumber, counterparty: card.counterparty, amount: card.amount };
  // A row that never had a plan has no target either.
  if (row.status === "left_out" && target === null && error) return { ...shown, error };
  try {
    const prepared = await prepareAfresh(shop, row, row.concerns);
    return { row: rowNumber, target: prepared.target ?? target, reference: reference ?? undefined, prepared };
  } catch (error) {
    if (!(error instanceof ProblemError) || isUnreachable(error)) throw error;
    return { ...shown, error: error.toProblem() };
  }
}

async function prepareAfresh(
  shop: Shop,
  row: ActionRow,
  warned: Concern[] | null,
): Promise<PreparedPlan<unknown>> {
  const operation = operationOf(shop, row.kind);
  const afresh = isSealed(shop, row) ? await operation.redraw?.(shop, row.plan) : undefined;
  const stale = afresh ? undefined : await staleness(shop, row);
  if (stale) fail(stale.code, stale.message);
  const prepared = afresh ?? { plan: row.plan, tookRest: row.tookRest };
  return { ...prepared, warnings: [...kept(warned), ...(prepared.warnings ?? [])] };
}
