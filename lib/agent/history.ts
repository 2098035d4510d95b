import type { Step } from "@/db/schema";
import type { Chat } from "../engine/cause";
import type { ModelCall, TurnContext } from "../shared/chat";
import type { Problem } from "../shared/problem";
import { givenIn } from "../tools/given";
import type { StoredTurn } from "./conversations";
import type { Message } from "./model";
import { AFTER_CONFIRM } from "./own-tools";

// About 7,000 tokens: with the tools, the prompt and the turn itself, it fits a context of 16,000.
const HISTORY_CHARS = 24_000;

const STOPPED: Problem = { code: "stopped", message: "The reply was stopped before this ran." };
const UNRECORDED: Problem = {
  code: "turn_interrupted",
  message: "The reply broke off, and this may or may not have run. The same call again is safe.",
};

export type Result = Step["results"][number];

/** The result of a call that never reached its tool. */
export function notRun({ id, name, arguments: args }: ModelCall, error: Problem): Result {
  return {
    call: { id, name, arguments: args, status: "error", error, duration_ms: 0 },
    forModel: { status: "error", error },
  };
}

/** The result of a call that the chat answers itself. */
export function answered({ id, name, arguments: args }: ModelCall, result: object): Result {
  return {
    call: { id, name, arguments: args, status: "done", result, duration_ms: 0 },
    forModel: { status: "done", result },
  };
}

/** What the model was told as the turn began, and each time that it was taken up again. */
export function briefingsOf(turn: StoredTurn): TurnContext[] {
  return [turn.briefing, ...turn.steps.flatMap(({ resumed }) => resumed?.briefing ?? [])];
}

/** A turn's calls since it began, or was last taken up again. */
export function latestCalls(turn: StoredTurn): Result["call"][] {
  return callsOf([
    { ...turn, steps: turn.steps.slice(turn.steps.findLastIndex(({ resumed }) => resumed) + 1) },
  ]);
}

/** The step that a turn put off until a Confirm, unless it has since gone on. */
export function putOffIn(turn: StoredTurn): string | undefined {
  const noted = latestCalls(turn).findLast(({ name, error }) => name === AFTER_CONFIRM.name && !error);
  return (noted?.result as { step: string } | undefined)?.step;
}

/** Once a turn has ended, each of its calls has a result, however it ended. */
export function resultsOf(turn: StoredTurn, { message, results }: Step): Result[] {
  if (turn.status === "running") return results;
  const why = turn.status === "stopped" || turn.error?.code === "repeated_failure" ? STOPPED : UNRECORDED;
  return message.calls.map((call, index) => results[index] ?? notRun(call, why));
}

export function callsOf(turns: StoredTurn[]): Result["call"][] {
  return turns.flatMap((turn) => turn.steps.flatMap((step) => resultsOf(turn, step).map(({ call }) => call)));
}

/** What the gate needs to tell where a value came from. It covers the turns that the model no longer sees. */
export function chatOf(conversationId: string, turns: StoredTurn[], tool: string): Chat {
  const lastAnswered = turns.findLast(({ status }) => status === "done")?.number ?? 0;
  const calledBefore = callsOf(turns.slice(-1)).filter(({ name, action }) => name === tool && action).length;
  return {
    conversationId,
    said: turns.map((turn) => turn.message),
    read: readIn(turns),
    attached: turns.flatMap(({ briefing: { files = [] } }, turn) =>
      files.map(({ name, columns, first_rows }) => ({
        turn,
        name,
        text: [name, ...columns, ...first_rows.flat()].join(" | "),
      })),
    ),
    retryKey: `${conversationId} ${lastAnswered} ${calledBefore}`,
  };
}

/** A reply that is tried again is still the same turn: its message names nobody anew. */
function readIn(turns: StoredTurn[]): Chat["read"] {
  return turns.flatMap(({ steps }, index) => {
    let turn = index;
    while (turns[turn]?.status !== "done" && turns[turn + 1]?.message === turns[index]?.message) turn++;
    const results = steps.flatMap((step) => step.results);
    return results.flatMap(({ call, forModel }) =>
      givenIn(call.name, forModel).map((row) => ({ ...row, turn })),
    );
  });
}

/** What the model sees: the last of `turns`, and as many whole turns before it as fit. */
export function messagesOf(turns: StoredTurn[]): Message[] {
  const written = turns.map(turnMessages);
  // Encrypted reasoning is long, and is not sent again once its turn is over.
  const sent = (key: string, value: unknown) => (key === "encrypted_content" ? undefined : value);
  const sizes = written.slice(0, -1).map((messages) => JSON.stringify(messages, sent).length);
  let first = 0;
  let kept = 0;
  for (const [index, size] of sizes.entries()) {
    kept += size;
    if (kept <= HISTORY_CHARS) continue;
    // Half goes at once, so that the start stays put for many turns and the prompt cache holds.
    while (kept > HISTORY_CHARS / 2 && first < index) kept -= sizes[first++] ?? 0;
  }
  return written.slice(first).flat();
}

function turnMessages(turn: StoredTurn): Message[] {
  const messages: Message[] = [{ role: "user", text: turn.message, briefing: turn.briefing }];
  for (const step of turn.steps) {
    messages.push(step.message);
    for (const { call, forModel } of resultsOf(turn, step))
      messages.push({ role: "tool", callId: call.id, content: JSON.stringify(forModel) });
    if (step.resumed) messages.push({ role: "user", ...step.resumed, resumed: true });
  }
  if (turn.status !== "running" && messages.at(-1)?.role !== "assistant") {
    const how = turn.status === "stopped" ? "The merchant stopped this reply." : "This reply broke off.";
    messages.push({ role: "assistant", text: `${turn.draft} (${how})`.trim(), calls: [] });
  }
  return messages;
}
