import { request } from "node:http";
import { json } from "node:stream/consumers";
import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { parkRefund, testServer } from "../support/server";

const KEY = { PAYPILOT_API_KEY: "api-key" };
const BOTH_KEYS = { ...KEY, PAYPILOT_APPROVER_KEY: "approver-key" };

/** `fetch` will not send another Host. */
function withHost(url, host) {
  return new Promise((resolve) => {
    request(`${url}/api/session`, { headers: { host } }, async (reply) => {
      resolve((await json(reply)).error?.code ?? "let in");
    }).end();
  });
}

describe("the keys of the settings", () => {
  test("alone, the API key is the owner, in either header", async () => {
    const { api } = await testServer({ env: KEY });
    for (const headers of [
      { authorization: "Bearer api-key" },
      { authorization: "bearer api-key" },
      { "x-api-key": "api-key" },
    ]) {
      expect((await api("/api/session", { headers })).body.caller.role).toBe("owner");
    }
    for (const key of [undefined, "api-ke", "API-KEY", "api-key2"]) {
      expect(await api("/api/session", { key })).toMatchObject({
        status: 401,
        body: { error: { code: "unauthorized" } },
      });
    }
  });

  test("beside an approver's key, it can propose a payment and never release it", async () => {
    const { api, sim } = await testServer({ env: BOTH_KEYS, paypal: true });
    const { action_id } = await parkRefund(api, "api-key");
    expect((await api("/api/confirm", { key: "api-key", body: { action_id } })).status).toBe(403);
    expect(sim.movements()).toEqual([]);
    expect((await api("/api/confirm", { key: "approver-key", body: { action_id } })).body.action.status).toBe(
      "succeeded",
    );
  });
});

describe("with no key at all", () => {
  test("a caller of the simulator is its owner", async () => {
    const { api } = await testServer();
    expect((await api("/api/session")).body).toMatchObject({ caller: { role: "owner" }, keyless: true });
  });

  test("real PayPal answers 503 until a key is made", async () => {
    const { api, addKey } = await testServer({ paypal: true });
    for (const [path, body] of [["/api/actions"], ["/api/chat", {}], ["/api/keys", {}], ["/mcp", {}]]) {
      expect(await api(path, { body })).toMatchObject({ status: 503, body: { error: { code: "no_key" } } });
    }
    expect((await api("/api/health")).status).toBe(200);
    expect((await api("/api/session", { key: await addKey("Ana", "owner") })).body.mode).toBe("sandbox");
  });

  test("a bind beyond loopback is refused, but for the simulator with the exception set", async () => {
    const exception = { PAYPILOT_ALLOW_UNAUTHENTICATED_DEMO: "1" };
    await expect(testServer({ host: "0.0.0.0" })).rejects.toThrow(/PAYPILOT_API_KEY/);
    await expect(testServer({ host: "0.0.0.0", env: exception, paypal: true })).rejects.toThrow(
      /PAYPILOT_API_KEY/,
    );
    const { api } = await testServer({ host: "0.0.0.0", env: exception });
    expect((await api("/api/session")).status).toBe(200);
    expect((await api("/api/keys", { body: { name: "Mine", role: "owner" } })).status).toBe(403);
  });
});

describe("another site", () => {
  test("cannot reach a loopback server under its own name", async () => {
    const { url } = await testServer({ env: { PAYPILOT_URL: "https://pay.shop.example" } });
    const { port } = new URL(url);
    for (const host of [`localhost:${port}`, `[::1]:${port}`, "pay.shop.example"]) {
      expect(await withHost(url, host)).toBe("let in");
    }
    for (const host of [`other.example:${port}`, "localhost.other.example", "127.0.0.1.other.example"]) {
      expect(await withHost(url, host)).toBe("foreign_host");
    }
  });

  test("cannot confirm from its page, though it be on this machine", async () => {
    const { url, api, sim } = await testServer();
    const { action_id } = await parkRefund(api);
    const confirm = (origin) => api("/api/confirm", { body: { action_id }, headers: { origin } });
    for (const origin of ["https://other.example", "null", "http://127.0.0.1:1", `${url}.other.example`]) {
      expect(await confirm(origin)).toMatchObject({
        status: 403,
        body: { error: { code: "foreign_origin" } },
      });
    }
    expect(sim.movements()).toEqual([]);
    expect((await confirm(url)).status).toBe(200);
  });
});

describe("guessing keys", () => {
  const guess = async (api, headers = () => ({})) => {
    const statuses = [];
    for (let n = 0; n < 21; n++)
      statuses.push((await api("/api/session", { key: `guess-${n}`, headers: headers(n) })).status);
    return statuses;
  };

  test("is stopped after twenty, so that even the right guess tells nothing", async () => {
    const { api, advance } = await testServer({ env: KEY });
    const claims = (n) => ({ "x-forwarded-for": `192.0.2.${n}`, "x-paypilot-address": `192.0.2.${n}` });
    expect(await guess(api, claims)).toEqual([...Array(20).fill(401), 429]);
    const right = await api("/api/session", { body: { key: "api-key" } });
    expect(right.status).toBe(429);
    expect(Number(right.headers.get("retry-after"))).toBeGreaterThan(0);
    advance(MINUTE_MS);
    expect((await api("/api/session", { key: "api-key" })).status).toBe(200);
  });

  test("shuts out neither a program at work nor a named key", async () => {
    const { api, addKey } = await testServer({ env: KEY });
    await api("/api/session", { key: "api-key" });
    await guess(api);
    expect((await api("/api/session", { key: "api-key" })).status).toBe(200);
    expect((await api("/api/session", { key: await addKey("Ana", "viewer") })).status).toBe(200);
  });

  test.each([
    ["address:port", (n) => `198.51.100.1:${40000 + n}`],
    ["[address]:port", (n) => `[2001:db8::1]:${40000 + n}`],
    ["the addresses of one IPv6 network", (n) => `2001:db8::${n}`],
  ])("is counted as one address where a proxy writes %s", async (_, forwarded) => {
    const { api } = await testServer({ env: { ...KEY, PAYPILOT_TRUST_PROXY: "1" } });
    expect((await guess(api, (n) => ({ "x-forwarded-for": forwarded(n) }))).at(-1)).toBe(429);
  });

  test("behind a trusted proxy, is counted by the address that the proxy saw", async () => {
    const { api } = await testServer({ env: { ...KEY, PAYPILOT_TRUST_PROXY: "1" } });
    expect((await guess(api, (n) => ({ "x-forwarded-for": `192.0.2.${n}, 198.51.100.1` }))).at(-1)).toBe(429);
    expect(
      (await api("/api/session", { key: "api-key", headers: { "x-forwarded-for": "198.51.100.2" } })).status,
    ).toBe(200);
  });
});
