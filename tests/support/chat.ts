import { newCallId } from "@/lib/agent/call-id";
import { beginTurn } from "@/lib/agent/chat";
import { givenIn } from "@/lib/tools/given";
import { OWNER } from "./simulated-shop";

/** A call's origin in a chat where the merchant typed `words`, and the model has read these results of payment_search. */
export const inChat = (words, results = []) => ({
  channel: "chat",
  chat: {
    conversationId: "chat",
    said: [words],
    read: results
      .flatMap((result) => givenIn("payment_search", { result }))
      .map((row) => ({ ...row, turn: 0 })),
  },
});

/**
 * One conversation through the real loop. `say(message, ...steps)` has a script answer with those calls, each
 * `[tool, args]`, and gives the last as it was run. A step that is an Error breaks the reply off.
 */
export function conversation(shop, caller = OWNER) {
  let conversationId;
  return async (message, ...steps) => {
    const respond = async () => {
      const step = steps.shift();
      if (step instanceof Error) throw step;
      const calls = step ? [{ id: newCallId(), name: step[0], arguments: step[1] ?? {} }] : [];
      return { message: { role: "assistant", text: step ? "" : "Done.", calls } };
    };
    const model = { kind: "interpreter", id: "script", respond };
    const reply = await (await beginTurn(shop, caller, model, { message, conversationId }))();
    conversationId = reply.conversation_id;
    return reply.tool_calls.at(-1);
  };
}
