import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { accountOf } from "@/lib/server/account";
import { readEnvFile } from "@/lib/server/env-file";
import { ConfigurationError, parseSettings, unknownVariables, VARIABLE_NAMES } from "@/lib/server/settings";

const MOCK = { PAYPILOT_TRANSPORT: "mock" };
const APP = { PAYPAL_CLIENT_ID: "id", PAYPAL_CLIENT_SECRET: "secret" };

function faultsOf(env) {
  try {
    parseSettings(env);
    return [];
  } catch (error) {
    expect(error).toBeInstanceOf(ConfigurationError);
    return error.faults.map((fault) => fault.split(" ")[0]);
  }
}

describe("settings", () => {
  test("the defaults are the sandbox, dollars and ten minutes", () => {
    expect(parseSettings(APP)).toMatchObject({
      paypal: { mode: "sandbox", baseUrl: undefined },
      currency: "USD",
      actionTtlMs: 600_000,
      model: undefined,
      modelMissing: ["PAYPILOT_MODEL_BASE_URL", "PAYPILOT_MODEL_ID"],
    });
  });

  test.each([undefined, "", "real", "simulator"])(
    "a transport of %j never falls back to the simulator",
    (value) => {
      expect(faultsOf({ PAYPILOT_TRANSPORT: value })).toEqual(["PAYPAL_CLIENT_ID", "PAYPAL_CLIENT_SECRET"]);
    },
  );

  test("beside live credentials, Mock is the simulator and a near miss is refused", () => {
    const live = (PAYPILOT_TRANSPORT) => ({ ...APP, PAYPAL_MODE: "live", PAYPILOT_TRANSPORT });
    expect(parseSettings(live(" Mock")).paypal).toBeUndefined();
    for (const value of ["simulator", "mokc", '"mock"', "sandbox"])
      expect(faultsOf(live(value))).toEqual(["PAYPILOT_TRANSPORT"]);
    for (const value of [undefined, "real"]) expect(parseSettings(live(value)).paypal.mode).toBe("live");
  });

  test("one error names every variable at fault, and quotes no value", () => {
    const env = { PAYPAL_CLIENT_ID: "id", PAYPAL_MODE: "hunter2", DATABASE_URL: "mysql://me:hunter2@db/x" };
    expect(faultsOf(env).sort()).toEqual([
      "DATABASE_URL",
      "PAYPAL_CLIENT_SECRET",
      "PAYPAL_MODE",
      "PAYPILOT_SECRET",
    ]);
    expect(() => parseSettings(env)).not.toThrow(/hunter2/);
  });

  test.each([
    ["PAYPAL_BASE_URL", "https://paypal.example"],
    ["PAYPAL_BASE_URL", "http://127.0.0.1.paypal.example"],
    ["PAYPAL_BASE_URL", "http://localhost@paypal.example"],
    ["PAYPAL_BASE_URL", "127.0.0.1:8932"],
    ["PAYPILOT_ACTION_TTL_SECONDS", "0"],
    ["PAYPILOT_ACTION_TTL_SECONDS", "10m"],
    ["PAYPILOT_CURRENCY", "dollars"],
    ["PAYPILOT_TIME_ZONE", "Mars/Olympus"],
    ["PAYPILOT_URL", "https://shop.example/paypilot"],
    ["PAYPILOT_MODEL_BASE_URL", "localhost:11434"],
    ["PAYPILOT_MCP_ALLOW_REMOTE", "perhaps"],
    ["PAYPILOT_API_KEY", "schlüssel"],
  ])("%s=%s is refused", (name, value) => {
    expect(faultsOf({ ...APP, [name]: value })).toEqual([name]);
  });

  test("the key that asks cannot be the key that confirms", () => {
    expect(faultsOf({ ...MOCK, PAYPILOT_API_KEY: "same", PAYPILOT_APPROVER_KEY: "same" })).toEqual([
      "PAYPILOT_API_KEY",
    ]);
  });

  test("a misspelt variable is noticed", () => {
    expect(unknownVariables({ ...MOCK, PAYPILOT_APROVER_KEY: "x", HOME: "/" })).toEqual([
      "PAYPILOT_APROVER_KEY",
    ]);
  });

  test("the simulator, each mode, each app and a stand-in are separate accounts", () => {
    const envs = [
      MOCK,
      APP,
      { ...APP, PAYPAL_MODE: "live" },
      { ...APP, PAYPAL_CLIENT_ID: "other" },
      { ...APP, PAYPAL_BASE_URL: "http://127.0.0.1:8932" },
    ];
    const accountFor = (env) => accountOf(parseSettings(env).paypal).account;
    expect(new Set(envs.map(accountFor)).size).toBe(envs.length);
    expect(accountFor({ ...APP, PAYPAL_CLIENT_SECRET: "rotated" })).toBe(accountFor(APP));
  });

  test.each([".env.example", "docs/settings.md"])("%s names every variable", (path) => {
    const text = readFileSync(path, "utf8");
    expect(VARIABLE_NAMES.filter((name) => !text.includes(name))).toEqual([]);
  });

  test("the example, copied as it is, lacks only PayPal's credentials", () => {
    expect(faultsOf(readEnvFile(".env.example").values)).toEqual([
      "PAYPAL_CLIENT_ID",
      "PAYPAL_CLIENT_SECRET",
    ]);
  });
});
