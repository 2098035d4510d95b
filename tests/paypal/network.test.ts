import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createPayPal } from "@/lib/paypal/client";
import { networkFetch } from "@/lib/system/network";
import { CAPTURE, failureOf, usd } from "./stub";

afterEach(() => {
  vi.unstubAllGlobals();
  vi.restoreAllMocks();
});

/** A PayPal on loopback that grants a token, and leaves every other call to `answer`. */
async function listen(answer: http.RequestListener) {
  const server = http.createServer((request, response) => {
    if (request.url !== "/v1/oauth2/token") return answer(request, response);
    response.end(JSON.stringify({ access_token: "token", expires_in: 600 }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  const { port } = server.address();
  const client = (origin = "http://127.0.0.1", deadlineMs = 20_000) =>
    createPayPal({ baseUrl: `${origin}:${port}/`, clientId: "id", clientSecret: "secret", deadlineMs });
  return { client, close };
}

/** Proxy settings work by taking over these three. */
function proxyEverything() {
  const proxy = vi.fn(() => {
    throw new Error("The proxy caught a call.");
  });
  vi.stubGlobal("fetch", proxy);
  vi.spyOn(http.globalAgent, "addRequest").mockImplementation(proxy);
  vi.spyOn(https.globalAgent, "addRequest").mockImplementation(proxy);
  return proxy;
}

const refundThrough = (paypal) => paypal.write.refundCapture("CAP1", { requestId: "r", amount: usd(1) });

test.each(["http://127.0.0.1", "http://localhost"])("a proxy never catches a call to %s", async (origin) => {
  const { client } = await listen((_, response) => response.end(JSON.stringify(CAPTURE)));
  const proxy = proxyEverything();
  expect(await client(origin).payments.getCapture("CAP1")).toMatchObject({ amount: usd(1000) });
  expect(proxy).not.toHaveBeenCalled();
});

test("nor one over TLS", async () => {
  const { client } = await listen(() => {});
  const proxy = proxyEverything();
  const error = await failureOf(refundThrough(client("https://127.0.0.1")));
  expect(String(error.cause.cause)).toMatch(/SSL|EPROTO/);
  expect(proxy).not.toHaveBeenCalled();
});

test("any other host is left to the process's own fetch, and so to its proxy", async () => {
  vi.stubGlobal("fetch", async () => new Response("proxied"));
  expect(await (await networkFetch(new Request("https://paypal.test/"))).text()).toBe("proxied");
});

test("a reply with no body is a success", async () => {
  const { client } = await listen((_, response) => response.writeHead(204).end());
  await expect(client().write.deleteInvoice("INV2-1")).resolves.toBeUndefined();
});

test("a write whose connection is refused was not sent", async () => {
  const { client, close } = await listen((_, response) => response.end(JSON.stringify(CAPTURE)));
  const paypal = client();
  await paypal.payments.getCapture("CAP1");
  close();
  expect((await failureOf(refundThrough(paypal))).effect).toBe("not_sent");
});

test.each([
  ["before the reply", (request) => request.socket.destroy()],
  ["within the reply", (request, response) => response.write("{", () => request.socket.destroy())],
])("a write whose connection breaks %s is unknown", async (_, answer) => {
  const { client } = await listen(answer);
  expect((await failureOf(refundThrough(client()))).effect).toBe("unknown");
});

test("at its deadline a call closes its connection", async () => {
  let closed: Promise<unknown>;
  const { client } = await listen((_, response) => {
    closed = once(response, "close");
  });
  expect((await failureOf(refundThrough(client(undefined, 1500)))).effect).toBe("unknown");
  await expect(closed).resolves.toEqual([]);
});
