import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action } from "../../lib/shared/action";
import { addDays, dayOf } from "../../lib/shared/time";
import { atMost, progress, type Report, shown, table } from "../harness/figures";
import { ask, inLanes } from "../harness/http";
import {
  newDataDir,
  type Server,
  startPayPal,
  startPayPilot,
  TIME_ZONE,
  untilSynced,
} from "../harness/servers";
import { CONNECTIONS, confirm } from "../harness/work";

const FEW = 10;
const MANY = 10_000;
const SETTLE_MS = 15_000;
const REST_MS = 30_000;

/** Two servers at rest side by side, which differ only in how many series they have to keep. */
export async function schedules(): Promise<Report> {
  const paypal = await startPayPal({ transactions: 300, latencyMs: 0 });
  const folders = [await withSeries(paypal, FEW), await withSeries(paypal, MANY)];
  const [few = 0, many = 0] = await Promise.all(
    folders.map(async (dataDir) => {
      const server = await startPayPilot({ paypal, dataDir });
      await sleep(SETTLE_MS);
      const before = await server.usage();
      await sleep(REST_MS);
      return (await server.usage()).cpuMs - before.cpuMs;
    }),
  );
  const share = (cpuMs: number) => `${((100 * cpuMs) / REST_MS).toFixed(2)}%`;
  return {
    markdown: [
      table(
        ["Active series", "Of one core, at rest"],
        [
          [FEW, share(few)],
          [MANY, share(many)],
        ],
      ),
    ],
    targets: [atMost(`Times the idle cost with ${shown(MANY)} series`, many / few, 1.5)],
  };
}

/** A data folder with `count` monthly invoices, each asked for and confirmed, and none due yet. */
async function withSeries(paypal: Server, count: number): Promise<string> {
  progress(`${shown(count)} series`);
  const dataDir = newDataDir();
  const server = await startPayPilot({ paypal, dataDir });
  await untilSynced(server);
  const today = dayOf(Date.now(), TIME_ZONE);
  await inLanes(CONNECTIONS, Array(count).keys(), async (index) => {
    const start_date = addDays(today, 2 + (index % 28));
    const body = { customer: `member${index}@example.com`, amount: "40.00", every: "month", start_date };
    const { action } = await ask<{ action: Action }>(`${server.url}/api/tools/invoice_create`, { body });
    assert.equal(action.status, "pending");
    await confirm(server, action.action_id);
  });
  await server.stop();
  return dataDir;
}
