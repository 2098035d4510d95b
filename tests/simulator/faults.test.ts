import { describe, expect, test } from "vitest";
import { WEBHOOK_ID } from "@/lib/simulator";
import { account, HOUR, refusal, tokenRequest, usd } from "./account";

function refundable(options = {}) {
  const shop = account(options);
  const path = `/v2/payments/captures/${shop.given.sale().id}/refund`;
  return { ...shop, path, refund: (how = {}) => shop.post(path, { amount: usd("5") }, how) };
}

describe("faults", () => {
  test.each([
    [{ kind: "disconnect" }, "fetch failed", 0],
    [{ kind: "lose_reply" }, "fetch failed", 1],
    [{ kind: "status", status: 503 }, "503 SERVICE_UNAVAILABLE", 0],
    [
      { kind: "status", status: 422, issue: "REFUND_FAILED_INSUFFICIENT_FUNDS" },
      "422 REFUND_FAILED_INSUFFICIENT_FUNDS",
      0,
    ],
    [{ kind: "status_after" }, "500 INTERNAL_SERVER_ERROR", 1],
    [{ kind: "in_progress" }, "409 PREVIOUS_REQUEST_IN_PROGRESS", 1],
  ])("%j gives %s, with %i landed, and the resend makes it one", async (fault, seen, landed) => {
    const { refund, sim } = refundable();
    sim.faults.add({ on: "refund", ...fault });
    expect(await refund({ key: "k" }).then(refusal, ({ message }) => message)).toBe(seen);
    expect(sim.movements()).toHaveLength(landed);
    expect((await refund({ key: "k" })).status).toBe(201);
    expect(sim.movements()).toMatchObject([{ kind: "refund", value: "5.00", requestId: "k" }]);
  });

  test.each([
    ["hang", 0, 0],
    ["hang_after", 1, 1],
    ["pause", 0, 1],
  ])("%s holds the caller until it gives up: %i landed then, %i on release", async (kind, then, later) => {
    const { refund, sim } = refundable();
    const caller = new AbortController();
    sim.faults.add({ on: "money", kind });
    const sent = refund({ signal: caller.signal });
    await expect.poll(() => sim.requests.at(-1)?.fault).toBe(kind);
    caller.abort(new Error("gave up"));
    await expect(sent).rejects.toThrow("gave up");
    expect(sim.movements()).toHaveLength(then);
    sim.faults.release();
    await new Promise(setImmediate);
    expect(sim.movements()).toHaveLength(later);
  });

  test("a fault strikes only its calls, after `skip`, `times` times", async () => {
    const { refund, call, sim } = refundable();
    sim.faults.add({ on: "write", kind: "status", status: 429, skip: 1, times: 2, retryAfterSeconds: 3 });
    const replies = [
      await refund(),
      await call("GET", "/v1/reporting/balances"),
      await refund(),
      await refund(),
      await refund(),
    ];
    expect(replies.map(({ status }) => status)).toEqual([201, 200, 429, 429, 201]);
    expect([replies[2].headers.get("retry-after"), typeof replies[2].body.debugId]).toEqual(["3", "string"]);
  });

  test("a misspelt fault is an error, not a fault that never strikes", () => {
    expect(() => account().sim.faults.add({ on: "refnud", kind: "hang" })).toThrow(/Invalid option/);
  });
});

describe("access", () => {
  test.each([
    ["nine hours on", (sim) => sim.advance(9 * HOUR)],
    ["early", (sim) => sim.faults.expireTokens()],
  ])("a token dies %s", async (_, kill) => {
    const { refund, sim } = refundable();
    const { access_token: token } = await (await sim.fetch(tokenRequest())).json();
    expect((await refund({ token })).status).toBe(201);
    kill(sim);
    expect(refusal(await refund({ token }))).toBe("401 invalid_token");
    expect((await refund()).status).toBe(201);
  });

  test("credentials are checked when there are some to check", async () => {
    const { sim } = account({ credentials: { clientId: "id", clientSecret: "secret" } });
    const replies = await Promise.all(
      ["secret", "wrong"].map((secret) => sim.fetch(tokenRequest(undefined, secret))),
    );
    expect(replies.map(({ status }) => status)).toEqual([200, 401]);
  });

  test.each([
    ["invoicing", "/v2/invoicing/invoices"],
    ["reporting", "/v1/reporting/balances"],
    ["payouts", "/v1/payments/payouts/NONE"],
    ["vault", "/v3/vault/payment-tokens/none"],
    ["subscriptions", "/v1/billing/plans"],
    ["disputes", "/v1/customer/disputes"],
  ])("an account without %s is refused that, and can still refund", async (feature, path) => {
    const { refund, call, given } = refundable();
    given.lacks(feature);
    expect([(await call("GET", path)).status, (await refund()).status]).toEqual([403, 201]);
  });
});

test("what was saved before a lost reply is there after a restart, with its request id and clock", async () => {
  let saved = "";
  const before = refundable({ onChange: (state) => (saved = JSON.stringify(state)) });
  before.sim.advance(HOUR);
  before.sim.faults.add({ on: "refund", kind: "lose_reply" });
  await expect(before.refund({ key: "k" })).rejects.toThrow();

  const after = account({ state: JSON.parse(saved) });
  const { body } = await after.post(before.path, { amount: usd("5") }, { key: "k" });
  expect(after.sim.movements().map(({ id }) => id)).toEqual([body.id]);
  expect(after.sim.now()).toBe(before.sim.now());
  expect(after.given.sale().id).toBe(before.given.sale().id);
});

describe("webhooks", () => {
  async function verify({ post }, { headers, body }, webhook_id = WEBHOOK_ID) {
    const fields = ["auth_algo", "cert_url", "transmission_id", "transmission_sig", "transmission_time"];
    const signed = Object.fromEntries(
      fields.map((field) => [field, headers[`paypal-${field.replace("_", "-")}`]]),
    );
    const envelope = `${JSON.stringify({ ...signed, webhook_id }).slice(0, -1)},"webhook_event":${body}}`;
    const reply = await post("/v1/notifications/verify-webhook-signature", envelope);
    return `${reply.status} ${reply.body.verification_status}`;
  }

  test("an event goes out before the reply, and verifies under its own webhook alone", async () => {
    const heard = [];
    const shop = refundable({ onWebhook: (event) => heard.push(event) });
    shop.sim.faults.add({ on: "refund", kind: "lose_reply" });
    await expect(shop.refund()).rejects.toThrow();
    expect(heard.map(({ type }) => type)).toEqual(["PAYMENT.CAPTURE.COMPLETED", "PAYMENT.CAPTURE.REFUNDED"]);
    expect(JSON.parse(heard[1].body).resource.amount).toEqual(usd("5.00"));
    expect([await verify(shop, heard[1]), await verify(shop, heard[1], "OTHER")]).toEqual([
      "200 SUCCESS",
      "200 FAILURE",
    ]);
  });

  test.each([
    ["as it was", (body) => body, "200 SUCCESS"],
    ["with one byte changed", (body) => body.replace("2.0", "2.1"), "200 FAILURE"],
    ["serialised again", (body) => JSON.stringify(JSON.parse(body)), "200 FAILURE"],
  ])("a signed body %s", async (_, change, expected) => {
    const shop = account();
    const { headers, body } = shop.sim.signWebhook('{"version":2.0,"resource":{},"name":"Zoë"}');
    expect(await verify(shop, { headers, body: change(body) })).toBe(expected);
  });
});
