import type { Action, ActionStatus, ToolCall } from "./action";
import type { UploadedFile } from "./batches";
import type { Problem } from "./problem";
import type { Day } from "./time";

/** A call that has been asked for and has no result yet. */
export type RunningCall = Pick<ToolCall, "id" | "name" | "arguments"> & { status: "running" };

/** A reply is text and tool calls, in the order in which they happened. */
export type TurnPart = { type: "text"; text: string } | { type: "tool"; call: ToolCall | RunningCall };

/** Tokens are null where the endpoint reports none, as the interpreter never does. */
export type Usage = {
  model_calls: number;
  input_tokens: number | null;
  output_tokens: number | null;
  duration_ms: number;
};

export type TurnStatus = "running" | "done" | "stopped" | "failed";

/** One message of the merchant's and all that came of it. */
export type Turn = {
  /** Counts from 1 within its conversation. */
  number: number;
  /** As stored, with card numbers masked. */
  message: string;
  files?: UploadedFile[];
  status: TurnStatus;
  parts: TurnPart[];
  /** What it did, written by code from its actions as they stand now. */
  effect: string;
  /** It will go on by itself once its cards have gone through, or is about to. */
  goes_on?: "after_confirm" | "now";
  /** Why it failed. The parts before the failure stand. */
  error?: Problem;
  model: string;
  usage: Usage;
  started_at: string;
};

export type ConversationSummary = { id: string; title: string; updated_at: string };

export type ConversationList = { conversations: ConversationSummary[]; next?: string };

/** Every card in it shows its action as it stands now. Only the last turn can be running. */
export type Conversation = ConversationSummary & { turns: Turn[] };

export type ChatReply = {
  conversation_id: string;
  reply: string;
  effect: string;
  tool_calls: ToolCall[];
  pending_actions: Action[];
  turn: Turn;
  error?: Problem;
};

/** A streamed turn: one `start`, then progress, then one `end`, whether it succeeded or not. */
export type ChatEvent =
  | { type: "start"; conversation_id: string; turn: Turn }
  /** Continues the last part if that is text, and otherwise begins a new one. */
  | { type: "text"; text: string }
  /** Takes back the last part, which is text: it was the model's thinking, or a reply that broke off. */
  | { type: "retract" }
  | { type: "tool_start"; call: RunningCall }
  | { type: "tool_end"; call: ToolCall }
  | ({ type: "end" } & ChatReply);

export type AssistantMessage = {
  role: "assistant";
  text: string;
  calls: ModelCall[];
  /** Fields that an endpoint wants back with this message, and which endpoint that is. */
  echo?: { origin: string; fields: Record<string, unknown> };
};

export type ModelCall = {
  /** Ours, never the endpoint's, which may be missing or used twice. */
  id: string;
  name: string;
  arguments: Record<string, unknown>;
  /** The arguments were not a JSON object. The call must be answered with an error, never run. */
  malformed?: true;
  echo?: Record<string, unknown>;
};

/** What changes from turn to turn. It travels with the merchant's message, after all that can be cached. */
export type TurnContext = {
  today: Day;
  weekday: string;
  time_zone: string;
  currency: string;
  /** This conversation's actions whose state has changed since the model last heard of them. */
  updates?: ActionUpdate[];
  files?: AttachedFile[];
  /** A step that was waiting for a Confirm when this message came, and waits no longer. */
  left_undone?: string;
  /** The tools whose definitions go with this message, and worked examples for it. */
  tools?: string[];
  examples?: string[];
};

/** A sheet as a model is shown it. Its name, headings and cells count as an outsider's text. */
export type AttachedFile = UploadedFile & { first_rows: string[][] };

export type ActionUpdate = {
  action_id: string;
  summary: string;
  status: ActionStatus;
  outcome?: string;
  reason?: string;
  error?: string;
  replaced_by?: string;
};
