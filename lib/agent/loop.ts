import type { Cause } from "../engine/cause";
import { maskCardNumbersIn } from "../shared/card-numbers";
import { fail, type Problem } from "../shared/problem";
import type { Shop } from "../shop";
import { toolDefinitions } from "../tools/definitions";
import { runTool } from "../tools/run-tool";
import type { StoredTurn } from "./conversations";
import { chatOf, messagesOf, notRun } from "./history";
import type { LiveTurn } from "./live-turn";
import type { Model } from "./model";
import { SYSTEM_PROMPT } from "./prompt";

const MAX_MODEL_CALLS = 12;

const MALFORMED: Problem = {
  code: "invalid_arguments",
  message: "The arguments were not a whole JSON object, so nothing was run. Make the call again.",
};

type Work = { shop: Shop; caller: Cause["caller"]; model: Model; earlier: StoredTurn[]; turn: LiveTurn };

/**
 * Asks the model, runs the tools that it calls, and asks again until it answers in words. A call is
 * saved before it runs and its result straight after. Throws when stopped, or when the model fails.
 */
export async function runLoop({ shop, caller, model, earlier, turn }: Work): Promise<void> {
  const { signal } = turn;
  const turns = [...earlier, turn.stored];
  const tools = toolDefinitions(caller);

  for (let asked = 0; asked < MAX_MODEL_CALLS; asked++) {
    signal.throwIfAborted();
    const onText = (text: string) => turn.showText(text);
    const reply = await model.respond({
      system: SYSTEM_PROMPT,
      tools,
      messages: messagesOf(turns),
      signal,
      onText,
    });
    await turn.addReply(reply);
    if (reply.message.calls.length === 0) return;

    // One after another, since a later call may depend on what an earlier one did.
    for (const call of reply.message.calls) {
      signal.throwIfAborted();
      turn.beginCall(call);
      const cause: Cause = {
        caller,
        channel: "chat",
        chat: chatOf(turn.stored.conversationId, turns, call.name),
      };
      const ran = call.malformed
        ? notRun(call, MALFORMED)
        : await runTool(shop, cause, call.name, call.arguments);
      await turn.addResult(maskCardNumbersIn({ call: { ...ran.call, id: call.id }, forModel: ran.forModel }));
    }
  }
  fail(
    "too_many_steps",
    `I stopped after ${MAX_MODEL_CALLS} steps. What is shown above stands; tell me how to go on.`,
  );
}
