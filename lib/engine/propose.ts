import { type Locked, withLock } from "../audit/chain";
import type { Sources } from "../shared/action";
import { requireRole } from "../shared/caller";
import { toMoney } from "../shared/money";
import type { Shop } from "../shop";
import { admit, whyHeld } from "./admit";
import { warnOverBalance } from "./balance";
import { type Cause, cancellerOf } from "./cause";
import { execute } from "./execute";
import type { Intent, Proposed } from "./intent";
import type { PreparedPlan } from "./operation";
import { type Comparison, compare, findMatches, haveOwnReferences, supersededIds } from "./repeats";
import { loadRequest } from "./request";
import type { ActionRow } from "./row";
import { traceSources } from "./sources";
import { type Asker, askerOf, markReplaced, newActionId, newRow, type Replacing } from "./store-request";
import { showAction, toAction } from "./view";

/** `displaced` names the cards that were withdrawn to make way for it. */
export type Made = Proposed & { displaced?: string[] };

/**
 * Turns an intent into an action: the earlier one if this is a repeat, else a new one that is parked for
 * a person, or sent at once where no Confirm is needed. Throws the policy's refusal.
 */
export async function propose(
  shop: Shop,
  cause: Cause,
  tool: string,
  intent: Intent,
  replacing?: Replacing,
): Promise<Made> {
  requireRole(cause.caller, "agent");
  const asker = askerFor(cause, tool, replacing);
  const sinceSeq = replacing?.request.seq;
  // Before the draft, since "all that is left" means something else once the first refund has landed.
  const earlier = await shop.store.read((q) => findMatches(q, shop, intent, { sinceSeq }));
  const superseded = await supersededIds(shop, intent, earlier);
  const among = (matches: ActionRow[]): Comparison => {
    const since = matches.find(
      (match) => sinceSeq && match.seq > sinceSeq && !haveOwnReferences(intent, match),
    );
    const current = matches.filter(({ id }) => !superseded.has(id));
    return since ? { same: since } : compare(intent, { ...cause, channel: asker.channel }, current);
  };
  const repeat = (tx: Locked, id: string) => returnEarlier(tx, shop, cause, tool, id, replacing);
  const { same } = among(earlier);
  if (same) return withLock(shop, (tx) => repeat(tx, shownAs(same)));

  const { operation, target, reference, occurrence } = intent;
  const { prepared, sources } = await prepare(shop, cause, intent, replacing);
  const card = operation.card(prepared.plan, shop);
  const row = newRow(newActionId(), operation, card, { row: 1, target, reference, occurrence, prepared });
  const planned = card.amount ? toMoney(card.amount) : undefined;

  const stored = await withLock(shop, async (tx) => {
    // Again, under the lock: another request may have stored the same thing meanwhile.
    const successor = replacing && (await loadRequest(tx.q, shop, replacing.request.id)).replacedBy;
    if (successor) return repeat(tx, successor);
    const { same, lookalike } = among(await findMatches(tx.q, shop, intent, { planned, sinceSeq }));
    if (same) return repeat(tx, shownAs(same));
    const canceller = cancellerOf(cause);
    return admit(tx, shop, { asker, canceller, operation, prepared, row, sources, lookalike, replacing });
  });
  if ("repeated" in stored) return stored;
  const [only] = stored.rows;
  if (!only) throw new Error("A request was stored without its row.");
  const latest = only.status === "executing" ? await execute(shop, only) : only;
  return { action: toAction(shop, stored.request, latest, []), displaced: stored.displaced };
}

export function askerFor(cause: Cause, tool: string, replacing: Replacing | undefined): Asker {
  if (!replacing) return askerOf(cause, tool);
  const { requesterId, requestedBy, channel, conversationId, words } = replacing.request;
  return { tool, requesterId, requestedBy, channel, conversationId, words };
}

/** A row that waits can only be confirmed with the rest of its batch. */
const shownAs = ({ id, requestId, status }: ActionRow) => (status === "pending" ? requestId : id);

async function prepare(
  shop: Shop,
  cause: Cause,
  intent: Intent,
  replacing: Replacing | undefined,
): Promise<{ prepared: PreparedPlan<unknown>; sources: Sources | null }> {
  const draft = await intent.draft();
  const { operation, plan: asked } = draft.each ?? { operation: intent.operation, plan: draft.plan };
  const traced = replacing
    ? { sources: replacing.request.sources, warnings: [] }
    : await traceSources(shop, cause, operation, { ...draft, plan: asked });
  // A series takes nothing from today's balance.
  const spendsNow = operation.spend && !draft.each;
  const overBalance = spendsNow ? await warnOverBalance(shop, operation.card(asked, shop)) : [];
  const prepared = {
    ...draft,
    tookRest: draft.tookRest ?? intent.amount === "rest",
    warnings: [...(draft.warnings ?? []), ...traced.warnings, ...overBalance],
  };
  const plan = (whyHeld(prepared) && draft.heldPlan) || draft.plan;
  return { prepared: { ...prepared, plan }, sources: traced.sources };
}

export async function returnEarlier(
  tx: Locked,
  shop: Shop,
  { caller, channel }: Cause,
  tool: string,
  id: string,
  replacing?: Replacing,
): Promise<Proposed & { repeated: true }> {
  const action = await showAction(tx.q, shop, id);
  await tx.log({
    event: "action.repeated",
    actor: caller.name,
    actionId: action.part_of?.action_id ?? id,
    summary: `${caller.name} asked again, and nothing new was done: ${action.summary}.`,
    details: { tool, channel, replaces: replacing?.request.id },
  });
  if (replacing) await markReplaced(tx, replacing.request, id);
  return { action, repeated: true };
}
