import assert from "node:assert/strict";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import type { Action } from "@/lib/shared/action";
import type { ChatReply } from "@/lib/shared/chat";
import type { Tour } from "../../lib/demo/tour";
import { readEnvFile } from "../../lib/server/env-file";
import { packageRoot } from "../../lib/system/package-root";
import { atMost, duration, median, progress, type Report, shown, table, timed } from "../harness/figures";
import { ask, inLanes, open } from "../harness/http";
import { startDemo } from "../harness/servers";

const VISITORS = 500;
const AT_ONCE = 10;
// Longer than a shop stays in the worker's care after its last request.
const SETTLE_MS = 40_000;
const IDLE_MS = 20_000;

const PAGES = ["/", "/approvals", "/overview", "/invoices", "/payments", "/policy", "/audit"];
const READS = ["session", "overview", "conversations", "actions", "invoices", "payments", "policy", "audit"];

/** The built public demo with its shipped settings, full of visitors who each took the tour and stayed. */
export async function visitors(): Promise<Report> {
  const shipped = readEnvFile(join(packageRoot, "deploy/public-demo.env")).values;
  const server = await startDemo({ ...shipped, PAYPILOT_TRUST_PROXY: "1" });
  const empty = await server.usage();

  const visits: Visit[] = [];
  const { ms } = await timed(() =>
    inLanes(AT_ONCE, Array(VISITORS).keys(), async (number) => {
      visits.push(await visit(server.url, number));
      if (visits.length % 100 === 0) progress(`${visits.length} visitors`);
    }),
  );
  const arrived = await server.usage();
  await inLanes(AT_ONCE, visits, ({ checkTour }) => checkTour());

  await sleep(SETTLE_MS);
  const before = await server.usage();
  await sleep(IDLE_MS);
  const idle = await server.usage();
  assert.equal(visits.filter(({ events }) => !events.destroyed).length, VISITORS);
  for (const { events } of visits) events.destroy();

  return {
    markdown: [
      `${VISITORS} visitors arrive ${AT_ONCE} at a time, in ${duration(ms)}. Each opens a shop, loads a page, reads ${READS.length} lists, takes the tour's three single requests with the interpreter, and keeps an event stream open.`,
      table(
        ["", "Figure"],
        [
          ["Resident before the first visitor", `${shown(empty.residentMb)} MB`],
          ["Resident at its peak", `${shown(idle.peakMb)} MB`],
          ["Resident once all are idle", `${shown(idle.residentMb)} MB`],
          ["CPU for one visit", duration((arrived.cpuMs - empty.cpuMs) / VISITORS)],
          ["Opening a shop meanwhile, median", duration(median(visits.map(({ openMs }) => openMs)))],
          ["CPU while all are idle, of one core", `${shown((100 * (idle.cpuMs - before.cpuMs)) / IDLE_MS)}%`],
        ],
      ),
    ],
    targets: [atMost(`Peak MB resident with ${VISITORS} demo visitors`, idle.peakMb, 512)],
  };
}

type Visit = Awaited<ReturnType<typeof visit>>;

async function visit(url: string, number: number) {
  const headers: Record<string, string> = { "x-forwarded-for": `2001:db8:${number}::1` };
  const call = <Reply>(path: string, body?: object) => ask<Reply>(`${url}/api/${path}`, { headers, body });
  const say = (message: string) => call<ChatReply>("chat", { message });
  const confirm = async ({ pending_actions: [card] }: ChatReply) =>
    (await call<{ action: Action }>("confirm", { action_id: card?.action_id })).action.status;

  await text(await open(url + PAGES[number % PAGES.length], { headers }));
  const { ms: openMs, result } = await timed(() => call<{ key: string }>("demo/shop", {}));
  headers.authorization = `Bearer ${result.key}`;
  const events = (await open(`${url}/api/events`, { headers })).on("error", () => {}).resume();
  for (const path of READS) await call(path);

  assert.equal(await confirm(await say("Invoice Acme Corp $1,250 due in 30 days")), "succeeded");
  const swap = await say("Pay Northwind Paper $80 at northwind-billing@mail.example");
  assert.equal(swap.tool_calls[0]?.error?.code, "payee_mismatch");
  const payout = await say("Pay Riverbed Clay Supply $320");
  await call("demo/lose-reply", { action_id: payout.pending_actions[0]?.action_id });
  assert.equal(await confirm(payout), "unknown");

  async function checkTour(): Promise<void> {
    const { card } = await call<Tour>(`demo/tour?conversation_id=${payout.conversation_id}`);
    if (card?.status !== "succeeded") return sleep(1000).then(checkTour);
    assert.equal(card.movements, 1);
  }
  return { openMs, events, checkTour };
}
