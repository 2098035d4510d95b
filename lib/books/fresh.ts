import { PayPalError } from "../paypal/errors";
import { HISTORY_MS } from "../paypal/reporting";
import { ProblemError } from "../shared/problem";
import { FRESH_MS, type Part, type TimeRange } from "../shared/stored-books";
import { dayOf, formatDay, iso } from "../shared/time";
import type { Shop } from "../shop";
import { readOnce } from "../shop/shared-reads";
import { awaitReading } from "./last-copy";
import {
  ifFeatureEnabled,
  isLacking,
  loadParts,
  notingFailure,
  type PartState,
  type PartStates,
  updatePart,
} from "./parts";
import { pullInvoices } from "./pull/invoices";
import { HOLD_LIFE_MS, pullPayments, readSlice, unreadSlices } from "./pull/payments";
import { pullBalances, pullDisputes, pullSubscriptions } from "./pull/records";
import { catchUp, type Kind, markedBefore, reread } from "./pull/reread";
import { allEnded, mapLimit, singleFlight, singleFlightFromNow } from "./together";
import { writeBooks } from "./transaction";
import type { AsOf } from "./types";
import { currentParts } from "./upgrade";

// Every answer starts here: what it depends on is brought up to date, or the answer is an error
// (or, for a page, the last copy).

const PULLS: Record<Part, (shop: Shop) => Promise<void>> = {
  invoices: pullInvoices,
  payments: pullPayments,
  balances: pullBalances,
  disputes: pullDisputes,
  subscriptions: pullSubscriptions,
};

/** The marked changes that can alter what a part answers. */
const CHANGES: Record<Part, Kind[]> = {
  invoices: ["invoice", "refund"],
  payments: ["capture", "refund", "order", "authorization", "payout", "invoice", "invoice_payments"],
  balances: [],
  disputes: ["dispute"],
  subscriptions: ["subscription"],
};

export type Wanted = {
  /** Parts without which there is no answer. */
  required?: Part[];
  /** Parts that an account may lack. Any other failure of theirs is still an error. */
  optional?: Part[];
  /** Parts that an answer can do without for now: no failure of theirs at PayPal is an error. */
  ifReachable?: Part[];
  /** The payments of this time must have been read. */
  span?: TimeRange;
  /** Ask PayPal even if the copy is current. */
  force?: boolean;
};

export async function freshen(shop: Shop, wanted: Wanted): Promise<PartStates> {
  await awaitReading(shop, bringUpToDate(shop, wanted), () => sourcesOf(shop, wanted));
  return loadParts(shop);
}

/** Undefined if some of the days wanted were never read. */
async function sourcesOf(shop: Shop, { required = [], optional = [], span }: Wanted) {
  const parts = await currentParts(shop);
  const used = [...required, ...optional.filter((part) => !isLacking(parts[part].error))];
  const unread =
    span && used.includes("payments") && unreadSlices(shop, parts.payments.progress, span).length > 0;
  return unread ? undefined : used.map((part) => parts[part]);
}

async function bringUpToDate(
  shop: Shop,
  { required = [], optional = [], ifReachable = [], span, force = false }: Wanted,
): Promise<void> {
  const before = await currentParts(shop);
  const bring = async (part: Part) => {
    const { error, failedAt, syncedAt } = before[part];
    if (error && isLacking(error) && isRecent(shop, failedAt))
      throw new ProblemError(error.code, error.message, error);
    const stale = force || !isRecent(shop, syncedAt);
    if (stale) await pull(shop, part, { force });
    if (part !== "payments" || !span) return;
    const { progress } = stale ? (await loadParts(shop)).payments : before.payments;
    await mapLimit(unreadSlices(shop, progress, span), (slice) => readSlice(shop, slice));
  };
  const attempt = async (part: Part) => {
    // Waiting for it again would make every answer as slow as the outage.
    if (before[part].error && isRecent(shop, before[part].failedAt)) return;
    try {
      await bring(part);
      await catchUp(shop, CHANGES[part]);
    } catch (error) {
      if (!(error instanceof PayPalError)) throw error;
    }
  };
  await allEnded([
    ...required.map(bring),
    ...optional.map((part) => ifFeatureEnabled(bring(part))),
    ...ifReachable.map(attempt),
  ]);
  await catchUp(
    shop,
    [...required, ...optional].flatMap((part) => CHANGES[part]),
  );
}

/** Recent payments of invoices are known only through the invoices, so these come too. */
export function freshPayments(shop: Shop, span: TimeRange): Promise<PartStates> {
  return freshen(shop, { required: ["payments"], optional: ["invoices"], span });
}

/** Without Transaction Search, the holds that PayPilot placed are still known. */
export async function freshHolds(shop: Shop, { force = false } = {}): Promise<PartStates> {
  const span = { from: shop.now() - HOLD_LIFE_MS, to: shop.now() };
  const parts = await freshen(shop, { optional: ["payments"], span, force });
  const holds = await markedBefore(shop, FRESH_MS, { kind: "open_hold" });
  const rereading = mapLimit(holds, (hold) => reread(shop, hold));
  await awaitReading(shop, rereading, async () => [parts.payments]);
  return parts;
}

export function pull(shop: Shop, part: Part, { force = false } = {}): Promise<void> {
  const read = async () => {
    const syncedAt = shop.now();
    await notingFailure(shop, part, PULLS[part](shop));
    await writeBooks(shop, (books) =>
      updatePart(books, part, () => ({ syncedAt, failedAt: null, error: null })),
    );
  };
  return readOnce(shop, `${part} ${force}`, () =>
    (force ? singleFlightFromNow : singleFlight)(shop, part, read),
  );
}

/** Looks in the copy and, finding nothing, asks PayPal and looks again: it may be under a minute old. */
export async function lookTwice<T>(shop: Shop, wanted: Wanted, look: () => Promise<T[]>): Promise<T[]> {
  const askedAt = shop.now();
  const parts = await freshen(shop, wanted);
  const found = await look();
  const asked = [...(wanted.required ?? []), ...(wanted.optional ?? []), ...(wanted.ifReachable ?? [])];
  if (found.length > 0 || asked.every((part) => (parts[part].syncedAt ?? 0) > askedAt)) return found;
  await freshen(shop, { ...wanted, force: true });
  return look();
}

function isRecent(shop: Shop, at: number | null): boolean {
  return at !== null && Math.abs(shop.now() - at) < FRESH_MS;
}

/** An answer is as old as the oldest part that went into it. */
export function asOf(shop: Shop, ...parts: PartState[]): AsOf {
  const times = parts.flatMap(({ syncedAt, error }) => (isLacking(error) ? [] : (syncedAt ?? [])));
  return { as_of: iso(Math.min(shop.now(), ...times)) };
}

/** Also says what PayPal's reporting cannot show of `span`: its last hours, or more than three years ago. */
export function paymentsAsOf(shop: Shop, { payments }: PartStates, span: TimeRange): AsOf {
  if (isLacking(payments.error)) {
    return {
      ...asOf(shop),
      notice: "This account has no Transaction Search, so only what PayPilot has seen itself is here.",
    };
  }
  const { reportedUntil = 0 } = payments.progress;
  if (reportedUntil === 0) {
    return {
      ...asOf(shop, payments),
      notice:
        "PayPal has reported nothing of this account yet, so only what PayPilot has seen itself is here.",
    };
  }
  const earliest = earliestKnown(shop, payments);
  const notices = [
    Math.min(span.to, payments.syncedAt ?? 0) - reportedUntil >= FRESH_MS &&
      `PayPal has reported up to ${clockTime(shop, reportedUntil)}. Later payments are here only where PayPilot knows of them.`,
    span.from > 0 &&
      span.from < earliest &&
      `PayPal keeps three years, so nothing before ${formatDay(dayOf(earliest, shop.timeZone))} is here.`,
  ];
  const notice = notices.filter(Boolean).join(" ") || undefined;
  return { ...asOf(shop, payments), reported_until: iso(reportedUntil), notice };
}

/** The copy keeps what PayPal has since let go. */
export function earliestKnown(shop: Shop, { progress }: PartState): number {
  return Math.min(progress.covered?.[0]?.from ?? Number.POSITIVE_INFINITY, shop.now() - HISTORY_MS);
}

const clocks = new Map<string, Intl.DateTimeFormat>();

/** "10:00 on Jan 24, 2027 (Europe/Berlin)" */
export function clockTime({ timeZone }: Pick<Shop, "timeZone">, at: number): string {
  const clock = clocks.get(timeZone) ?? new Intl.DateTimeFormat("en-GB", { timeZone, timeStyle: "short" });
  clocks.set(timeZone, clock);
  return `${clock.format(at)} on ${formatDay(dayOf(at, timeZone))} (${timeZone})`;
}
