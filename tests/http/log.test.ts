import { expect, onTestFinished, test, vi } from "vitest";
import { log, logTheConsole } from "@/lib/system/log";
import { testServer } from "../support/server";

const UNCALLED_MODEL = { PAYPILOT_MODEL_BASE_URL: "http://model.invalid/v1", PAYPILOT_MODEL_ID: "none" };

function captureLog() {
  const write = vi.spyOn(process.stderr, "write").mockImplementation(() => true);
  onTestFinished(() => write.mockRestore());
  return () => write.mock.calls.map(([line]) => JSON.parse(line));
}

test("no secret reaches the log, whichever error carries it", async () => {
  const env = {
    PAYPILOT_API_KEY: 'api"key"one',
    PAYPILOT_APPROVER_KEY: "approver-two",
    PAYPILOT_MODEL_API_KEY: "model-three",
  };
  const { shop, addKey } = await testServer({ env: { ...env, ...UNCALLED_MODEL }, paypal: true });
  const secrets = [...Object.values(env), "client-secret", shop.secret, await addKey("Ana", "owner")];
  const lines = captureLog();
  log.error("It failed", { error: new Error(`with ${secrets.join(" and ")}`) });
  log.warn("It failed", {
    nested: ["Bearer A21AAtoken-of-paypal", "postgres://me:pass@word@db.example/shop"],
  });

  const [fault, warning] = lines();
  expect(fault).toMatchObject({ level: "error", time: expect.any(String) });
  expect(fault.error.message).toBe(`with ${secrets.map(() => "[hidden]").join(" and ")}`);
  for (const secret of secrets) expect(fault.error.stack).not.toContain(secret);
  expect(warning.nested).toEqual(["Bearer [hidden]", "postgres://[hidden]@db.example/shop"]);
});

test("a request is logged without its query", async () => {
  const { api } = await testServer({ env: { PAYPILOT_LOG_REQUESTS: "1" } });
  const lines = captureLog();
  await api("/api/audit?text=Whitaker");
  await expect
    .poll(lines)
    .toMatchObject([{ method: "GET", path: "/api/audit", status: 200, address: "127.0.0.1" }]);
});

test("what a library prints is a line of the log too", () => {
  const { warn, error } = console;
  onTestFinished(() => void Object.assign(console, { warn, error }));
  const lines = captureLog();
  logTheConsole();
  console.error("It failed:", new Error("with Bearer A21AAtoken-of-paypal"));
  expect(lines()).toMatchObject([
    { level: "error", message: expect.stringContaining("with Bearer [hidden]\n") },
  ]);
});
