import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { withStandIns } from "@/lib/engine/example";
import { parametersOf } from "@/lib/engine/parameters";
import { toolsFor } from "@/lib/mcp/tools";
import { TOOLS } from "@/lib/tools/registry";
import { testShop } from "../support/shop";

const NAMES = TOOLS.map(({ name }) => name);

test("MCP's whole list is under 18,000 characters", async () => {
  const { shop } = await testShop();
  const list = toolsFor(shop, { id: "agent", name: "Agent", role: "agent" }).list();
  expect(list.tools.map(({ name }) => name)).toEqual(NAMES);
  expect(JSON.stringify(list).length).toBeLessThan(18_000);
});

test.each(TOOLS)("$name publishes a type for each argument, and takes repeat if it writes", (tool) => {
  const { properties } = parametersOf(tool);
  expect(Object.keys(properties).filter((name) => !properties[name].type)).toEqual([]);
  expect("repeat" in properties).toBe(tool.effect !== "reads");
});

// JSON Schema's plain part cannot say "one of these", so these tools ask for more than theirs requires.
const ASKS_FOR = {
  refund_payment: ["payment", "invoice", "customer"],
  batch_create: ["file", "rows"],
  checkout_link_create: ["amount", "items"],
  payment_charge: ["amount", "items"],
  invoice_create: ["amount", "items"],
  invoice_update: ["amount"],
  invoice_remind: ["invoice", "overdue"],
  dispute_respond: ["message"],
  schedule_change: ["schedule"],
  tracking_add: ["payment", "invoice", "customer"],
};

/** What the sample shop has, so that no call ends early on a record that is not there. */
const SAMPLES = {
  action_id: "act_none",
  amount: "10",
  carrier: "UPS",
  customer: "Maria",
  dispute: "Marcus",
  hold: "Priya",
  id: "1011",
  invoice: "1011",
  number: "1Z999AA1",
  subscription: "Elena",
  vendor: "Northwind",
};
const ENDS_IN = { action_cancel: "not_found", checkout_link_close: "not_found" };

test("the smallest arguments that a published schema allows are taken, or the error names those to add", async () => {
  const { call } = await testShop({ sample: true, policy: SAMPLE_POLICY });
  const ends = {};
  const expected = {};
  for (const tool of TOOLS) {
    const { properties, required = [] } = parametersOf(tool);
    const example = withStandIns(tool.examples[0]).args;
    const sampleOf = (name) => properties[name].enum?.[0] ?? SAMPLES[name] ?? example[name];
    const args = Object.fromEntries(required.map((name) => [name, sampleOf(name)]));
    const { error } = await call(tool.name, {
      ...args,
      ...(tool.name === "invoice_send" && { invoice: "1017" }),
    });
    ends[tool.name] = error
      ? {
          code: error.code,
          toAdd: ASKS_FOR[tool.name]?.filter((name) => error.message.includes(`"${name}"`)),
        }
      : "taken";
    const code = ASKS_FOR[tool.name] ? "invalid_arguments" : ENDS_IN[tool.name];
    expected[tool.name] = code ? { code, toAdd: ASKS_FOR[tool.name] } : "taken";
  }
  expect(ends).toEqual(expected);
});

test("no tool takes an argument that it does not know", async () => {
  const { call, sim } = await testShop();
  for (const name of NAMES)
    expect((await call(name, { amout: "10" })).error.message).toMatch(/no argument "amout"/);
  expect(sim.requests).toEqual([]);
});

test("the manual has a row for every tool, with all its arguments", () => {
  const rows = readFileSync("docs/tools.md", "utf8").split("\n");
  // invoice_update's row points at that of invoice_create.
  for (const tool of TOOLS.filter(({ name }) => name !== "invoice_update")) {
    const row = rows.find((line) => line.startsWith(`| \`${tool.name}\``)) ?? "";
    const missing = Object.keys(parametersOf(tool).properties).filter(
      (name) => name !== "repeat" && !row.includes(`\`${name}`),
    );
    expect(missing, tool.name).toEqual([]);
  }
});
