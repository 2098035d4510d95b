import type { ModelFailure } from "./failure";
import type { JsonObject } from "./json";

/** How requests are shaped for one endpoint and model, as its refusals have taught us. */
export type Quirks = {
  /** Chat Completions is used while this is unset. "chat" says that the other was tried, and is not there. */
  api?: "responses" | "chat";
  /** Sent beside `model`, `messages`, `tools` and `stream`. */
  fields: JsonObject;
  /** Fields of its own replies that it will not take back. */
  unechoed: string[];
  oneCallPerMessage: boolean;
  /** It has talked of a call in place of making it, so each request opens with one that was made. */
  primed?: boolean;
};

const ECHOED = ["reasoning_content", "reasoning_details", "extra_content"];
const SWAPS: Record<string, string> = {
  max_tokens: "max_completion_tokens",
  max_completion_tokens: "max_tokens",
};

/** The other API, where a refusal calls for it. `before` is what last worked, or the first guess. */
export function switchApi(quirks: Quirks, before: Quirks, { code, hints }: ModelFailure): Quirks | undefined {
  // A gateway may pass on OpenAI's advice without having the route.
  if (quirks.api === "responses")
    return code === "model_not_found" && !before.api ? { ...before, api: "chat" } : undefined;
  const refused = code === "model_rejected" || code === "model_not_found";
  if (quirks.api || !refused || !/\/responses\b|\bresponses (api|endpoint)/i.test(hints.complaint ?? ""))
    return undefined;

  const { stream_options: _, max_tokens, max_completion_tokens, reasoning_effort, ...shared } = quirks.fields;
  const fields = {
    include: ["reasoning.encrypted_content"],
    ...((max_completion_tokens ?? max_tokens) !== undefined && {
      max_output_tokens: max_completion_tokens ?? max_tokens,
    }),
    ...(reasoning_effort !== undefined && { reasoning: { effort: reasoning_effort } }),
    ...shared,
  };
  return { ...quirks, api: "responses", fields };
}

/** The change that a 400 or 422 asks for, if it names something that we can change. */
export function adapt(quirks: Quirks, complaint: string): Quirks | undefined {
  // Some refuse an earlier call that comes without their own reasoning, and the primer's has none.
  if (quirks.primed) return { ...quirks, primed: false };
  const names = (field: string) => complaint.split(/\W+/).includes(field);
  if (names("reasoning_effort") && quirks.fields.reasoning_effort !== "none" && names("none"))
    return { ...quirks, fields: { ...quirks.fields, reasoning_effort: "none" } };

  const field = Object.keys(quirks.fields).find(names);
  if (field) {
    const { [field]: value, ...fields } = quirks.fields;
    const swap = SWAPS[field];
    return { ...quirks, fields: swap ? { ...fields, [swap]: value } : fields };
  }
  if (names("reasoning_effort")) return { ...quirks, fields: { ...quirks.fields, reasoning_effort: "none" } };

  const echoed = ECHOED.find((name) => names(name) && !quirks.unechoed.includes(name));
  if (echoed) return { ...quirks, unechoed: [...quirks.unechoed, echoed] };
  if (/(single|one) (tool|function).?call/i.test(complaint)) return { ...quirks, oneCallPerMessage: true };
  return undefined;
}
