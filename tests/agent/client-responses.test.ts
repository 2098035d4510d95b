import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { createModel } from "@/lib/agent/client/create-model";
import { chunk } from "../support/model";
import { testShop } from "../support/shop";
import { chatWith } from "./chatting";
import { answered, HELLO, rejection } from "./endpoint";

const KEY = "sk-ours-0123";
const USE_RESPONSES = rejection(
  "Function tools with reasoning_effort are not supported in /v1/chat/completions. To use function tools, use /v1/responses or set reasoning_effort to 'none'.",
);
const FIELDS =
  "model instructions input tools stream store include temperature max_output_tokens reasoning".split(" ");

const thought = (id) => ({ type: "reasoning", id, summary: [], encrypted_content: `sealed-${id}` });
const call = (id, name, args) => ({
  type: "function_call",
  id,
  call_id: `call_${id}`,
  name,
  arguments: args,
});
const said = (text, phase = "final_answer") => ({
  type: "message",
  id: `msg_${text.length}`,
  role: "assistant",
  status: "completed",
  phase,
  content: [{ type: "output_text", text, annotations: [] }],
});
const REFUND = call("fc_1", "refund_payment", '{"amount":"5"}');

/** The events of one reply, in the published order. */
function streamOf(output, ending = {}) {
  const response = { object: "response", status: "completed", error: null, output, ...ending };
  const pieces = (type, text = "") => (text.match(/\s*\S+/g) ?? []).map((delta) => ({ type, delta }));
  const events = output.flatMap((item) => [
    { type: "response.output_item.added", item: { type: item.type, id: item.id } },
    ...(item.content ? [{ type: "response.content_part.added" }] : []),
    ...pieces("response.output_text.delta", item.content?.[0].text),
    ...pieces("response.function_call_arguments.delta", item.arguments),
    { type: "response.output_item.done", item },
  ]);
  return [
    { type: "response.created", response: { status: "in_progress", output: [] } },
    ...events,
    {
      type: `response.${response.status}`,
      response: { ...response, usage: { input_tokens: 90, output_tokens: 9 } },
    },
  ];
}

/** What the API refuses of a caller that has it store nothing. */
function check({ input, tools = [], ...request }) {
  expect(FIELDS).toEqual(expect.arrayContaining(Object.keys(request)));
  expect(request).toMatchObject({ store: false, stream: true });
  for (const tool of tools)
    expect(tool).toMatchObject({ type: "function", name: expect.any(String), strict: false });
  const ids = (type) => input.filter((item) => item.type === type).map((item) => item.call_id);
  expect(ids("function_call_output")).toEqual(ids("function_call"));
  for (const [at, item] of input.entries()) {
    if (item.type !== "reasoning") continue;
    expect(item.encrypted_content).toBeTruthy();
    expect(input[at + 1].id).toBeTruthy();
  }
}

/** A loopback endpoint with both APIs, which answers each request with the next of `replies`. */
async function endpointWith(replies, settings = {}) {
  const requests = [];
  const paths = [];
  const server = createServer(async (incoming, response) => {
    paths.push(incoming.url.replace("/v1/", ""));
    requests.push(await json(incoming));
    const reply = replies.shift() ?? rejection("The script has no such turn.", 401);
    response.writeHead(reply.status ?? 200, {
      "content-type": reply.status ? "application/json" : "text/event-stream",
    });
    if (reply.status) return response.end(JSON.stringify(reply.body));
    for (const event of reply)
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
    expect(replies).toEqual([]);
    for (const [at, request] of requests.entries()) if (paths[at] === "responses") check(request);
  });
  const baseUrl = `http://127.0.0.1:${server.address().port}/v1`;
  const model = createModel({ baseUrl, id: "test-model", apiKey: KEY, ...settings });
  const tools = [{ name: "refund_payment", description: "Refunds.", parameters: { type: "object" } }];
  const ask = (messages = [HELLO], more = {}) => model.respond({ system: "Rules", tools, messages, ...more });
  return { model, ask, requests, paths };
}

test.each([
  USE_RESPONSES,
  rejection("This model is only supported in v1/responses and not in v1/chat/completions.", 404),
  rejection("Tools need the Responses API."),
])("a refusal that names the Responses API is followed, and remembered", async (refused) => {
  const { ask, paths, requests } = await endpointWith(
    [
      refused,
      streamOf([said("One moment.", "commentary"), said("Hello there.")]),
      streamOf([said("Again.")]),
    ],
    { extraBody: { max_tokens: 900, reasoning_effort: "low", store: true } },
  );
  const shown = [];
  const reply = await ask([HELLO], { onText: (text) => shown.push(text) });
  expect(reply).toMatchObject({
    message: { text: "One moment.\n\nHello there." },
    tokens: { input: 90, output: 9 },
  });
  expect(shown.slice(-2)).toEqual(["One moment.\n\nHello", reply.message.text]);
  await ask();
  expect(paths).toEqual(["chat/completions", "responses", "responses"]);
  expect(requests[2]).toMatchObject({
    instructions: "Rules",
    include: ["reasoning.encrypted_content"],
    max_output_tokens: 900,
    reasoning: { effort: "low" },
  });
});

test("in a chat, reasoning goes back within its turn, in order, and not in the next", async () => {
  const first = [thought("rs_1"), said("Looking.", "commentary"), call("fc_1", "dispute_list", "{}")];
  const { model, requests } = await endpointWith([
    USE_RESPONSES,
    streamOf([...first, thought("rs_2"), call("fc_2", "invoice_list", '{"status":"unpaid"}')]),
    streamOf([thought("rs_3"), said("Nothing is open.")]),
    streamOf([said("Goodbye.")]),
  ]);
  const { say } = chatWith((await testShop()).shop, model);
  const { tool_calls, reply } = await say("Anything open?");
  expect(tool_calls).toMatchObject([
    { name: "dispute_list" },
    { arguments: { status: "unpaid" }, result: { count: 0 } },
  ]);
  expect(reply).toContain("Nothing is open.");
  expect(requests[2].input.slice(1)).toMatchObject([
    first[0],
    first[1],
    { id: "fc_1", name: "dispute_list" },
    thought("rs_2"),
    { id: "fc_2", arguments: '{"status":"unpaid"}' },
    { type: "function_call_output" },
    { type: "function_call_output" },
  ]);

  await say("Thanks");
  expect(requests[3].input.filter((item) => item.id)).toEqual([]);
  expect(requests[3].input.at(-2)).toEqual({
    role: "assistant",
    content: "Nothing is open.",
    phase: "final_answer",
  });
});

test("reasoning goes to no other model, nor back without its content; broken arguments go back empty", async () => {
  const { ask, requests } = await endpointWith([
    USE_RESPONSES,
    streamOf([thought("rs_1"), REFUND]),
    rejection("Encrypted content is not supported with this model. include"),
    streamOf([
      { ...thought("rs_2"), encrypted_content: null },
      { ...REFUND, arguments: '{"amount":"12' },
    ]),
    streamOf([said("Done.")]),
  ]);
  const { message } = await ask();
  const broken = await ask(answered({ ...message, echo: { ...message.echo, origin: "another" } }));
  expect(broken.message.calls).toMatchObject([{ malformed: true }]);
  await ask(answered(broken.message));
  expect(JSON.stringify(requests.slice(2))).not.toMatch(/rs_\d|fc_\d/);
  expect(requests[4].input[1].arguments).toBe("{}");
  expect(requests[4]).not.toHaveProperty("include");
});

test("a gateway that passes on the refusal and has no Responses API is still served", async () => {
  const OK = [chunk({ content: "OK." }, "stop")];
  const { ask, paths, requests } = await endpointWith([
    USE_RESPONSES,
    rejection("No such route", 404),
    USE_RESPONSES,
    OK,
    OK,
  ]);
  await ask();
  await ask();
  expect(paths.filter((path) => path === "responses")).toHaveLength(1);
  expect(requests.at(-1)).toMatchObject({
    reasoning_effort: "none",
    stream_options: { include_usage: true },
  });
});

const incomplete = (reason) => streamOf([REFUND], { status: "incomplete", incomplete_details: { reason } });
const failed = streamOf([REFUND], { status: "failed", error: { code: "server_error", message: "Oops" } });

test.each([
  ["model_cut_short", incomplete("max_output_tokens")],
  ["model_filtered", incomplete("content_filter")],
  [
    "model_out_of_credit",
    [{ type: "error", code: "insufficient_quota", message: `No credit on ${KEY}`, param: null }],
  ],
  ["model_unauthorized", rejection(`Wrong key ${KEY}`, 401)],
])("%s gives no calls, and never quotes the key", async (code, reply) => {
  const { ask } = await endpointWith([USE_RESPONSES, reply]);
  const error = await ask().catch((thrown) => thrown);
  expect(error.problem ?? error).toMatchObject({ code });
  expect(error.message).not.toContain(KEY);
});

test.each([
  ["fails", failed],
  ["ends early", streamOf([REFUND]).slice(0, -1)],
])("a reply that %s is discarded with its calls, and asked for again", async (_, broken) => {
  const refusal = { type: "message", content: [{ type: "refusal", refusal: "I cannot." }] };
  const unstreamed = {
    status: 200,
    body: { object: "response", status: "completed", output: [{ type: "new_kind" }, refusal] },
  };
  const { ask } = await endpointWith([USE_RESPONSES, broken, unstreamed]);
  expect((await ask()).message).toMatchObject({ text: "I cannot.", calls: [] });
});
