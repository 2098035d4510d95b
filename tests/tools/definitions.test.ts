import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createModel } from "@/lib/agent/client/create-model";
import { parametersOf } from "@/lib/engine/parameters";
import { toolDefinitions } from "@/lib/tools/definitions";
import { TOOLS } from "@/lib/tools/registry";
import { scriptedModel } from "../support/model";
import { testShop } from "../support/shop";

const NAMES = TOOLS.map(({ name }) => name);

test("all tool definitions, as sent to the model, fit in 13,000 characters", async () => {
  const endpoint = await scriptedModel([{ text: "Hello." }]);
  const model = createModel({ baseUrl: endpoint.url, id: "script" });
  await model.respond({ system: "", tools: toolDefinitions(), messages: [{ role: "user", text: "Hi" }] });
  await endpoint.close();
  const [{ tools }] = endpoint.requests;
  expect(tools.map((tool) => tool.function.name)).toEqual(NAMES);
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(13_000);
});

test.each(TOOLS)("$name publishes a type for each argument, and takes repeat if it writes", (tool) => {
  const { properties } = parametersOf(tool);
  expect(Object.keys(properties).filter((name) => !properties[name].type)).toEqual([]);
  expect("repeat" in properties).toBe(tool.effect !== "reads");
});

test("the smallest arguments that a published schema allows are taken, or the error names one to add", async () => {
  const { call } = await testShop({ sample: true });
  const samples = { amount: "10", dispute: "Marcus", customer: "Maria" };
  for (const tool of TOOLS) {
    const { properties, required = [] } = parametersOf(tool);
    const args = Object.fromEntries(
      required.map((name) => [name, properties[name].enum?.[0] ?? samples[name] ?? "X1"]),
    );
    const { error } = await call(tool.name, args);
    expect(error?.code, tool.name).not.toBe("internal_error");
    if (error?.code !== "invalid_arguments") continue;
    const toAdd = Object.keys(properties).filter(
      (name) => !(name in args) && error.message.includes(`"${name}"`),
    );
    expect(toAdd, `${tool.name}: ${error.message}`).not.toEqual([]);
  }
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
