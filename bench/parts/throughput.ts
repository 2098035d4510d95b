import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { ChatReply } from "@/lib/shared/chat";
import { atMost, duration, median, progress, quantile, type Report, table, timed } from "../harness/figures";
import { ask, inLanes, open } from "../harness/http";
import {
  type Server,
  startEmptyApp,
  startModel,
  startPayPal,
  startPayPilot,
  untilSynced,
} from "../harness/servers";
import { CONNECTIONS, chat, checkTurn, confirm, parkRefunds, setPolicy } from "../harness/work";

const ROUNDS = 5;
const A_ROUND = { empty: 2000, confirm: 500, chat: 250 };
const OPEN_CHATS = 200;
const TURNS_A_CHAT = 3;

type Burst = { perSecond: number; cpuMs: number; latencies: number[] };

/** Confirm and chat beside an empty Next.js route, by turns, so that a busy moment falls on all three. */
export async function throughput(): Promise<Report> {
  const empty = await startEmptyApp();
  const [paypal, model] = await Promise.all([
    startPayPal({ transactions: 3000, latencyMs: 0 }),
    startModel(),
  ]);
  const paypilot = await startPayPilot({ paypal, model });
  await untilSynced(paypilot);
  await setPolicy(paypilot);
  progress("Parking refunds");
  const parked = await parkRefunds(paypilot, paypal, (ROUNDS + 1) * A_ROUND.confirm);

  const rounds: Record<keyof typeof A_ROUND, Burst>[] = [];
  // Round 0 only warms the code up.
  for (let round = 0; round <= ROUNDS; round++) {
    progress(`Round ${round} of ${ROUNDS}`);
    const measured = {
      empty: await burst(empty, A_ROUND.empty, () => ask(`${empty.url}/api/empty`, { body: {} })),
      chat: await burst(paypilot, A_ROUND.chat, () => chat(paypilot)),
      confirm: await burst(paypilot, A_ROUND.confirm, () => confirm(paypilot, parked.pop() ?? "")),
    };
    if (round > 0) rounds.push(measured);
    // A question waits until the books have read these refunds back, which the next round must not pay for.
    await ask(`${paypilot.url}/api/payments?kind=refund`);
  }
  assert.equal(await ask(`${paypal.url}/movements`), (ROUNDS + 1) * A_ROUND.confirm);

  const share = (job: keyof typeof A_ROUND) =>
    median(rounds.map((round) => round[job].perSecond / round.empty.perSecond));
  const row = (name: string, job: keyof typeof A_ROUND) => {
    const bursts = rounds.map((round) => round[job]);
    const latencies = bursts.flatMap((each) => each.latencies);
    const times = [median(latencies), quantile(latencies, 0.99), median(bursts.map(({ cpuMs }) => cpuMs))];
    return [name, median(bursts.map(({ perSecond }) => perSecond)), share(job), ...times.map(duration)];
  };
  progress(`${OPEN_CHATS} open chats`);
  const crowd = await timed(() => openChats(paypilot));
  return {
    markdown: [
      table(
        ["Request", "A second", "Share of the empty route", "Median", "99th percentile", "Server CPU each"],
        [
          row("Empty Next.js route", "empty"),
          row("Confirm a refund", "confirm"),
          row("Chat turn with one tool call", "chat"),
        ],
      ),
      table(
        ["Open chats", "Streamed turns", "Errors", "Time", "Peak resident memory"],
        [
          [
            OPEN_CHATS,
            OPEN_CHATS * TURNS_A_CHAT,
            crowd.result,
            duration(crowd.ms),
            `${Math.round((await paypilot.usage()).peakMb)} MB`,
          ],
        ],
      ),
    ],
    targets: [atMost(`Errors with ${OPEN_CHATS} open chats`, crowd.result, 0)],
  };
}

async function burst(server: Server, count: number, request: () => Promise<unknown>): Promise<Burst> {
  const latencies: number[] = [];
  const before = await server.usage();
  const { ms } = await timed(() =>
    inLanes(CONNECTIONS, Array(count), async () => latencies.push((await timed(request)).ms)),
  );
  const after = await server.usage();
  return { perSecond: count / (ms / 1000), cpuMs: (after.cpuMs - before.cpuMs) / count, latencies };
}

/** Each follows the live events as a page does, and streams its turns. Returns how many chats failed. */
async function openChats({ url }: Server): Promise<number> {
  async function converse(): Promise<void> {
    const live = (await open(`${url}/api/events`)).resume();
    let conversation_id: string | undefined;
    for (let turn = 0; turn < TURNS_A_CHAT; turn++) {
      const body = { conversation_id, message: turn === 0 ? `Wait for ${OPEN_CHATS}` : "And now?" };
      const events = await text(
        await open(`${url}/api/chat`, { body, headers: { accept: "text/event-stream" } }),
      );
      const last: ChatReply = JSON.parse(events.slice(events.lastIndexOf("\ndata:") + "\ndata:".length));
      checkTurn(last);
      conversation_id = last.conversation_id;
    }
    assert.ok(!live.destroyed, "The live events broke off.");
    live.destroy();
  }
  // If one fails to open, the model never lets the others go.
  const tooLong = sleep(120_000, undefined, { ref: false }).then(() => assert.fail("A chat never ended."));
  const chats = Array.from({ length: OPEN_CHATS }, () => Promise.race([converse(), tooLong]));
  const failed = (await Promise.allSettled(chats)).filter((ended) => ended.status === "rejected");
  if (failed[0]) console.error(failed[0].reason);
  return failed.length;
}
