import type { Described } from "./likely";
import type { ModelTool } from "./model";

// Two tools steer the turn itself. They touch no account, exist only in the chat, and are not shown.

export const MORE_TOOLS = "more_tools";

export const AFTER_CONFIRM = {
  name: "after_confirm",
  title: "Do a later step once a card is confirmed",
  description:
    "Call this after making a card, if the merchant wants a further step only once that one is done. You are called again after its Confirm.",
  parameters: {
    type: "object",
    properties: {
      step: { type: "string", description: "All that is left to do, in the merchant's exact words" },
    },
    required: ["step"],
  },
  examples: [],
} satisfies ModelTool & Described;

export const isOwnTool = (name: string) => name === MORE_TOOLS || name === AFTER_CONFIRM.name;

export function moreTools(all: Described[]): ModelTool {
  const index = all.map(({ name, title }) => `${name}: ${title}`).join("; ");
  return {
    name: MORE_TOOLS,
    description: `If the tool that you need is not offered, get it here by name. ${index}`,
    parameters: {
      type: "object",
      properties: { names: { type: "array", items: { type: "string" } } },
      required: ["names"],
    },
  };
}
