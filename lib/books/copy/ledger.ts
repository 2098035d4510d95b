import { and, eq, getTableColumns, gte, inArray, type SQL } from "drizzle-orm";
import { prepared, preparedInsert, type Slots } from "@/db/prepared";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { EntryKind } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { batches, distinct, groupBy } from "../lists";
import type { BooksTx } from "../transaction";
import { forgetIfUnused, keepCustomers } from "./customers";
import { moveDays, outdateDays } from "./days";
import type { Entry } from "./entries";
import { isOpen, merge } from "./merge";

// A refund older than this is already in any copy of its invoice that the slow pass has made.
const RECENT_MS = 7 * DAY_MS;

const OF_BUYERS: EntryKind[] = ["sale", "refund", "chargeback"];

const { account: _account, checkedAt: _checkedAt, ...ENTRY } = getTableColumns(bookLedger);

/** Pending or unreported. Written as a range, for which both databases use the index. */
export const IS_UNSETTLED = gte(bookLedger.checkedAt, 0);

export function inLedger(shop: Shop, ...conditions: (SQL | undefined)[]): SQL | undefined {
  return and(eq(bookLedger.account, shop.account), ...conditions);
}

export function selectEntries(q: Queries, shop: Shop, ...conditions: (SQL | undefined)[]) {
  return q
    .select(ENTRY)
    .from(bookLedger)
    .where(inLedger(shop, ...conditions));
}

const selectById = prepared((q, { account, id }: Slots<{ account: string; id: string }>) =>
  q
    .select(ENTRY)
    .from(bookLedger)
    .where(and(eq(bookLedger.account, account), eq(bookLedger.id, id))),
);

const insertRows = preparedInsert(bookLedger);

export function entriesById(q: Queries, { account }: Shop, id: string): Promise<Entry[]> {
  return selectById(q, { account, id });
}

/** Adds or updates rows, and says whether any changed. Keeping a row twice changes nothing. */
export async function upsertEntries(books: BooksTx, arriving: Entry[]): Promise<boolean> {
  if (arriving.length === 0) return false;
  const arrivingById = groupBy(arriving, (entry) => entry.id);
  const stored = await selectEntries(books.q, books.shop, inArray(bookLedger.id, [...arrivingById.keys()]));
  const storedById = groupBy<Entry, string>(stored, (entry) => entry.id);
  const removed: Entry[] = [];
  const added: Entry[] = [];
  for (const [id, entries] of arrivingById) {
    const before = storedById.get(id) ?? [];
    const after = entries.reduce(merge, before);
    removed.push(...before.filter((entry) => !after.includes(entry)));
    added.push(...after.filter((entry) => !before.includes(entry)));
  }
  await replaceEntries(books, removed, added);
  await markRefundedInvoices(books, added);
  return added.length > 0;
}

/** Removes those of the matching rows that reporting has not shown. */
export async function dropUnreported(books: BooksTx, ...conditions: (SQL | undefined)[]): Promise<void> {
  const unreported = and(IS_UNSETTLED, eq(bookLedger.reported, false));
  await replaceEntries(books, await selectEntries(books.q, books.shop, unreported, ...conditions), []);
}

export async function dropEntry(books: BooksTx, { id, leg }: Entry): Promise<void> {
  const stored = await entriesById(books.q, books.shop, id);
  await replaceEntries(
    books,
    stored.filter((entry) => entry.leg === leg),
    [],
  );
}

export async function replaceEntries(books: BooksTx, removed: Entry[], added: Entry[]): Promise<void> {
  const { q, shop } = books;
  if (removed.length + added.length === 0) return;
  for (const { id, leg } of removed) {
    await q.delete(bookLedger).where(inLedger(shop, eq(bookLedger.id, id), eq(bookLedger.leg, leg)));
  }
  const changed = [...removed, ...added];
  await outdateDays(books, "relatedId", distinct(changed.flatMap(({ id, relatedId }) => [id, relatedId])));
  await outdateDays(books, "invoiceId", distinct(changed.map(({ invoiceId }) => invoiceId)));
  const customers = await keepCustomers(
    books,
    added.map(({ kind, detail }) => ({
      party: OF_BUYERS.includes(kind) ? detail : {},
      dealing: kind === "sale",
    })),
  );
  const rows = added.map((entry, n) => ({
    account: shop.account,
    checkedAt: isOpen(entry) || !entry.reported ? shop.now() : null,
    ...entry,
    customer: customers[n] ?? null,
  }));
  for (const batch of batches(rows)) await insertRows(q, batch);
  const before = distinct(removed.map(({ customer }) => customer));
  await forgetIfUnused(
    books,
    before.filter((id) => !customers.includes(id)),
  );
  await moveDays(books, [
    ...removed.map((entry) => ({ entry, sign: -1 })),
    ...added.map((entry) => ({ entry, sign: 1 })),
  ]);
  books.touch();
}

/** Paid invoices are not polled, so it takes a refund to say that one has changed. */
async function markRefundedInvoices({ q, shop }: BooksTx, added: Entry[]): Promise<void> {
  const refunds = added.filter(({ kind, at }) => kind === "refund" && at > shop.now() - RECENT_MS);
  const saleIds = distinct(refunds.map((refund) => refund.relatedId));
  if (saleIds.length === 0) return;
  const sales = await selectEntries(q, shop, inArray(bookLedger.id, saleIds));
  const invoiceIds = distinct(sales.map((sale) => sale.invoiceId));
  await markChanged(
    q,
    shop,
    invoiceIds.map((id) => ({ kind: "invoice", id })),
  );
}
