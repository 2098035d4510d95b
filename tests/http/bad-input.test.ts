import { once } from "node:events";
import { request } from "node:http";
import { expect, test, vi } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { log } from "@/lib/system/log";
import { parkRefund, testServer } from "../support/server";

const failure = ({ status, body }) => `${status} ${body.error?.code}`;

test("each kind of bad request gets its own code, and the server goes on", async () => {
  const { api, sim } = await testServer();
  const cases = [
    ["/api/chat", { body: "{" }, "400 invalid_json"],
    ["/api/chat", { body: "message=hi" }, "400 invalid_json"],
    ["/api/chat", { body: "null" }, "422 invalid_request"],
    ["/api/chat", { body: { message: " " } }, "422 invalid_request"],
    ["/api/chat", { body: { message: "a\0b" } }, "422 invalid_request"],
    ["/api/chat", { body: { message: "x".repeat(8001) } }, "422 invalid_request"],
    ["/api/chat", { body: { message: "x".repeat(1_000_000) } }, "413 body_too_large"],
    ["/mcp", { body: { message: "x".repeat(1_000_000) } }, "413 body_too_large"],
    ["/api/confirm", { body: "" }, "422 invalid_request"],
    ["/api/confirm", { body: { action_id: { $ne: null } } }, "422 invalid_request"],
    ["/api/resolve", { body: { action_id: "x", outcome: "maybe", note: "x" } }, "422 invalid_request"],
    ["/api/tools/invoice_list", { body: "[]" }, "422 invalid_arguments"],
    ["/api/tools/invoice_list", { body: "[".repeat(100_000) + "]".repeat(100_000) }, "422 nested_too_deep"],
    ["/api/actions?status=paid", {}, "422 invalid_request"],
    ["/api/actions?status=pending&status=failed", {}, "422 invalid_request"],
    ["/api/actions?limit=1000000", {}, "422 invalid_request"],
    ["/api/actions?before=1e30", {}, "422 invalid_request"],
    ["/api/actions/%E0%A4%A", {}, "422 invalid_request"],
    ["/api/actions/%00", {}, "422 invalid_request"],
    ["/chat/%E0%A4%A", {}, "422 invalid_request"],
    ["/", { body: "[]" }, "405 method_not_allowed"],
    ["/api/health", { method: "PROPFIND" }, "405 method_not_allowed"],
    ["/api/nothing", {}, "404 not_found"],
    ["/api/confirm", {}, "405 method_not_allowed"],
  ];
  for (const [path, options, expected] of cases) {
    expect(failure(await api(path, options)), `${path} ${JSON.stringify(options).slice(0, 60)}`).toBe(
      expected,
    );
  }
  expect(sim.movements()).toEqual([]);
  expect((await api("/api/chat", { body: '\ufeff{"message": "Who hasn\'t paid yet?"}' })).status).toBe(200);
});

test.each([
  ["a body that is declared too large", { "x-api-key": "key", "content-length": "5000000" }, "{", 413],
  ["a body that turns out too large", { "x-api-key": "key" }, " ".repeat(1_000_001), 413],
  ["a wrong key", { "x-api-key": "wrong", "content-length": "100" }, "{", 401],
])("%s is answered before the body has ended", async (_, headers, start, status) => {
  const { url } = await testServer({ env: { PAYPILOT_API_KEY: "key" } });
  const sending = request(`${url}/api/chat`, { method: "POST", headers }).on("error", () => {});
  sending.write(start);
  const [reply] = await once(sending, "response");
  expect(reply.statusCode).toBe(status);
  sending.destroy();
});

test("requests over the limit get 429 until the minute is up", async () => {
  const { api, advance } = await testServer({ env: { PAYPILOT_REQUESTS_PER_MINUTE: "2" } });
  const ask = async () => (await api("/api/session")).status;
  expect([await ask(), await ask(), await ask()]).toEqual([200, 200, 429]);
  advance(MINUTE_MS);
  expect(await ask()).toBe(200);
});

test("without a model, chat names the missing settings and approvals still work", async () => {
  const { api } = await testServer({ model: null, env: { PAYPILOT_MODEL_ID: "some-model" } });
  const reply = await api("/api/chat", { body: { message: "Hello" } });
  expect(failure(reply)).toBe("503 model_not_configured");
  expect(reply.body.error.message).toContain("PAYPILOT_MODEL_BASE_URL");
  const { action_id } = await parkRefund(api);
  expect((await api("/api/confirm", { body: { action_id } })).body.action.status).toBe("succeeded");
});

test("with the database gone, health fails and nothing is sent", async () => {
  const { api, sim, runtime } = await testServer();
  const { action_id } = await parkRefund(api);
  vi.spyOn(log, "error").mockImplementation(() => {});
  await runtime.store.close();
  expect(failure(await api("/api/health"))).toBe("503 storage_unavailable");
  expect(failure(await api("/api/confirm", { body: { action_id } }))).toBe("503 storage_unavailable");
  expect(sim.movements()).toEqual([]);
});
