import { setImmediate as letOthersRun } from "node:timers/promises";
import { count, inArray } from "drizzle-orm";
import { bookInvoices } from "@/db/schema";
import { ifFound } from "../../paypal/errors";
import type { InvoicePage } from "../../paypal/invoices";
import type { Invoice, InvoiceStatus } from "../../shared/paypal-records";
import type { Progress } from "../../shared/stored-books";
import { DAY_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { markChanged } from "../changes";
import { forgetInvoice, inInvoices, keepInvoices, keepListed } from "../copy/invoices";
import { loadParts, updatePart } from "../parts";
import { allEnded, mapLimit, singleFlight } from "../together";
import { writeBooks } from "../transaction";

// PayPal cannot list the invoices that changed. So we read the newest, and every one that is not
// finished; an unfinished invoice that those searches do not show is read by itself.

/** In two searches, since one takes at most five. */
const UNFINISHED: InvoiceStatus[][] = [
  ["SENT", "UNPAID", "PARTIALLY_PAID", "PAYMENT_PENDING"],
  ["DRAFT", "SCHEDULED"],
];
// Up to here, reading every page costs no more requests than searching would.
const FEW_INVOICES = 300;
const PAGES_A_STEP = 4;

type Read = InvoicePage & { added: number };

export async function pullInvoices(shop: Shop): Promise<void> {
  const seen = new Set<string>();
  const expected = await unfinishedIds(shop);
  const { progress } = (await loadParts(shop)).invoices;
  const list = (page: number) => keepPage(shop, () => shop.paypal.invoices.list(page), seen);

  let newest = await list(1);
  const { total } = newest;
  const anyPaid = newest.hasMore || newest.invoices.some(({ paid }) => paid.minor > 0);
  if (progress.passedAt === undefined && anyPaid) await markJustPaid(shop);
  const few = !newest.hasMore || (total !== undefined && total <= FEW_INVOICES);
  if (!few && progress.passedAt === undefined) {
    await passInvoices(shop);
    // A pass that was resumed has not seen what changed while it was stopped.
    if (!progress.pass) return;
  }
  for (let page = 2; newest.hasMore && (few || newest.added > 0); page++) newest = await list(page);
  if (few) await saveProgress(shop, { passedAt: shop.now(), pass: undefined });
  else await allEnded(UNFINISHED.map((statuses) => searchAll(shop, statuses, seen)));
  await mapLimit(
    expected.filter((id) => !seen.has(id)),
    (id) => readInvoice(shop, id),
  );

  // One that was made and finished between two pulls need not be among the newest.
  if (!few && total !== undefined && total - (await countInvoices(shop)) > (progress.surplus ?? 0))
    await passInvoices(shop);
}

/** Reads every page, going on from where the last pass stopped. */
export function passInvoices(shop: Shop, signal?: AbortSignal): Promise<void> {
  return singleFlight(shop, "invoice pass", async () => {
    const { pass = { startedAt: shop.now(), nextPage: 1 } } = (await loadParts(shop)).invoices.progress;
    for (let first = pass.nextPage, step = 1; ; ) {
      signal?.throwIfAborted();
      const numbers = Array.from({ length: step }, (_, n) => first + n);
      const pages = await mapLimit(numbers, (page) => keepPage(shop, () => shop.paypal.invoices.list(page)));
      const { total, invoices } = pages[0] as Read;
      if (pages.some((page) => !page.hasMore)) {
        const surplus = total === undefined ? 0 : Math.max(0, total - (await countInvoices(shop)));
        return saveProgress(shop, { pass: undefined, passedAt: shop.now(), surplus });
      }
      first += step;
      await saveProgress(shop, { pass: { ...pass, nextPage: first } });
      const pagesLeft = Math.ceil((total ?? 0) / invoices.length) - first + 1;
      step = Math.max(1, Math.min(PAGES_A_STEP, pagesLeft));
    }
  });
}

/** The invoice as PayPal has it now, which the books then have too. */
export async function readInvoice(shop: Shop, id: string): Promise<Invoice | undefined> {
  const readAt = shop.now();
  const invoice = await ifFound(shop.paypal.invoices.get(id));
  await writeBooks(shop, (books) =>
    invoice ? keepInvoices(books, [invoice], readAt) : forgetInvoice(books, id),
  );
  return invoice;
}

export async function countInvoices(shop: Shop): Promise<number> {
  const [row] = await shop.store.read((q) =>
    q.select({ total: count() }).from(bookInvoices).where(inInvoices(shop)),
  );
  return row?.total ?? 0;
}

/** On a first reading nothing is seen to change, and a list does not say when an invoice was paid. */
async function markJustPaid(shop: Shop): Promise<void> {
  const paid = { from: shop.now() - DAY_MS, to: shop.now() };
  for (let page = 1; ; page++) {
    const { invoices, hasMore } = await shop.paypal.invoices.search({ paid }, page);
    const marks = invoices.map(({ id }) => ({ kind: "invoice_payments", id }) as const);
    await writeBooks(shop, ({ q }) => markChanged(q, shop, marks));
    if (!hasMore) return;
  }
}

async function searchAll(shop: Shop, statuses: InvoiceStatus[], seen: Set<string>): Promise<void> {
  for (let page = 1; ; page++) {
    const { hasMore } = await keepPage(shop, () => shop.paypal.invoices.search({ statuses }, page), seen);
    if (!hasMore) return;
  }
}

async function keepPage(shop: Shop, read: () => Promise<InvoicePage>, seen?: Set<string>): Promise<Read> {
  const readAt = shop.now();
  const page = await read();
  for (const { id } of page.invoices) seen?.add(id);
  const { added, doubted } = await writeBooks(shop, (books) => keepListed(books, page.invoices, readAt));
  await mapLimit(doubted, (id) => readInvoice(shop, id));
  await letOthersRun();
  return { ...page, added };
}

async function unfinishedIds(shop: Shop): Promise<string[]> {
  const unfinished = inInvoices(shop, inArray(bookInvoices.state, ["draft", "owed", "clearing", "unknown"]));
  const rows = await shop.store.read((q) =>
    q.select({ id: bookInvoices.id }).from(bookInvoices).where(unfinished),
  );
  return rows.map((row) => row.id);
}

function saveProgress(shop: Shop, progress: Progress): Promise<void> {
  return writeBooks(shop, (books) => updatePart(books, "invoices", () => ({ progress })));
}
