import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { atMost, duration, median, progress, type Report, shown, table, timed } from "../harness/figures";
import { startModel, startPayPal, startPayPilot, stopAll, untilSynced } from "../harness/servers";
import { chat, confirm, parkRefunds, setPolicy } from "../harness/work";

const SIZES = [3000, 30_000, 300_000];
const LATENCY_MS = 150;
const PAUSE_MS = 1000;

/** The first sync, from an empty database, while a merchant chats and confirms refunds. */
export async function sync(): Promise<Report> {
  const runs = [];
  for (const transactions of SIZES) {
    progress(`${shown(transactions)} transactions`);
    runs.push({ transactions, ...(await firstSync(transactions)) });
    await stopAll();
  }
  const spread = (times: number[]) => `${duration(median(times))}, ${duration(Math.max(...times))}`;
  const perRow = runs.map(({ ms, transactions }) => ms / transactions);
  return {
    markdown: [
      table(
        [
          "Transactions",
          "First sync",
          "Each 1,000",
          "Peak resident memory",
          "Chat turn: median, slowest",
          "Confirm: median, slowest",
        ],
        runs.map(({ transactions, ms, peakMb, chats, confirms }) => [
          transactions,
          duration(ms),
          duration((1000 * ms) / transactions),
          `${Math.round(peakMb)} MB`,
          spread(chats),
          spread(confirms),
        ]),
      ),
    ],
    targets: [
      atMost(
        "The first sync's time a row, over that on an account a tenth the size",
        Math.max(...perRow.slice(1).map((ms, smaller) => ms / (perRow[smaller] ?? 0))),
        1,
      ),
      atMost(
        "Peak resident memory in a first sync, in MB",
        Math.max(...runs.map(({ peakMb }) => peakMb)),
        400,
      ),
    ],
  };
}

async function firstSync(transactions: number) {
  const [paypal, model] = await Promise.all([
    startPayPal({ transactions, latencyMs: LATENCY_MS }),
    startModel(),
  ]);
  const paypilot = await startPayPilot({ paypal, model });
  const [chats, confirms]: [number[], number[]] = [[], []];
  let syncing = true;

  async function workMeanwhile(): Promise<void> {
    await setPolicy(paypilot);
    while (syncing) {
      chats.push((await timed(() => chat(paypilot))).ms);
      const [id = ""] = await parkRefunds(paypilot, paypal, 1);
      confirms.push((await timed(() => confirm(paypilot, id))).ms);
      await sleep(PAUSE_MS);
    }
  }
  const synced = timed(() => untilSynced(paypilot)).finally(() => {
    syncing = false;
  });
  const [{ ms, result: status }] = await Promise.all([synced, workMeanwhile()]);
  assert.ok(status.payment_count >= transactions, `Only ${status.payment_count} rows were synced.`);
  return { ms, chats, confirms, peakMb: (await paypilot.usage()).peakMb };
}
