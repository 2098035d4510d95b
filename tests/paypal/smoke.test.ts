import { expect, test } from "vitest";
import { smoke } from "@/lib/cli/smoke";
import { standIn } from "./stand-in";

const statuses = (sim) => Object.values(sim.state.invoices).map(({ status }) => status);

/** The closing table, as each assumption's result by its name. */
const verdicts = (printed) =>
  Object.fromEntries(
    printed
      .split(/^Result .*\n/m)[1]
      .split("\n")
      .map((row) => [row.slice(11, 30).trim(), row.slice(0, 10).trim()]),
  );
const named = (printed, verdict) =>
  Object.entries(verdicts(printed)).flatMap(([name, each]) => (each === verdict ? name : []));

test.each(["USD", "JPY"])(
  "it takes an invoice in %s through its life, and leaves nothing open",
  async (currency) => {
    const { sim, env, printed } = await standIn();
    expect(await smoke([], { ...env, PAYPILOT_CURRENCY: currency }), printed()).toBe(0);
    expect(statuses(sim)).toEqual(["CANCELLED", "CANCELLED"]);
    expect(sim.emails().map(({ kind }) => kind)).toEqual([
      "invoice",
      "reminder",
      "cancellation",
      "invoice",
      "cancellation",
    ]);
    expect(sim.movements()).toMatchObject([{ kind: "offline_payment" }]);
    expect(sim.state.links).toEqual({});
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
    { kind: "offline_payment" },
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
  [
    { on: "invoice.remind", kind: "status", status: 422, issue: "CANNOT_REMIND_INVOICE" },
    ["CANCELLED", "CANCELLED"],
  ],
  [{ on: "invoice.create", kind: "lose_reply", skip: 2 }, ["CANCELLED"]],
  [{ on: "invoice.delete_payment", kind: "status" }, ["CANCELLED", "CANCELLED"]],
])("after %j it exits with 1, having cleaned up", async (fault, left) => {
  const { sim, env, printed } = await standIn();
  sim.faults.add(fault);
  expect(await smoke([], env)).toBe(1);
  expect(statuses(sim)).toEqual(left);
  expect(printed()).toMatch(/ok +Clean-up/);
});

/** An account with one of everything that the assumptions go by. */
async function usedAccount() {
  const kit = await standIn();
  const { given, state } = kit.sim;
  const sale = given.sale({ tax: "8", daysAgo: 3 });
  state.orders[sale.orderId].foreign = true;
  given.refund(sale.id, { amount: "5", daysAgo: 2 }).customId = "an-earlier-run";
  given.chargeback(given.sale({ daysAgo: 3 }).id, { daysAgo: 2 });
  given.payout({ email: "vendor@example.com" });
  const payment = given.invoicePaid(given.invoice().id, { amount: "40" });
  const env = {
    ...kit.env,
    PAYPAL_SMOKE_CAPTURE_ID: payment.id,
    PAYPAL_SMOKE_DISPUTE_ID: given.dispute(given.sale({ daysAgo: 4 }).id).id,
    PAYPAL_SMOKE_PAYOUT_EMAIL: "vendor@example.com",
  };
  return { ...kit, env, sale };
}

test("on a used account it ends with a table in which all that one run can try has held", async () => {
  const { env, printed } = await usedAccount();
  expect(await smoke([], env), printed()).toBe(0);
  expect(named(printed(), "not tried")).toEqual([
    "Link payment",
    "Tracking email",
    "Expired key",
    "Expired order",
    "Webhook events",
  ]);
  expect(named(printed(), "held")).toHaveLength(41);
});

test("a broken assumption is called so and fails the run, and the others are still tried", async () => {
  const { sim, env, printed, sale } = await usedAccount();
  sale.tax = -800;
  sim.faults.add({ on: "invoice.remind", kind: "status", status: 422, issue: "CANNOT_REMIND_INVOICE" });
  expect(await smoke([], env)).toBe(1);
  expect(named(printed(), "broken")).toEqual(["Remind", "Sign of tax"]);
  expect(named(printed(), "held")).toHaveLength(39);
});

test("one that PayPilot does not rest on is called broken, and does not fail the run", async () => {
  const { sim, env, printed } = await standIn();
  sim.faults.add({ on: "order.create", kind: "status", status: 422, issue: "DUPLICATE_CUSTOM_ID", skip: 1 });
  expect(await smoke([], env)).toBe(0);
  expect(verdicts(printed())).toMatchObject({ "Label again": "broken", "Key after refusal": "not tried" });
});

test.each([
  ["reporting", "Sign of tax", 0],
  ["invoicing", "Draft", 1],
])("without %s, %s is not tried and nothing is broken", async (feature, name, exitCode) => {
  const { sim, env, printed } = await standIn();
  sim.given.lacks(feature);
  expect(await smoke([], env)).toBe(exitCode);
  expect([verdicts(printed())[name], named(printed(), "broken")]).toEqual(["not tried", []]);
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
