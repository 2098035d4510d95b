import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { SECOND_MS } from "../../shared/time";
import type { Message, Model, ModelReply, ModelRequest } from "../model";
import { type EndpointSettings, exchange } from "./endpoint";
import { brokenReply, contextTooSmall, ModelFailure } from "./failure";
import type { JsonObject } from "./json";
import { PRIMER } from "./primer";
import { adapt, type Quirks, switchApi } from "./quirks";
import { readReply } from "./read-reply";
import { readResponse } from "./read-response";
import { plainSchema } from "./schemas";
import { announcesCall, holdsWrittenCall } from "./text";
import { wireInput } from "./write-input";
import { wireMessages } from "./write-request";

export type ModelSettings = EndpointSettings & {
  id: string;
  temperature?: number;
  /** More fields for each request, such as `chat_template_kwargs`. One that is refused is dropped. */
  extraBody?: Record<string, unknown>;
};

const RETRY_WAITS_MS = [250, SECOND_MS];
// A merchant is watching, so a longer Retry-After is reported instead of waited out.
const LONGEST_WAIT_MS = 20 * SECOND_MS;

const ASK_AGAIN =
  "Your reply held a tool call written as text, which runs nothing. If I asked for that call, make it as a real tool call. If you were quoting someone, describe it in plain words.";

/** A model behind any OpenAI-compatible endpoint. Nothing here runs a tool, so every retry is harmless. */
export function createModel(settings: ModelSettings): Model {
  const { temperature, extraBody } = settings;
  let learned: Quirks = {
    fields: {
      stream_options: { include_usage: true },
      ...(temperature !== undefined && { temperature }),
      ...extraBody,
    },
    unechoed: [],
    oneCallPerMessage: false,
  };

  async function persevere(request: ModelRequest, before = learned): Promise<ModelReply> {
    const waits = [...RETRY_WAITS_MS];
    const tried = [before];
    let quirks = before;
    let { messages } = request;
    for (;;) {
      try {
        const reply = await askUntruncated(settings, quirks, { ...request, messages });
        learned = quirks;
        return reply;
      } catch (error) {
        if (!(error instanceof ModelFailure)) throw error;
        const switched = switchApi(quirks, before, error);
        if (!switched && error.remedy === "none") throw error;
        if (switched || error.remedy === "adapt") {
          const next = switched ?? adapt(quirks, error.hints.complaint ?? "");
          if (!next || tried.some((earlier) => isDeepStrictEqual(earlier, next))) throw error;
          tried.push(next);
          quirks = next;
        } else if (error.remedy === "shorten") {
          const shorter = newerHalf(messages);
          if (shorter.length === messages.length) throw error;
          messages = shorter;
        } else {
          const usual = waits.shift();
          const waitMs = error.hints.waitMs ?? usual ?? 0;
          if (usual === undefined || waitMs > LONGEST_WAIT_MS) throw error;
          await sleep(waitMs, undefined, { signal: request.signal }).catch(() =>
            request.signal?.throwIfAborted(),
          );
        }
      }
    }
  }

  async function respond(request: ModelRequest): Promise<ModelReply> {
    const wroteCall = ({ message }: ModelReply) =>
      message.calls.length === 0 && holdsWrittenCall(message.text, request.tools);
    const first = await persevere(request);
    const { calls, text } = first.message;
    if (!wroteCall(first) && (calls.length > 0 || !announcesCall(text, request))) return first;

    const messages: Message[] = [...request.messages, first.message, { role: "user", text: ASK_AGAIN }];
    const second = await persevere({ ...request, messages }, { ...learned, primed: true });
    if (!wroteCall(second)) return withTokensOf(first, second);
    request.onText?.("");
    const advice =
      "Turn on its server's tool calling (llama.cpp: --jinja; vLLM: --tool-call-parser), or use a stronger model.";
    throw new ModelFailure(
      "model_misconfigured",
      `The model writes its tool calls as text. ${advice}`,
      "none",
    );
  }

  return { kind: "model", id: settings.id, respond };
}

// Ollama cuts a prompt down to its context without a word, and the rules are what goes first.
const SMALL_CONTEXTS = [2048, 4096, 8192];
const FILLER = `\n${"- ".repeat(40)}`;

/** A count that sits on a usual limit may be chance. If a longer prompt counts the same, it is not. */
async function askUntruncated(
  settings: ModelSettings,
  quirks: Quirks,
  request: ModelRequest,
): Promise<ModelReply> {
  const atLimit = ({ tokens }: ModelReply) =>
    SMALL_CONTEXTS.some((size) => tokens && Math.abs(tokens.input - size) <= 4);
  const reply = await ask(settings, quirks, request);
  if (!atLimit(reply)) return reply;
  const padded = await ask(settings, quirks, { ...request, system: request.system + FILLER });
  if (!atLimit(padded)) return withTokensOf(reply, padded);
  request.onText?.("");
  throw contextTooSmall();
}

const plainSchemas = new WeakMap<JsonObject, JsonObject>();

function plainOnce(schema: JsonObject): JsonObject {
  const plain = plainSchemas.get(schema) ?? plainSchema(schema);
  plainSchemas.set(schema, plain);
  return plain;
}

async function ask(settings: ModelSettings, quirks: Quirks, request: ModelRequest): Promise<ModelReply> {
  const { host, pathname } = new URL(settings.baseUrl);
  const origin = `${settings.id} at ${host}${pathname}${quirks.api === "responses" ? " (Responses)" : ""}`;
  const tools = request.tools.map(({ name, description, parameters }) => ({
    name,
    description,
    parameters: plainOnce(parameters),
  }));
  const { system, signal, onText } = request;
  const messages = quirks.primed ? [...PRIMER, ...request.messages] : request.messages;
  const send = (api: "chat" | "responses", wireTools: JsonObject[], body: JsonObject) =>
    exchange(
      settings,
      api,
      { ...quirks.fields, model: settings.id, ...body, ...(tools.length > 0 && { tools: wireTools }) },
      signal,
    );

  function viaChat() {
    const wireTools = tools.map((tool) => ({ type: "function", function: tool }));
    const chunks = send("chat", wireTools, { messages: wireMessages(system, messages, origin, quirks) });
    return readReply(chunks, { origin, tools, onText });
  }

  function viaResponses() {
    // Its tools are strict unless told otherwise, which would make every argument required.
    const wireTools = tools.map((tool) => ({ type: "function", ...tool, strict: false }));
    const body = { instructions: system, input: wireInput(messages, origin), store: false };
    return readResponse(send("responses", wireTools, body), { origin, tools, onText });
  }

  onText?.("");
  const reply = await (quirks.api === "responses" ? viaResponses() : viaChat());
  if (reply.message.text === "" && reply.message.calls.length === 0) throw brokenReply("was empty");
  return reply;
}

/** Drops the older half of the turns, each whole, so that no result loses its call. */
function newerHalf(messages: Message[]): Message[] {
  const starts = messages.flatMap((message, index) => (message.role === "user" ? [index] : []));
  return messages.slice(starts[Math.floor(starts.length / 2)]);
}

/** A discarded reply was paid for too. */
function withTokensOf({ tokens: spent }: ModelReply, reply: ModelReply): ModelReply {
  if (!spent || !reply.tokens) return reply;
  return {
    ...reply,
    tokens: { input: spent.input + reply.tokens.input, output: spent.output + reply.tokens.output },
  };
}
