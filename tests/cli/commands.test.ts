import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { COMMANDS } from "@/lib/cli/commands";
import { paypilot, startPayPilot } from "../support/command";
import { parkRefund, standIn, testServer } from "../support/server";
import { scratchFolder } from "../support/store";

describe("paypilot", () => {
  test("has --help and --version", async () => {
    const { stdout } = await paypilot(["--help"]);
    for (const { name } of COMMANDS) expect(stdout).toContain(`paypilot ${name}`);
    expect((await paypilot(["--version"])).stdout.trim()).toBe(
      JSON.parse(readFileSync("package.json", "utf8")).version,
    );
  });

  test.each([
    [["serv"], 2, /no command "serv"/],
    [["serve", "--prot", "1"], 2, /--prot/],
    [["demo", "--port", "eighty"], 2, /--port must be/],
    [["keys", "add", "Ana"], 2, /viewer, agent, approver, owner/],
    [
      ["serve", "--port", "0"],
      1,
      /ConfigurationError.*PAYPAL_CLIENT_ID.*PAYPAL_CLIENT_SECRET.*paypilot setup/s,
    ],
    [["audit", "verify"], 1, /no database/],
    [["backup", "shop.backup"], 1, /no database/],
    [["restore", "shop.backup"], 1, /no file .*shop.backup/],
  ])("%j says what is wrong, and leaves nothing behind", async (args, code, message) => {
    const cwd = scratchFolder();
    const result = await paypilot(args, { cwd });
    expect(result).toEqual({ code, stdout: "", stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(readdirSync(cwd)).toEqual([]);
  });
});

test("demo answers a chat and serves pages, without touching PayPal or the real data", async () => {
  const { sim, env } = await standIn();
  const [cwd, temporary] = [scratchFolder(), scratchFolder()];
  const settings = Object.entries({ ...env, PAYPILOT_DATA_DIR: "real", PAYPILOT_CURENCY: "EUR" });
  writeFileSync(join(cwd, ".env"), settings.map((pair) => pair.join("=")).join("\n"));
  const { url, api, stop } = await startPayPilot(["demo"], { cwd, env: { TMPDIR: temporary } });

  const { body } = await api("/api/chat", { body: { message: "Pay Northwind Paper $42.50" } });
  expect(body.tool_calls).toMatchObject([{ name: "payout_send", action: { asker_may_confirm: true } }]);
  expect((await api("/api/chat", { body: " ".repeat(2_000_000) })).status).toBe(413);

  // As Java's client and "curl --http2" ask over plain HTTP.
  const upgrading = get(`${url}/api/health`, { headers: { connection: "Upgrade", upgrade: "h2c" } });
  expect((await once(upgrading, "response"))[0].resume().statusCode).toBe(200);

  const [page, again] = [await api("/"), await api("/")];
  const policy = page.headers.get("content-security-policy");
  const [, nonce] = /script-src 'nonce-(.+?)' 'strict-dynamic';/.exec(policy);
  expect(policy).toContain("frame-ancestors 'none'");
  expect(again.headers.get("content-security-policy")).not.toContain(nonce);
  const scriptNonces = page.body.match(/<script[^>]*>/g).map((tag) => /nonce="(.+?)"/.exec(tag)?.[1]);
  expect(new Set(scriptNonces)).toEqual(new Set([nonce]));

  const clash = await paypilot(["demo", "--port", new URL(url).port]);
  expect(clash).toMatchObject({ code: 1, stderr: expect.stringContaining("in use") });

  const { code, stdout } = await stop("SIGINT");
  expect(code).toBe(0);
  expect(stdout).toContain("not an AI model");
  expect(stdout).toContain("PAYPILOT_CURENCY is not a setting");
  expect([sim.requests, readdirSync(cwd), readdirSync(temporary)]).toEqual([[], [".env"], []]);
});

test("simulator stands in for PayPal", async () => {
  const { url } = await startPayPilot(["simulator"]);
  const env = {
    PAYPILOT_TRANSPORT: "",
    PAYPAL_BASE_URL: url,
    PAYPAL_CLIENT_ID: "any",
    PAYPAL_CLIENT_SECRET: "any",
  };
  const { api, addKey } = await testServer({ env });
  expect((await parkRefund(api, await addKey("Ana", "agent"))).counterparty).toContain("John");
});

test("keys are added and revoked under a running server, and its log hears of both", async () => {
  const env = { PAYPILOT_DATA_DIR: join(scratchFolder(), "data"), PAYPILOT_API_KEY: "owner" };
  const { api } = await testServer({ env });
  const added = await paypilot(["keys", "add", "Ana B", "--role", "approver"], { env });
  expect(added.stdout).toMatch(/^pp_[\w-]{43}\n$/);
  const key = added.stdout.trim();
  expect((await api("/api/session", { key })).body.caller).toEqual({ name: "Ana B", role: "approver" });

  expect((await paypilot(["keys", "revoke", "ana b"], { env })).code).toBe(0);
  expect((await api("/api/session", { key })).status).toBe(401);
  expect((await paypilot(["keys", "list"], { env })).stdout).toMatch(/^Ana B +approver .*revoked/);
  const events = async () =>
    (await api("/api/audit", { key: "owner" })).body.entries.map(({ event }) => event);
  await expect.poll(events).toEqual(["key.revoked", "key.added"]);
  for (const name of ["", "paypilot.db", "secret"]) {
    expect(statSync(join(env.PAYPILOT_DATA_DIR, name)).mode & 0o077, `others' access to "${name}"`).toBe(0);
  }
});

test("audit verify and export name the first entry that was changed", async () => {
  const env = { PAYPILOT_DATA_DIR: scratchFolder() };
  const { api, stop } = await testServer({ env });
  await api("/api/confirm", { body: { action_id: (await parkRefund(api)).action_id } });
  await stop();
  expect(existsSync(join(env.PAYPILOT_DATA_DIR, "audit-checkpoint.json"))).toBe(true);
  expect(await paypilot(["audit", "verify"], { env })).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("3 entries"),
  });

  const db = new Database(join(env.PAYPILOT_DATA_DIR, "paypilot.db"));
  db.exec("update audit_log set actor = 'Somebody else' where seq = 2").close();
  expect(await paypilot(["audit", "verify"], { env })).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("Entry 2"),
  });
  const { code, stdout, stderr } = await paypilot(["audit", "export"], { env });
  expect([code, stderr]).toEqual([1, expect.stringContaining("Entry 2")]);
  expect(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).seq),
  ).toEqual([1, 2, 3]);
});

test.each([
  ["the settings' owner", { PAYPILOT_API_KEY: "asks", PAYPILOT_APPROVER_KEY: "confirms" }, "Approver key"],
  ["a new owner, where none is left", {}, "Owner 2"],
])("sign-in prints a link that signs in %s, once", async (_, keys, name) => {
  const env = { PAYPILOT_TRANSPORT: "mock", PAYPILOT_DATA_DIR: scratchFolder(), ...keys };
  const { api, url, addKey } = await testServer({ env });
  await addKey("Owner", "viewer");
  const { stdout } = await paypilot(["sign-in", "--port", new URL(url).port], { env });
  const [address, code] = stdout.trim().split("/#pass=");
  expect(address).toBe(url);
  expect((await api("/api/session", { body: { code } })).body.caller).toEqual({ name, role: "owner" });
  expect((await api("/api/session", { body: { code } })).status).toBe(401);
});
