import { once } from "node:events";
import { connect, createServer } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { verifyChain } from "@/lib/audit/verify";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { log } from "@/lib/system/log";
import { parkRefund, testServer } from "../support/server";
import { scratchPostgres } from "../support/store";

/** The test's PostgreSQL, behind a connection that can be cut. */
async function cuttableDatabase() {
  const url = new URL(await scratchPostgres());
  const real = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let isUp = true;
  const relay = createServer((client) => {
    if (!isUp) return client.destroy();
    const database = connect(real);
    for (const socket of [client, database]) sockets.add(socket.on("error", () => {}));
    client.pipe(database).pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void relay.close());
  url.host = `127.0.0.1:${relay.address().port}`;
  return {
    url: url.href,
    cut() {
      isUp = false;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      isUp = true;
    },
  };
}

test("a database lost in the middle of a Confirm refuses new work, and all carries on when it is back", async () => {
  const database = await cuttableDatabase();
  const key = "owner-key";
  const env = { DATABASE_URL: database.url, PAYPILOT_SECRET: "a shared secret", PAYPILOT_API_KEY: key };
  const { api, sim, shop, advance } = await testServer({ env, paypal: true });
  vi.spyOn(log, "error").mockImplementation(() => {});
  const confirm = ({ action_id }) => api("/api/confirm", { key, body: { action_id } });
  const statusOf = async ({ action_id }) =>
    (await api(`/api/actions/${action_id}`, { key })).body.action.status;
  const [inFlight, waiting] = [await parkRefund(api, key, "1.00"), await parkRefund(api, key, "2.00")];

  sim.faults.add({ on: "refund", kind: "pause" });
  const confirming = confirm(inFlight);
  await expect.poll(() => sim.faults.pending()).toEqual([]);
  database.cut();
  sim.faults.release();
  expect(await confirming).toMatchObject({ status: 200, body: { action: { status: "executing" } } });
  const refused = [
    await api("/api/health"),
    await confirm(waiting),
    await api("/api/tools/refund_payment", { key, body: { customer: "John", amount: "3" } }),
    await api("/api/chat", { key, body: { message: "Refund John $4" } }),
  ];
  expect(refused.map(({ status, body }) => `${status} ${body.error.code}`)).toEqual(
    Array(4).fill("503 storage_unavailable"),
  );
  expect(sim.movements()).toHaveLength(1);

  database.mend();
  advance(MINUTE_MS);
  await expect.poll(() => statusOf(inFlight), { timeout: 30 * SECOND_MS }).toBe("succeeded");
  expect((await confirm(waiting)).body.action.status).toBe("succeeded");
  expect(sim.movements().map(({ value }) => value)).toEqual(["1.00", "2.00"]);
  expect((await verifyChain(shop)).intact).toBe(true);
});
