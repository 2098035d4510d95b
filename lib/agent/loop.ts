import { isDeepStrictEqual } from "node:util";
import type { Caller } from "../shared/caller";
import type { ModelCall } from "../shared/chat";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import type { StoredTurn } from "./conversations";
import { messagesOf } from "./history";
import type { LiveTurn } from "./live-turn";
import type { Message, Model } from "./model";
import { offeredTools } from "./offer";
import { SYSTEM_PROMPT } from "./prompt";
import { runCall } from "./run-call";
import { objectionTo } from "./unbacked";

const MAX_MODEL_CALLS = 12;
const MAX_SAME_FAILURES = 2;

export type Work = { shop: Shop; caller: Caller; model: Model; earlier: StoredTurn[]; turn: LiveTurn };

/**
 * Asks the model, runs the tools that it calls, and asks again until it answers in words. A call is
 * saved before it runs and its result straight after. Throws when stopped, or when the model fails.
 */
export async function runLoop(work: Work): Promise<void> {
  const { caller, model, earlier, turn } = work;
  const { signal } = turn;
  const turns = [...earlier, turn.stored];
  const ask = (...more: Message[]) =>
    model.respond({
      system: SYSTEM_PROMPT,
      tools: offeredTools(caller, turn.stored),
      messages: [...messagesOf(turns), ...more],
      signal,
      onText: (text) => turn.showText(text),
    });
  let objected = model.kind !== "model";

  for (let asked = 0; asked < MAX_MODEL_CALLS; asked++) {
    signal.throwIfAborted();
    let reply = await ask();
    const objection = !objected && reply.message.calls.length === 0 && objectionTo(reply.message.text, turns);
    if (objection) {
      objected = true;
      turn.discardReply(reply);
      reply = await ask(reply.message, { role: "user", text: objection });
    }
    await turn.addReply(reply);
    if (reply.message.calls.length === 0) return;

    // One after another, since a later call may depend on what an earlier one did.
    for (const call of reply.message.calls) {
      signal.throwIfAborted();
      const failures = failuresOf(turn.stored, call);
      if (failures.length >= MAX_SAME_FAILURES)
        fail("repeated_failure", `I stopped, since the same step failed twice. ${failures.at(-1)}`);
      turn.beginCall(call);
      await turn.addResult(await runCall(work, call));
    }
  }
  fail(
    "too_many_steps",
    `I stopped after ${MAX_MODEL_CALLS} steps. What is shown above stands; tell me how to go on.`,
  );
}

/** The errors that this very call has met in this turn. */
function failuresOf(turn: StoredTurn, { name, arguments: args }: ModelCall): string[] {
  return turn.steps.flatMap(({ message, results }) =>
    results.flatMap(({ call: { error } }, at) => {
      const made = message.calls[at];
      return error && made?.name === name && isDeepStrictEqual(made.arguments, args) ? [error.message] : [];
    }),
  );
}
