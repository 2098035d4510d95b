import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, asc, desc, eq, gt, gte, lt } from "drizzle-orm";
import { bookDays, bookLedger, bookRecords } from "@/db/schema";
import { unavailable } from "../../paypal/errors";
import { HISTORY_MS, type Transaction, type TransactionPage } from "../../paypal/reporting";
import type { Progress, TimeRange } from "../../shared/stored-books";
import { DAY_MS, HOUR_MS, SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { fromTransaction } from "../copy/entries";
import { dropEntry, dropUnreported, IS_UNSETTLED, inLedger, upsertEntries } from "../copy/ledger";
import { selectRecords } from "../copy/records";
import { movesMoney } from "../event-codes";
import { distinct } from "../lists";
import { loadParts, notingFailure, updatePart } from "../parts";
import { gapsIn, overlap, withSpan } from "../time-ranges";
import { allEnded, mapLimit, singleFlight } from "../together";
import { type BooksTx, writeBooks } from "../transaction";
import { settleDoubts } from "./doubts";

/** History is read in slices on a fixed grid, so that a question and the background can share one. */
const SLICE_MS = 31 * DAY_MS;
/** How long after it happened a row can still turn up in reporting. */
export const LATE_MS = 3 * HOUR_MS;
/** A hold lasts 29 days. */
export const HOLD_LIFE_MS = 30 * DAY_MS;
// Unclaimed money returns after 30 days. What is pending for twice that is left to the sweep.
const PENDING_LIFE_MS = 60 * DAY_MS;
const RECHECKS_A_PULL = 3;
const ROWS_READ_AGAIN = 300;

/** Reads what has been reported since last time, and asks again about a few rows that were pending. */
export async function pullPayments(shop: Shop): Promise<void> {
  const now = shop.now();
  const { reportedUntil } = (await loadParts(shop)).payments.progress;
  const since =
    reportedUntil === undefined ? now - DAY_MS : Math.min(reportedUntil - LATE_MS, await onePageBack(shop));
  const from = Math.max(since, now - SLICE_MS + HOUR_MS);
  await allEnded([readSpan(shop, { from, to: now + SECOND_MS }), recheck(shop, from)]);
}

/** A request costs the same for 300 rows as for none, so we read again as many days as that holds. */
async function onePageBack(shop: Shop): Promise<number> {
  const { account, startsAt, count } = bookDays;
  const days = await shop.store.read((q) =>
    q
      .select({ startsAt, count })
      .from(bookDays)
      .where(and(eq(account, shop.account), gt(startsAt, shop.now() - SLICE_MS - DAY_MS)))
      .orderBy(desc(startsAt)),
  );
  let rows = 0;
  for (const day of days) {
    rows += day.count;
    if (rows > ROWS_READ_AGAIN) return day.startsAt + DAY_MS;
  }
  return 0;
}

/** The slices that hold an unread part of `wanted`, newest first. */
export function unreadSlices(shop: Shop, progress: Progress, wanted: TimeRange): TimeRange[] {
  const gaps = gapsIn(progress.covered ?? [], overlap(wanted, readable(shop, progress)));
  const starts = gaps.flatMap(({ from, to }) => {
    const first = from - (from % SLICE_MS);
    return Array.from({ length: Math.ceil((to - first) / SLICE_MS) }, (_, n) => first + n * SLICE_MS);
  });
  return distinct(starts)
    .reverse()
    .map((from) => ({ from, to: from + SLICE_MS }));
}

/** The times that PayPal can be asked about. */
export function readable(shop: Shop, { reportedUntil = 0 }: Progress): TimeRange {
  return { from: shop.now() - HISTORY_MS, to: Math.min(reportedUntil, shop.now()) };
}

export function readSlice(shop: Shop, slice: TimeRange, signal?: AbortSignal): Promise<void> {
  const read = async () => {
    const { progress } = (await loadParts(shop)).payments;
    for (const gap of gapsIn(progress.covered ?? [], overlap(slice, readable(shop, progress)))) {
      // Having reported further before, PayPal now has nothing: the gap would be asked for without end.
      if ((await readSpan(shop, gap, signal)) < gap.to)
        throw unavailable("PayPal's Transaction Search has no data just now.", { effect: "refused" });
    }
  };
  return singleFlight(shop, `slice ${slice.from}`, () => notingFailure(shop, "payments", read()));
}

/** Reads one slice of history again, going round for ever, in case PayPal has amended an old row. */
export async function sweepPayments(shop: Shop, progress: Progress, signal?: AbortSignal): Promise<void> {
  const history = readable(shop, progress);
  const before = progress.sweep && progress.sweep.before > history.from ? progress.sweep.before : history.to;
  const sweep = { before: before - SLICE_MS, at: shop.now() };
  await readSpan(shop, { from: sweep.before, to: before }, signal);
  await writeBooks(shop, (books) => updatePart(books, "payments", () => ({ progress: { sweep } })));
}

/** Returns how far PayPal has reported. */
async function readSpan(shop: Shop, span: TimeRange, signal?: AbortSignal): Promise<number> {
  const pages = shop.paypal.reporting.transactions({ ...span, includeNonBalance: true, newestFirst: true });
  let reportedUntil = 0;
  for (let page = await pages.next(); !page.done; ) {
    reportedUntil = page.value.reportedUntil;
    // PayPal prepares the next page while this one is written.
    [page] = await allEnded([pages.next(), keepPage(shop, page.value)]);
    await letOthersRun();
    signal?.throwIfAborted();
  }
  return reportedUntil;
}

/** Each page commits by itself, and a window is marked as read with its last, so a crash loses little. */
async function keepPage(shop: Shop, { rows, window, endsWindow, reportedUntil }: TransactionPage) {
  const moving = rows.filter(({ eventCode }) => movesMoney(eventCode));
  const { entries, idle } = await settleDoubts(shop, moving.map(fromTransaction));
  await writeBooks(shop, async (books) => {
    for (const entry of idle) await dropEntry(books, entry);
    await upsertEntries(books, entries);
    await markNewHolds(books, rows);
    if (endsWindow) await markRead(books, window, reportedUntil);
  });
}

/** PayPal has no list of holds. Reporting says that one exists, and the hold itself says how it stands. */
async function markNewHolds({ q, shop }: BooksTx, rows: Transaction[]): Promise<void> {
  for (const { id, eventCode, at } of rows) {
    if (eventCode !== "T1300" || at < shop.now() - HOLD_LIFE_MS) continue;
    const known = await selectRecords(q, shop, "hold", eq(bookRecords.id, id));
    if (known.length === 0) await markChanged(q, shop, [{ kind: "authorization", id }]);
  }
}

async function markRead(books: BooksTx, window: TimeRange, reportedUntil: number): Promise<void> {
  // What reporting has long passed without showing, it has shown under another id.
  await dropUnreported(
    books,
    gte(bookLedger.at, window.from),
    lt(bookLedger.at, Math.min(window.to, reportedUntil - LATE_MS)),
  );
  const to = Math.min(window.to, reportedUntil);
  await updatePart(books, "payments", ({ progress }) => ({
    progress: {
      covered: withSpan(progress.covered ?? [], { from: window.from, to }),
      reportedUntil: Math.max(progress.reportedUntil ?? 0, to),
    },
  }));
}

/** A row keeps its date when it settles, so reading only what is new would leave it pending for ever. */
async function recheck(shop: Shop, before: number): Promise<void> {
  const { checkedAt, at } = bookLedger;
  const waiting = and(IS_UNSETTLED, gt(at, shop.now() - PENDING_LIFE_MS), lt(at, before));
  const rows = await shop.store.read((q) =>
    q
      .select({ at })
      .from(bookLedger)
      .where(inLedger(shop, waiting))
      .orderBy(asc(checkedAt))
      .limit(RECHECKS_A_PULL),
  );
  await mapLimit(distinct(rows.map((row) => row.at)), async (second) => {
    await readSpan(shop, { from: second, to: second + SECOND_MS });
    await writeBooks(shop, async ({ q }) => {
      await q
        .update(bookLedger)
        .set({ checkedAt: shop.now() })
        .where(inLedger(shop, IS_UNSETTLED, eq(at, second)));
    });
  });
}
