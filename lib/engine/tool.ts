import type { z } from "zod";
import type { Action } from "../shared/action";
import type { Shop } from "../shop";
import type { Intent } from "./operation";
import type { Origin } from "./origin";

export type Tool<Args = unknown> = {
  name: string;
  /** For people: "Refund a payment". */
  title: string;
  /** For the model, which reads it on every call: few words, and those that tell it from its neighbours. */
  description: string;
  /** "reads" changes nothing; "writes" happens at once; "waits" can be parked for a Confirm. */
  effect: "reads" | "writes" | "waits";
  /** A strict object, since a misspelt `amount` must never become a full refund. */
  input: z.ZodType<Args>;
  run(context: ToolContext, args: Args): Promise<ToolOutput>;
};

export type ToolContext = {
  shop: Shop;
  origin: Origin;
  /** The only way from a tool to a write: checks for a repeat, asks the policy, then parks or sends. */
  propose<Plan>(intent: Intent<Plan>): Promise<{ action: Action; repeated?: true }>;
};

export type ToolOutput = {
  /** For programs and the screen. An action's own result stands in where there is none. */
  result?: unknown;
  /** What a model reads in place of `result`, where that is long. */
  modelResult?: unknown;
  action?: Action;
  repeated?: true;
};

/** Infers a tool's arguments from its schema. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}
