import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { isLoopback } from "./loopback";

export type Fetch = (request: Request) => Promise<Response>;

const WITHOUT_BODY = new Set([204, 205, 304]);

// An idle socket is dropped well before any usual server would drop it.
const forReads = new http.Agent({ keepAlive: true, timeout: 1000 });

/** Global `fetch` obeys whatever proxy the process is given, so a loopback call goes around it. */
export const networkFetch: Fetch = (request) =>
  isLoopback(new URL(request.url).hostname) ? fetchDirectly(request) : fetch(request);

async function fetchDirectly(request: Request): Promise<Response> {
  const body = Buffer.from(await request.arrayBuffer());
  const { method, signal } = request;
  const transport = request.url.startsWith("https:") ? https : http;
  // A write gets a new socket: on one that the server has just closed, it would end as unknown for nothing.
  const agent = transport === http && method === "GET" ? forReads : new transport.Agent();
  const options = { method, signal, agent, headers: Object.fromEntries(request.headers) };
  const reply = await new Promise<IncomingMessage>((resolve, reject) => {
    transport.request(request.url, options, resolve).on("error", reject).end(body);
  });
  const headers = Object.entries(reply.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const status = reply.statusCode ?? 0;
  if (!WITHOUT_BODY.has(status))
    return new Response(Readable.toWeb(reply) as ReadableStream, { status, headers });
  reply.resume();
  return new Response(null, { status, headers });
}

const NO_CONNECTION = new Set(["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"]);

/** Whether a network error came before there was a connection to send anything on. */
export function neverConnected(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return ("code" in error && NO_CONNECTION.has(String(error.code))) || neverConnected(error.cause);
}
