import { loadConversation } from "../agent/conversations";
import { callsOf } from "../agent/history";
import { getAction } from "../engine/queries";
import { type ActionRow, attemptContextOf, findAction, loadAction } from "../engine/row";
import type { ActionStatus } from "../shared/action";
import type { Caller } from "../shared/caller";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import type { Simulator } from "../simulator";

/** What has come of the chat that a step of the tour began. Nothing that was done elsewhere counts. */
export type Tour = {
  /** The code of its latest refusal, or of a list with no row left to send. */
  refused?: string;
  /** Its latest card: how often PayPal was asked, and how often it moved money. */
  card?: { status: ActionStatus; done_before: boolean; requests: number; movements: number };
};

export async function tourOf(
  shop: Shop,
  caller: Caller,
  conversationId: string,
  simulator: () => Simulator,
): Promise<Tour> {
  const calls = callsOf((await loadConversation(shop, caller, conversationId)).turns);
  const refused = calls.findLast(
    ({ status, error }) => status === "refused" || error?.code === "nothing_to_do",
  )?.error?.code;
  const { action: asked, repeated } = calls.findLast(({ action }) => action) ?? {};
  if (!asked) return { refused };
  let action = await getAction(shop, asked.action_id);
  while (action.replaced_by) action = await getAction(shop, action.replaced_by);
  const row = await shop.store.read((q) => findAction(q, shop, action.action_id));
  const card = {
    status: action.status,
    done_before: repeated === true && asked.status !== "pending",
    requests: row?.attempts ?? 0,
    movements: row?.claimedAt ? timesPaid(simulator(), row) : 0,
  };
  return { refused, card };
}

/** By payee, amount and time rather than by request id, so that a second payment under any id would show. */
function timesPaid({ movements }: Simulator, { payee, amountMinor, claimedAt, endedAt }: ActionRow): number {
  // The simulator keeps whole seconds.
  const meanwhile = (at: number) => at > (claimedAt ?? at) - SECOND_MS && at <= (endedAt ?? at);
  return movements().filter(
    ({ email, minor, at }) => email === payee && minor === amountMinor && meanwhile(at),
  ).length;
}

/** The simulator will make this payout, and no other, and then cut the connection in place of its answer. */
export async function losePayoutReply(shop: Shop, { faults }: Simulator, actionId: string): Promise<void> {
  const { requestId } = attemptContextOf(shop, await shop.store.read((q) => loadAction(q, shop, actionId)));
  // One at a time, so that a visitor cannot pile them up.
  faults.clear();
  faults.add({ on: "payout.create", kind: "lose_reply", requestId });
}
