import { describe, expect, test } from "vitest";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { listActions } from "@/lib/engine/queries";
import { captureApprovedLinks, captureLink } from "@/lib/features/checkout/capture-links";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { moved, sent, usd } from "./records";

const ANA = { name: "Ana Silva", email: "ana@example.com" };
const FROM_ANA = "capture 85.00 USD ana@example.com";

async function withLink(args = {}) {
  const t = await testShop({ policy: SAMPLE_POLICY });
  const link = (more = {}) => t.call("checkout_link_create", { amount: "85", ...args, ...more });
  const made = await link();
  const id = made.result.order_id;
  return {
    ...t,
    link,
    made,
    id,
    approve: () => t.sim.given.orderApproved(id, ANA),
    captures: async () =>
      (await listActions(t.shop)).actions.filter(({ tool }) => tool === "checkout_capture"),
  };
}

describe("a link", () => {
  test("is made at once, and moves nothing while nobody approves it", async () => {
    const { made, id, work, shop, sim } = await withLink({ description: "Glaze class" });
    expect(made).toMatchObject({
      status: "done",
      result: { url: expect.stringContaining(id), expires_at: "2026-06-15T19:00:00.000Z" },
    });
    expect(sim.state.orders[id]).toMatchObject({
      minor: 8500,
      description: "Glaze class",
      returnUrl: `${shop.url}/api/checkout/return`,
    });
    await work(10_000);
    expect([await captureLink(shop, id), moved(sim)]).toEqual(["unpaid", []]);
  });

  test.each([
    [[{ name: "Sticker", quantity: 3, unit_price: "1.10" }], usd("3.30")],
    [[{ name: "mugs", quantity: "2" }, { name: "Serving bowl" }], usd("153.00")],
    [[{ name: "Studio hour", quantity: 7.5, unit_price: "19.99" }], usd("149.93")],
    [
      [
        { name: "Print", unit_price: "€12" },
        { name: "Frame", unit_price: "8" },
      ],
      { value: "20.00", currency: "EUR" },
    ],
  ])("for %j has a total that PayPal accepts", async (items, total) => {
    const { made } = await withLink({ amount: undefined, items });
    expect(made).toMatchObject({ status: "done", action: { amount: total } });
  });

  test.each([
    [{}, /"amount", or "items"/],
    [{ items: [{ name: "Teapot" }] }, /not in the catalog.*Stoneware mug \(\$42.50\)/],
    [{ items: [{ name: "Teapot", quantity: 0, unit_price: "5" }] }, /quantity/],
    [
      { items: [{ name: "Teapot", quantity: 2, unit_price: "5" }], amount: "12" },
      /come to \$10.00, not \$12.00/,
    ],
    [{ items: [{ name: "mug" }], currency: "EUR" }, /USD.*EUR/],
    [{ items: [{ name: "Kiln", quantity: 999_999, unit_price: "9,999,999,999" }] }, /too large/],
  ])("is not made for %j", async (args, message) => {
    const { call, sim } = await testShop({ policy: SAMPLE_POLICY });
    expect((await call("checkout_link_create", args)).error.message).toMatch(message);
    expect(sim.state.orders).toEqual({});
  });

  test("whose reply is lost is returned by the resend, as one order", async () => {
    const { call, reload, work, sim } = await testShop();
    sim.faults.add({ on: "order.create", kind: "lose_reply" });
    const made = await call("checkout_link_create", { amount: "85" });
    expect(made.action.status).toBe("unknown");
    await work(30_000);
    expect([(await reload(made)).result.order_id]).toEqual(Object.keys(sim.state.orders));
  });
});

describe("an approved link", () => {
  test("is captured by the worker though the buyer never returns, and is then left alone", async () => {
    const { approve, work, captures, call, sim } = await withLink();
    approve();
    await work(10_000);
    expect(moved(sim)).toEqual([FROM_ANA]);
    expect(await captures()).toMatchObject([
      { status: "succeeded", counterparty: "Ana Silva", channel: "worker" },
    ]);
    const requests = sim.requests.length;
    await work(10_000);
    expect(sim.requests.length).toBe(requests);
    expect((await call("payment_search", { customer: "Ana" })).result.totals).toEqual([usd("85.00")]);
  });

  test("is captured once when the worker and a buyer who reloads all come together", async () => {
    const { approve, shop, id, sim } = await withLink();
    approve();
    await Promise.all([captureApprovedLinks(shop), captureLink(shop, id), captureLink(shop, id)]);
    expect([await captureLink(shop, id), sent(sim, "order.capture").length]).toEqual(["paid", 1]);
  });

  test("is captured once when the reply is lost", async () => {
    const { approve, work, captures, shop, id, sim } = await withLink();
    approve();
    sim.faults.add({ on: "order.capture", kind: "lose_reply" });
    expect(await captureLink(shop, id)).toBe("collecting");
    await work(30_000);
    expect([await captures(), moved(sim)]).toMatchObject([[{ status: "succeeded" }], [FROM_ANA]]);
  });

  test.each([
    { on: "order.get", kind: "status", status: 503, times: 3 },
    { on: "order.capture", kind: "status", status: 429 },
  ])("is captured in the round after $on gets $status", async (fault) => {
    const { approve, work, sim } = await withLink();
    approve();
    sim.faults.add(fault);
    await work(10_000);
    expect(moved(sim)).toEqual([]);
    await work(10_000);
    expect(moved(sim)).toEqual([FROM_ANA]);
  });

  test.each([{ kind: "decline" }, { kind: "status", status: 422, issue: "INSTRUMENT_DECLINED" }])(
    "that is declined (%j) is not called paid, and not tried again",
    async (fault) => {
      const { approve, work, captures, shop, id, sim } = await withLink();
      approve();
      sim.faults.add({ on: "order.capture", ...fault });
      await work(10_000);
      await work(10_000);
      expect(await captureLink(shop, id)).toBe("declined");
      expect(await captures()).toMatchObject([
        { status: "failed", error: { message: expect.stringMatching(/declined.*nothing was received/) } },
      ]);
      expect(moved(sim)).toEqual([]);
    },
  );

  test("whose capture is pending is submitted until it clears", async () => {
    const { approve, work, captures, shop, id, sim } = await withLink();
    approve();
    sim.faults.add({ on: "order.capture", kind: "pend" });
    expect([await captureLink(shop, id), (await captures())[0].status]).toEqual(["collecting", "submitted"]);
    await work(10 * DAY_MS);
    expect([await captureLink(shop, id), (await captures())[0].status]).toEqual(["paid", "succeeded"]);
  });

  test("with save lets the buyer be charged later", async () => {
    const { approve, work, call, confirm, sim } = await withLink({ save: true });
    approve();
    await work(10_000);
    await confirm(await call("payment_charge", { customer: "Ana", items: [{ name: "mug" }] }));
    expect(moved(sim)).toEqual([FROM_ANA, "charge 42.50 USD ana@example.com"]);
  });
});

test("an order that is not one of our links is never read or captured", async () => {
  const { shop, sim } = await withLink();
  const { orderId } = sim.given.sale();
  const requests = sim.requests.length;
  expect([await captureLink(shop, orderId), sim.requests.length]).toEqual([undefined, requests]);
});

describe("asking twice", () => {
  test("without a reference makes two links, as for two buyers", async () => {
    const { link, id } = await withLink({ description: "Glaze class" });
    expect((await link()).result.order_id).not.toBe(id);
  });

  test("with a reference returns the first link, paid or not", async () => {
    const { link, made, approve, work } = await withLink({ reference: "ORD-9" });
    expect(await link({ reference: "ord 9" })).toMatchObject({
      repeated: true,
      result: made.result,
    });
    expect((await link({ reference: "ORD-10" })).repeated).toBeUndefined();
    approve();
    await work(10_000);
    await work(4 * HOUR_MS);
    expect((await link()).repeated).toBe(true);
  });

  test("never returns a link that has expired unpaid", async () => {
    const { link, id, work, shop } = await withLink({ reference: "ORD-9" });
    await work(4 * HOUR_MS);
    expect(await captureLink(shop, id)).toBe("expired");
    expect((await link()).result.order_id).not.toBe(id);
  });
});

test("open links are read less often as they age, and a late approval is still collected", async () => {
  let reads = 0;
  const intercept = (request, pass) => {
    if (request.method === "GET" && request.url.includes("/checkout/orders/")) reads += 1;
    return pass(request);
  };
  const { call, work, advance, sim } = await testShop({ intercept });
  const links = [];
  for (let n = 0; n < 20; n++) links.push(await call("checkout_link_create", { amount: "5" }));
  async function readsOfEachInFiveMinutes() {
    reads = 0;
    for (let round = 0; round < 30; round++) await work(10_000);
    return reads / links.length;
  }
  const young = await readsOfEachInFiveMinutes();
  advance(HOUR_MS);
  expect([young, await readsOfEachInFiveMinutes()]).toEqual([10, 1]);
  sim.given.orderApproved(links[0].result.order_id, ANA);
  await readsOfEachInFiveMinutes();
  expect(moved(sim)).toEqual(["capture 5.00 USD ana@example.com"]);
});
