import { describe, expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { CAPTURE, failureOf, reply, silence, stubbedPayPal, usd } from "./stub";

const ok = () => reply(200, CAPTURE);
const bearers = (calls) => calls.map((call) => call.headers.get("authorization"));

describe("tokens", () => {
  test("calls that start together share one token, asked for with the app's credentials", async () => {
    const { paypal, tokenCalls, calls } = stubbedPayPal(ok);
    await Promise.all([1, 2, 3].map(() => paypal.payments.getCapture("CAP1")));
    expect(bearers(tokenCalls)).toEqual([`Basic ${btoa("id:secret")}`]);
    expect(await tokenCalls[0].text()).toBe("grant_type=client_credentials");
    expect(bearers(calls)).toEqual(Array(3).fill("Bearer token-1"));
  });

  test.each([
    ["8 hours", 8 * HOUR_MS, "token-1"],
    ["a minute short of its life", 9 * HOUR_MS - MINUTE_MS, "token-2"],
    ["10 hours", 10 * HOUR_MS, "token-2"],
  ])("after %s the next call works", async (_, elapsed, token) => {
    const { paypal, clock, calls } = stubbedPayPal(ok);
    await paypal.payments.getCapture("CAP1");
    clock.now += elapsed;
    await paypal.payments.getCapture("CAP1");
    expect(bearers(calls)).toEqual(["Bearer token-1", `Bearer ${token}`]);
  });

  test("a token that dies early is renewed, and the write goes again unchanged", async () => {
    const { refund, calls } = stubbedPayPal((_, nth) =>
      nth === 1 ? reply(401, { error: "invalid_token" }) : ok(),
    );
    await refund();
    expect(bearers(calls)).toEqual(["Bearer token-1", "Bearer token-2"]);
    expect(calls.map((call) => call.headers.get("paypal-request-id"))).toEqual(["request-1", "request-1"]);
    expect(await calls[1].text()).toBe(await calls[0].text());
  });

  test("a second 401 ends it", async () => {
    const { refund, calls } = stubbedPayPal(() => reply(401, { error: "invalid_token" }));
    expect(await failureOf(refund())).toMatchObject({ code: "paypal_credentials", effect: "refused" });
    expect(calls).toHaveLength(2);
  });

  test.each([
    [401, "paypal_credentials"],
    [404, "paypal_credentials"],
    [503, "paypal_unavailable"],
  ])(
    "after a %i from the token service a write has not been sent, and the next asks afresh",
    async (status, code) => {
      const token = (_, nth) =>
        nth === 1 ? reply(status) : reply(200, { access_token: "t", expires_in: 60 });
      const { refund, calls } = stubbedPayPal(ok, { token });
      expect(await failureOf(refund())).toMatchObject({ code, effect: "not_sent" });
      expect(calls).toHaveLength(0);
      expect(await refund()).toMatchObject({ status: "COMPLETED" });
    },
  );
});

describe("deadlines", () => {
  const stalled = () => new Response(new ReadableStream({ start: (body) => body.enqueue(Buffer.from("{")) }));

  test.each([
    ["never answers", silence],
    ["stops in the middle of its reply", stalled],
  ])("when PayPal %s, a write gives up as unknown and the request is aborted", async (_, answer) => {
    let signal: AbortSignal;
    const watched = (request) => {
      signal = request.signal;
      return answer();
    };
    const { refund } = stubbedPayPal(watched, { deadlineMs: 300 });
    expect(await failureOf(refund())).toMatchObject({ code: "paypal_unavailable", effect: "unknown" });
    expect(signal.aborted).toBe(true);
  });

  test("one deadline covers a read and its retries", async () => {
    const { paypal, calls } = stubbedPayPal(silence, { deadlineMs: 300 });
    expect((await failureOf(paypal.payments.getCapture("CAP1"))).message).toContain("did not answer in time");
    expect(calls).toHaveLength(1);
  });

  test("a silent token service means that nothing was sent", async () => {
    const { refund, calls } = stubbedPayPal(ok, { token: silence, deadlineMs: 30 });
    expect(await failureOf(refund())).toMatchObject({ code: "paypal_unavailable", effect: "not_sent" });
    expect(calls).toHaveLength(0);
  });
});

describe("retries", () => {
  const blips = [
    ["a 500", () => reply(500)],
    ["a 429", () => reply(429)],
    ["a broken connection", () => Promise.reject(new Error("socket hang up"))],
  ];

  test.each(blips)("a read outlasts %s, waiting longer each time", async (_, blip) => {
    const { paypal, waits } = stubbedPayPal((_, nth) => (nth < 3 ? blip() : ok()));
    expect(await paypal.payments.getCapture("CAP1")).toMatchObject({ amount: usd(1000) });
    expect(waits[1]).toBeGreaterThan(waits[0]);
  });

  test.each(blips)("a write is not sent again after %s", async (_, blip) => {
    const { refund, calls } = stubbedPayPal(blip);
    expect((await failureOf(refund())).code).toBe("paypal_unavailable");
    expect(calls).toHaveLength(1);
  });

  test.each([
    [503, 3],
    [400, 1],
    [403, 1],
    [404, 1],
  ])("a read that keeps getting %i is made %i times", async (status, times) => {
    const { paypal, calls } = stubbedPayPal(() => reply(status));
    await failureOf(paypal.payments.getCapture("CAP1"));
    expect(calls).toHaveLength(times);
  });
});

describe("ids never change a path", () => {
  const ids = [
    "../../payments/captures/X/refund?",
    "..",
    ".",
    "",
    "a/b",
    "a?b",
    "a#b",
    "%2e%2e",
    "a\\b",
    "a b",
    "a\n",
    "$&",
  ];

  test.each(ids)("%j is no such thing, and PayPal is not asked", async (id) => {
    const { paypal, calls } = stubbedPayPal(ok);
    const { write } = paypal;
    const part = { requestId: "r", amount: usd(1), final: true };
    const failures = await Promise.all(
      [
        paypal.invoices.get(id),
        paypal.payments.getCapture(id),
        paypal.orders.get(id),
        paypal.payouts.getBatch(id),
        paypal.subscriptions.get(id),
        paypal.disputes.get(id),
        paypal.vault.get(id),
        write.sendInvoice(id),
        write.deleteInvoice(id),
        write.updateInvoice(id, {}, { notify: false }),
        write.refundCapture(id, part),
        write.captureAuthorization(id, part),
        write.cancelPayoutItem(id),
        write.acceptDispute(id, "Sorry"),
      ].map(failureOf),
    );
    expect(new Set(failures.map(({ code }) => code))).toEqual(new Set(["not_found"]));
    expect(failures[0].message).toMatch(/^No such invoice/);
    expect(calls).toHaveLength(0);
  });

  test("a value in a query stays one value", async () => {
    const { paypal, calls } = stubbedPayPal(() => reply(200));
    await paypal.vault.list("a&page=9#b");
    const { searchParams } = new URL(calls[0].url);
    expect(searchParams.getAll("customer_id")).toEqual(["a&page=9#b"]);
    expect(searchParams.getAll("page")).toEqual(["1"]);
  });
});
