import { setMaxListeners } from "node:events";
import { setTimeout as sleep, setImmediate as yieldToRequests } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { resumeTurns } from "../agent/resume";
import { saveCheckpoint } from "../audit/checkpoint";
import { logKeyChanges, unloggedKeys } from "../auth/keys";
import { syncBooks } from "../books/sync";
import { expireDue } from "../engine/cancel";
import { forgetGiven } from "../engine/given-to-key";
import { sendQueued } from "../engine/queue";
import { reconcileDue } from "../engine/reconcile";
import { deleteUnusedFiles } from "../features/batches/files";
import { captureApprovedLinks } from "../features/checkout/capture-links";
import { deleteOldEvidence } from "../features/disputes/evidence-files";
import { failReturnedPayouts } from "../features/restore/returns";
import { closeGap } from "../features/restore/review";
import { runSchedules } from "../features/schedules/run";
import { announceCards } from "../notices/cards";
import { emailReceiver } from "../notices/email";
import { announceNews } from "../notices/news";
import type { Receiver } from "../notices/notice";
import { webhookReceiver } from "../notices/webhook";
import type { Caller } from "../shared/caller";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { log } from "../system/log";
import type { Runtime } from "./runtime";
import type { Settings } from "./settings";

const LONGEST_STALL_MS = 20;

type Job = { name: string; everyMs: number; run(runtime: Runtime, signal: AbortSignal): Promise<unknown> };

/** Each is safe to run at any moment, on any number of servers at once. */
const JOBS: Job[] = [
  { name: "expiry", everyMs: SECOND_MS, run: inEveryShop(expireDue) },
  { name: "settling", everyMs: SECOND_MS, run: inEveryShop(reconcileDue) },
  { name: "batches", everyMs: SECOND_MS / 2, run: inEveryShop(sendQueued) },
  { name: "files", everyMs: 60 * SECOND_MS, run: inEveryShop(deleteUnusedFiles) },
  { name: "evidence", everyMs: 60 * SECOND_MS, run: inEveryShop(deleteOldEvidence) },
  { name: "next steps", everyMs: SECOND_MS / 2, run: goOnAfterConfirm },
  { name: "schedules", everyMs: SECOND_MS, run: inEveryShop(runSchedules) },
  { name: "checkout links", everyMs: 10 * SECOND_MS, run: inEveryShop(captureApprovedLinks) },
  { name: "books", everyMs: SECOND_MS, run: inEveryShop(catchUpBooks) },
  ...noticeJobs("webhook", ({ webhook }) => webhook && webhookReceiver(webhook)),
  ...noticeJobs("email", ({ email, timeZone }) => email && emailReceiver(email, timeZone)),
  { name: "visitors", everyMs: SECOND_MS, run: async ({ visitors }) => visitors?.tidy() },
  { name: "restore", everyMs: 30 * SECOND_MS, run: ({ shop }) => closeGap(shop) },
  { name: "returns", everyMs: 600 * SECOND_MS, run: ({ shop }) => failReturnedPayouts(shop) },
  { name: "outside text", everyMs: 60 * SECOND_MS, run: inEveryShop(forgetGiven) },
  { name: "keys", everyMs: 2 * SECOND_MS, run: logTerminalKeyChanges },
  {
    name: "checkpoint",
    everyMs: 2 * SECOND_MS,
    run: ({ shop, settings }) => saveCheckpoint(shop, settings.dataDir),
  },
];

/** Every job keeps its own time, so that a slow call to PayPal in one holds up no other. */
export function startWorker(runtime: Runtime): { stop(): Promise<unknown> } {
  const stopper = new AbortController();
  setMaxListeners(0, stopper.signal);
  const loops = Promise.all(JOBS.map((job) => repeat(job, runtime, stopper.signal)));
  return {
    stop() {
      stopper.abort();
      return loops;
    },
  };
}

async function repeat({ name, everyMs, run }: Job, runtime: Runtime, signal: AbortSignal): Promise<void> {
  let lastFailure: string | undefined;
  while (!signal.aborted) {
    try {
      await run(runtime, signal);
      if (lastFailure) log.info("A background job works again", { job: name });
      lastFailure = undefined;
    } catch (error) {
      // A fault that lasts is told once, not every second.
      if (String(error) !== lastFailure && !signal.aborted)
        log.error("A background job failed", { job: name, error });
      lastFailure = String(error);
    }
    await sleep(everyMs, undefined, { signal }).catch(() => {});
  }
}

function inEveryShop(work: (shop: Shop, signal: AbortSignal) => Promise<unknown>): Job["run"] {
  return async (runtime, signal) => {
    const faults: unknown[] = [];
    let yieldedAt = performance.now();
    for (const shop of runtime.shops()) {
      if (!signal.aborted) await work(shop, signal).catch((error) => faults.push(error));
      // With SQLite and the simulator nothing above waits, so a round of many shops would stall the server.
      if (performance.now() - yieldedAt < LONGEST_STALL_MS) continue;
      await yieldToRequests();
      yieldedAt = performance.now();
    }
    // A visitor may reset their shop in the middle of a round.
    const [fault] = faults.filter((error) => (error as { code?: string }).code !== "shop_closed");
    if (fault) throw fault;
  };
}

function goOnAfterConfirm(runtime: Runtime, signal: AbortSignal): Promise<unknown> {
  const { visitors, keyring, model, stopping } = runtime;
  async function modelFor(shop: Shop, caller: Caller) {
    if (visitors) return visitors.takeModel(shop);
    const inForce = (await keyring.isKeyless()) || (await keyring.byName(caller.name))?.caller;
    return inForce === true || isDeepStrictEqual(inForce, caller) ? model : undefined;
  }
  const resume = async (shop: Shop) =>
    stopping.aborted || resumeTurns(shop, (caller) => modelFor(shop, caller));
  return inEveryShop(resume)(runtime, signal);
}

async function catchUpBooks(shop: Shop, signal: AbortSignal): Promise<void> {
  let more = true;
  while (more && !signal.aborted) ({ more } = await syncBooks(shop, { signal }));
}

/** Each receiver has its own jobs, so that a mail server that hangs holds up no webhook. */
function noticeJobs(name: string, receiverOf: (settings: Settings) => Receiver | undefined): Job[] {
  const job =
    (announce: typeof announceCards): Job["run"] =>
    async ({ shop, settings }, signal) => {
      const receiver = receiverOf(settings);
      if (receiver) await announce(shop, receiver, signal);
    };
  return [
    { name: `cards by ${name}`, everyMs: SECOND_MS, run: job(announceCards) },
    { name: `news by ${name}`, everyMs: 5 * SECOND_MS, run: job(announceNews) },
  ];
}

async function logTerminalKeyChanges({ store, shop }: Runtime): Promise<void> {
  if ((await store.read(unloggedKeys)).length > 0) await store.tx((q) => logKeyChanges(q, shop));
}
