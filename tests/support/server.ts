import { pipeline } from "node:stream/promises";
import { onTestFinished } from "vitest";
import { addKey } from "@/lib/auth/keys";
import { createInterpreter } from "@/lib/demo/interpreter";
import { startServer } from "@/lib/http/server";
import { parseSettings } from "@/lib/server/settings";
import { createSimulator, sampleShop, serveSimulator } from "@/lib/simulator";
import { scratchFolder } from "./store";

/** Takes Next's place, so that these tests need no build. There are no pages. */
export function withoutPages(routes) {
  return async (incoming, outgoing) => {
    const { method, headers, url } = incoming;
    const body = ["GET", "HEAD"].includes(method) ? undefined : incoming;
    const reply = await routes(
      new Request(`http://localhost${url}`, { method, headers, body, duplex: "half" }),
    );
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers));
    await pipeline(reply.body ?? [], outgoing).catch(() => {});
  };
}

/** The sample shop over HTTP, and the settings under which a server takes it for real PayPal. */
export async function standIn(now = Date.now) {
  const sim = createSimulator({ now, state: sampleShop({ now: now() }) });
  const { url, close } = await serveSimulator(sim);
  onTestFinished(close);
  return {
    sim,
    env: { PAYPAL_BASE_URL: url, PAYPAL_CLIENT_ID: "client-id", PAYPAL_CLIENT_SECRET: "client-secret" },
  };
}

/** Calls a server: GET, or POST when there is a body. A body that is not a string is sent as JSON. */
export function apiAt(url) {
  return async (path, { body, method = body === undefined ? "GET" : "POST", key, headers, signal } = {}) => {
    const response = await fetch(url + path, {
      method,
      signal,
      redirect: "manual",
      headers: {
        "content-type": "application/json",
        ...(key && { authorization: `Bearer ${key}` }),
        ...headers,
      },
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text && /^application\/json(;|$)/.test(response.headers.get("content-type") ?? "");
    return { status: response.status, headers: response.headers, body: isJson ? JSON.parse(text) : text };
  };
}

/**
 * A server in this process, with its worker, for as long as the test lasts. It has the sample shop and
 * the command interpreter. With `paypal`, it takes the simulator for real PayPal.
 */
export async function testServer({ env = {}, paypal = false, model = createInterpreter(), ...options } = {}) {
  let offsetMs = 0;
  const now = () => Date.now() + offsetMs;
  const real = paypal ? await standIn(now) : undefined;
  const settings = parseSettings({
    ...(real?.env ?? { PAYPILOT_TRANSPORT: "mock" }),
    PAYPILOT_DATA_DIR: env.PAYPILOT_DATA_DIR ?? scratchFolder(),
    PAYPILOT_TIME_ZONE: "UTC",
    ...env,
  });
  const server = await startServer(settings, {
    host: "127.0.0.1",
    port: 0,
    app: withoutPages,
    demo: true,
    now,
    fallbackModel: model ?? undefined,
    ...options,
  });
  let stopped: Promise<void> | undefined;
  const stop = () => {
    stopped ??= server.stop();
    return stopped;
  };
  onTestFinished(stop);

  const { runtime } = server;
  const url = server.url.replace("0.0.0.0", "127.0.0.1");
  return {
    url,
    runtime,
    stop,
    shop: runtime.shop,
    sim: real?.sim ?? runtime.simulator,
    api: apiAt(url),
    advance(ms) {
      offsetMs += ms;
    },
    async addKey(name, role) {
      return (await runtime.store.tx((q) => addKey(q, { name, role }, { by: "Test", at: now() }))).key;
    },
  };
}

/** Parks a refund to the sample shop's John, and gives its card. */
export async function parkRefund(api, key, amount = "5.00") {
  const { status, body } = await api("/api/tools/refund_payment", {
    key,
    body: { customer: "John", amount },
  });
  if (status !== 202) throw new Error(`The refund was not parked: ${JSON.stringify(body)}`);
  return body.action;
}

/** Follows the live events. `events` grows as they come, and `ended` resolves when the server closes it. */
export async function followEvents(url, headers = {}) {
  const leave = new AbortController();
  onTestFinished(() => leave.abort());
  const response = await fetch(`${url}/api/events`, { headers, signal: leave.signal });
  const events = [];
  const read = async () => {
    let unread = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      const lines = (unread + text).split("\n");
      unread = lines.pop();
      events.push(
        ...lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5))),
      );
    }
  };
  return { status: response.status, events, ended: read().catch(() => {}) };
}
