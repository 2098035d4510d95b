import type { Action, ToolCall } from "../shared/action";
import type { ChatReply, Turn, TurnPart } from "../shared/chat";
import { iso } from "../shared/time";
import { withAction } from "../tools/run-tool";
import type { StoredTurn } from "./conversations";
import { effectOf } from "./effect";
import { putOffIn, resultsOf } from "./history";
import { standingOf } from "./next-step";
import { isOwnTool } from "./own-tools";

/** A turn as the screen shows it. Its cards come from `actions`, whatever was true or said at the time. */
export function viewTurn(turn: StoredTurn, actions = new Map<string, Action>()): Turn {
  const text = (text: string): TurnPart[] => (text ? [{ type: "text", text }] : []);
  const parts = turn.steps.flatMap((step) => {
    const ended = resultsOf(turn, step).map(({ call }): TurnPart => {
      const action = call.action && actions.get(call.action.action_id);
      return {
        type: "tool",
        call:
          action && action.status !== call.action?.status
            ? withAction(call, action)
            : { ...call, ...(action && { action }) },
      };
    });
    const next = step.message.calls[ended.length];
    const running: TurnPart[] = next
      ? [
          {
            type: "tool",
            call: { id: next.id, name: next.name, arguments: next.arguments, status: "running" },
          },
        ]
      : [];
    return [...text(step.message.text), ...ended, ...running].filter(
      (part) => part.type === "text" || !isOwnTool(part.call.name),
    );
  });
  const putOff = putOffIn(turn);
  const standing =
    turn.nextStep && turn.status === "done" ? standingOf(turn.nextStep.actionIds, actions) : "dropped";
  return {
    number: turn.number,
    message: turn.message,
    ...(turn.briefing.files && { files: turn.briefing.files.map(({ first_rows: _, ...file }) => file) }),
    status: turn.status,
    parts: [...parts, ...text(turn.draft)],
    effect: effectOf(endedCalls(parts), putOff ? { text: putOff, waits: standing !== "dropped" } : undefined),
    ...(standing !== "dropped" && { goes_on: standing === "through" ? "now" : "after_confirm" }),
    ...(turn.error && { error: turn.error }),
    model: turn.model,
    usage: { ...turn.usage },
    started_at: iso(turn.startedAt),
  };
}

function endedCalls(parts: TurnPart[]): ToolCall[] {
  return parts.flatMap((part) => (part.type === "tool" && part.call.status !== "running" ? [part.call] : []));
}

export function replyOf(conversationId: string, turn: Turn): ChatReply {
  const texts = turn.parts.flatMap((part) => (part.type === "text" ? [part.text] : []));
  const calls = endedCalls(turn.parts);
  const waiting = calls.flatMap(({ action }) => (action?.status === "pending" ? [action] : []));
  return {
    conversation_id: conversationId,
    reply: [...texts, ...(turn.error ? [turn.error.message] : [])].join("\n\n"),
    effect: turn.effect,
    tool_calls: calls,
    pending_actions: [...new Map(waiting.map((action) => [action.action_id, action])).values()],
    turn,
    ...(turn.error && { error: turn.error }),
  };
}
