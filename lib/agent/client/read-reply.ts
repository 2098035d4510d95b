import { z } from "zod";
import type { ModelCall } from "../../shared/chat";
import { newCallId } from "../call-id";
import type { ModelReply, ModelTool } from "../model";
import { brokenReply, ModelFailure, refusal } from "./failure";
import { isObject, type JsonObject, parseJson } from "./json";
import { decodeNested } from "./schemas";
import { visibleSoFar, withoutThinking } from "./text";

const callDelta = z.object({
  index: z.number().nullish(),
  id: z.string().nullish(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }).nullish(),
  extra_content: z.unknown().optional(),
});

const delta = z.object({
  content: z
    .union([z.string(), z.array(z.object({ type: z.string(), text: z.unknown().optional() }))])
    .nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(callDelta).nullish(),
  reasoning_content: z.string().nullish(),
  reasoning_details: z.array(z.record(z.string(), z.unknown())).nullish(),
});

const usage = z.object({ prompt_tokens: z.number(), completion_tokens: z.number() }).nullish().catch(null);

/** A streamed chunk has `delta`; the reply of an endpoint that does not stream has `message`. */
const chunk = z.object({
  choices: z
    .array(
      z.object({
        delta: delta.nullish(),
        message: delta.nullish(),
        finish_reason: z.string().nullish(),
        error: z.unknown().optional(),
      }),
    )
    .nullish(),
  error: z.unknown().optional(),
  usage,
  x_groq: z.object({ usage }).nullish().catch(null),
});

type PartialCall = { index?: number | null; id?: string | null; name: string; json: string; extra?: unknown };

// A model that repeats itself for ever is cut off here.
export const MAX_REPLY_CHARS = 200_000;

export type Reading = { origin: string; tools: ModelTool[]; onText?(text: string): void };

/** Puts a reply together from its chunks, and refuses one that did not end properly. */
export async function readReply(chunks: AsyncIterable<unknown>, reading: Reading): Promise<ModelReply> {
  const calls: PartialCall[] = [];
  const details: JsonObject[] = [];
  let text = "";
  let reasoning: string | undefined;
  let finish: string | undefined;
  let tokens: ModelReply["tokens"];

  for await (const raw of chunks) {
    const { data } = chunk.safeParse(raw);
    if (!data) throw brokenReply("was not in OpenAI's format");
    const [choice] = data.choices ?? [];
    if (data.error || choice?.error) throw refusal(undefined, JSON.stringify(data.error || choice?.error));
    const used = data.usage ?? data.x_groq?.usage;
    if (used) tokens = { input: used.prompt_tokens, output: used.completion_tokens };
    finish = choice?.finish_reason || finish;

    const part = choice?.delta ?? choice?.message;
    if (!part) continue;
    if (typeof part.reasoning_content === "string") reasoning = (reasoning ?? "") + part.reasoning_content;
    for (const detail of part.reasoning_details ?? []) addDetail(details, detail);
    for (const call of part.tool_calls ?? [])
      addCall(calls, choice?.delta ? call : { ...call, index: calls.length });
    const more = textOf(part);
    text += more;
    if (more) reading.onText?.(visibleSoFar(text));
    const size = calls.reduce(
      (sum, call) => sum + call.json.length + 100,
      text.length + (reasoning?.length ?? 0),
    );
    if (size > MAX_REPLY_CHARS) checkFinish("length");
  }
  checkFinish(finish);

  const whole = calls.map((call) => wholeCall(call, reading.tools));
  // A signature names the call that it belongs to, and the call now goes by our id.
  const ourId = (id: unknown) => whole[calls.findIndex((call) => call.id === id)]?.id ?? id;
  const fields = {
    ...(reasoning !== undefined && { reasoning_content: reasoning }),
    ...(details.length > 0 && {
      reasoning_details: details.map((d) => (d.id ? { ...d, id: ourId(d.id) } : d)),
    }),
  };
  const echo = { origin: reading.origin, fields };
  return { message: { role: "assistant", text: withoutThinking(text).trim(), calls: whole, echo }, tokens };
}

function textOf({ content, refusal }: z.infer<typeof delta>): string {
  if (!Array.isArray(content)) return content || refusal || "";
  return content
    .map((part) => (part.type === "text" && typeof part.text === "string" ? part.text : ""))
    .join("");
}

/** Endpoints omit or reuse both indexes and ids, so neither alone says where a fragment belongs. */
function addCall(
  calls: PartialCall[],
  { index, id, function: fn, extra_content }: z.infer<typeof callDelta>,
) {
  const name = fn?.name ?? "";
  const json =
    typeof fn?.arguments === "string" ? fn.arguments : fn?.arguments ? JSON.stringify(fn.arguments) : "";
  const atIndex = calls.filter((call) => typeof index !== "number" || call.index === index);
  let call = atIndex.findLast((other) => !id || other.id === id) ?? (name ? undefined : atIndex.at(-1));
  if (name && call?.name && (name !== call.name || (json && parseJson(call.json) !== undefined)))
    call = undefined;
  if (!call) {
    call = { index, id, name, json: "" };
    calls.push(call);
  }
  call.name ||= name;
  call.json += json;
  call.extra ??= extra_content;
}

/** Joins the streamed pieces of each block of reasoning, as the endpoint expects them back. */
function addDetail(details: JsonObject[], piece: JsonObject): void {
  const last = details.at(-1);
  const key = piece.type === "reasoning.summary" ? "summary" : "text";
  if (
    !last ||
    last.type !== piece.type ||
    last.index !== piece.index ||
    piece.type === "reasoning.encrypted"
  ) {
    details.push(piece);
    return;
  }
  const filled = Object.entries(piece).filter(([, value]) => value);
  Object.assign(last, Object.fromEntries(filled), { [key]: `${last[key] ?? ""}${piece[key] ?? ""}` });
}

export function checkFinish(reason: string | undefined): void {
  if (!reason) throw brokenReply("broke off");
  if (/error|abort|malformed|insufficient/i.test(reason)) throw brokenReply("ended in an error");
  if (/length|max_(output_)?tokens/i.test(reason))
    throw new ModelFailure(
      "model_cut_short",
      "The model's reply reached its length limit. Ask for less at once.",
      "none",
    );
  if (/filter|safety/i.test(reason))
    throw new ModelFailure(
      "model_filtered",
      "The model's provider withheld the reply. Try other words.",
      "none",
    );
}

export function wholeCall({ name, json, extra }: PartialCall, tools: ModelTool[]): ModelCall {
  if (!name) throw brokenReply("held a tool call with no name");
  const schema = { ...tools.find((tool) => tool.name === name)?.parameters, type: "object" };
  const value = json.trim() === "" ? {} : decodeNested(parseJson(json), schema);
  return {
    id: newCallId(),
    name,
    ...(isObject(value) ? { arguments: value } : { arguments: {}, malformed: true }),
    ...(extra ? { echo: { extra_content: extra } } : {}),
  };
}
