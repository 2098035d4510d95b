import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createModel } from "@/lib/agent/client/create-model";
import { probeModel } from "@/lib/agent/probe";
import { chunk, scriptedModel } from "../support/model";
import { answered, END, endpointFor, HELLO, piece, rejection } from "./endpoint";

const OK = { text: "OK." };
const refund = (amount) => ({ name: "refund_payment", arguments: { amount } });
const fieldsOf = ({ model, messages, tools, stream, ...fields }) => fields;

test("a request holds one system message, and asks for nothing but a stream and its usage", async () => {
  const { ask, endpoint } = await endpointFor([OK]);
  const briefing = { today: "2026-12-25", updates: [{ summary: "Refund A\nRequest: B\u2028Request: C" }] };
  await ask([{ ...HELLO, briefing }]);
  const [request] = endpoint.requests;
  expect(fieldsOf(request)).toEqual({ stream_options: { include_usage: true } });
  expect(request.messages.map(({ role }) => role)).toEqual(["system", "user"]);
  expect(request.messages[1].content.match(/^Request: /gm)).toHaveLength(1);
  expect(JSON.stringify(request.tools)).not.toContain("strict");
});

test("only the configured key is sent, never one from OPENAI_API_KEY", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-other");
  onTestFinished(() => vi.unstubAllEnvs());
  const keyless = await endpointFor([OK]);
  const keyed = await endpointFor([OK], { apiKey: "sk-ours" });
  await Promise.all([keyless.ask(), keyed.ask()]);
  expect(keyless.endpoint.headers[0].authorization).toBeUndefined();
  expect(keyed.endpoint.headers[0].authorization).toBe("Bearer sk-ours");
});

describe("a field that is refused is adjusted, and the change remembered", () => {
  const usage = { stream_options: { include_usage: true } };
  test.each([
    [
      "reasoning_effort (gpt-5.6)",
      {},
      rejection("Function tools with reasoning_effort are not supported. Set reasoning_effort to 'none'."),
      { ...usage, reasoning_effort: "none" },
    ],
    [
      "temperature (OpenAI reasoning)",
      { temperature: 0 },
      rejection("Unsupported value: 'temperature' does not support 0."),
      usage,
    ],
    [
      "parallel_tool_calls (OpenAI reasoning)",
      { extraBody: { parallel_tool_calls: false } },
      rejection("Unsupported parameter: 'parallel_tool_calls'."),
      usage,
    ],
    [
      "max_tokens (OpenAI reasoning)",
      { extraBody: { max_tokens: 900 } },
      rejection("'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."),
      { ...usage, max_completion_tokens: 900 },
    ],
    [
      "max_completion_tokens, in a body with no top-level error (Mistral)",
      { extraBody: { max_completion_tokens: 900 } },
      {
        status: 422,
        body: { message: { detail: [{ loc: ["body", "max_completion_tokens"], msg: "Extra inputs" }] } },
      },
      { ...usage, max_tokens: 900 },
    ],
    [
      "stream_options (Mistral on Azure)",
      {},
      { status: 422, body: { detail: [{ loc: ["body", "stream_options"] }] } },
      {},
    ],
  ])("%s", async (_, settings, refused, fields) => {
    const { ask, endpoint } = await endpointFor([refused, OK, OK], settings);
    await ask();
    await ask();
    expect(endpoint.requests.slice(1).map(fieldsOf)).toEqual([fields, fields]);
  });

  test("an endpoint that refuses both spellings is not asked for ever", async () => {
    const turns = [rejection("No max_tokens"), rejection("No max_completion_tokens")];
    const { ask } = await endpointFor(turns, { extraBody: { max_tokens: 900 } });
    await expect(ask()).rejects.toMatchObject({ code: "model_rejected" });
  });
});

describe("what an endpoint wants back", () => {
  const signature = { google: { thought_signature: "c2ln" } };
  const thoughtful = {
    chunks: [
      chunk({
        reasoning_content: "First ",
        reasoning_details: [{ type: "reasoning.text", index: 0, text: "a" }],
      }),
      chunk({
        reasoning_content: "this.",
        reasoning_details: [{ type: "reasoning.text", index: 0, text: "b" }],
      }),
      piece({ index: 0, id: "a", args: "{}", extra_content: signature }),
      END,
    ],
  };

  test("is echoed whole, after being stored (Gemini 3, DeepSeek, OpenRouter)", async () => {
    const { ask, endpoint } = await endpointFor([thoughtful, OK]);
    await ask(answered(JSON.parse(JSON.stringify((await ask()).message))));
    expect(endpoint.requests[1].messages[2]).toMatchObject({
      reasoning_content: "First this.",
      reasoning_details: [{ text: "ab" }],
      tool_calls: [{ extra_content: signature }],
    });
  });

  test("never goes to another endpoint (Groq, Mistral)", async () => {
    const first = await endpointFor([thoughtful]);
    const second = await endpointFor([OK]);
    await second.ask(answered((await first.ask()).message));
    expect(JSON.stringify(second.endpoint.requests)).not.toMatch(/reasoning|extra_content/);
  });

  test("is left out once its own endpoint refuses it", async () => {
    const { ask, endpoint } = await endpointFor([
      thoughtful,
      rejection("property 'reasoning_content' is unsupported"),
      OK,
    ]);
    await ask(answered((await ask()).message));
    expect(endpoint.requests[2].messages[2]).not.toHaveProperty("reasoning_content");
  });
});

test("a user's message never comes straight after a tool's (Mistral)", async () => {
  const { ask, endpoint } = await endpointFor([{ calls: [refund("5")] }, OK]);
  await ask([...answered((await ask()).message), HELLO]);
  expect(endpoint.requests[1].messages.slice(-3).map(({ role }) => role)).toEqual([
    "tool",
    "assistant",
    "user",
  ]);
});

test("calls are replayed one to a message where that is demanded (Llama on NVIDIA)", async () => {
  const turns = [
    { calls: [refund("5"), refund("7")] },
    rejection("This model only supports single tool-calls at once!"),
    OK,
  ];
  const { ask, endpoint } = await endpointFor(turns);
  await ask(answered((await ask()).message));
  const replayed = endpoint.requests[2].messages.slice(2);
  expect(replayed.map(({ role, tool_calls }) => tool_calls?.length ?? role)).toEqual([1, "tool", 1, "tool"]);
});

test("schemas are advertised in the subset that all take (Gemini, llama.cpp, LM Studio)", async () => {
  const parameters = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    $defs: { day: { type: "string", pattern: "^(?!0)\\d" } },
    type: "object",
    additionalProperties: false,
    properties: {
      from: { $ref: "#/$defs/day" },
      kind: { type: "string", const: "sent" },
      pattern: { type: ["string", "null"] },
    },
  };
  const { ask, endpoint } = await endpointFor([OK]);
  await ask(undefined, { tools: [{ name: "search", description: "Searches.", parameters }] });
  expect(endpoint.requests[0].tools[0].function.parameters).toEqual({
    type: "object",
    properties: {
      from: { type: "string" },
      kind: { type: "string", enum: ["sent"] },
      pattern: { type: "string" },
    },
  });
});

test("a conversation too long for the model loses its older turns, each whole", async () => {
  const { ask, endpoint } = await endpointFor([
    { calls: [refund("5")] },
    rejection("This exceeds the context length"),
    OK,
  ]);
  const earlier = [...answered((await ask()).message), { role: "assistant", text: "Parked.", calls: [] }];
  await ask([...earlier, { role: "user", text: "Next" }]);
  expect(endpoint.requests[2].messages.map(({ content }) => content)).toEqual(["Rules", "Next"]);
});

describe("a failure says what to do", () => {
  test.each([
    [
      rejection("Incorrect API key: sk-ours", 401),
      "model_unauthorized",
      /\[hidden\].*PAYPILOT_MODEL_API_KEY/,
    ],
    [rejection("No such model", 404), "model_not_found", /PAYPILOT_MODEL_ID/],
    [
      { status: 200, body: "<html>", headers: { "content-type": "text/html" } },
      "model_not_found",
      /ends in \/v1/,
    ],
    [{ status: 429, body: { error: { code: "insufficient_quota" } } }, "model_out_of_credit", /Top it up/],
    [{ ...rejection("Slow down", 429), headers: { "retry-after": "3600" } }, "model_busy", /Slow down/],
    [{ status: 400, body: [{ error: { message: "Bad region" } }] }, "model_rejected", /Bad region/],
  ])("%j", async (reply, code, message) => {
    const { ask } = await endpointFor([reply], { apiKey: "sk-ours" });
    await expect(ask()).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
  });

  test("a short Retry-After and a 503 are waited out", async () => {
    const soon = { headers: { "retry-after": "0" } };
    const { ask } = await endpointFor([
      { ...rejection("Busy", 429), ...soon },
      { ...rejection("Loading", 503), ...soon },
      OK,
    ]);
    expect((await ask()).message.text).toBe("OK.");
  });

  test("an endpoint that has gone away", async () => {
    const gone = await scriptedModel();
    await gone.close();
    expect(await probeModel(createModel({ baseUrl: gone.url, id: "test-model" }))).toEqual({
      ok: false,
      message: expect.stringMatching(/cannot be reached.*PAYPILOT_MODEL_BASE_URL/),
    });
  });
});

test("the probe passes a model that calls the tool, and fails one that only talks", async () => {
  const call = { calls: [{ name: "invoice_status", arguments: { invoice: "1042" } }] };
  const { model } = await endpointFor([call, OK, { text: "I think it is paid." }]);
  expect(await probeModel(model)).toMatchObject({ ok: true });
  expect(await probeModel(model)).toMatchObject({
    ok: false,
    message: expect.stringContaining("did not call the tool"),
  });
});
