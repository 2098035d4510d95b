import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/shared/time";
import { paypilot } from "../support/command";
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
  expect(await run("restore", "shop.backup", "--replace")).toEqual(failure(/Stop every server/));
  await before.stop();
  const { code, stdout } = await run("restore", "shop.backup", "--replace");
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/1 waiting card has expired.*Sending is paused/s),
  ]);

  const after = await testServer({ env, demo: false });
  expect((await after.api("/api/session")).body.paused).toBe(true);
  expect((await confirm(after, card)).status).toBe(410);
  expect((await confirm(after, await parkRefund(after.api, undefined, "1.00"))).status).toBe(503);
  expect((await after.api("/api/restore/resume", { body: {} })).status).toBe(409);
  after.advance(4 * HOUR_MS);
  expect((await after.api("/api/restore")).body.review).toMatchObject({
    complete: true,
    counted: [{ counts_as: "refund" }],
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
