import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openSqlite } from "@/db/sqlite";
import { withLock } from "@/lib/audit/chain";
import { HOUR_MS } from "@/lib/shared/time";
import { launch, paypilot } from "../support/command";
import { parkRefund, testServer } from "../support/server";
import { scratchFolder } from "../support/store";

const failure = (pattern) => ({ code: 1, stdout: "", stderr: expect.stringMatching(pattern) });

test("back up under a running server, refund, restore, and review", async () => {
  const env = { PAYPILOT_DATA_DIR: scratchFolder(), PAYPILOT_TRANSPORT: "mock" };
  const cwd = scratchFolder();
  const run = (...args) => paypilot(args, { env, cwd });
  const confirm = ({ api }, { action_id }) => api("/api/confirm", { body: { action_id } });
  const before = await testServer({ env, demo: false });
  const card = await parkRefund(before.api);

  expect(await run("backup", "shop.backup")).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("the chain holds"),
  });
  await confirm(before, card);
  const waiting = await parkRefund(before.api, undefined, "2.00");
  expect(await run("restore", "shop.backup", "--replace")).toEqual(failure(/Stop every server/));
  await before.stop();
  const { code, stdout } = await run("restore", "shop.backup", "--replace");
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(
      /of 2 actions since the backup is kept.*1 waiting card has expired.*Sending is paused/s,
    ),
  ]);

  const after = await testServer({ env, demo: false });
  expect((await after.api("/api/session")).body.paused).toBe(true);
  expect((await confirm(after, card)).status).toBe(409);
  expect((await confirm(after, waiting)).status).toBe(410);
  expect((await confirm(after, await parkRefund(after.api, undefined, "1.00"))).status).toBe(503);
  expect((await after.api("/api/restore/resume", { body: {} })).status).toBe(409);
  after.advance(4 * HOUR_MS);
  expect((await after.api("/api/restore")).body.review).toMatchObject({
    complete: true,
    counted: [],
  });
  expect((await after.api("/api/restore/resume", { body: {} })).status).toBe(200);
  expect((await after.api(`/api/actions/${card.action_id}`)).body.action.status).toBe("succeeded");
  expect((await after.api("/api/restore")).body).toEqual({ review: null });
  expect((await after.api("/api/audit/verify")).body.intact).toBe(true);
  await after.stop();

  writeFileSync(join(env.PAYPILOT_DATA_DIR, "paypilot.db"), "what a bad disk left");
  expect(await run("restore", "shop.backup", "--replace")).toEqual(
    failure(/not a database.*empty data folder/),
  );
  rmSync(env.PAYPILOT_DATA_DIR, { recursive: true });
  expect((await run("restore", "shop.backup")).code).toBe(0);
  expect((await run("audit", "verify")).code).toBe(0);
});

test("after a lost database the keys are suspended, and the owner gets in as the restore says", async () => {
  const env = { PAYPILOT_DATA_DIR: scratchFolder(), PAYPILOT_TRANSPORT: "mock" };
  const cwd = scratchFolder();
  const run = (...args) => paypilot(args, { env, cwd });
  const key = (await run("keys", "add", "Olivia", "--role", "owner")).stdout.trim();
  await run("backup", "shop.backup");
  rmSync(env.PAYPILOT_DATA_DIR, { recursive: true });
  expect((await run("restore", "shop.backup")).stdout).toMatch(/Suspended.*: Olivia\..*"paypilot sign-in"/s);

  const { api } = await testServer({ env, demo: false });
  expect(await api("/api/restore", { key })).toMatchObject({ status: 401 });
  const [, code] = (await run("sign-in")).stdout.trim().split("#pass=");
  const [cookie] = (await api("/api/session", { body: { code } })).headers.get("set-cookie").split(";");
  const resume = {
    body: { acknowledge: ["incomplete"] },
    headers: { cookie, "sec-fetch-site": "same-origin" },
  };
  expect((await api("/api/restore/resume", resume)).status).toBe(200);
  expect((await api("/api/restore", { key })).status).toBe(200);
});

test("what a killed restore leaves is removed by the next start, and a running one is left alone", async () => {
  const [source, env] = [{ PAYPILOT_DATA_DIR: scratchFolder() }, { PAYPILOT_DATA_DIR: scratchFolder() }];
  const cwd = scratchFolder();
  const secret = { PAYPILOT_SECRET: "a secret that is long enough for this test" };
  const store = openSqlite(join(source.PAYPILOT_DATA_DIR, "paypilot.db"));
  // Enough that the restore is still at work when it is stopped.
  await withLock(
    { store, account: "simulator", secret: secret.PAYPILOT_SECRET, now: Date.now },
    async (tx) => {
      for (let n = 0; n < 10_000; n++) await tx.log({ event: "test", actor: "Test", summary: `${n}` });
    },
  );
  await store.close();
  await paypilot(["backup", "shop.backup"], { env: { ...source, ...secret }, cwd });

  const { child, stop } = launch(["restore", "shop.backup"], { env: { ...env, ...secret }, cwd });
  const scratch = () =>
    readdirSync(env.PAYPILOT_DATA_DIR, { recursive: true }).filter((name) => name.endsWith("copy.db"));
  await expect.poll(scratch, { interval: 2 }).toHaveLength(1);
  child.kill("SIGSTOP");
  onTestFinished(() => child.kill("SIGKILL"));
  await (await testServer({ env })).stop();
  expect(scratch()).toHaveLength(1);
  await stop("SIGKILL");
  await testServer({ env });
  expect(readdirSync(env.PAYPILOT_DATA_DIR).filter((name) => name.startsWith("."))).toEqual([]);
});
