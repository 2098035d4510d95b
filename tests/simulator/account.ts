import { expect } from "vitest";
import { createSimulator } from "@/lib/simulator";
import { checkReply, hasSpecs } from "../support/openapi";

export const NOW = Date.parse("2026-03-16T12:00:00Z");
export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const ORIGIN = "http://127.0.0.1";

export const usd = (value) => ({ currency_code: "USD", value });

/** What a call was refused with, such as "422 REFUND_AMOUNT_EXCEEDED". */
export const refusal = ({ status, body }) =>
  `${status} ${body?.details?.[0]?.issue ?? body?.name ?? body?.error}`;

export const tokenRequest = (origin = ORIGIN, secret = "secret") =>
  new Request(`${origin}/v1/oauth2/token`, {
    method: "POST",
    headers: { authorization: `Basic ${btoa(`id:${secret}`)}` },
    body: "grant_type=client_credentials",
  });

/**
 * A simulator on a still clock, called in plain HTTP and not through PayPilot's client. Every successful
 * reply of every test is also checked against PayPal's OpenAPI files.
 */
export function account(options = {}) {
  const sim = createSimulator({ now: () => NOW, ...options });

  async function call(method, path, body, { key, minimal, token, signal } = {}) {
    token ??= (await (await sim.fetch(tokenRequest())).json()).access_token;
    const headers = {
      authorization: `Bearer ${token}`,
      ...(key && { "paypal-request-id": key }),
      ...(!minimal && { prefer: "return=representation" }),
    };
    const sent = body instanceof FormData || typeof body === "string" ? body : JSON.stringify(body);
    const request = new Request(new URL(path, ORIGIN), { method, headers, body: sent, signal });
    const response = await sim.fetch(request);
    if (hasSpecs && response.ok) expect.soft(await checkReply(request, response)).toEqual([]);
    const text = await response.text();
    return { status: response.status, headers: response.headers, body: text ? JSON.parse(text) : undefined };
  }

  return {
    sim,
    given: sim.given,
    call,
    post: (path, body = {}, how = {}) => call("POST", path, body, how),
    get: async (path) => (await call("GET", path)).body,
    balance: (currency = "USD") => sim.state.balances[currency],
  };
}
