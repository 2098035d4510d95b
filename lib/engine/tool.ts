import type { z } from "zod";
import type { Shop } from "../shop";
import type { Cause } from "./cause";
import type { Example } from "./example";
import type { Batch, Intent } from "./intent";
import type { OutsideFields } from "./outside-text";

export type ToolContext = { shop: Shop; cause: Cause };

export type ToolOutput = {
  /** For programs and the screen. */
  result?: unknown;
  /** What a model reads in place of `result`, where that is long. */
  modelResult?: unknown;
};

/** One write, many under one card, the withdrawal of a card, or the answer that there is nothing to do. */
export type Wanted = Intent | Batch | { withdraw: string } | ToolOutput;

export type Tool<Args = unknown> = {
  name: string;
  /** For people: "Refund a payment". */
  title: string;
  /** For the model, which reads it on every call: few words, and those that tell it from its neighbours. */
  description: string;
  /**
   * Between them they show every argument. They choose the tools that a request offers, and teach the
   * model. The first is the plainest: the manual and the page give it, and the demo's interpreter takes it.
   */
  examples: [Example, ...Example[]];
  /** A strict object, since a misspelt `amount` must never become a full refund. */
  input: z.ZodType<Args>;
} & (
  | {
      effect: "reads";
      outsideText: OutsideFields;
      run(context: ToolContext, args: Args): Promise<ToolOutput>;
    }
  /** "writes" happens at once, and "waits" can be parked for a Confirm. `prepare` reads, and never writes. */
  | {
      effect: "writes" | "waits";
      outsideText?: OutsideFields;
      prepare(context: ToolContext, args: Args): Promise<Wanted>;
    }
);

/** Infers a tool's arguments from its schema. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}
