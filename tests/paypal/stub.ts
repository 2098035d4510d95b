import { createPayPal } from "@/lib/paypal/client";
import type { PayPalError } from "@/lib/paypal/errors";

export const NOW = Date.parse("2026-03-10T12:00:00Z");
export const usd = (minor: number) => ({ minor, currency: "USD" });

export const CAPTURE = { id: "CAP1", status: "COMPLETED", amount: { currency_code: "USD", value: "10.00" } };

type Answer = (request: Request, nth: number) => Response | Promise<Response>;

/** The real client, over a PayPal that says whatever a test needs it to, well-formed or not. */
export function stubbedPayPal(answer: Answer, options: { token?: Answer; deadlineMs?: number } = {}) {
  const { token = (_, nth) => Response.json({ access_token: `token-${nth}`, expires_in: 32_400 }) } = options;
  const clock = { now: NOW };
  const calls: Request[] = [];
  const tokenCalls: Request[] = [];
  const waits: number[] = [];
  const paypal = createPayPal({
    baseUrl: "http://paypal.test",
    clientId: "id",
    clientSecret: "secret",
    deadlineMs: options.deadlineMs,
    now: () => clock.now,
    sleep: async (ms) => waits.push(ms),
    async fetch(request) {
      if (request.url.endsWith("/v1/oauth2/token")) return token(request, tokenCalls.push(request.clone()));
      return answer(request, calls.push(request.clone()));
    },
  });
  const refund = () => paypal.write.refundCapture("CAP1", { requestId: "request-1", amount: usd(500) });
  return { paypal, refund, clock, calls, tokenCalls, waits };
}

export const reply = (status: number, body: unknown = {}, headers = {}) =>
  Response.json(body, { status, headers });

export const silence = () => new Promise<Response>(() => {});

export function failureOf(call: Promise<unknown>): Promise<PayPalError> {
  return call.then(
    () => Promise.reject(new Error("The call succeeded.")),
    (error) => error,
  );
}
