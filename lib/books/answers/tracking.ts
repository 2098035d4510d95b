import { setImmediate as letOthersRun, setTimeout as sleep } from "node:timers/promises";
import { and, count, desc, eq, isNull, or, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { bookLedger, bookTracking } from "@/db/schema";
import type { Queries } from "@/db/store";
import { isUnreachable, PayPalError } from "../../paypal/errors";
import type { Tracker } from "../../shared/paypal-records";
import { FRESH_MS } from "../../shared/stored-books";
import { SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { inLedger } from "../copy/ledger";
import {
  readTracking,
  readTrackingOf,
  storedTracking,
  type Tracked,
  UNTRACKED_FOR_MS,
} from "../pull/tracking";
import { singleFlight } from "../together";
import type { StatusReport, TrackingRow } from "../types";
import { joinNotices, offsetOf, type Paging } from "./paging";

const MOST_CHECKED = 1000;
const PATIENCE_MS = { page: 1.5 * SECOND_MS, tool: 10 * SECOND_MS };

/** For a report, which stands without it: PayPal's answer, else the last one, and then it says so. */
export async function trackingReport(
  shop: Shop,
  payment: Tracked,
): Promise<Pick<StatusReport, "tracking" | "notice">> {
  try {
    const trackers = await readTracking(shop, payment);
    if (trackers) return { tracking: trackers.map(trackingRow) };
    return { notice: "PayPal does not show this app the payment's tracking." };
  } catch (error) {
    if (!(error instanceof PayPalError)) throw error;
    const last = await storedTracking(shop, payment.id);
    return last?.length
      ? {
          tracking: last.map(trackingRow),
          notice: "PayPal did not answer about tracking, which is as last read.",
        }
      : { notice: "PayPal did not answer about tracking, so there may be some." };
  }
}

function trackingRow({ carrier, number, status }: Tracker): TrackingRow {
  return { carrier, number, status: status.toLowerCase() };
}

/**
 * Which of the matching sales PayPal has lately said to have no tracking. Any other that the books know
 * no tracking of is `unchecked`, and is never called untracked. Reading goes on after the answer.
 */
export async function findUntracked(shop: Shop, matching: (SQL | undefined)[], paging: Paging) {
  const look = () => inAllSlices(shop, matching);
  const within = (ms: number, { readAt }: { readAt: number | null }) =>
    readAt !== null && Math.abs(shop.now() - readAt) < ms;
  const [first, last] = [offsetOf(paging), offsetOf(paging) + paging.limit];
  // The rows that will be shown must be current. The rest only count, and each costs PayPal a read.
  const due = (await look()).sales
    .filter((sale, at) => !within(at >= first && at < last ? FRESH_MS : UNTRACKED_FOR_MS, sale))
    .map(({ id, detail }) => ({ id, orderId: detail.orderId }));
  const ending = due.length > 0 ? await readForAWhile(shop, due) : "done";

  const { sales, total } = await look();
  const read = sales.filter((sale) => within(UNTRACKED_FOR_MS, sale));
  const untracked = read.filter(({ trackers }) => trackers);
  const unchecked = total - untracked.length;
  const why = joinNotices(
    read.length < sales.length &&
      (ending === "failed"
        ? "PayPal did not answer."
        : "PayPal is still being asked, so look again shortly."),
    read.length > untracked.length && "PayPal does not show this app their tracking.",
    total > sales.length &&
      `Only the newest ${MOST_CHECKED.toLocaleString("en-US")} are checked: choose fewer days.`,
  );
  const some = `${unchecked.toLocaleString("en-US")} ${unchecked === 1 ? "payment is" : "payments are"}`;
  return {
    ids: untracked.map(({ id }) => id),
    unchecked,
    checking: (read.length < sales.length && ending !== "failed") || undefined,
    checkedAt: Math.min(shop.now(), ...untracked.map(({ readAt }) => readAt ?? 0)),
    notice: unchecked > 0 ? `${some} not checked, and may lack tracking too. ${why}` : undefined,
  };
}

async function readForAWhile(shop: Shop, due: Tracked[]): Promise<"done" | "failed" | "reading"> {
  const reading = singleFlight(shop, "tracking", () => readTrackingOf(shop, due)).then(
    () => "done" as const,
    (error: unknown) =>
      error instanceof PayPalError && isUnreachable(error) ? ("failed" as const) : Promise.reject(error),
  );
  const patience = PATIENCE_MS[shop.onLastCopy ? "page" : "tool"];
  return Promise.race([reading, sleep(patience, "reading" as const, { ref: false })]);
}

async function inAllSlices(shop: Shop, slices: (SQL | undefined)[]) {
  const all: Awaited<ReturnType<typeof withoutKnownTracking>> = { sales: [], total: 0 };
  for (const slice of slices) {
    const most = MOST_CHECKED - all.sales.length;
    const { sales, total } = await shop.store.read((q) => withoutKnownTracking(q, shop, slice, most));
    all.sales.push(...sales);
    all.total += total;
    await letOthersRun();
  }
  return all;
}

/** Newest first. Nothing is shipped for a payment that has not cleared, or that has all gone back. */
async function withoutKnownTracking(q: Queries, shop: Shop, matching: SQL | undefined, most: number) {
  const back = alias(bookLedger, "back");
  // As an expression, so that the planner goes by the related id and not through every refund.
  const isRefund = sql`${back.kind} || '' = 'refund'`;
  const returned = q
    .select({ minor: sql`coalesce(sum(${back.grossMinor}), 0)` })
    .from(back)
    .where(
      and(
        eq(back.account, shop.account),
        eq(back.relatedId, bookLedger.id),
        eq(back.counted, true),
        isRefund,
      ),
    );
  const ofSale = and(eq(bookTracking.account, bookLedger.account), eq(bookTracking.paymentId, bookLedger.id));
  const wanted = inLedger(
    shop,
    matching,
    eq(bookLedger.counted, true),
    eq(bookLedger.status, "completed"),
    or(isNull(bookTracking.tracked), eq(bookTracking.tracked, false)),
    sql`${bookLedger.grossMinor} + (${returned}) > 0`,
  );
  const { id, detail } = bookLedger;
  const sales = await q
    .select({ id, detail, trackers: bookTracking.trackers, readAt: bookTracking.readAt })
    .from(bookLedger)
    .leftJoin(bookTracking, ofSale)
    .where(wanted)
    .orderBy(desc(bookLedger.at), desc(id))
    .limit(most);
  if (sales.length < most) return { sales, total: sales.length };
  const [all] = await q
    .select({ total: count() })
    .from(bookLedger)
    .leftJoin(bookTracking, ofSale)
    .where(wanted);
  return { sales, total: all?.total ?? 0 };
}
