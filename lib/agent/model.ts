import type { ActionStatus } from "../actions/types";
import type { Day } from "../time";

/** Whatever writes the replies: a language model, or the demo's interpreter. */
export type Model = {
  kind: "model" | "interpreter";
  id: string;
  /**
   * Resolves only with a reply that arrived whole, so a cut or broken one never runs a tool. Rejects
   * with a ProblemError whose code begins `model_`, or with the signal's reason.
   */
  respond(request: ModelRequest): Promise<ModelReply>;
};

export type ModelRequest = {
  system: string;
  messages: Message[];
  tools: ModelTool[];
  signal?: AbortSignal;
  /** All of the reply's text so far. It usually grows, and starts again when an attempt is discarded. */
  onText?(text: string): void;
};

export type ModelTool = { name: string; description: string; parameters: Record<string, unknown> };

export type ModelReply = { message: AssistantMessage; tokens?: { input: number; output: number } };

export type Message = UserMessage | AssistantMessage | ToolMessage;

export type UserMessage = { role: "user"; text: string; briefing?: Briefing };

export type AssistantMessage = {
  role: "assistant";
  text: string;
  calls: ModelCall[];
  /** Fields that an endpoint wants back with this message, and which endpoint that is. */
  echo?: { origin: string; fields: Record<string, unknown> };
};

export type ToolMessage = { role: "tool"; callId: string; content: string };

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
export type Briefing = {
  today: Day;
  weekday: string;
  time_zone: string;
  currency: string;
  /** This conversation's actions whose state has changed since the model last heard of them. */
  updates?: ActionUpdate[];
};

export type ActionUpdate = {
  action_id: string;
  summary: string;
  status: ActionStatus;
  outcome?: string;
  reason?: string;
  error?: string;
};
