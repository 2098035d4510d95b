import type { AssistantMessage, TurnContext } from "../shared/chat";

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

/** With `resumed`, `text` is the rest of a job, and the app sends it after a Confirm. */
export type UserMessage = { role: "user"; text: string; briefing?: TurnContext; resumed?: true };

export type ToolMessage = { role: "tool"; callId: string; content: string };
