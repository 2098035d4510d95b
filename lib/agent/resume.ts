import type { Caller } from "../shared/caller";
import type { Shop } from "../shop";
import { runTurn } from "./chat";
import { dropNextStep, loadConversation, reopenTurn, waitingTurns } from "./conversations";
import type { Model } from "./model";
import { standingOf } from "./next-step";
import { withOffer } from "./offer";
import { briefingAfter, presentActions } from "./turn-context";

/** What answers for `caller` now, or nothing if their key is no longer in force. */
type ModelFor = (caller: Caller) => Promise<Model | undefined>;

/**
 * Takes up each turn whose next step waited for cards that have now gone through. It returns once they
 * are under way, with their ends. Of several servers, one gets each turn.
 */
export async function resumeTurns(shop: Shop, modelFor: ModelFor): Promise<Promise<unknown>[]> {
  const ends: Promise<unknown>[] = [];
  for (const { turn, paused } of await waitingTurns(shop)) {
    if (!turn.nextStep) continue;
    const { text, actionIds, caller } = turn.nextStep;
    const standing = standingOf(actionIds, await presentActions(shop, [turn]));
    // After a restore the step may have been done already.
    const lapsed = paused || turn.status !== "done" || shop.now() > (turn.waitsUntil ?? 0);
    if (standing === "open" && !lapsed) continue;
    const model = standing === "through" && !lapsed ? await modelFor(caller) : undefined;
    if (model?.kind !== "model") {
      await dropNextStep(shop, turn);
      continue;
    }
    const { turns } = await loadConversation(shop, caller, turn.conversationId);
    const briefing = withOffer(caller, text, await briefingAfter(shop, turns), turn);
    const stored = await reopenTurn(shop, turn, { text, briefing });
    if (stored)
      ends.push(runTurn({ shop, caller, model, earlier: turns.slice(0, stored.number - 1), stored }));
  }
  return ends;
}
