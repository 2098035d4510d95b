import { once } from "node:events";
import { createServer } from "node:net";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { openPostgres } from "@/db/postgres";
import { SECOND_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";

const POOL_SIZE = 10;

function holdTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("200 proposals that queue half a minute for a connection are all taken", async () => {
  const vendors = [{ name: "Northwind Paper", email: "billing@northwind.example" }];
  const { shop, call } = await testShop({ policy: { vendors } });
  const releases = [];
  const holders = Array.from({ length: POOL_SIZE }, () =>
    shop.store.tx(() => new Promise((release) => releases.push(release))),
  );
  await expect.poll(() => releases.length).toBe(POOL_SIZE);

  holdTimers();
  const proposals = Array.from({ length: 200 }, (_, n) =>
    call("payout_send", { vendor: "Northwind", amount: `${n + 1}` }),
  );
  await nextTurn();
  expect(vi.getTimerCount(), "those in the queue").toBeGreaterThanOrEqual(200);
  vi.advanceTimersByTime(30 * SECOND_MS);
  for (const release of releases) release();
  await Promise.all(holders);
  const outcomes = (await Promise.all(proposals)).map(({ action, error }) => error?.code ?? action.status);
  expect(outcomes).toEqual(Array(200).fill("pending"));
});

test("a database that never answers is given up on in seconds", async () => {
  const silent = createServer();
  await once(silent.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void silent.close());
  holdTimers();
  const opening = openPostgres(`postgres://paypilot@127.0.0.1:${silent.address().port}/paypilot`);
  const [socket] = await once(silent, "connection");
  onTestFinished(() => void socket.destroy());
  vi.advanceTimersByTime(5 * SECOND_MS);
  await expect(opening).rejects.toMatchObject({ code: "storage_unavailable" });
});
