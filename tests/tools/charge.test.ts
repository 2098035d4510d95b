import { describe, expect, test } from "vitest";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { HOUR_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { inChat, lines, moved, sent, usd, warnings } from "./records";

const MARIA = { name: "Maria Santos", email: "maria@example.com" };
const fromMaria = (value) => `charge ${value} USD maria@example.com`;

async function withMethod({ policy, ...traits } = {}) {
  const t = await testShop({ policy });
  const method = t.sim.given.savedMethod({ ...MARIA, ...traits });
  return {
    ...t,
    method,
    charge: (args, origin = {}) => t.call("payment_charge", { customer: "Maria", ...args }, origin),
  };
}

describe("a charge", () => {
  test('finds a business with "the" before its whole name, and not before a part of it', async () => {
    const { charge } = await withMethod({ name: "Tern Hotel" });
    expect((await charge({ customer: "the Tern", amount: "60" })).error.code).toBe("not_found");
    expect((await charge({ customer: "the Tern Hotel", amount: "60" })).action.counterparty).toBe(
      "Tern Hotel",
    );
  });

  test.each([
    [{}, "PayPal (maria@example.com)"],
    [{ card: "4242" }, "VISA ending 4242"],
  ])("of the saved method %j waits, and is then made as shown", async (traits, label) => {
    const { charge, confirm, sim } = await withMethod(traits);
    const asked = await charge({ amount: "60", reference: "ORD-1" });
    expect(asked.action).toMatchObject({
      status: "pending",
      direction: "in",
      summary: expect.stringMatching(/^Charge Maria Santos \$60.00/),
    });
    expect([lines(asked)["Payment method"], moved(sim)]).toEqual([label, []]);
    const done = await confirm(asked);
    expect([done.status, moved(sim)]).toEqual(["succeeded", [fromMaria("60.00")]]);
    expect(sim.state.captures[done.result.payment_id].reference).toBe("ORD-1");
  });

  test("whose order completes with a declined capture has received nothing", async () => {
    const { charge, confirm, sim } = await withMethod({ declines: true });
    const { status, error } = await confirm(await charge({ amount: "60" }));
    expect([status, error.code, moved(sim)]).toEqual(["failed", "payment_declined", []]);
    expect(error.message).toMatch(/nothing was received/);
  });

  test.each([
    [false, "succeeded"],
    [true, "failed"],
  ])("whose capture is pending is submitted, and when it bounces (%s) has %s", async (declined, status) => {
    const { charge, confirm, reload, work, sim } = await withMethod();
    sim.faults.add({ on: "order.create", kind: "pend" });
    const action = await confirm(await charge({ amount: "60" }));
    expect(action).toMatchObject({ status: "submitted", outcome: expect.stringMatching(/pending/) });
    sim.given.paymentCleared(action.paypal_id, { declined });
    await work(30_000);
    expect((await reload(action)).status).toBe(status);
  });

  test("of a customer with no saved method names the tools that can bill them", async () => {
    const { call, sim } = await testShop();
    sim.given.sale(MARIA);
    const { error } = await call("payment_charge", { customer: "Maria", amount: "60" });
    expect(error).toMatchObject({
      code: "no_saved_method",
      message: expect.stringMatching(/invoice_create.*checkout_link_create/),
    });
  });

  test("takes no card number", async () => {
    const { charge } = await withMethod();
    expect((await charge({ amount: "60", card: "4111111111111111" })).error.code).toBe("invalid_arguments");
  });

  test("is stale once the buyer has removed the method", async () => {
    const { charge, confirm, method, sim } = await withMethod();
    const asked = await charge({ amount: "60" });
    sim.given.methodRemoved(method.id);
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(/removed/),
    });
  });
});

describe("with a catalog", () => {
  const policy = {
    ...SAMPLE_POLICY,
    charge: { auto_approve_up_to: { USD: "100.00" }, max_per_24h: { USD: "200.00" } },
  };

  test("an item is charged at the catalog's price, under the catalog's name", async () => {
    const { charge, sim } = await withMethod({ policy });
    const { action } = await charge({ items: [{ name: "mugs", quantity: 2 }] });
    expect(action).toMatchObject({
      approval: "policy",
      amount: usd("85.00"),
      table: { rows: [["Stoneware mug", "2", "$42.50", "$85.00"]] },
    });
    expect(moved(sim)).toEqual([fromMaria("85.00")]);
  });

  test.each([
    { items: [{ name: "Stoneware mug", unit_price: "1.00" }] },
    { items: [{ name: "mug" }], amount: "1" },
    { items: [{ name: "mug", quantity: 3 }], amount: "3" },
    { items: [{ name: "mug", unit_price: "€42.50" }] },
  ])("a note's price for the mug is refused: %j", async (args) => {
    const { charge, sim } = await withMethod({ policy });
    expect(await charge(args)).toMatchObject({ status: "refused", error: { code: "price_mismatch" } });
    expect(sent(sim, "order.create")).toEqual([]);
  });

  test.each([{ amount: "1" }, { items: [{ name: "Teapot", unit_price: "1" }] }])(
    "%j waits with off_catalog",
    async (args) => {
      const { charge } = await withMethod({ policy });
      const asked = await charge(args);
      expect([asked.status, warnings(asked)]).toEqual(["pending", ["off_catalog"]]);
    },
  );

  test("a price that the model made up does not pass for the catalog's", async () => {
    const { charge } = await withMethod({ policy });
    const { action } = await charge(
      { items: [{ name: "Teapot", unit_price: "9" }] },
      inChat("Charge Maria for a teapot"),
    );
    expect(action.sources).toEqual({ amount: "nowhere", counterparty: "merchant" });
  });

  test("a hold counts toward the cap on charges, and its capture does not count again", async () => {
    const { charge, call, confirm } = await withMethod({ policy });
    const held = await confirm(await charge({ items: [{ name: "bowl", quantity: 2 }], hold: true }));
    await confirm(await call("hold_capture", { hold: held.result.hold_id }));
    expect((await charge({ items: [{ name: "bowl" }] })).error.code).toBe("over_daily_cap");
    expect((await charge({ items: [{ name: "mug" }] })).status).toBe("done");
  });
});

describe("asking twice", () => {
  test("returns the first charge, and warns of it when the items differ", async () => {
    const { charge, confirm } = await withMethod();
    await confirm(await charge({ amount: "60" }));
    expect((await charge({ customer: MARIA.email, amount: "60.00" })).repeated).toBe(true);
    const other = await charge({ items: [{ name: "Class", quantity: 2, unit_price: 30 }] });
    expect(other.action).toMatchObject({ status: "pending", warnings: [{ code: "possible_duplicate" }] });
  });

  test("under a reference of its own carries no warning if the merchant gave it", async () => {
    const { charge, confirm } = await withMethod();
    await confirm(await charge({ amount: "60", reference: "ORD-1" }));
    expect(
      warnings(await charge({ amount: "60", reference: "ORD-2" }, inChat("Charge Maria 60 for ORD-2"))),
    ).toEqual([]);
    expect(warnings(await charge({ amount: "60", reference: "RETRY-1" }, inChat("Charge Maria 60")))).toEqual(
      ["possible_duplicate"],
    );
  });

  test("for a hold is no repeat of a charge", async () => {
    const { charge } = await withMethod();
    await charge({ amount: "60" });
    expect((await charge({ amount: "60", hold: true })).action.summary).toMatch(/^Hold \$60.00/);
  });
});

describe.each([
  ["charge", false],
  ["hold", true],
])("a %s whose reply is lost", (kind, hold) => {
  async function lost(fault = "lose_reply") {
    const t = await withMethod();
    const asked = await t.charge({ amount: "60", hold });
    t.sim.faults.add({ on: "order.create", kind: fault });
    expect((await t.confirm(asked)).status).toBe("unknown");
    return { ...t, asked };
  }

  test.each([
    ["by the resend", 30_000, 2],
    ["in reporting, when it is too late to resend", 6 * HOUR_MS, 1],
  ])("is found %s", async (_, ms, requests) => {
    const { asked, reload, work, sim } = await lost();
    await work(ms);
    expect(await reload(asked)).toMatchObject({ status: "succeeded", paypal_id: sim.movements()[0].id });
    expect([moved(sim), sent(sim, "order.create").length]).toEqual([
      [`${kind} 60.00 USD maria@example.com`],
      requests,
    ]);
  });

  test("and that is still unknown after 6 hours is not resent: a person is asked", async () => {
    const { asked, reload, work, sim } = await lost("disconnect");
    await work(6 * HOUR_MS);
    const { status, unsettled } = await reload(asked);
    expect([status, sent(sim, "order.create").length]).toEqual(["unknown", 1]);
    expect(unsettled).toEqual({
      handed_over: true,
      can_resolve: true,
      look_for: expect.stringMatching(/\$60.00 from Maria Santos/),
    });
  });
});
