import { and, asc, eq, inArray, notBetween } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { bookChanges } from "@/db/schema";
import { isUnreachable, PayPalError } from "../../paypal/errors";
import type { Reread } from "../../shared/stored-books";
import { CLOCK_SKEW_MS, MINUTE_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { mapLimit, singleFlight } from "../together";
import { readInvoice } from "./invoices";
import {
  readHold,
  readInvoicePayments,
  readOrder,
  readPayout,
  readRefund,
  readSaleAndRefunds,
} from "./movements";
import { readDispute, readSubscription } from "./records";
import { searchOrders } from "./saved-methods";

export type Kind = Reread["kind"];
export type Marked = typeof bookChanges.$inferSelect;

const READERS: Record<Kind, (shop: Shop, id: string) => Promise<unknown>> = {
  invoice: readInvoice,
  invoice_payments: readInvoicePayments,
  capture: readSaleAndRefunds,
  refund: readRefund,
  authorization: readHold,
  open_hold: readHold,
  open_payout: readPayout,
  saved_method: searchOrders,
  order: readOrder,
  payout: readPayout,
  subscription: readSubscription,
  dispute: readDispute,
};

// A refund marks its invoice, and an invoice its payments. Nothing goes deeper.
const ROUNDS = 3;
// One thing that PayPal cannot show must not fail every answer for longer than this.
const URGENT_FOR_MS = 5 * MINUTE_MS;

const selectUrgent = prepared((q, { account, kinds }: Slots<{ account: string; kinds: Kind[] }>) =>
  q
    .select()
    .from(bookChanges)
    .where(
      and(eq(bookChanges.account, account), eq(bookChanges.urgent, true), inArray(bookChanges.kind, kinds)),
    )
    .orderBy(asc(bookChanges.checkedAt)),
);

/** Reads all that is marked as changed among `kinds`. */
export async function catchUp(shop: Shop, kinds: Kind[]): Promise<void> {
  for (let round = 0; round < ROUNDS && kinds.length > 0; round++) {
    const marked = await shop.store.read((q) => selectUrgent(q, { account: shop.account, kinds }));
    if (marked.length === 0) return;
    await mapLimit(marked, (change) => reread(shop, change));
  }
}

/** What has not been read, or has not failed, within `ms`. The longest waiting come first. */
export function markedBefore(
  shop: Shop,
  ms: number,
  { kind, limit = Number.MAX_SAFE_INTEGER }: { kind?: Kind; limit?: number },
): Promise<Marked[]> {
  const wanted = and(
    eq(bookChanges.account, shop.account),
    notBetween(bookChanges.checkedAt, shop.now() - ms + 1, shop.now() + CLOCK_SKEW_MS),
    kind && eq(bookChanges.kind, kind),
  );
  return shop.store.read((q) =>
    q.select().from(bookChanges).where(wanted).orderBy(asc(bookChanges.checkedAt)).limit(limit),
  );
}

export function reread(shop: Shop, { kind, id, mark, urgent, checkedAt }: Marked): Promise<void> {
  const { account } = shop;
  const unchanged = and(
    eq(bookChanges.account, account),
    eq(bookChanges.kind, kind),
    eq(bookChanges.id, id),
    eq(bookChanges.mark, mark),
  );
  return singleFlight(shop, `${kind} ${id} ${mark}`, async () => {
    try {
      await READERS[kind](shop, id);
    } catch (error) {
      if (!(error instanceof PayPalError)) throw error;
      // A refusal would only be repeated, so that mark is dropped.
      if (isUnreachable(error)) {
        const failingSince = checkedAt || shop.now();
        const stillUrgent = urgent && Math.abs(shop.now() - failingSince) < URGENT_FOR_MS;
        const failed = { urgent: stillUrgent, checkedAt: stillUrgent ? failingSince : shop.now() };
        await shop.store.tx((q) => q.update(bookChanges).set(failed).where(unchanged));
        throw error;
      }
    }
    await shop.store.tx((q) => q.delete(bookChanges).where(unchanged));
  });
}
