import { expect, test } from "vitest";
import { smoke } from "@/lib/cli/smoke";
import { standIn } from "./stand-in";

const statuses = (sim) => Object.values(sim.state.invoices).map(({ status }) => status);

test.each(["USD", "JPY"])(
  "it takes an invoice in %s through its life, and leaves nothing open",
  async (currency) => {
    const { sim, env, printed } = await standIn();
    expect(await smoke([], { ...env, PAYPILOT_CURRENCY: currency }), printed()).toBe(0);
    expect(statuses(sim)).toEqual(["CANCELLED"]);
    expect(sim.emails().map(({ kind }) => kind)).toEqual(["invoice", "reminder", "cancellation"]);
    expect(sim.movements()).toEqual([]);
    expect(printed()).toContain("which is not PayPal");
  },
);

test("when asked, it makes one refund and one payout, and says how the repeat was answered", async () => {
  const { sim, env, printed } = await standIn();
  const options = {
    PAYPAL_SMOKE_CAPTURE_ID: sim.given.sale().id,
    PAYPAL_SMOKE_PAYOUT_EMAIL: "vendor@example.com",
  };
  expect(await smoke([], { ...env, ...options }), printed()).toBe(0);
  expect(sim.movements()).toMatchObject([
    { kind: "refund", value: "0.01" },
    { kind: "payout", value: "1.00", email: "vendor@example.com" },
  ]);
  expect(sim.requests.filter(({ call }) => call === "payout.create").map(({ status }) => status)).toEqual([
    201, 400,
  ]);
  expect(printed()).toContain("links to the first batch");
});

test.each([
  [{ on: "invoice.create", kind: "lose_reply" }, []],
  [{ on: "invoice.send", kind: "status" }, []],
  [{ on: "invoice.send", kind: "lose_reply" }, ["CANCELLED"]],
  [{ on: "invoice.remind", kind: "status", status: 422, issue: "CANNOT_REMIND_INVOICE" }, ["CANCELLED"]],
])("after %j it exits with 1, having cleaned up", async (fault, left) => {
  const { sim, env, printed } = await standIn();
  sim.faults.add(fault);
  expect(await smoke([], env)).toBe(1);
  expect(statuses(sim)).toEqual(left);
  expect(printed()).toMatch(/ok +Clean-up/);
});

test("a clean-up that fails names the invoice and PayPal's debug id", async () => {
  const { sim, env, printed } = await standIn();
  sim.faults.add({ on: "invoice.cancel", kind: "status", times: 2 });
  expect(await smoke([], env)).toBe(1);
  expect(printed()).toMatch(/debug_id \w+[\s\S]*Look for invoice 0001/);
});

test.each([
  [{ PAYPAL_CLIENT_ID: undefined, PAYPAL_CLIENT_SECRET: undefined }, "developer.paypal.com"],
  [{ PAYPAL_CLIENT_SECRET: " " }, "PAYPAL_CLIENT_SECRET"],
  [{ PAYPILOT_TRANSPORT: "mock" }, "PAYPILOT_TRANSPORT"],
  [{ PAYPAL_MODE: "live" }, "never runs against a live account"],
  [{ PAYPAL_MODE: " LIVE" }, "never runs against a live account"],
])("with %j it calls nothing, and exits with 2", async (settings, words) => {
  const { sim, env, printed } = await standIn();
  expect(await smoke([], { ...env, ...settings })).toBe(2);
  expect(printed()).toContain(words);
  expect(sim.requests).toEqual([]);
});
