import type { Caller } from "../shared/caller";
import { maskCardNumbers } from "../shared/card-numbers";
import type { ChatEvent, ChatReply, Conversation } from "../shared/chat";
import { type Problem, ProblemError } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { log } from "../system/log";
import { attachFile } from "./attachments";
import { askToStop, INTERRUPTED, loadConversation, openTurn, type StoredTurn } from "./conversations";
import { callsOf } from "./history";
import { LiveTurn } from "./live-turn";
import { runLoop, type Work } from "./loop";
import type { Model } from "./model";
import { withOffer } from "./offer";
import { briefingAfter, presentActions } from "./turn-context";
import { replyOf, viewTurn } from "./view";

/** The turns that this server is running, each with its end. */
const running = new WeakMap<Shop, Map<LiveTurn, Promise<unknown>>>();

const SHUTDOWN = Symbol("shutdown");

export type RunTurn = (emit?: (event: ChatEvent) => void) => Promise<ChatReply>;

/**
 * Stores the merchant's message, or throws if it cannot be answered now. The function returned runs
 * the turn to its end, listened to or not, and never throws: a failure is in the reply.
 */
export async function beginTurn(
  shop: Shop,
  caller: Caller,
  model: Model,
  {
    message: typed,
    conversationId,
    fileIds = [],
  }: { message: string; conversationId?: string; fileIds?: string[] },
): Promise<RunTurn> {
  const message = maskCardNumbers(plainText(typed));
  const before = conversationId ? (await loadConversation(shop, caller, conversationId)).turns : [];
  const context = await briefingAfter(shop, before);
  if (fileIds.length > 0) context.files = await Promise.all(fileIds.map((id) => attachFile(shop, id)));
  const last = before.at(-1);
  const briefing =
    model.kind === "model"
      ? withOffer(caller, message, { ...context, left_undone: last?.nextStep?.text }, last)
      : context;
  const { earlier, turn: stored } = await openTurn(shop, caller, {
    conversationId,
    message,
    briefing,
    model: model.id,
  });

  return (emit) => runTurn({ shop, caller, model, earlier, stored }, emit);
}

export async function runTurn(
  { stored, ...work }: Omit<Work, "turn"> & { stored: StoredTurn },
  emit: (event: ChatEvent) => void = () => {},
): Promise<ChatReply> {
  const { shop } = work;
  emit({ type: "start", conversation_id: stored.conversationId, turn: viewTurn(stored) });
  const turn = new LiveTurn(shop, stored, emit);
  const ended = runLoop({ ...work, turn }).then(
    () => turn.end("done"),
    (error) => {
      if (error === SHUTDOWN) return turn.end("failed", INTERRUPTED);
      return turn.signal.aborted ? turn.end("stopped") : turn.end("failed", problemOf(error));
    },
  );
  const turns = running.get(shop) ?? new Map();
  running.set(shop, turns.set(turn, ended));
  await ended;
  turns.delete(turn);

  // Should the database be gone by now, the cards as they were made are still worth sending.
  const hasCards = stored.nextStep || callsOf([stored]).some(({ action }) => action);
  const actions = hasCards ? await presentActions(shop, [stored]).catch(() => undefined) : undefined;
  const reply = replyOf(stored.conversationId, viewTurn(stored, actions));
  emit({ type: "end", ...reply });
  return reply;
}

export async function getConversation(shop: Shop, caller: Caller, id: string): Promise<Conversation> {
  const conversation = await loadConversation(shop, caller, id);
  const actions = await presentActions(shop, conversation.turns);
  return { ...conversation, turns: conversation.turns.map((turn) => viewTurn(turn, actions)) };
}

/** False if no turn was running. One on another server stops at its next save, and runs no tool meanwhile. */
export async function stopTurn(shop: Shop, caller: Caller, id: string): Promise<boolean> {
  const asked = await askToStop(shop, caller, id);
  for (const turn of running.get(shop)?.keys() ?? []) if (turn.stored.conversationId === id) turn.stop();
  return asked;
}

/** For shutting down: ends every turn that this server is running, and waits until each is saved. */
export async function stopTurns(shop: Shop): Promise<void> {
  const turns = [...(running.get(shop) ?? [])];
  for (const [turn] of turns) turn.stop(SHUTDOWN);
  await Promise.all(turns.map(([, ended]) => ended));
}

function problemOf(error: unknown): Problem {
  if (error instanceof ProblemError) {
    log.warn("A chat turn failed", { error });
    return error.toProblem();
  }
  log.error("A chat turn failed", { error });
  return {
    code: "internal_error",
    message: "PayPilot ran into a fault of its own. The server's log has the details.",
  };
}
