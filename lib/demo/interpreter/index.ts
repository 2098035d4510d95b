import { newCallId } from "../../agent/call-id";
import type { Model } from "../../agent/model";
import { converse } from "./converse";
import { Memory } from "./memory";
import { notUnderstood } from "./remarks";
import { type Call, type HeardTurn, turnsOf } from "./transcript";

/**
 * The demo's stand-in for a model: a table of sentences behind the model's interface. Like a model it keeps
 * nothing between calls, so it replays the conversation to find where it stands.
 */
export function createInterpreter(): Model {
  return {
    kind: "interpreter",
    id: "command-interpreter",
    async respond({ messages }) {
      const memory = new Memory();
      const turns = turnsOf(messages);
      const next =
        turns.map((turn) => replay(turn, memory)).at(-1) ?? notUnderstood(turns.at(-1)?.said ?? "", memory);
      if (typeof next === "string") return { message: { role: "assistant", text: next, calls: [] } };
      const call = { id: newCallId(), name: next.tool, arguments: next.args };
      return { message: { role: "assistant", text: "", calls: [call] } };
    },
  };
}

/** Feeds a turn the answers that it has had so far, and returns its next call or its reply. */
function replay(turn: HeardTurn, memory: Memory): Call | string | undefined {
  memory.brief(turn.briefing);
  const conversation = converse(turn.said, memory);
  let step = conversation.next();
  for (const exchange of turn.exchanges) {
    memory.record(exchange);
    // An old turn can read differently once those before it are trimmed away. What it did still counts.
    const onTrack = !step.done && step.value.tool === exchange.tool;
    step = onTrack ? conversation.next(exchange.answer) : conversation.return("");
  }
  return step.value;
}
