import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { SECOND_MS } from "@/lib/shared/time";
import { paypilot, startPayPilot } from "../support/command";
import { followEvents, parkRefund, standIn } from "../support/server";
import { scratchFolder } from "../support/store";

const key = "owner-key";

async function installation() {
  const paypal = await standIn();
  return {
    sim: paypal.sim,
    options: { cwd: scratchFolder(), env: { ...paypal.env, PAYPILOT_API_KEY: key } },
  };
}

const read = async ({ api }, { action_id }) => (await api(`/api/actions/${action_id}`, { key })).body.action;
const confirm = ({ api }, { action_id }, signal) => api("/api/confirm", { key, body: { action_id }, signal });

test("killed after PayPal has committed, the server restarts to one movement and its receipt", async () => {
  const { sim, options } = await installation();
  const first = await startPayPilot(["serve"], options);
  const action = await parkRefund(first.api, key);
  sim.faults.add({ on: "refund", kind: "hang_after" });
  const confirming = confirm(first, action).catch(() => "cut off");
  await expect.poll(() => sim.movements().length).toBe(1);
  await first.stop("SIGKILL");
  expect(await confirming).toBe("cut off");

  const second = await startPayPilot(["serve"], options);
  expect((await confirm(second, action)).status).toBe(409);
  await expect
    .poll(async () => (await read(second, action)).status, { timeout: 30 * SECOND_MS, interval: 500 })
    .toBe("succeeded");
  expect(sim.movements()).toMatchObject([
    { kind: "refund", value: "5.00", id: (await read(second, action)).paypal_id },
  ]);
  expect((await paypilot(["audit", "verify"], options)).code).toBe(0);
});

test("asked to stop, the server first finishes a Confirm, though its caller has hung up", async () => {
  const { sim, options } = await installation();
  const server = await startPayPilot(["serve"], options);
  const page = await followEvents(server.url, { "x-api-key": key });
  const action = await parkRefund(server.api, key);
  sim.faults.add({ on: "refund", kind: "pause" });
  const caller = new AbortController();
  confirm(server, action, caller.signal).catch(() => {});
  await expect.poll(() => sim.faults.pending()).toEqual([]);
  caller.abort();

  const ended = server.stop();
  await page.ended;
  expect(await Promise.race([ended, sleep(SECOND_MS, "still waiting")])).toBe("still waiting");
  sim.faults.release();
  const { code, stderr } = await ended;
  expect(code).toBe(0);
  expect(
    stderr
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line).level),
  ).toEqual(["info", "info"]);
  const { stdout: log } = await paypilot(["audit", "export"], options);
  expect(JSON.parse(log.trim().split("\n").at(-1))).toMatchObject({ event: "action.succeeded" });
  expect(sim.movements()).toHaveLength(1);
});

test("with the simulator, its records and a waiting card both survive a kill", async () => {
  const options = { cwd: scratchFolder(), env: { PAYPILOT_TRANSPORT: "mock", PAYPILOT_API_KEY: key } };
  const first = await startPayPilot(["serve"], options);
  const invoice = { customer: "Acme Corp", amount: "1,250", send: true };
  const { action, result } = (await first.api("/api/tools/invoice_create", { key, body: invoice })).body;
  await first.stop("SIGKILL");

  const second = await startPayPilot(["serve"], options);
  const sent = (await confirm(second, action)).body.action;
  expect(sent).toMatchObject({ status: "succeeded", result: { invoice_id: result.invoice_id } });
  const { status, body: page } = await second.api(new URL(sent.result.pay_url).pathname);
  expect(status).toBe(200);
  expect(page).toContain("1,250.00");
});

const canLimitFiles = spawnSync("prlimit", ["--version"]).status === 0;

test.runIf(canLimitFiles)(
  "a disk that takes no more refuses new work, and all carries on once it does",
  async () => {
    const { sim, options } = await installation();
    const server = await startPayPilot(["serve"], options);
    // The system fails every write to a file by this one process, as it would on a full disk.
    const limitFiles = (size) => execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${size}:`]);
    const waiting = await parkRefund(server.api, key);

    limitFiles(0);
    const refused = [
      await confirm(server, waiting),
      await server.api("/api/tools/refund_payment", { key, body: { customer: "John", amount: "3" } }),
    ];
    expect(refused.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual(
      Array(2).fill("503 storage_unavailable"),
    );
    expect([(await read(server, waiting)).status, sim.movements()]).toEqual(["pending", []]);

    limitFiles("unlimited");
    expect((await confirm(server, waiting)).body.action.status).toBe("succeeded");
    expect(sim.movements()).toHaveLength(1);
    await server.stop();
    expect((await paypilot(["audit", "verify"], options)).code).toBe(0);
    expect(readdirSync(join(options.cwd, ".paypilot")).sort()).toEqual([
      "audit-checkpoint.json",
      "paypilot.db",
      "secret",
    ]);
  },
);
