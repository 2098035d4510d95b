import { type Caller, requireRole } from "../shared/caller";
import { toMoney } from "../shared/money";
import { fail, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { prepareAfresh } from "./afresh";
import type { Cause } from "./cause";
import type { Proposed } from "./intent";
import { operationOf } from "./operation";
import { propose } from "./propose";
import { getAction } from "./queries";
import { redrawBatch } from "./redraw-batch";
import { loggingRefusals } from "./refusals";
import { loadRequest, type RequestRow } from "./request";
import { loadAction, occurrenceOf } from "./row";

/** Leads from an expired card to what has taken its place, or else draws it afresh. The new card always waits. */
export async function askAgain(shop: Shop, caller: Caller, id: string): Promise<Proposed> {
  requireRole(caller, "agent");
  const first = await getAction(shop, id);
  if (first.status !== "expired" || first.part_of)
    fail("not_expired", `Only an expired card can be asked for again. This one is ${first.status}.`);
  let latest = first;
  // A batch that ran leads on to its second try, which is not what took this card's place.
  while (latest.replaced_by && !latest.outcome) latest = await getAction(shop, latest.replaced_by);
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
