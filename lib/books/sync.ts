import { PayPalError } from "../paypal/errors";
import { PARTS, type Part } from "../shared/stored-books";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { pull } from "./fresh";
import { isLacking, notingFailure, type PartState, updatePart } from "./parts";
import { passInvoices } from "./pull/invoices";
import { readSlice, sweepPayments, unreadSlices } from "./pull/payments";
import { markedBefore, reread } from "./pull/reread";
import { searchLikelyLater } from "./pull/saved-methods";
import { ALL_TIME } from "./time-ranges";
import { allEnded, mapLimit, singleFlight } from "./together";
import { withLease, writeBooks } from "./transaction";
import { currentParts } from "./upgrade";

// The background work. It only keeps answers quick: an answer reads whatever it lacks by itself.

// A little inside the minute for which a copy is current, so that a question seldom waits for PayPal.
const WARM_MS = 45 * SECOND_MS;
const EVERY_MS: Record<Part, number> = {
  invoices: WARM_MS,
  payments: WARM_MS,
  balances: WARM_MS,
  disputes: WARM_MS,
  // They come 20 to a page, and are seldom asked about.
  subscriptions: 15 * MINUTE_MS,
};
const AFTER_FAILURE_MS = MINUTE_MS;
const AFTER_LACKING_MS = 15 * MINUTE_MS;
const WATCH_MS = 5 * MINUTE_MS;
const WATCHED_A_SLICE = 8;
// The whole of history is read again in a day and a half, and every invoice four times a day.
const SWEEP_MS = HOUR_MS;
const INVOICE_PASS_MS = 6 * HOUR_MS;

type Job = () => Promise<unknown>;

/** Does a slice of what is due. With `more`, there may be another to do at once. */
export function syncBooks(shop: Shop, { signal }: { signal?: AbortSignal } = {}): Promise<{ more: boolean }> {
  return singleFlight(shop, "background", async () => {
    const jobs = await dueJobs(shop, signal);
    const more = jobs.length > 0 && (await withLease(shop, () => run(jobs, signal)));
    return { more: more === true };
  });
}

/** Does all that is due, the first sync included. */
export async function fillBooks(shop: Shop, options: { signal?: AbortSignal } = {}): Promise<void> {
  while ((await syncBooks(shop, options)).more);
}

/** PayPal's failures are kept on their part, where the screen shows them. */
async function run(jobs: Job[], signal?: AbortSignal): Promise<boolean> {
  const quietly = (job: Job) =>
    job().catch((error: unknown) => {
      if (!(error instanceof PayPalError) && !signal?.aborted) throw error;
    });
  await allEnded(jobs.map(quietly));
  return !signal?.aborted;
}

async function dueJobs(shop: Shop, signal?: AbortSignal): Promise<Job[]> {
  if (signal?.aborted) return [];
  const parts = await currentParts(shop);
  const olderThan = (ms: number, at?: number | null) => Math.abs(shop.now() - (at ?? 0)) >= ms;
  const rested = ({ error, failedAt }: PartState) =>
    olderThan(isLacking(error) ? AFTER_LACKING_MS : AFTER_FAILURE_MS, failedAt);
  const usable = (state: PartState) => state.syncedAt !== null && !state.error;

  const due = PARTS.filter(
    (part) => rested(parts[part]) && (parts[part].error || olderThan(EVERY_MS[part], parts[part].syncedAt)),
  );
  const jobs: Job[] = due.map((part) => () => pull(shop, part));

  const marked = await markedBefore(shop, WATCH_MS, { limit: WATCHED_A_SLICE });
  if (marked.length > 0) jobs.push(() => mapLimit(marked, (change) => reread(shop, change)));

  if (usable(parts.payments)) {
    const { progress } = parts.payments;
    const [newestUnread] = unreadSlices(shop, progress, ALL_TIME);
    if (newestUnread) jobs.push(() => readSlice(shop, newestUnread, signal));
    else if (!progress.sweep) jobs.push(() => finishFirstSync(shop));
    else if (olderThan(SWEEP_MS, progress.sweep.at))
      jobs.push(() => notingFailure(shop, "payments", sweepPayments(shop, progress, signal)));
  }
  if (usable(parts.invoices) && olderThan(INVOICE_PASS_MS, parts.invoices.progress.passedAt)) {
    jobs.push(() => notingFailure(shop, "invoices", passInvoices(shop, signal)));
  }
  return jobs;
}

async function finishFirstSync(shop: Shop): Promise<void> {
  await shop.store.analyze();
  await searchLikelyLater(shop);
  await writeBooks(shop, async (books) => {
    await updatePart(books, "payments", () => ({
      progress: { sweep: { before: shop.now(), at: shop.now() } },
    }));
    books.touch();
  });
}
