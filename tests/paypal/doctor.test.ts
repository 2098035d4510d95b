import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { doctor } from "@/lib/cli/doctor";
import { scriptedModel } from "../support/model";
import { standIn } from "./stand-in";

async function modelSettings(turns) {
  const model = await scriptedModel(turns);
  onTestFinished(() => model.close());
  return { PAYPILOT_MODEL_BASE_URL: model.url, PAYPILOT_MODEL_ID: "script" };
}

test("a sound set-up passes every check, changes nothing at PayPal and prints no secret", async () => {
  const { sim, env, printed } = await standIn();
  const model = await modelSettings([
    { calls: [{ name: "invoice_status", arguments: { invoice: "1042" } }] },
    { text: "Paid." },
  ]);
  const before = structuredClone(sim.state);
  expect(await doctor([], () => ({ ...env, ...model }))).toBe(0);
  expect(printed()).toContain("13 passed, 0 to note, 0 failed.");
  expect(sim.state).toEqual(before);
  expect(printed()).not.toContain(env.PAYPAL_CLIENT_SECRET);
  expect(printed()).not.toContain(env.PAYPILOT_API_KEY);
});

test.each([
  ["invoicing", 1, /fail +Invoicing .*tick Invoicing/],
  ["reporting", 0, /warn +Transaction Search .*Invoices still work/],
  ["payouts", 0, /warn +Payouts .*Ask PayPal/],
  ["vault", 0, /warn +Saved methods .*Vault/],
  ["links", 0, /warn +Reusable links .*tick Payment Links and Buttons/],
  ["subscriptions", 0, /warn +Subscriptions .*tick Subscriptions/],
  ["disputes", 0, /warn +Disputes .*tick Customer disputes/],
])("an app without %s is told how to get it (exit %i)", async (feature, exitCode, words) => {
  const { sim, env, printed } = await standIn();
  sim.given.lacks(feature);
  expect(await doctor([], () => env)).toBe(exitCode);
  expect(printed()).toMatch(words);
});

test.each([
  [{ PAYPAL_CLIENT_SECRET: "wrong" }, 1, /fail +PayPal .*PAYPAL_CLIENT_SECRET/],
  [
    { PAYPAL_CLIENT_ID: "", PAYPILOT_CURRENCY: "XYZ" },
    1,
    /fail +Settings +PAYPAL_CLIENT_ID.*\nfail +Settings +PAYPILOT_CURRENCY/,
  ],
  [{ PAYPILOT_API_KEY: "" }, 1, /fail +Keys .*PAYPILOT_API_KEY/],
  [{ PAYPILOT_API_KEY: "password" }, 1, /fail +Keys +PAYPILOT_API_KEY could be guessed/],
  [{ PAYPILOT_APPROVER_KEY: "Password1!Password1!" }, 1, /fail +Keys +PAYPILOT_APPROVER_KEY could be/],
  [{ PAYPAL_MOED: "live" }, 0, /warn +Settings +PAYPAL_MOED/],
  [{ PAYPILOT_MODEL_ID: "script" }, 0, /warn +Model .*PAYPILOT_MODEL_BASE_URL is set/],
  [{ PAYPILOT_TRANSPORT: "mock", PAYPILOT_API_KEY: "" }, 0, /ok +PayPal .*simulator/],
])("with %j it exits with %i and names the cause", async (settings, exitCode, words) => {
  const { env, printed } = await standIn();
  expect(await doctor([], () => ({ ...env, ...settings }))).toBe(exitCode);
  expect(printed()).toMatch(words);
});

test("one failure does not hide the others", async () => {
  const { sim, env, printed } = await standIn();
  const file = join(env.PAYPILOT_DATA_DIR, "policy.json");
  writeFileSync(file, "{ not a policy");
  sim.faults.add({ on: "any", kind: "disconnect", times: Infinity });
  const model = await modelSettings([{ text: "I have no tools." }]);
  expect(
    await doctor([], () => ({ ...env, ...model, PAYPILOT_DATA_DIR: file, PAYPILOT_POLICY_FILE: file })),
  ).toBe(1);
  expect(printed().match(/(?<=^fail +)\w+/gm)).toEqual(["Database", "Policy", "PayPal", "Model"]);
  expect(printed()).toMatch(/could not be reached.*ECONNRESET/);
});
