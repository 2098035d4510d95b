import { eq, sql } from "drizzle-orm";
import { bookDays } from "@/db/schema";
import { PARTS, type TimeRange } from "../shared/stored-books";
import { iso } from "../shared/time";
import type { Shop } from "../shop";
import { sumOf } from "./lists";
import { isLacking, loadParts, type PartState } from "./parts";
import { countInvoices } from "./pull/invoices";
import { readable } from "./pull/payments";
import { gapsIn } from "./time-ranges";
import type { SyncStatus } from "./types";

/** How the copy stands. It asks nothing of PayPal. */
export async function syncStatus(shop: Shop): Promise<SyncStatus> {
  const parts = await loadParts(shop);
  const [payments] = await shop.store.read((q) =>
    q
      .select({ count: sql<number | null>`sum(${bookDays.count})` })
      .from(bookDays)
      .where(eq(bookDays.account, shop.account)),
  );
  const held = Object.values(parts).filter(({ error }) => !isLacking(error));
  const progress = isLacking(parts.payments.error) ? 1 : shareRead(shop, parts.payments);
  const filling = progress < 1 || held.some(({ syncedAt }) => syncedAt === null);
  const { reportedUntil } = parts.payments.progress;
  return {
    state: held.some(({ error }) => error) ? "failing" : filling ? "filling" : "current",
    progress,
    payment_count: payments?.count ?? 0,
    invoice_count: await countInvoices(shop),
    reported_until: reportedUntil ? iso(reportedUntil) : undefined,
    parts: PARTS.map((part) => {
      const { syncedAt, error } = parts[part];
      return { part, as_of: syncedAt === null ? undefined : iso(syncedAt), error: error ?? undefined };
    }),
  };
}

function shareRead(shop: Shop, { progress }: PartState): number {
  const length = ({ from, to }: TimeRange) => to - from;
  const history = readable(shop, progress);
  // With nothing reported yet, there is nothing to read.
  if (length(history) <= 0) return progress.reportedUntil === 0 ? 1 : 0;
  const unread = sumOf(gapsIn(progress.covered ?? [], history), length);
  return Math.floor(100 * (1 - unread / length(history))) / 100;
}
