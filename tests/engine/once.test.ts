import { describe, expect, test } from "vitest";
import { cancel } from "@/lib/engine/cancel";
import { resolve } from "@/lib/engine/resolve";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { APPROVER, testShop } from "../support/shop";

/** A sale of 100.00, with a refund of 10.00 waiting. */
async function parked(options) {
  const rig = await testShop(options);
  const sale = rig.sim.given.sale({ name: "John Reyes", email: "john@buyer.example", amount: "100.00" });
  const ask = (more) => rig.call("refund_payment", { payment: sale.id, amount: "10", ...more });
  const sent = () => rig.sim.requests.filter(({ call }) => call === "refund");
  const moved = () => rig.sim.movements().map(({ value }) => value);
  return { ...rig, ask, sent, moved, card: await ask() };
}

const codesOf = (results) => results.map(({ value, reason }) => value?.status ?? reason.code).sort();

describe("races", () => {
  test("20 Confirms at once send one request", async () => {
    const { card, confirm, sent, moved } = await parked();
    const results = await Promise.allSettled(Array.from({ length: 20 }, () => confirm(card)));
    expect(codesOf(results)).toEqual([...Array(19).fill("already_decided"), "succeeded"]);
    expect([sent().length, moved()]).toEqual([1, ["10.00"]]);
  });

  test("the same request ten times at once makes one card", async () => {
    const { ask } = await parked();
    const calls = await Promise.all(Array.from({ length: 10 }, () => ask({ amount: "7" })));
    expect(new Set(calls.map(({ action }) => action.action_id)).size).toBe(1);
    expect(calls.filter(({ repeated }) => !repeated)).toHaveLength(1);
  });

  test("a Cancel that lands while Confirm reads PayPal wins", async () => {
    const { shop, sim, card, confirm, moved } = await parked();
    sim.faults.add({ on: "read", kind: "pause" });
    const confirming = confirm(card).catch((error) => error);
    await expect.poll(() => sim.faults.pending()).toEqual([]);
    await cancel(shop, APPROVER, card.action.action_id);
    sim.faults.release();
    expect([(await confirming).code, moved()]).toEqual(["already_decided", []]);
  });

  test("a card that runs out while Confirm reads PayPal is not sent", async () => {
    const { sim, card, confirm, advance, moved } = await parked();
    sim.faults.add({ on: "read", kind: "pause" });
    const confirming = confirm(card).catch((error) => error);
    await expect.poll(() => sim.faults.pending()).toEqual([]);
    advance(10 * MINUTE_MS);
    sim.faults.release();
    expect([(await confirming).code, moved()]).toEqual(["expired", []]);
  });

  test("a worker that overtakes a slow Confirm refunds once, under the same request id", async () => {
    const { sim, card, confirm, work, sent, moved } = await parked();
    sim.faults.add({ on: "refund", kind: "pause" });
    const confirming = confirm(card);
    await expect.poll(() => sim.faults.pending()).toEqual([]);
    await work(20 * SECOND_MS);
    sim.faults.release();
    expect([(await confirming).status, moved()]).toEqual(["succeeded", ["10.00"]]);
    expect([sent().length, new Set(sent().map(({ requestId }) => requestId)).size]).toEqual([2, 1]);
  });

  test("a late refusal of the first attempt cannot fail an action whose resend may have landed", async () => {
    let refuseFirst;
    const slowRefusal = new Promise((answer) => {
      refuseFirst = () => answer(Response.json({ name: "RATE_LIMIT_REACHED" }, { status: 429 }));
    });
    let attempts = 0;
    const intercept = (request, pass) =>
      request.url.endsWith("/refund") && ++attempts === 1 ? slowRefusal : pass(request);
    const rig = await parked({ intercept });
    rig.sim.faults.add({ on: "refund", kind: "lose_reply" });
    const confirming = rig.confirm(rig.card);
    await expect.poll(() => attempts).toBe(1);
    await rig.work(20 * SECOND_MS);
    refuseFirst();
    expect([(await confirming).status, rig.moved()]).toEqual(["unknown", ["10.00"]]);
  });
});

describe("an answer that does not come", () => {
  test.each([
    [{ kind: "lose_reply" }],
    [{ kind: "disconnect" }],
    [{ kind: "status", status: 500 }],
    [{ kind: "status_after", status: 503 }],
    [{ kind: "in_progress" }],
  ])("%j is unknown, and then one refund with its receipt", async (fault) => {
    const { sim, card, confirm, work, reload, moved } = await parked();
    sim.faults.add({ on: "refund", ...fault });
    expect((await confirm(card)).status).toBe("unknown");
    await work(3 * SECOND_MS);
    expect(moved()).toEqual(["10.00"]);
    expect(await reload(card)).toMatchObject({ status: "succeeded", paypal_id: sim.movements()[0].id });
  });

  test("a plain refusal of the only attempt is a failure, and frees the request", async () => {
    const { sim, card, confirm, ask, moved } = await parked();
    sim.faults.add({ on: "refund", kind: "status", status: 403 });
    expect([(await confirm(card)).status, moved()]).toEqual(["failed", []]);
    expect((await ask()).action.action_id).not.toBe(card.action.action_id);
  });

  test.each([403, 422, 429])("a resend that gets %i proves nothing", async (status) => {
    const { sim, card, confirm, work, reload, ask, moved } = await parked();
    sim.faults.add({ on: "refund", kind: "lose_reply" });
    await confirm(card);
    sim.faults.add({ on: "any", kind: "status", status, times: Infinity });
    await work(3 * SECOND_MS);
    expect((await reload(card)).status).toBe("unknown");
    sim.faults.clear();
    expect(await ask({ repeat: true })).toMatchObject({
      repeated: true,
      action: { action_id: card.action.action_id },
    });
    await work(11 * SECOND_MS);
    expect([(await reload(card)).status, moved()]).toEqual(["succeeded", ["10.00"]]);
  });

  test("after an hour nothing is resent, and a person is told what to look for", async () => {
    const { shop, sim, card, confirm, work, reload, sent } = await parked();
    sim.faults.add({ on: "refund", kind: "disconnect" });
    await confirm(card);
    const record = () => resolve(shop, APPROVER, card.action.action_id, "failed", "Not under Activity");
    await expect(record()).rejects.toMatchObject({ code: "still_settling" });

    await work(HOUR_MS);
    expect(sent()).toHaveLength(1);
    expect((await reload(card)).unsettled).toEqual({
      handed_over: true,
      can_resolve: true,
      look_for: expect.stringContaining("$10.00"),
    });
    expect(await record()).toMatchObject({ status: "failed", reason: "Not under Activity" });
    await expect(record()).rejects.toMatchObject({ code: "already_decided" });
  });

  test("what PayPal does not deduplicate is never resent", async () => {
    const { sim, call, confirm, work, reload } = await testShop();
    const invoice = sim.given.invoice({ name: "Acme Corp", email: "ap@acme.example", amount: "50.00" });
    const card = await call("invoice_mark_paid", { invoice: invoice.id, amount: "20", method: "cash" });
    sim.faults.add({ on: "invoice.payment", kind: "disconnect" });
    await confirm(card);
    for (const ms of [3 * SECOND_MS, 3 * MINUTE_MS]) await work(ms);
    expect(sim.requests.filter((request) => request.call === "invoice.payment")).toHaveLength(1);
    expect(await reload(card)).toMatchObject({ status: "unknown", unsettled: { handed_over: true } });
  });

  test("a refund that PayPal has only accepted is submitted until it clears", async () => {
    const { sim, card, confirm, work, reload } = await parked();
    sim.faults.add({ on: "refund", kind: "pend" });
    const { status } = await confirm(card);
    await work(MINUTE_MS);
    expect([status, (await reload(card)).status]).toEqual(["submitted", "submitted"]);
    await work(7 * DAY_MS);
    expect((await reload(card)).status).toBe("succeeded");
  });
});
