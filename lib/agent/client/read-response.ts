import { z } from "zod";
import type { ModelReply } from "../model";
import { brokenReply, refusal } from "./failure";
import { checkFinish, MAX_REPLY_CHARS, type Reading, wholeCall } from "./read-reply";

const id = z.string().optional();

/** An item of a Responses API reply, with the fields that it may be sent back with. */
export const outputItem = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("reasoning"),
    id,
    summary: z.array(z.unknown()).default([]),
    encrypted_content: z.string().nullish(),
  }),
  z.object({ type: z.literal("function_call"), id, name: z.string(), arguments: z.string() }),
  z.object({
    type: z.literal("message"),
    id,
    phase: z.string().nullish(),
    content: z.array(z.looseObject({ text: z.string().optional(), refusal: z.string().optional() })),
  }),
]);

const KNOWN: string[] = outputItem.options.map(({ shape }) => shape.type.value);

const response = z.object({
  status: z.string(),
  error: z.unknown().optional(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z
    .array(z.looseObject({ type: z.string() }))
    .default([])
    .transform((items): unknown[] => items.filter(({ type }) => KNOWN.includes(type)))
    .pipe(z.array(outputItem)),
  usage: z.object({ input_tokens: z.number(), output_tokens: z.number() }).nullish().catch(null),
});

/** An endpoint that does not stream sends the response itself, which has no `type`. */
const event = z.object({
  type: z.string().optional(),
  delta: z.unknown().optional(),
  response: z.unknown().optional(),
});

const LAST_EVENT = /^response\.(completed|incomplete|failed)$/;
const TEXT_EVENT = /^response\.(output_text|refusal)\.delta$/;

/** Reads a Responses API stream. Its pieces are only shown: the reply is taken from the last event, whole. */
export async function readResponse(events: AsyncIterable<unknown>, reading: Reading): Promise<ModelReply> {
  let ending: unknown;
  let shown = "";
  let size = 0;
  for await (const raw of events) {
    const { data } = event.safeParse(raw);
    if (!data) throw brokenReply("was not in OpenAI's format");
    const { type, delta } = data;
    if (type === "error") throw refusal(undefined, JSON.stringify(raw));
    if (!type || LAST_EVENT.test(type)) ending = data.response ?? raw;
    else if (type === "response.content_part.added" && shown) shown += "\n\n";
    else if (typeof delta === "string") {
      size += delta.length;
      if (size > MAX_REPLY_CHARS) checkFinish("length");
      if (!TEXT_EVENT.test(type)) continue;
      shown += delta;
      reading.onText?.(shown);
    }
  }
  if (!ending) throw brokenReply("broke off");
  return replyOf(ending, reading);
}

function replyOf(ending: unknown, { origin, tools }: Reading): ModelReply {
  const { data } = response.safeParse(ending);
  if (!data) throw brokenReply("was not in OpenAI's format");
  const { status, error, incomplete_details, output, usage } = data;
  if (error) throw refusal(undefined, JSON.stringify(error));
  if (status !== "completed") {
    checkFinish(incomplete_details?.reason ?? status);
    throw brokenReply("broke off");
  }
  const text = output
    .flatMap((item) => (item.type === "message" ? item.content : []))
    .map((part) => part.text ?? part.refusal ?? "")
    .join("\n\n")
    .trim();
  const calls = output.flatMap((item) =>
    item.type === "function_call" ? wholeCall({ name: item.name, json: item.arguments }, tools) : [],
  );
  return {
    message: { role: "assistant", text, calls, echo: { origin, fields: { output } } },
    tokens: usage ? { input: usage.input_tokens, output: usage.output_tokens } : undefined,
  };
}
