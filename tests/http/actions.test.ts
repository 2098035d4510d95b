import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { followEvents, parkRefund, testServer } from "../support/server";
import { scratchFolder } from "../support/store";

const confirm = (api, { action_id }, more = {}) => api("/api/confirm", { body: { action_id, ...more } });
const statusOf = async (api, { action_id }) => (await api(`/api/actions/${action_id}`)).body.action.status;
const failure = ({ status, body }) => `${status} ${body.error?.code}`;

describe("Confirm", () => {
  test("twenty at once give one refund", async () => {
    const { api, sim } = await testServer();
    const action = await parkRefund(api);
    const replies = await Promise.all(Array.from({ length: 20 }, () => confirm(api, action)));
    const [won, ...lost] = replies.sort((a, b) => a.status - b.status);
    expect(won.body.action.status).toBe("succeeded");
    expect(lost.map(failure)).toEqual(Array(19).fill("409 already_decided"));
    expect(sim.movements()).toMatchObject([{ kind: "refund", value: "5.00", id: won.body.action.paypal_id }]);
  });

  test("sends what was shown, whatever else the request says", async () => {
    const { api, sim } = await testServer();
    await confirm(api, await parkRefund(api), { amount: "80.00", arguments: { amount: "80.00" } });
    expect(sim.movements()).toMatchObject([{ value: "5.00" }]);
  });

  test("is 404 for no action and 410 for an expired one, which can be asked for again", async () => {
    const { api, advance, sim } = await testServer();
    const action = await parkRefund(api);
    const askAgain = () => api("/api/ask-again", { body: { action_id: action.action_id } });
    expect(failure(await confirm(api, { action_id: "act_none" }))).toBe("404 not_found");
    expect(failure(await askAgain())).toBe("409 not_expired");
    advance(10 * MINUTE_MS);
    expect(failure(await confirm(api, action))).toBe("410 expired");
    expect((await confirm(api, (await askAgain()).body.action)).body.action.status).toBe("succeeded");
    expect(sim.movements()).toHaveLength(1);
  });

  test("is 409 until a possible duplicate is acknowledged", async () => {
    const { api } = await testServer();
    await confirm(api, await parkRefund(api));
    const again = await api("/api/tools/refund_payment", {
      body: { customer: "John", amount: "5.00", repeat: true },
    });
    expect(failure(await confirm(api, again.body.action))).toBe("409 needs_acknowledgement");
    expect((await confirm(api, again.body.action, { acknowledge: ["possible_duplicate"] })).status).toBe(200);
  });

  test("is 503 while PayPal or the policy cannot be read, and 409 once the policy says no", async () => {
    const file = join(scratchFolder(), "policy.json");
    writeFileSync(file, '{"version": 1}');
    const { api, sim } = await testServer({ env: { PAYPILOT_POLICY_FILE: file } });
    const action = await parkRefund(api);
    sim.faults.add({ on: "read", kind: "status", times: Infinity });
    expect(failure(await confirm(api, action))).toBe("503 paypal_unavailable");
    sim.faults.clear();
    writeFileSync(file, "{");
    expect(failure(await confirm(api, action))).toBe("503 policy_unavailable");
    expect(await statusOf(api, action)).toBe("pending");

    writeFileSync(file, JSON.stringify({ version: 1, refund: { max_per_payment: { USD: "1.00" } } }));
    expect(failure(await confirm(api, action))).toBe("409 over_payment_cap");
    expect(await statusOf(api, action)).toBe("cancelled");
    expect(sim.movements()).toEqual([]);
  });

  test("is 200 when PayPal's reply is lost, and the worker then finds the refund", async () => {
    const { api, sim, advance } = await testServer();
    const action = await parkRefund(api);
    sim.faults.add({ on: "refund", kind: "lose_reply" });
    expect(await confirm(api, action)).toMatchObject({
      status: 200,
      body: { action: { status: "unknown" } },
    });
    advance(5 * SECOND_MS);
    await expect.poll(() => statusOf(api, action)).toBe("succeeded");
    expect(sim.movements()).toHaveLength(1);
  });
});

test("a person resolves an unknown action only once nothing more will be sent", async () => {
  const { api, sim, advance } = await testServer();
  const action = await parkRefund(api);
  const resolve = () =>
    api("/api/resolve", { body: { action_id: action.action_id, outcome: "failed", note: "Not in PayPal" } });
  sim.faults.add({ on: "refund", kind: "disconnect", times: Infinity });
  await confirm(api, action);
  expect(failure(await resolve())).toBe("409 still_settling");
  advance(2 * HOUR_MS);
  expect((await resolve()).body.action).toMatchObject({ status: "failed", reason: "Not in PayPal" });
});

test("the list is newest first, filtered and paged", async () => {
  const { api } = await testServer();
  const parked = [];
  for (const amount of ["1", "2", "3", "4"]) parked.push(await parkRefund(api, undefined, amount));
  await confirm(api, parked[1]);
  const values = ({ actions }) => actions.map(({ amount }) => amount.value);

  const { body: first } = await api("/api/actions?status=pending,unknown&limit=2");
  const { body: second } = await api(`/api/actions?status=pending,unknown&limit=2&before=${first.next}`);
  expect([values(first), values(second), second.next]).toEqual([["4.00", "3.00"], ["1.00"], undefined]);
  expect(first.counts).toEqual({ pending: 3, unknown: 0 });
  expect(values((await api("/api/actions?status=")).body)).toHaveLength(4);
});

test("a tool call's HTTP status says how it stands", async () => {
  const { api, sim } = await testServer();
  const call = async (name, body) => {
    const reply = await api(`/api/tools/${name}`, { body });
    return [reply.status, reply.body.status, reply.body.error?.code];
  };
  const link = { amount: "10.00", description: "Mug" };
  expect(await call("invoice_list", { status: "unpaid" })).toEqual([200, "done", undefined]);
  expect(await call("refund_payment", { customer: "John" })).toEqual([202, "pending", undefined]);
  expect(await call("payout_send", { vendor: "Nobody", amount: "5" })).toEqual([
    422,
    "refused",
    "unknown_vendor",
  ]);
  expect(await call("refund_payment", { customer: "John", amout: "5" })).toEqual([
    422,
    "error",
    "invalid_arguments",
  ]);
  expect(await call("invoice_status", { invoice: "../../x/refund?" })).toEqual([422, "error", "not_found"]);
  expect(await call("confirm", {})).toEqual([404, "error", "unknown_tool"]);
  sim.faults.add({ on: "order.create", kind: "status", status: 422 });
  expect(await call("checkout_link_create", link)).toEqual([422, "error", "paypal_refused"]);
  sim.faults.add({ on: "order.create", kind: "status", status: 429 });
  expect(await call("checkout_link_create", link)).toEqual([502, "error", "paypal_unavailable"]);
  sim.faults.add({ on: "order.create", kind: "lose_reply" });
  expect(await call("checkout_link_create", link)).toEqual([202, "pending", undefined]);
});

test("every open page hears each step of an action, its expiry too", async () => {
  const { url, api, advance } = await testServer();
  const pages = [await followEvents(url), await followEvents(url)];
  await expect.poll(() => pages.map(({ events }) => events[0]?.event)).toEqual(["ready", "ready"]);
  const [confirmed, forgotten] = [await parkRefund(api), await parkRefund(api, undefined, "6.00")];
  await confirm(api, confirmed);
  advance(10 * MINUTE_MS);
  for (const { events } of pages) {
    const about = ({ action_id }) =>
      events.filter((event) => event.action_id === action_id).map(({ event }) => event);
    await expect.poll(() => about(forgotten)).toEqual(["action.proposed", "action.expired"]);
    expect(about(confirmed)).toEqual(["action.proposed", "action.confirmed", "action.succeeded"]);
    await expect.poll(() => events.map(({ event }) => event)).toContain("books");
  }
});
