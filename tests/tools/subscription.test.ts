import { describe, expect, test } from "vitest";
import { testShop } from "../support/shop";
import { sent, usd } from "./records";

const ELENA = { name: "Elena Petrova", email: "elena@example.com" };

const counts = ({ state }) =>
  [state.products, state.plans, state.subscriptions].map((all) => Object.keys(all).length);

async function withShop() {
  const t = await testShop();
  const subscribe = (args = {}) =>
    t.call("subscription_create", {
      customer: ELENA.name,
      email: ELENA.email,
      amount: "38",
      interval: "month",
      ...args,
    });
  return { ...t, subscribe };
}

describe("a new subscription", () => {
  test("is a link at once, and bills only when the buyer approves it", async () => {
    const { subscribe, call, sim } = await withShop();
    const { status, result, action } = await subscribe({ description: "Mug club" });
    expect([status, action.summary]).toEqual([
      "done",
      "Make a link for Elena Petrova to subscribe, paying you $38.00 a month",
    ]);
    expect(result.url).toContain(result.subscription_id);
    expect(sim.state.captures).toEqual({});
    sim.given.subscriptionApproved(result.subscription_id);
    expect(Object.values(sim.state.captures)).toMatchObject([{ minor: 3800, payer: ELENA }]);
    expect((await call("payment_search", { kind: "subscription" })).result.totals).toEqual([usd("38.00")]);
  });

  test.each([
    ["Weekly", { unit: "WEEK", count: 1 }],
    ["daily", { unit: "DAY", count: 1 }],
    ["quarter", { unit: "MONTH", count: 3 }],
    ["annually", { unit: "YEAR", count: 1 }],
  ])("reads the interval %s", async (interval, billed) => {
    const { subscribe, sim } = await withShop();
    const { result } = await subscribe({ interval });
    expect(sim.state.plans[result.plan_id].cycles).toMatchObject([
      { interval: billed, minor: 3800, times: 0 },
    ]);
  });

  test("reuses the product, and the plan only if its terms are the same", async () => {
    const { subscribe, sim } = await withShop();
    sim.given.subscription({ name: "Sam Okoye", plan: "Mug club", amount: "38.00" });
    await subscribe({ description: "Mug club" });
    expect(counts(sim)).toEqual([1, 1, 2]);
    for (const terms of [{ amount: "40" }, { interval: "year" }, { currency: "EUR" }]) {
      await subscribe({ description: "Mug club", ...terms });
    }
    expect(counts(sim)).toEqual([1, 4, 5]);
  });

  test("for someone unknown asks for their address", async () => {
    const { subscribe, sim } = await withShop();
    expect((await subscribe({ email: undefined })).error.message).toMatch(/email address/);
    expect(counts(sim)).toEqual([0, 0, 0]);
  });

  test("asked for twice returns the first link", async () => {
    const { subscribe } = await withShop();
    const { result } = await subscribe();
    expect(await subscribe({ interval: "monthly" })).toMatchObject({ repeated: true, result });
  });

  test.each(["product.create", "plan.create", "subscription.create"])(
    "is made once when the reply to %s is lost",
    async (on) => {
      const { subscribe, reload, work, sim } = await withShop();
      sim.faults.add({ on, kind: "lose_reply" });
      const made = await subscribe();
      expect(made.action.status).toBe("unknown");
      await work(30_000);
      expect([(await reload(made)).status, counts(sim)]).toEqual(["succeeded", [1, 1, 1]]);
    },
  );

  test("that PayPal refuses has failed, though its plan was made", async () => {
    const { subscribe, sim } = await withShop();
    sim.faults.add({ on: "subscription.create", kind: "status", status: 422 });
    expect([(await subscribe()).action.status, counts(sim)]).toEqual(["failed", [1, 1, 0]]);
  });

  test("in an account without Subscriptions says how to get them", async () => {
    const { subscribe, sim } = await withShop();
    sim.given.lacks("subscriptions");
    expect((await subscribe()).error).toMatchObject({
      code: "paypal_feature_missing",
      message: expect.stringMatching(/tick Subscriptions/),
    });
  });
});

describe("cancelling", () => {
  async function withSubscriber() {
    const t = await withShop();
    const { id } = t.sim.given.subscription({ ...ELENA, amount: "38.00" });
    return {
      ...t,
      status: () => t.sim.state.subscriptions[id].status,
      stop: () => t.call("subscription_cancel", { subscription: "Elena" }),
    };
  }

  test("waits, stops the billing, and is done once however often it is asked for", async () => {
    const { stop, confirm, status, sim } = await withSubscriber();
    const asked = await stop();
    expect([asked.action.summary, status()]).toEqual([
      "Stop billing Elena Petrova $38.00 a month: cancel their subscription",
      "ACTIVE",
    ]);
    await confirm(asked);
    expect([status(), (await stop()).repeated, sent(sim, "subscription.cancel").length]).toEqual([
      "CANCELLED",
      true,
      1,
    ]);
  });

  test.each(["lose_reply", "disconnect"])("is settled after %s", async (kind) => {
    const { stop, confirm, reload, work, status, sim } = await withSubscriber();
    const asked = await stop();
    sim.faults.add({ on: "subscription.cancel", kind });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(30_000);
    expect([(await reload(asked)).status, status()]).toEqual(["succeeded", "CANCELLED"]);
  });

  test("for a customer with two asks which", async () => {
    const { stop, sim } = await withSubscriber();
    sim.given.subscription({ ...ELENA, amount: "12.00", plan: "Glaze club" });
    expect((await stop()).error.code).toBe("ambiguous");
  });

  test("one that the buyer never approved says that nothing is billed", async () => {
    const { subscribe, call } = await withShop();
    const { error } = await call("subscription_cancel", {
      subscription: (await subscribe()).result.subscription_id,
    });
    expect(error).toMatchObject({
      code: "wrong_status",
      message: expect.stringMatching(/nothing is billed/),
    });
  });

  test("frees the customer to subscribe again on the same day", async () => {
    const { subscribe, call, confirm, sim } = await withShop();
    const { subscription_id: id } = (await subscribe()).result;
    sim.given.subscriptionApproved(id);
    await confirm(await call("subscription_cancel", { subscription: id }));
    expect((await subscribe()).result.subscription_id).not.toBe(id);
  });
});
