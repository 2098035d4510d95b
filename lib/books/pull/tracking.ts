import { and, eq } from "drizzle-orm";
import { bookTracking } from "@/db/schema";
import type { Queries } from "@/db/store";
import { ifShown, isUnreachable, PayPalError } from "../../paypal/errors";
import { trackerId } from "../../paypal/tracking";
import type { Tracker } from "../../shared/paypal-records";
import { MINUTE_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { entriesById } from "../copy/ledger";
import { wasReadLater } from "../copy/records";
import { batches, sameStored } from "../lists";
import { mapLimit } from "../together";
import { type BooksTx, writeBooks } from "../transaction";

// No list of PayPal's shows tracking, so it takes a read for each payment, and is read only when asked for.

/** For how long "it has no tracking" is still said of a payment. */
export const UNTRACKED_FOR_MS = 10 * MINUTE_MS;

const READS_A_WRITE = 24;

export type Tracked = { id: string; orderId?: string };

/** Without the cancelled ones. Null where PayPal will not say. */
type Trackers = Tracker[] | null;

type Reading = { id: string; trackers: Trackers; partial?: boolean; readAt: number };

const isLive = ({ status }: Tracker) => status !== "CANCELLED" && status !== "VOID";

export function withNumber(trackers: Trackers | undefined, number: string): Tracker | undefined {
  const plain = (text = "") => text.replace(/\s/g, "").toUpperCase();
  return trackers?.find((each) => plain(each.number) === plain(number));
}

async function ask({ paypal, now }: Shop, { id, orderId }: Tracked): Promise<Reading> {
  const readAt = now();
  try {
    return { id, readAt, trackers: (await paypal.tracking.list(id)).filter(isLive) };
  } catch (error) {
    if (!(error instanceof PayPalError) || isUnreachable(error)) throw error;
    const order = orderId ? await ifShown(paypal.orders.get(orderId)) : undefined;
    const prefix = trackerId(id, "");
    const trackers = (order?.trackers ?? [])
      .filter((each) => each.id.startsWith(prefix))
      .map((each) => ({ number: each.id.slice(prefix.length), status: each.status ?? "SHIPPED" }))
      .filter(isLive);
    // An order need not show what was added at paypal.com, so its having none proves nothing.
    const known = trackers.length > 0 || error.code === "not_found";
    return { id, readAt, trackers: known ? trackers : null, partial: true };
  }
}

/** A payment's tracking as PayPal has it now. */
export async function readTracking(shop: Shop, payment: Tracked): Promise<Trackers> {
  const reading = await ask(shop, payment);
  return writeBooks(shop, (books) => keep(books, reading));
}

/** Reads in order, and keeps what it has read up to any failure. */
export async function readTrackingOf(shop: Shop, payments: Tracked[]): Promise<void> {
  for (const some of batches(payments, READS_A_WRITE)) {
    const readings: Reading[] = [];
    await mapLimit(some, async (payment) => readings.push(await ask(shop, payment))).finally(() =>
      writeBooks(shop, async (books) => {
        for (const reading of readings) await keep(books, reading);
      }),
    );
  }
}

/** A payment of which only the id is at hand. */
export async function trackedPayment(shop: Shop, id: string): Promise<Tracked> {
  const entries = await shop.store.read((q) => entriesById(q, shop, id));
  return { id, orderId: entries.find(({ kind }) => kind === "sale")?.detail.orderId };
}

export async function storedTracking(shop: Shop, id: string): Promise<Trackers> {
  return (await shop.store.read((q) => selectTracking(q, shop, id)))?.trackers ?? null;
}

/** Keeps what PayPal has just taken, so that no read is needed to know of it. */
export function noteTracking(shop: Shop, id: string, added: Tracker & { number: string }, cancelled = "") {
  return writeBooks(shop, async (books) => {
    const before = (await selectTracking(books.q, shop, id))?.trackers ?? [];
    const gone = [added.number, cancelled].map((number) => number && withNumber(before, number));
    const trackers = [...before.filter((each) => !gone.includes(each)), added];
    await keep(books, { id, trackers, readAt: shop.now() });
  });
}

async function selectTracking(q: Queries, { account }: Shop, id: string) {
  const [row] = await q
    .select()
    .from(bookTracking)
    .where(and(eq(bookTracking.account, account), eq(bookTracking.paymentId, id)));
  return row;
}

async function keep(books: BooksTx, { id, partial, readAt, ...read }: Reading): Promise<Trackers> {
  const { q, shop } = books;
  const stored = await selectTracking(q, shop, id);
  const before = stored?.trackers ?? null;
  if (stored && wasReadLater(shop, stored, readAt)) return before;
  // An order names no carrier, and a refusal takes back nothing that was known to be there.
  const named = (each: Tracker) => ({ ...withNumber(before, each.number ?? ""), ...each });
  const trackers = (partial ? read.trackers?.map(named) : read.trackers) ?? (before?.length ? before : null);
  const fields = { trackers, tracked: Boolean(trackers?.length), readAt };
  await q
    .insert(bookTracking)
    .values({ account: shop.account, paymentId: id, ...fields })
    .onConflictDoUpdate({ target: [bookTracking.account, bookTracking.paymentId], set: fields });
  const lapsed = !stored || (!stored.tracked && readAt - stored.readAt >= UNTRACKED_FOR_MS);
  if (lapsed || !sameStored([before], [trackers])) books.touch();
  return trackers;
}
