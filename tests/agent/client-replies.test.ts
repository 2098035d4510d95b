import { describe, expect, test } from "vitest";
import { chunk } from "../support/model";
import { answered, END, endpointFor, piece, rejection } from "./endpoint";

const FIVE = '{"amount":"5"}';
const SEVEN = '{"amount":"7"}';
const BOTH = [{ amount: "5" }, { amount: "7" }];
const thrice = (turn) => [turn, turn, turn];

describe("tool calls are put together from", () => {
  test.each([
    [
      "OpenAI's pieces, interleaved",
      [
        piece({ index: 0, id: "a", args: '{"amount"' }),
        piece({ index: 1, id: "b", args: '{"amount"' }),
        piece({ index: 0, named: false, args: ':"5"}' }),
        piece({ index: 1, named: false, args: ':"7"}' }),
        END,
      ],
      BOTH,
    ],
    [
      "deltas without an index (Gemini)",
      [
        piece({ id: "a", args: '{"amount"' }),
        piece({ named: false, args: ':"5"}' }),
        piece({ id: "b", args: SEVEN }),
        END,
      ],
      BOTH,
    ],
    [
      "calls that all have index 0 (Ollama)",
      [piece({ index: 0, id: "a", args: FIVE }), piece({ index: 0, id: "b", args: SEVEN }), END],
      BOTH,
    ],
    ["empty ids (Gemini 2.5)", [piece({ id: "", args: FIVE }), piece({ id: "", args: SEVEN }), END], BOTH],
    ["one id used twice", [piece({ id: "a", args: FIVE }), piece({ id: "a", args: SEVEN }), END], BOTH],
    ["a stream that ends in stop (Gemini)", [piece({ id: "a", args: FIVE }), chunk({}, "stop")], [BOTH[0]]],
    [
      "arguments as an object (llama.cpp)",
      [piece({ index: 0, id: "a", args: { amount: "5" } }), END],
      [BOTH[0]],
    ],
    ["empty arguments (OpenRouter)", [piece({ index: 0, id: "a", args: "" }), END], [{}]],
    [
      "values encoded twice, decoded only where the schema is not text (Moonshot)",
      [piece({ index: 0, id: "a", args: JSON.stringify({ items: '[{"name":"Mug"}]', reason: "[1]" }) }), END],
      [{ items: [{ name: "Mug" }], reason: "[1]" }],
    ],
    [
      "chunks with no choices or no delta (Azure)",
      [{ choices: [] }, { choices: [{ index: 0 }] }, piece({ index: 0, id: "a", args: FIVE }), END],
      [BOTH[0]],
    ],
  ])("%s", async (_, chunks, expected) => {
    const { ask, endpoint } = await endpointFor([{ chunks }, { text: "Done." }]);
    const { message } = await ask();
    expect(message.calls.map((call) => call.arguments)).toEqual(expected);

    // The endpoint refuses a replay unless ids are distinct, nine characters long, and each answered.
    await ask(answered(message));
    const replayed = endpoint.requests[1].messages[2].tool_calls;
    expect(replayed.map((call) => call.function.arguments)).toEqual(
      expected.map((args) => JSON.stringify(args)),
    );
  });
});

test("a plain JSON reply to a request for a stream is read", async () => {
  const call = (args) => ({ id: "a", function: { name: "refund_payment", arguments: args } });
  const message = { content: "On it.", tool_calls: [call(FIVE), call(SEVEN)] };
  const body = {
    choices: [{ message, finish_reason: "tool_calls" }],
    usage: { prompt_tokens: 7, completion_tokens: 3 },
  };
  const { ask } = await endpointFor([{ status: 200, body }]);
  expect(await ask()).toMatchObject({
    message: { text: "On it.", calls: BOTH.map((args) => ({ arguments: args })) },
    tokens: { input: 7, output: 3 },
  });
});

test("broken arguments are never completed, and are replayed as {}", async () => {
  const broken = { calls: [{ name: "refund_payment", arguments: '{"amount":"12' }] };
  const { ask, endpoint } = await endpointFor([broken, { text: "Sorry." }]);
  const { message } = await ask();
  expect(message.calls).toMatchObject([{ malformed: true }]);
  await ask(answered(message));
  expect(endpoint.requests[1].messages[2].tool_calls[0].function.arguments).toBe("{}");
});

describe("thinking is hidden", () => {
  const CALL = '<tool_call>{"name":"refund_payment","arguments":{}}</tool_call>';
  test.each([
    ["between tags, with a call in it", ["<thi", "nk>I could ", CALL, "</th", "ink>", "Hi."]],
    ["with only the closing tag", ["Let me see.", "</think>", "\nHi."]],
    [
      "in content that is an array (Mistral)",
      [
        [{ type: "thinking", thinking: [{ type: "text", text: "Let me see." }] }],
        [{ type: "text", text: "Hi." }],
      ],
    ],
  ])("%s", async (_, pieces) => {
    const { ask } = await endpointFor([
      { chunks: [...pieces.map((content) => chunk({ content })), chunk({}, "stop")] },
    ]);
    const shown = [];
    const { message } = await ask(undefined, { onText: (text) => shown.push(text) });
    expect(message).toMatchObject({ text: "Hi.", calls: [] });
    expect(shown.at(-1)).toBe("Hi.");
    expect(shown.join()).not.toMatch(/<|I could/);
  });
});

describe("a call written as text (vLLM, LM Studio)", () => {
  const written = { text: '{"name": "refund_payment", "arguments": {"amount": "500"}}' };

  test("is asked for again, and both replies' tokens count", async () => {
    const { ask } = await endpointFor([
      written,
      { calls: [{ name: "refund_payment", arguments: { amount: "5" } }] },
    ]);
    expect(await ask()).toMatchObject({
      message: { calls: [{ arguments: { amount: "5" } }] },
      tokens: { input: 200 },
    });
  });

  const call = { calls: [{ name: "refund_payment", arguments: { amount: "5" } }] };
  const roles = ({ messages }) => messages.map(({ role }) => role[0]).join("");

  test("or only announced, puts a real call at the head of every request from then on", async () => {
    const { ask, endpoint } = await endpointFor([call, { text: "I will use refund_payment." }, call, call]);
    for (let asked = 0; asked < 3; asked++) expect((await ask()).message.calls).toHaveLength(1);
    expect(endpoint.requests.map(roles)).toEqual(["su", "su", "suatauau", "suatau"]);
  });

  test("is asked for without that call where the endpoint refuses it", async () => {
    const { ask, endpoint } = await endpointFor([
      written,
      rejection("Missing reasoning_content"),
      call,
      call,
    ]);
    await ask();
    await ask();
    expect(endpoint.requests.map(roles)).toEqual(["su", "suatauau", "suau", "su"]);
  });

  test("is not suspected where the merchant named the tool", async () => {
    const { ask } = await endpointFor([{ text: "refund_payment gives money back." }]);
    const { message } = await ask([{ role: "user", text: "What is refund_payment?" }]);
    expect(message.text).toBe("refund_payment gives money back.");
  });

  test("is reported the second time, and never becomes a call", async () => {
    const { ask } = await endpointFor([written, written]);
    await expect(ask()).rejects.toMatchObject({
      code: "model_misconfigured",
      message: expect.stringContaining("--jinja"),
    });
  });
});

describe("a reply that did not end properly gives no call", () => {
  const call = piece({ index: 0, id: "a", args: FIVE });
  const failedCall = {
    code: "tool_use_failed",
    message: "Failed to call a function.",
    failed_generation: FIVE,
  };

  test.each([
    ["length", "model_cut_short"],
    ["content_filter", "model_filtered"],
  ])("finish reason %s", async (reason, code) => {
    const { ask } = await endpointFor([{ chunks: [call, chunk({}, reason)] }]);
    await expect(ask()).rejects.toMatchObject({ code });
  });

  test.each([
    ["a cut connection", { chunks: [call], cut: true }],
    ["an end with no finish reason", { chunks: [call] }],
    ["finish reason error", { chunks: [call, chunk({}, "error")] }],
    [
      "an error inside a streamed 200 (OpenRouter)",
      { chunks: [call, { error: { message: "Provider failed" } }] },
    ],
    [
      "an error inside a plain 200 (OpenRouter)",
      { status: 200, body: { error: { message: "Provider failed" } } },
    ],
    ["tool_use_failed as a 400 (Groq)", { status: 400, body: { error: failedCall } }],
    ["tool_use_failed in mid-stream (Groq)", { chunks: [call, { error: failedCall }] }],
    ["an empty reply", { text: "" }],
    ["something that is no chat chunk", { chunks: [{ choices: "none" }] }],
  ])("%s is discarded and asked for again", async (_, broken) => {
    const { ask } = await endpointFor([broken, { text: "Second try." }]);
    expect((await ask()).message).toMatchObject({ text: "Second try.", calls: [] });
  });

  test("it is asked for again twice at most", async () => {
    const { ask } = await endpointFor(thrice({ status: 400, body: { error: failedCall } }));
    await expect(ask()).rejects.toMatchObject({ code: "model_broken_reply" });
  });

  test("an abort after a whole call hangs up", async () => {
    const { ask, endpoint } = await endpointFor([
      { chunks: [call, chunk({ content: "And" })], until: new Promise(() => {}) },
    ]);
    const stopper = new AbortController();
    const onText = (text) => text && stopper.abort("stopped");
    await expect(ask(undefined, { signal: stopper.signal, onText })).rejects.toBe("stopped");
    await expect.poll(endpoint.hangUps).toBe(1);
  });

  test("silence ends at the deadline", async () => {
    const { ask } = await endpointFor([{ chunks: [call], until: new Promise(() => {}) }], {
      silenceMs: 1500,
    });
    await expect(ask()).rejects.toMatchObject({ code: "model_timeout" });
  });
});

describe("a prompt of exactly 4,096 tokens (Ollama)", () => {
  const counting = (prompt_tokens) => ({
    chunks: [
      chunk({ content: "Hi." }, "stop"),
      { choices: [], usage: { prompt_tokens, completion_tokens: 1 } },
    ],
  });

  test("was cut if a longer one counts the same", async () => {
    const { ask } = await endpointFor([counting(4096), counting(4096)]);
    await expect(ask()).rejects.toMatchObject({
      code: "model_context_too_small",
      message: expect.stringContaining("OLLAMA_CONTEXT_LENGTH"),
    });
  });

  test("was chance if a longer one counts more", async () => {
    const { ask } = await endpointFor([counting(4096), counting(4137)]);
    expect((await ask()).message.text).toBe("Hi.");
  });
});
