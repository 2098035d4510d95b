// A pay run from a sheet, against a PayPal that takes 150 ms a call and 30 seconds to process a payout.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action, BatchProgress } from "@/lib/shared/action";
import type { UploadedFile } from "@/lib/shared/batches";
import { atLeast, atMost, duration, median, progress, type Report, table, timed } from "../harness/figures";
import { ask, OWNER_KEY } from "../harness/http";
import {
  type Server,
  startModel,
  startPayPal,
  startPayPilot,
  stopAll,
  untilSynced,
} from "../harness/servers";
import { chat, confirm, parkRefunds } from "../harness/work";

const LATENCY_MS = 150;
const SINGLES = 20;

const payee = (n: number) => ({ name: `Payee ${n}`, email: `payee${n}@example.com` });

/** A new server, with as many vendors as the sheet has rows. */
async function setUp(rows: number) {
  const paypal = await startPayPal({ transactions: 100, latencyMs: LATENCY_MS });
  await ask(`${paypal.url}/deposit`);
  const server = await startPayPilot({ paypal, model: await startModel() });
  const vendors = Array.from({ length: rows }, (_, n) => payee(n));
  const payout = { max_per_payment: { USD: "500.00" }, max_per_24h: { USD: "1000000.00" } };
  await ask(`${server.url}/api/policy`, { method: "PUT", body: { version: 1, payout, vendors } });
  await untilSynced(server);
  return { paypal, server };
}

async function drawCard({ url }: Server, rows: number): Promise<Action> {
  const lines = Array.from(
    { length: rows },
    (_, n) => `${payee(n).name},${payee(n).email},${10 + (n % 90)}.50`,
  );
  const uploaded = await fetch(`${url}/api/files?name=run.csv`, {
    method: "POST",
    headers: { authorization: `Bearer ${OWNER_KEY}` },
    body: ["Name,Email,Amount", ...lines].join("\n"),
  });
  const { file } = (await uploaded.json()) as { file: UploadedFile };
  const body = { kind: "payout", file: file.file_id };
  const { action } = await ask<{ action: Action }>(`${url}/api/tools/batch_create`, { body });
  assert.equal(action.batch?.count, rows);
  return action;
}

const release = ({ url }: Server, { action_id, warnings }: Action) =>
  ask(`${url}/api/confirm`, { body: { action_id, acknowledge: warnings.map(({ code }) => code) } });

async function until({ url }: Server, { action_id }: Action, reached: (rows: BatchProgress) => boolean) {
  const read = () => ask<{ action: Action }>(`${url}/api/actions/${action_id}`);
  while (!reached((await read()).action.batch?.progress ?? {})) await sleep(250);
}

async function payRun({ paypal, server }: Awaited<ReturnType<typeof setUp>>, rows: number) {
  progress(`${rows} payouts`);
  const counts = () =>
    Promise.all(["requests", "movements"].map((what) => ask<number>(`${paypal.url}/${what}`)));
  const [[requestsBefore = 0, movedBefore = 0], before] = [await counts(), await server.usage()];
  const { ms: drawMs, result: card } = await timed(() => drawCard(server, rows));
  const { ms: sendMs } = await timed(async () => {
    await release(server, card);
    await until(server, card, ({ queued, executing }) => !queued && !executing);
  });
  await until(server, card, ({ submitted, unknown }) => !submitted && !unknown);
  const [[requests = 0, moved = 0], { cpuMs, peakMb }] = [await counts(), await server.usage()];
  assert.equal(moved - movedBefore, rows);
  return {
    rows,
    drawMs,
    sendMs,
    cpuMs: cpuMs - before.cpuMs,
    peakMb,
    requests: (requests - requestsBefore) / rows,
  };
}

/** The time for one payout, asked for and confirmed by itself. */
async function oneAfterAnother(server: Server): Promise<number> {
  const { ms } = await timed(async () => {
    for (let n = 0; n < SINGLES; n++) {
      const body = { vendor: payee(n).name, amount: "1.00" };
      await release(
        server,
        (await ask<{ action: Action }>(`${server.url}/api/tools/payout_send`, { body })).action,
      );
    }
  });
  return ms / SINGLES;
}

/** Chat turns and Confirms, first on a quiet server and then while it sends a batch. */
async function meanwhile() {
  progress("Chat and Confirm beside a batch");
  const { paypal, server } = await setUp(1000);
  const refunds = await parkRefunds(server, paypal, 2 * SINGLES);
  async function sample() {
    const times = { chat: [] as number[], confirm: [] as number[] };
    for (const id of refunds.splice(0, SINGLES)) {
      times.chat.push((await timed(() => chat(server))).ms);
      times.confirm.push((await timed(() => confirm(server, id))).ms);
    }
    return times;
  }
  const quiet = await sample();
  const card = await drawCard(server, 1000);
  await release(server, card);
  const busy = await sample();
  const { action } = await ask<{ action: Action }>(`${server.url}/api/actions/${card.action_id}`);
  assert.equal(action.status, "executing", "The batch ended before the last sample.");
  return { quiet, busy };
}

export async function batches(): Promise<Report> {
  const small = await payRun(await setUp(500), 500).finally(stopAll);
  const large = await payRun(await setUp(5000), 5000).finally(stopAll);
  const rig = await setUp(1000);
  const middle = await payRun(rig, 1000);
  const singleMs = await oneAfterAnother(rig.server).finally(stopAll);
  const { quiet, busy } = await meanwhile();

  const wallMs = ({ drawMs, sendMs }: typeof small) => drawMs + sendMs;
  const spread = (times: number[]) => [duration(median(times)), duration(Math.max(...times))];
  return {
    markdown: [
      table(
        [
          "Rows",
          "Upload and card",
          "Confirm to last row sent",
          "Server CPU until all are paid",
          "Peak MB",
          "PayPal requests a row",
        ],
        [small, middle, large].map((run) => [
          run.rows,
          duration(run.drawMs),
          duration(run.sendMs),
          duration(run.cpuMs),
          run.peakMb,
          run.requests,
        ]),
      ),
      `One payout by itself, asked for and confirmed: ${duration(singleMs)}.`,
      table(
        ["", "Quiet, median", "Quiet, slowest", "Beside a batch, median", "Beside a batch, slowest"],
        [
          ["Chat turn", ...spread(quiet.chat), ...spread(busy.chat)],
          ["Confirm of a refund", ...spread(quiet.confirm), ...spread(busy.confirm)],
        ],
      ),
    ],
    targets: [
      atMost("A card for 1,000 payouts, in round trips to PayPal", middle.drawMs / LATENCY_MS, 10),
      atLeast("1,000 rows, times quicker than one after another", (1000 * singleMs) / middle.sendMs, 4),
      atMost("5,000 rows against 500, in time", wallMs(large) / wallMs(small), 12),
      atMost("5,000 rows against 500, in CPU", large.cpuMs / small.cpuMs, 12),
      atMost("Peak MB with 5,000 rows", large.peakMb, 400),
      atMost("PayPal requests a row", Math.max(small.requests, middle.requests, large.requests), 3),
      atMost("A Confirm beside a batch, against one alone", median(busy.confirm) / median(quiet.confirm), 2),
      atMost("The slowest chat turn beside a batch, in round trips", Math.max(...busy.chat) / LATENCY_MS, 10),
    ],
  };
}
