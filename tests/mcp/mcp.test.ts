import { describe, expect, test } from "vitest";
import { TOOLS } from "@/lib/tools/registry";
import { testServer } from "../support/server";
import { connect, REVISIONS, TRANSPORTS } from "./clients";

const WAYS = Object.keys(TRANSPORTS).flatMap((way) =>
  Object.keys(REVISIONS).map((revision) => [way, revision]),
);
const REFUND = { name: "refund_payment", arguments: { customer: "John", amount: 12.5 } };

test.each(WAYS)(
  "over %s in %s, a client asks and only a person releases the money",
  async (way, revision) => {
    const { url, api, sim, addKey } = await testServer({ paypal: true });
    const approver = await addKey("Ana", "approver");
    const client = await connect(TRANSPORTS[way](url, await addKey("Assistant", "agent")), revision);
    const call = async (name, args) => {
      const { structuredContent, content, isError } = await client.callTool({ name, arguments: args });
      expect(JSON.parse(content[0].text)).toEqual(structuredContent);
      return { ...structuredContent, isError };
    };
    expect(client.getNegotiatedProtocolVersion()).toBe(revision);

    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual(TOOLS.map(({ name }) => name));
    const hints = Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]));
    expect(hints.invoice_list).toMatchObject({ readOnlyHint: true, destructiveHint: false });
    expect(hints.payout_send).toMatchObject({ readOnlyHint: false, destructiveHint: true });

    const unpaid = await call("invoice_list", { status: "unpaid" });
    expect(unpaid).toMatchObject({ status: "done", isError: false });
    expect(unpaid.result.count).toBeGreaterThan(0);
    expect(await call("refund_payment", { customer: "John", amout: "1" })).toMatchObject({
      isError: true,
      error: { code: "invalid_arguments" },
    });
    expect(await call("payout_send", { vendor: "Nobody", amount: "5" })).toMatchObject({
      isError: true,
      status: "refused",
    });
    await expect(client.callTool({ name: "confirm" })).rejects.toMatchObject({ code: -32602 });

    const { status, action } = await call(REFUND.name, REFUND.arguments);
    const { action_id } = action;
    expect([status, action.approval_url]).toEqual(["pending", `${url}/approvals/${action_id}`]);
    expect(await call(REFUND.name, REFUND.arguments)).toMatchObject({
      repeated: true,
      action: { action_id },
    });
    const queue = await api("/api/actions?status=pending", { key: approver });
    expect(queue.body.actions).toMatchObject([{ action_id, requested_by: "Assistant", channel: "mcp" }]);
    expect(sim.movements()).toEqual([]);

    await api("/api/confirm", { key: approver, body: { action_id } });
    expect(sim.movements()).toMatchObject([{ kind: "refund", value: "12.50" }]);
    expect(JSON.stringify(await call("payment_status", { id: action_id }))).toContain('"succeeded"');
  },
);

test("a client is served as clients really call", async () => {
  const { api, sim } = await testServer();
  async function call(name, args, { path = "/mcp", accept = "application/json" } = {}) {
    const body = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } };
    return (await api(path, { body, headers: { accept } })).body.result.structuredContent;
  }
  for (const how of [{}, { accept: "*/*" }, { path: "/mcp/" }])
    expect(await call("invoice_list", {}, how)).toMatchObject({ status: "done" });

  const unset = { amount: null, currency: null, description: null };
  const items = (quantity) => JSON.stringify([{ name: "Vase", quantity, unit_price: "80" }]);
  for (const [quantity, value] of [
    [2, "160.00"],
    [1.125, "90.00"],
    [null, "80.00"],
  ]) {
    const link = await call("checkout_link_create", { ...unset, items: items(quantity) });
    expect(link.action.amount).toEqual({ value, currency: "USD" });
  }
  for (const [name, args] of [
    ["checkout_link_create", {}],
    ["invoice_create", { email: "a@b.example" }],
  ])
    expect((await call(name, { ...args, items: items("1.000") })).error.message).toContain("1000 or 1.00");

  for (const name of ["refund_payment", "hold_capture", "invoice_mark_paid"])
    expect((await call(name, { amount: null })).error.message).toContain('"amount" is blank');

  const { action_id } = (await call("refund_payment", { customer: "John", payment: null })).action;
  await api("/api/cancel", { body: { action_id, reason: "He keeps the mug" } });
  expect((await call("payment_status", { id: action_id })).result.summary).toContain("He keeps the mug");
  expect(sim.movements()).toEqual([]);
});

describe("who may connect", () => {
  const ping = (api, options) =>
    api("/mcp", {
      ...options,
      body: { jsonrpc: "2.0", id: 1, method: "ping" },
      headers: { accept: "application/json, text/event-stream", ...options.headers },
    });

  test("with real PayPal, no key that can confirm", async () => {
    const { api, addKey } = await testServer({ paypal: true, env: { PAYPILOT_API_KEY: "owner" } });
    for (const key of ["owner", await addKey("Ana", "approver")]) {
      const { status, body } = await ping(api, { key });
      expect([status, body.error.code]).toEqual([403, "key_can_confirm"]);
      expect(body.error.message).toContain("--role agent");
    }
  });

  test("nobody beyond loopback, unless the settings say so", async () => {
    const exposed = (env) => testServer({ host: "0.0.0.0", env: { PAYPILOT_API_KEY: "key", ...env } });
    expect((await ping((await exposed({})).api, { key: "key" })).body.error.code).toBe("mcp_disabled");
    expect((await ping((await exposed({ PAYPILOT_MCP_ALLOW_REMOTE: "1" })).api, { key: "key" })).status).toBe(
      200,
    );
  });

  test("no page of another site", async () => {
    const { api } = await testServer();
    expect((await ping(api, { headers: { origin: "http://localhost:1" } })).status).toBe(403);
  });

  test("a viewer, who is offered only what reads and refused the rest", async () => {
    const { url, addKey } = await testServer();
    const client = await connect(TRANSPORTS.HTTP(url, await addKey("Bookkeeper", "viewer")));
    const { tools } = await client.listTools();
    expect(new Set(tools.map(({ annotations }) => annotations.readOnlyHint))).toEqual(new Set([true]));
    expect((await client.callTool(REFUND)).structuredContent.error.code).toBe("forbidden");
  });
});

test("the bridge says when its key is wrong and when the server is gone", async () => {
  const { url, stop } = await testServer({ env: { PAYPILOT_API_KEY: "key" } });
  const client = await connect(TRANSPORTS.stdio(url, "wrong"));
  await expect(client.listTools()).rejects.toThrow(/wrong.*PAYPILOT_API_KEY/);
  await stop();
  expect(await client.callTool(REFUND)).toMatchObject({
    isError: true,
    structuredContent: { error: { code: "server_unreachable" } },
  });
});
