import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { atMost, duration, type Report, table, timed } from "../harness/figures";
import { ask, open } from "../harness/http";
import {
  type Server,
  startEmptyApp,
  startModel,
  startPayPal,
  startPayPilot,
  untilSynced,
} from "../harness/servers";
import { chat } from "../harness/work";

// Node gives memory back after about ten quiet seconds.
const REST_MS = 20_000;

/** What a server holds and burns while nobody uses it. */
export async function idle(): Promise<Report> {
  const [paypal, model] = await Promise.all([
    startPayPal({ transactions: 3000, latencyMs: 0 }),
    startModel(),
  ]);
  const empty = await startEmptyApp();
  await ask(`${empty.url}/api/empty`, { body: {} });
  const { ms, result: paypilot } = await timed(() => startPayPilot({ paypal, model }));
  await untilSynced(paypilot);
  await text(await open(paypilot.url));
  await chat(paypilot);

  async function atRest(name: string, server: Server) {
    await sleep(REST_MS / 2);
    const before = await server.usage();
    await sleep(REST_MS / 2);
    const { residentMb, cpuMs } = await server.usage();
    return [
      name,
      `${Math.round(residentMb)} MB`,
      `${((100 * (cpuMs - before.cpuMs)) / (REST_MS / 2)).toFixed(1)}%`,
    ];
  }
  const rows = await Promise.all([
    atRest("Empty Next.js app, after one request", empty),
    atRest("PayPilot, after a sync of 3,000 transactions, a page and a chat turn", paypilot),
  ]);
  return {
    markdown: [
      table(["At rest", "Resident memory", "Of one core"], rows),
      `PayPilot starts in ${duration(ms)}.`,
    ],
    targets: [atMost("Resident memory at rest, in MB", (await paypilot.usage()).residentMb, 200)],
  };
}
