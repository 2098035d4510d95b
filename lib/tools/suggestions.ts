import { type Blanks, fillIn } from "../engine/example";
import type { Tool } from "../engine/tool";
import { TOOLS } from "./registry";

export type Suggestions = { first: string[]; topics: { topic: string; requests: string[] }[] };

const FIRST = [
  "invoice_create",
  "invoice_list",
  "refund_payment",
  "account_summary",
  "payout_send",
  "invoice_remind",
];

/** A tool's topic is the first that fits it. */
const TOPICS: [string, (tool: Tool) => boolean][] = [
  ["Invoices", ({ name }) => name.startsWith("invoice_")],
  ["Vendors, lists and schedules", ({ name }) => /^(payout|batch|schedule)_/.test(name)],
  ["The books", ({ effect }) => effect === "reads"],
  ["Payments", () => true],
];

export function toolsByTopic(): { topic: string; tools: Tool[] }[] {
  return TOPICS.map(([topic]) => ({
    topic,
    tools: TOOLS.filter((tool) => TOPICS.find(([, fits]) => fits(tool))?.[0] === topic),
  }));
}

/** These point to a record that the shop may not have, or to a file. */
const UNFILLABLE = ["id", "action_id", "file", "schedule", "link"];

/** Each tool's plainest example, as far as `names` can fill it in. */
export function suggestionsFor(names: Blanks): Suggestions {
  const requestOf = ({ examples: [{ say, args }] }: Tool) =>
    UNFILLABLE.some((name) => name in args) ? [] : (fillIn(say, { period: "last month", ...names }) ?? []);
  return {
    first: FIRST.flatMap((first) => TOOLS.filter(({ name }) => name === first).flatMap(requestOf)),
    topics: toolsByTopic()
      .map(({ topic, tools }) => ({ topic, requests: tools.flatMap(requestOf) }))
      .filter(({ requests }) => requests.length > 0),
  };
}
