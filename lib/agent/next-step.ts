import type { Action } from "../shared/action";
import type { ModelCall } from "../shared/chat";
import { foldName } from "../shared/names";
import type { StoredTurn } from "./conversations";
import { answered, callsOf, notRun, type Result } from "./history";
import type { Work } from "./loop";
import { presentActions } from "./turn-context";

/** How the cards that a step waits for stand together. One that was drawn afresh is judged by its successor. */
export function standingOf(ids: string[], actions: Map<string, Action>) {
  const statuses = ids.map((id) => {
    let action = actions.get(id);
    for (let hops = 0; action?.replaced_by && hops < actions.size; hops++)
      action = actions.get(action.replaced_by);
    return action?.status;
  });
  if (statuses.some((status) => !status || status === "failed" || status === "cancelled")) return "dropped";
  if (statuses.every((status) => status === "succeeded" || status === "submitted")) return "through";
  // An expired card can be asked for again.
  return "open";
}

/** `after_confirm`. The step is a quotation, so that no text but the merchant's can leave an order behind. */
export async function noteNextStep({ shop, caller, earlier, turn }: Work, call: ModelCall): Promise<Result> {
  const refuse = (message: string) => notRun(call, { code: "invalid_arguments", message });
  const turns = [...earlier, turn.stored];
  const { step } = call.arguments;
  const text = typeof step === "string" ? step.trim().replace(/[.!]$/, "") : "";
  if (!foldName(text) || !turns.some(({ message }) => foldName(message).includes(foldName(text))))
    return refuse('"step" must be a part of the merchant\'s message, word for word.');

  const actions = await presentActions(shop, turns);
  const own = cardsOf([turn.stored]).filter((id) => actions.get(id)?.replaced_by === undefined);
  const isOpen = (id: string) => standingOf([id], actions) === "open";
  const open =
    own.length > 0
      ? own.filter(isOpen)
      : cardsOf(earlier).filter((id) => actions.get(id)?.status === "pending");
  if (open.length === 0)
    return refuse(
      own.length > 0 && standingOf(own, actions) === "through"
        ? "The step before it has gone through, so do this one now."
        : "No card is waiting. Make the call for the first step, and then this one.",
    );
  await turn.waitFor({ text, actionIds: open, caller });
  return answered(call, { step: text, notice: "Do not do it now. Say that it follows the Confirm." });
}

const cardsOf = (turns: StoredTurn[]) => [
  ...new Set(callsOf(turns).flatMap(({ action }) => action?.action_id ?? [])),
];
