import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, eq, gt, lte } from "drizzle-orm";
import { bookCustomers, bookInvoices, bookLedger, bookParts, bookRecords } from "@/db/schema";
import { HISTORY_MS } from "../paypal/reporting";
import { realName } from "../paypal/wire";
import type { Person } from "../shared/paypal-records";
import { BOOKS_FORMAT, type Progress } from "../shared/stored-books";
import type { Shop } from "../shop";
import { outdateCustomers } from "./copy/customers";
import { reinterpret } from "./copy/entries";
import { inInvoices, rewriteInvoices } from "./copy/invoices";
import { replaceEntries, selectEntries } from "./copy/ledger";
import { customerOfRecord, type Kept, partyOfRecord } from "./copy/records";
import { loadParts, type PartStates, selectParts, updatePart } from "./parts";
import { overlap } from "./time-ranges";
import { singleFlight } from "./together";
import { type BooksTx, writeBooks } from "./transaction";

// Books that an earlier release stored get today's meaning in two ways. Every row is worked out again
// from what it holds, since PayPal keeps only three years. Then what PayPal still has is read again.

const ROWS_A_STEP = 500;

type Place = NonNullable<Progress["upgrade"]>;
/** Does the rows after an id, and returns the last one's. Undefined when there are none. */
type Step = (books: BooksTx, after: string) => Promise<string | undefined>;

// Invoices come first, since the merchant's own name for a customer is the one to show.
const STEPS: Step[] = [forgetCustomers, upgradeInvoices, upgradeLedger, upgradeRecords];

/** How each part stands, once the books are in today's format. */
export async function currentParts(shop: Shop): Promise<PartStates> {
  const parts = await loadParts(shop);
  if (!isOutdated(parts)) return parts;
  await singleFlight(shop, "upgrade", async () => {
    while (await writeBooks(shop, advance)) await letOthersRun();
  });
  return loadParts(shop);
}

function isOutdated(parts: PartStates): boolean {
  return Object.values(parts).some(({ format }) => format !== BOOKS_FORMAT);
}

/** One step, saved with its place, so that a restart or another server goes on from there. */
async function advance(books: BooksTx): Promise<boolean> {
  const parts = await selectParts(books.q, books.shop);
  if (!isOutdated(parts)) return false;
  const { step, after }: Place = parts.payments.progress.upgrade ?? { step: 0, after: "" };
  const run = STEPS[step];
  if (!run) {
    await finish(books);
    return false;
  }
  const last = await run(books, after);
  const upgrade = last === undefined ? { step: step + 1, after: "" } : { step, after: last };
  await updatePart(books, "payments", () => ({ progress: { upgrade } }));
  return true;
}

async function forgetCustomers(books: BooksTx): Promise<undefined> {
  await books.q.delete(bookCustomers).where(eq(bookCustomers.account, books.shop.account));
  await outdateCustomers(books);
}

async function upgradeInvoices(books: BooksTx, after: string): Promise<string | undefined> {
  const rows = await books.q
    .select()
    .from(bookInvoices)
    .where(inInvoices(books.shop, gt(bookInvoices.id, after)))
    .orderBy(bookInvoices.id)
    .limit(ROWS_A_STEP);
  await rewriteInvoices(books, rows);
  return rows.at(-1)?.id;
}

async function upgradeLedger(books: BooksTx, after: string): Promise<string | undefined> {
  const { q, shop } = books;
  const { id } = bookLedger;
  const last = (await selectEntries(q, shop, gt(id, after)).orderBy(id).limit(ROWS_A_STEP)).at(-1)?.id;
  if (last === undefined) return undefined;
  // Rows that share the last id go in the same step.
  const stored = await selectEntries(q, shop, gt(id, after), lte(id, last));
  const upgraded = stored.map((entry) => {
    const accountId = /^payer:(.+)/.exec(entry.customer ?? "")?.[1]?.toUpperCase();
    return reinterpret({ ...entry, detail: { accountId, ...withRealName(entry.detail) } });
  });
  await replaceEntries(books, stored, upgraded);
  return last;
}

async function upgradeRecords(books: BooksTx): Promise<undefined> {
  const { q, shop } = books;
  const ours = eq(bookRecords.account, shop.account);
  const records = await q.select().from(bookRecords).where(ours);
  for (const { kind, id, body } of records) {
    // A saved method does not name its owner. The order that saved it has the same id.
    const order = kind === "method" && records.find((each) => each.kind === "order" && each.id === id);
    const named = (order ? order.body : body) as Kept<typeof kind>["body"];
    const customer = await customerOfRecord(books, kind, withRealName(partyOfRecord(named)), named);
    await q
      .update(bookRecords)
      .set({ customer })
      .where(and(ours, eq(bookRecords.kind, kind), eq(bookRecords.id, id)));
  }
}

function withRealName<Named extends Person>(named: Named): Named {
  return { ...named, name: realName(named.name) };
}

async function finish(books: BooksTx): Promise<void> {
  const { q, shop } = books;
  const lost = { from: 0, to: shop.now() - HISTORY_MS };
  await updatePart(books, "payments", ({ progress: { covered = [] } }) => ({
    progress: {
      covered: covered.map((span) => overlap(span, lost)).filter(({ from, to }) => from < to),
      sweep: undefined,
      upgrade: undefined,
    },
  }));
  await updatePart(books, "invoices", () => ({ progress: { pass: undefined, passedAt: undefined } }));
  await q
    .update(bookParts)
    .set({ format: BOOKS_FORMAT, syncedAt: null })
    .where(eq(bookParts.account, shop.account));
  books.touch();
}
