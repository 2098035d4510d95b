import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

type WireCall = { id: string; function: { name: string; arguments: string } };
type WireMessage = { role: string; content: string; tool_calls?: WireCall[]; tool_call_id?: string };
type WireRequest = { model: string; messages: WireMessage[]; [field: string]: unknown };

type Reply = {
  text?: string;
  calls?: { name: string; arguments?: unknown }[];
  /** In place of `text` and `calls`: the stream's chunks, exactly as given. */
  chunks?: unknown[];
  /** The reply is held open, after its text, until this resolves. */
  until?: Promise<unknown>;
  /** Destroys the connection instead of ending the stream. */
  cut?: true;
  /** In place of a stream: a plain reply. */
  status?: number;
  body?: unknown;
  headers?: Record<string, string>;
};

type Turn = Reply | ((request: WireRequest) => Reply | Promise<Reply>);

/** One chunk of a streamed reply. */
export function chunk(delta: object, finish_reason: string | null = null) {
  return { choices: [{ index: 0, delta, finish_reason }] };
}

/**
 * An OpenAI-compatible endpoint on loopback that answers each request with the next of `turns`. It is
 * a script, not a model. `verify` throws for a surprise call, an unused turn or an invalid history.
 */
export async function scriptedModel(turns: Turn[] = [], { port = 0 } = {}) {
  const left = [...turns];
  const requests: WireRequest[] = [];
  const headers: IncomingHttpHeaders[] = [];
  const faults: string[] = [];
  let hangUps = 0;

  const server = createServer(async (incoming, response) => {
    response.on("close", () => {
      if (!response.writableEnded) hangUps++;
    });
    if (incoming.url === "/v1/models")
      return answer(response, {
        status: 200,
        body: { data: [{ id: "scripted" }, { id: "text-embedding" }] },
      });
    try {
      if (incoming.url !== "/v1/chat/completions") throw new Error(`A call to ${incoming.url}`);
      const request = (await json(incoming)) as WireRequest;
      requests.push(request);
      headers.push(incoming.headers);
      checkHistory(request.messages);
      const turn = left.shift();
      if (!turn) throw new Error(`A surprise call, after: ${JSON.stringify(request.messages.at(-1))}`);
      await answer(response, typeof turn === "function" ? await turn(request) : turn, request);
    } catch (error) {
      faults.push(String(error));
      await answer(response, { status: 418, body: { error: { message: "The script has no such turn." } } });
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    headers,
    /** How many replies were not read to their end. */
    hangUps: () => hangUps,
    script: (...more: Turn[]) => void left.push(...more),
    /** It starts the script afresh, so that one test's fault does not fail the next. */
    verify() {
      const unused = left.splice(0).length;
      const found = [
        ...faults.splice(0),
        ...(unused ? [`${unused} scripted turn(s) were never asked for`] : []),
      ];
      if (found.length > 0) throw new Error(found.join("\n"));
    },
    async close() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}

/** The rules of the strictest real endpoints, applied to every request of every test. */
function checkHistory(messages: WireMessage[]): void {
  const roles = messages.map(({ role }) => role[0]).join("");
  if (!/^su(at+|au)*$/.test(roles)) throw new Error(`Roles out of order: ${roles}`);
  const calls = messages.flatMap((message) => message.tool_calls ?? []);
  const asked = calls.map(({ id }) => id);
  const answered = messages.flatMap((message) => message.tool_call_id ?? []);
  if (asked.join() !== answered.join()) throw new Error(`Calls ${asked} have the results ${answered}`);
  if (new Set(asked).size < asked.length || asked.some((id) => !/^[A-Za-z0-9]{9}$/.test(id)))
    throw new Error(`Call ids must be distinct, and nine letters or digits: ${asked}`);
  for (const call of calls) JSON.parse(call.function.arguments);
}

async function answer(response: ServerResponse, reply: Reply, request?: WireRequest): Promise<void> {
  if (reply.status) {
    response.writeHead(reply.status, { "content-type": "application/json", ...reply.headers });
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body ?? {}));
    return;
  }
  const send = (data: unknown) =>
    new Promise((sent) => response.write(`data: ${JSON.stringify(data)}\n\n`, sent));
  response.writeHead(200, { "content-type": "text/event-stream" });
  const words = reply.text?.match(/\s*\S+/g) ?? [];
  for (const data of reply.chunks ?? words.map((content) => chunk({ content }))) await send(data);
  await reply.until;
  if (reply.cut) return void response.destroy();
  if (!reply.chunks) {
    for (const data of callChunks(reply.calls ?? [])) await send(data);
    await send(chunk({}, reply.calls ? "tool_calls" : "stop"));
    if (request?.stream_options)
      await send({ choices: [], usage: { prompt_tokens: 100, completion_tokens: 10 } });
  }
  response.end("data: [DONE]\n\n");
}

/** As OpenAI streams them: a header, then the arguments in pieces. */
function callChunks(calls: NonNullable<Reply["calls"]>): unknown[] {
  return calls.flatMap(({ name, arguments: args = {} }, index) => {
    const pieces = (typeof args === "string" ? args : JSON.stringify(args)).match(/[\s\S]{1,16}/gu) ?? [];
    return [
      chunk({
        tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: "" } }],
      }),
      ...pieces.map((piece) => chunk({ tool_calls: [{ index, function: { arguments: piece } }] })),
    ];
  });
}
