import { getActions, listActions } from "../engine/queries";
import type { Action } from "../shared/action";
import { maskCardNumbersIn } from "../shared/card-numbers";
import type { ActionUpdate, TurnContext } from "../shared/chat";
import { dayOf } from "../shared/time";
import type { Shop } from "../shop";
import type { StoredTurn } from "./conversations";
import { briefingsOf, callsOf } from "./history";

const WEEKDAY = new Intl.DateTimeFormat("en-US", { weekday: "long", timeZone: "UTC" });

const stateOf = ({ status, replaced_by }: Pick<Action, "status" | "replaced_by">) =>
  `${status} ${replaced_by}`;

/** Today's date, and what has become of the conversation's actions since the model last heard of them. */
export async function briefingAfter(shop: Shop, earlier: StoredTurn[]): Promise<TurnContext> {
  const heard = new Map<string, string>();
  for (const turn of earlier) {
    const [first = [], ...later] = briefingsOf(turn).map(({ updates = [] }) => updates);
    const told = [...first, ...callsOf([turn]).flatMap(({ action }) => action ?? []), ...later.flat()];
    for (const action of told) heard.set(action.action_id, stateOf(action));
  }
  const actions = [...(await presentActions(shop, earlier)).values()];
  const updates = actions.filter((action) => heard.get(action.action_id) !== stateOf(action)).map(updateOf);
  const { timeZone, currency } = shop;
  const today = dayOf(shop.now(), timeZone);
  return {
    today,
    weekday: WEEKDAY.format(Date.parse(today)),
    time_zone: timeZone,
    currency,
    ...(updates.length > 0 && { updates: maskCardNumbersIn(updates) }),
  };
}

/** By id, as they stand now: the actions that `turns` show, and any others of their conversation. */
export async function presentActions(shop: Shop, turns: StoredTurn[]): Promise<Map<string, Action>> {
  const conversationId = turns[0]?.conversationId;
  const recent = conversationId ? (await listActions(shop, { conversationId })).actions : [];
  const listed = new Set(recent.map(({ action_id }) => action_id));
  const shown = new Set(callsOf(turns).flatMap(({ action }) => action?.action_id ?? []));
  const others = await getActions(
    shop,
    [...shown].filter((id) => !listed.has(id)),
  );
  const present = new Map([...others, ...recent.toReversed()].map((action) => [action.action_id, action]));
  // Ask again may have led to something that was asked for elsewhere.
  const successors = [...present.values()].flatMap(({ replaced_by: id }) =>
    id && !present.has(id) ? id : [],
  );
  for (const action of await getActions(shop, successors)) present.set(action.action_id, action);
  return present;
}

function updateOf({ action_id, summary, status, outcome, reason, error, replaced_by }: Action): ActionUpdate {
  return { action_id, summary, status, outcome, reason, error: error?.message, replaced_by };
}
