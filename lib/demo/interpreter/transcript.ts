import type { Message } from "../../agent/model";
import type { ForModel } from "../../engine/for-model";
import type { TurnContext } from "../../shared/chat";
import { ownFirst } from "../../shared/money";
import { TOOLS } from "../../tools/registry";

export type Args = Record<string, unknown>;

export type Call = { tool: string; args: Args };

export const reads = ({ tool }: Call) =>
  TOOLS.some(({ name, effect }) => name === tool && effect === "reads");

export type Answer = ForModel;

export type Exchange = Call & { answer: Answer };

/** Work that yields tool calls, is given their answers, and ends in a `Result`. */
export type Steps<Result = string> = Generator<Call, Result, Answer>;

export type HeardTurn = { said: string; briefing?: TurnContext; exchanges: Exchange[] };

export function turnsOf(messages: Message[]): HeardTurn[] {
  const turns: HeardTurn[] = [];
  const calls = new Map<string, Call>();
  for (const message of messages) {
    if (message.role === "user")
      turns.push({ said: message.text, briefing: message.briefing, exchanges: [] });
    else if (message.role === "assistant")
      for (const { id, name, arguments: args } of message.calls) calls.set(id, { tool: name, args });
    else {
      const call = calls.get(message.callId);
      const turn = turns.at(-1);
      if (call && turn) turn.exchanges.push({ ...call, answer: read(message.content, turn.briefing) });
    }
  }
  return turns;
}

/** A tool's answer, with the shop's currency first in every total, as the screen has it. */
function read(content: string, briefing: TurnContext | undefined): Answer {
  return JSON.parse(content, (_, value) =>
    Array.isArray(value) && value[0]?.currency ? ownFirst(value, briefing?.currency) : value,
  );
}

/** Without what was not said, so that one set of arguments can be laid over another. */
export function given(args: Args): Args {
  return Object.fromEntries(Object.entries(args).filter(([, value]) => value !== undefined));
}
