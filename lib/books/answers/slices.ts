import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, gt, inArray, lt, type SQL } from "drizzle-orm";
import { bookDays, bookInvoices, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { ENTRY_KINDS, type EntryKind, type TimeRange } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { inInvoices } from "../copy/invoices";
import { selectEntries } from "../copy/ledger";
import { batches } from "../lists";
import { overlap } from "../time-ranges";
import { during, total } from "./sums";

// SQLite works on the server's one thread, so a long read goes in slices, between which others get a turn.

const ROWS_A_SLICE = 400;
const INVOICES_A_SLICE = 100;

export type StoredInvoice = Pick<
  typeof bookInvoices.$inferSelect,
  "invoice" | "customer" | "state" | "dueMinor"
>;

export async function* storedInvoices(shop: Shop, wanted: SQL | undefined): AsyncGenerator<StoredInvoice[]> {
  const { id, invoice, customer, state, dueMinor } = bookInvoices;
  const found = await shop.store.read((q) =>
    q.select({ id }).from(bookInvoices).where(inInvoices(shop, wanted)),
  );
  for (const ids of batches(
    found.map((row) => row.id),
    INVOICES_A_SLICE,
  )) {
    const these = inInvoices(shop, inArray(id, ids));
    yield await shop.store.read((q) =>
      q.select({ invoice, customer, state, dueMinor }).from(bookInvoices).where(these),
    );
    await letOthersRun();
  }
}

/** The rows on which money moved, oldest first. */
export async function* movedIn(
  shop: Shop,
  span: TimeRange,
  kinds: readonly EntryKind[] = ENTRY_KINDS,
): AsyncGenerator<Entry[]> {
  for (const slice of await slicesOf(shop, span, kinds)) {
    yield await shop.store.read((q) => selectMoved(q, shop, slice, kinds));
    await letOthersRun();
  }
}

export function selectMoved(q: Queries, shop: Shop, slice: TimeRange, kinds: readonly EntryKind[]) {
  const { at, id, leg, kind, counted } = bookLedger;
  const wanted = [inArray(kind, [...kinds]), during(slice), eq(counted, true)];
  return selectEntries(q, shop, ...wanted).orderBy(at, id, leg);
}

/** Quiet days go together, and a busy one is cut into equal times. */
export async function slicesOf(
  shop: Shop,
  span: TimeRange,
  kinds: readonly EntryKind[],
  most = ROWS_A_SLICE,
): Promise<TimeRange[]> {
  const { account, startsAt, kind, count } = bookDays;
  const within = and(gt(startsAt, span.from - DAY_MS), lt(startsAt, span.to));
  const days = await shop.store.read((q) =>
    q
      .select({ startsAt, count: total(count) })
      .from(bookDays)
      .where(and(eq(account, shop.account), within, inArray(kind, [...kinds])))
      .groupBy(startsAt)
      .orderBy(startsAt),
  );
  const cuts = [span.from];
  let rows = 0;
  for (const day of days) {
    const parts = Math.ceil(day.count / most);
    for (let part = 0; part < parts; part++) {
      rows += day.count / parts;
      if (rows <= most) continue;
      cuts.push(day.startsAt + Math.floor((part * DAY_MS) / parts));
      rows = day.count / parts;
    }
  }
  return cuts
    .map((from, n) => overlap(span, { from, to: cuts[n + 1] ?? span.to }))
    .filter(({ from, to }) => from < to);
}
