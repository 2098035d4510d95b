import { expect, onTestFinished, test } from "vitest";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { createSimulator, serveSimulator } from "@/lib/simulator";
import { paypilot, startPayPilot } from "../support/command";
import { followEvents } from "../support/server";
import { FULL_SIZE } from "../support/size";
import { scratchPostgres } from "../support/store";

const key = "owner-key";
const vendors = [{ name: "Northwind Paper", email: "billing@northwind.example" }];
const patiently = { timeout: 90 * SECOND_MS, interval: 250 };

/** Two `paypilot serve` processes on one database and one PayPal. `between` sees each one's calls to it. */
async function twoServers({ policy, env, between = (_server, request, pass) => pass(request) }) {
  const sim = createSimulator({ payoutDelayMs: 0 });
  sim.given.deposit({ amount: "100000" });
  const storage = { DATABASE_URL: await scratchPostgres(), PAYPILOT_SECRET: "a shared secret" };
  const app = { PAYPAL_CLIENT_ID: "id", PAYPAL_CLIENT_SECRET: "secret", PAYPILOT_API_KEY: key };
  const start = async (index) => {
    const paypal = await serveSimulator({ ...sim, fetch: (request) => between(index, request, sim.fetch) });
    onTestFinished(paypal.close);
    const server = await startPayPilot(["serve"], {
      env: { ...storage, ...app, ...env, PAYPAL_BASE_URL: paypal.url },
    });
    return { ...server, ask: (path, body, method) => server.api(path, { key, body, method }) };
  };
  // Together, so that they also race to make the tables.
  const servers = await Promise.all([0, 1].map(start));
  expect((await servers[0].ask("/api/policy", { version: 1, vendors, ...policy }, "PUT")).status).toBe(200);
  return { sim, servers, storage };
}

const pay = (server, amount, deal) =>
  server.ask("/api/tools/payout_send", { vendor: "Northwind", amount, deal });

async function eightAtATime(items, work) {
  const queue = items.entries();
  const lane = async () => {
    for (const [index, item] of queue) await work(item, index);
  };
  await Promise.all(Array.from({ length: 8 }, lane));
}

async function auditLog(storage) {
  const { code, stdout } = await paypilot(["audit", "export"], { env: storage });
  expect(code, "the chain holds").toBe(0);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const COUNT = FULL_SIZE ? 1000 : 80;

test(`${COUNT} actions, each confirmed at both servers while one is killed, move once each`, {
  timeout: 10 * MINUTE_MS,
}, async () => {
  let killed: Promise<unknown> | undefined;
  const { sim, servers, storage } = await twoServers({
    // Halfway, whichever server is paying dies with its payout made and the reply unread.
    async between(index, request, pass) {
      const reply = await pass(request);
      const isPayout = request.method === "POST" && request.url.endsWith("/payouts");
      if (isPayout && !killed && sim.state.movements.length >= COUNT / 2) {
        killed = servers[index].stop("SIGKILL").then(() => servers[1 - index]);
        await killed;
      }
      return reply;
    },
  });
  const amounts = Array.from({ length: COUNT }, (_, n) => ((101 + n) / 100).toFixed(2));
  const ids = [];
  await eightAtATime(amounts, async (amount, n) => {
    ids[n] = (await pay(servers[n % 2], amount)).body.action.action_id;
  });

  const answers = new Set();
  await eightAtATime(ids, async (action_id) => {
    const confirmAt = (server) =>
      server.ask("/api/confirm", { action_id }).then(
        ({ status }) => status,
        () => "dead",
      );
    answers.add((await Promise.all(servers.map(confirmAt))).sort().join(" and "));
  });
  // "409 and dead" is an action that the killed server had claimed.
  expect([...answers].sort()).toEqual(["200 and 409", "200 and dead", "409 and dead"]);

  const survivor = await killed;
  const open = async () =>
    (await survivor.ask("/api/actions?status=pending,executing,unknown,submitted&limit=1")).body.actions;
  await expect.poll(open, patiently).toEqual([]);
  expect(
    sim
      .movements()
      .map(({ value }) => value)
      .sort(),
  ).toEqual(amounts.toSorted());
  const log = await auditLog(storage);
  const idsOf = (event) =>
    log
      .filter((entry) => entry.event === event)
      .map(({ action_id }) => action_id)
      .sort();
  expect(idsOf("action.confirmed")).toEqual(ids.toSorted());
  expect(idsOf("action.succeeded")).toEqual(ids.toSorted());
  expect(idsOf("action.resent")).not.toEqual([]);
});

test("caps, deals, keys, the worker and live updates are the same from either server", async () => {
  const policy = { payout: { max_per_24h: { USD: "1000.00" }, auto_approve_up_to: { USD: "100.00" } } };
  const { sim, servers, storage } = await twoServers({
    policy,
    env: { PAYPILOT_ACTION_TTL_SECONDS: "1" },
  });
  const [first, second] = servers;
  const { body: made } = await first.ask("/api/keys", { name: "Vera", role: "viewer" });
  const page = await followEvents(second.url, { "x-api-key": made.key });
  const heard = (id) => page.events.filter(({ action_id }) => action_id === id).map(({ event }) => event);
  await expect.poll(() => page.events.length, patiently).toBeGreaterThan(0);

  // Both workers see this card run out, and the page on the other server hears of it once.
  const left = (await pay(first, "1")).body.action;
  await expect.poll(() => heard(left.action_id), patiently).toEqual(["action.proposed", "action.expired"]);
  await second.ask("/api/policy", { version: 1, vendors, ...policy, approvals: { ttl_seconds: 600 } }, "PUT");
  // The first payout to a new address waits, and lets the later ones go by themselves.
  await second.ask("/api/confirm", { action_id: (await pay(first, "15")).body.action.action_id });

  const outcomes = async (calls) =>
    (await Promise.all(calls)).map(({ body }) => body.error?.code ?? "sent").sort();
  const oneDeal = Array.from({ length: 10 }, (_, n) => pay(servers[n % 2], `9${n}`, "INV-1"));
  expect(await outcomes(oneDeal)).toEqual([...Array(9).fill("deal_already_paid"), "sent"]);
  const many = Array.from({ length: 30 }, (_, n) => pay(servers[n % 2], "100", `BILL-${n}`));
  expect(await outcomes(many)).toEqual([...Array(22).fill("over_daily_cap"), ...Array(8).fill("sent")]);
  expect(sim.movements()).toHaveLength(10);

  await first.ask("/api/keys/Vera", undefined, "DELETE");
  await page.ended;
  expect((await second.api("/api/session", { key: made.key })).status).toBe(401);
  expect((await auditLog(storage)).filter(({ event }) => event === "action.expired")).toHaveLength(1);
});

test("a batch of 1,000 payouts goes once each through a 429, lost replies and a killed server", {
  timeout: 10 * MINUTE_MS,
}, async () => {
  const payees = Array.from({ length: 1000 }, (_, n) => ({
    name: `Payee ${n}`,
    email: `payee${n}@example.com`,
  }));
  const senders = new Set();
  let killed: Promise<unknown> | undefined;
  let all = 0;
  const { sim, servers, storage } = await twoServers({
    policy: { vendors: payees },
    async between(index, request, pass) {
      all += 1;
      const isPayout = request.method === "POST" && request.url.endsWith("/payouts");
      const reply = await pass(request);
      if (isPayout) senders.add(index);
      if (isPayout && index === 0 && !killed && sim.state.movements.length >= 500) {
        killed = servers[0].stop("SIGKILL");
        await killed;
      }
      return reply;
    },
  });
  sim.faults.add({ on: "payout.create", kind: "status", status: 429, skip: 100, times: 20 });
  for (let lost = 0; lost < 10; lost++) sim.faults.add({ on: "payout.create", kind: "lose_reply", skip: 60 });

  const sheet = `Name,Amount\n${payees.map(({ name }, n) => `${name},${10 + (n % 50)}`).join("\n")}`;
  const { file } = (await servers[0].ask("/api/files?name=run.csv", sheet)).body;
  const { action_id } = (
    await servers[1].ask("/api/tools/batch_create", { kind: "payout", file: file.file_id })
  ).body.action;
  const before = all;
  expect((await servers[0].ask("/api/confirm", { action_id })).status).toBe(200);

  const batch = async () => (await servers[1].ask(`/api/actions/${action_id}`)).body.action;
  await expect
    .poll(async () => (await batch()).status, { timeout: 8 * MINUTE_MS, interval: SECOND_MS })
    .toBe("succeeded");
  expect((await batch()).batch.progress).toEqual({ succeeded: 1000 });
  expect([killed && "killed", senders.size, sim.faults.pending()]).toEqual(["killed", 2, []]);
  expect(
    sim
      .movements()
      .map(({ email, minor }) => `${email} ${minor}`)
      .sort(),
  ).toEqual(payees.map(({ email }, n) => `${email} ${(10 + (n % 50)) * 100}`).sort());
  expect(all - before).toBeLessThanOrEqual(3000);
  expect((await auditLog(storage)).filter(({ event }) => event === "action.succeeded")).toHaveLength(1000);
});
