import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { CHECKS } from "@/lib/cli/doctor";
import { readEnvFile } from "@/lib/server/env-file";
import { startSetup } from "@/lib/setup/server";
import { createSimulator, serveSimulator } from "@/lib/simulator";
import { scriptedModel } from "../support/model";
import { apiAt, testServer, withoutPages } from "../support/server";
import { scratchFolder } from "../support/store";

const SHOP = { paypal: "simulator", currency: "EUR", time_zone: "Europe/Berlin" };
const cookieOf = ({ headers }) => ({ cookie: headers.get("set-cookie").split(";")[0] });

/** The set-up's server without its page, entered by its link. It looks for no model unless told where. */
async function setUp({ folder = scratchFolder(), outer = {}, modelServers = [] } = {}) {
  const envFile = join(folder, ".env");
  const storage = { PAYPILOT_DATA_DIR: join(folder, "data") };
  const server = await startSetup({
    port: 0,
    app: withoutPages,
    checks: CHECKS,
    envFile,
    outer: { ...storage, ...outer },
    modelServers,
  });
  onTestFinished(server.close);
  const [url, code] = server.link.split("/#setup=");
  const api = apiAt(url);
  const headers = cookieOf(await api("/api/setup/session", { body: { code } }));
  const saved = () => readEnvFile(envFile).values;
  return {
    ...server,
    folder,
    envFile,
    api,
    code,
    saved,
    ask: (path, body) => api(`/api/setup${path}`, { body, headers }),
    serve: () => testServer({ env: { ...saved(), ...storage } }),
  };
}

async function payPal() {
  const sim = createSimulator({ credentials: { clientId: "id", clientSecret: "the #secret" } });
  const { url, close } = await serveSimulator(sim);
  onTestFinished(close);
  return { sim, app: { paypal: "sandbox", client_id: "id", client_secret: "the #secret", stand_in: url } };
}

test("the link lets one browser in, on loopback, and nothing else is served", async () => {
  const { api, link, code, envFile } = await setUp();
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:/);
  expect((await api("/api/setup/session", { body: { code } })).body.error.message).toMatch(
    /been used.*run it again/,
  );
  expect((await api("/api/setup/session", { body: { code: "other" } })).status).toBe(401);
  for (const path of ["", "/local-models"]) expect((await api(`/api/setup${path}`)).status).toBe(401);
  for (const path of ["", "/paypal", "/model", "/shop"])
    expect((await api(`/api/setup${path}`, { body: SHOP })).status).toBe(401);
  expect((await api("/api/setup", { headers: { origin: "https://other.example" } })).status).toBe(403);
  expect((await api("/api/actions")).body.error.code).toBe("being_set_up");
  expect(existsSync(envFile)).toBe(false);
});

test("it writes a private .env, makes the keys, sets the limits and signs the owner in", async () => {
  const { ask, saved, envFile, finished, serve } = await setUp();
  const reply = await ask("", { ...SHOP, payout_max_per_24h: "€1,500" });
  await finished;
  expect(statSync(envFile).mode & 0o777).toBe(0o600);
  expect(saved()).toMatchObject({ PAYPILOT_TRANSPORT: "mock", PAYPILOT_TIME_ZONE: "Europe/Berlin" });

  const { api } = await serve();
  const headers = cookieOf(reply);
  expect((await api("/api/session", { headers })).body).toMatchObject({
    caller: { role: "owner" },
    currency: "EUR",
  });
  expect((await api("/api/session", { key: saved().PAYPILOT_API_KEY })).body.caller.role).toBe("agent");
  expect((await api("/api/policy", { headers })).body.policy.payout).toEqual({
    max_per_24h: { EUR: "1500.00" },
  });
});

test("a second run changes what was asked, keeps all else, and shows no secret", async () => {
  const { app } = await payPal();
  const first = await setUp();
  const theirs =
    "# Ours\r\nOTHER=1\r\nexport PAYPILOT_CURRENCY=GBP\r\nPAYPILOT_API_KEY=the-owners-own-long-key\r\n";
  writeFileSync(first.envFile, `${theirs}PAYPILOT_TRANSPORT=mock\r\nPAYPAL_CLIENT_ID=\r\n`);
  const model = { model_url: "http://127.0.0.1:9/v1", model_id: "m", model_key: "model-secret" };
  await first.ask("", { ...SHOP, ...app, ...model, refund_max_per_payment: "80" });
  const before = first.saved();
  expect(before).toMatchObject({
    PAYPAL_CLIENT_SECRET: "the #secret",
    PAYPILOT_API_KEY: "the-owners-own-long-key",
  });
  expect(Object.keys(before)).not.toContain("PAYPILOT_TRANSPORT");
  expect(Object.keys(before)).not.toContain("PAYPILOT_APPROVER_KEY");

  const { ask, saved, envFile } = await setUp({ folder: first.folder });
  const { body: state } = await ask("");
  expect(state.stored).toEqual(["client_secret", "model_key"]);
  expect(JSON.stringify(state)).not.toMatch(/#secret|model-secret|own-long-key/);
  expect((await ask("/paypal", state.answers)).body.limits).toEqual({
    refund_max_per_payment: { EUR: "80.00" },
  });
  const elsewhere = await ask("/paypal", { ...state.answers, stand_in: `${app.stand_in}/other` });
  expect(elsewhere.body.error.details.fields).toHaveProperty("client_secret");
  const inDollars = await ask("/shop", { ...state.answers, currency: "USD" });
  expect(inDollars.body.error.details.fields.refund_max_per_payment).toContain("limited in EUR");

  await ask("", { ...state.answers, time_zone: "UTC", model_url: "http://127.0.0.1:9/other" });
  expect(saved()).toEqual({
    ...before,
    PAYPILOT_TIME_ZONE: "UTC",
    PAYPILOT_MODEL_BASE_URL: "http://127.0.0.1:9/other",
    PAYPILOT_MODEL_API_KEY: undefined,
  });
  expect(readFileSync(envFile, "utf8")).toContain(theirs.replace("GBP", "EUR"));
});

test("a bad answer is named by its field, and nothing is saved", async () => {
  const { app } = await payPal();
  const { ask, envFile } = await setUp({ outer: { PAYPILOT_TIME_ZONE: "Europe/Berlin" } });
  for (const [answers, field, words] of [
    [{ paypal: "sandbox" }, "client_id", "Paste the client ID"],
    [{ ...app, paypal: "live" }, "go_live", "Tick the box"],
    [{ ...app, stand_in: "https://paypal.example" }, "stand_in", "must be on loopback"],
    [{ model_url: "localhost:11434", model_id: "m" }, "model_url", "The address must begin with http"],
    [{ payout_max_per_payment: "1.000" }, "payout_max_per_payment", "1000 or 1.00"],
    [{ time_zone: "UTC" }, "time_zone", "PAYPILOT_TIME_ZONE is set in the terminal"],
  ]) {
    const { body } = await ask("", { ...SHOP, ...answers });
    expect(body.error.details.fields[field]).toContain(words);
  }
  expect((await ask("", { ...SHOP, model_id: "m\nPAYPAL_MODE=live" })).status).toBe(422);
  expect(existsSync(envFile)).toBe(false);
});

test("it offers the models of those servers that answer as one", async () => {
  const [model, { app }] = [await scriptedModel(), await payPal()];
  onTestFinished(model.close);
  const modelServers = [
    { name: "Something else", url: app.stand_in },
    { name: "Ollama", url: model.url },
  ];
  const { ask } = await setUp({ modelServers });
  expect((await ask("/local-models")).body.servers).toEqual([{ ...modelServers[1], models: ["scripted"] }]);
});
