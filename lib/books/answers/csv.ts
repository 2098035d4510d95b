import { csvHeader, csvLine, csvText } from "../../shared/csv";
import { toAmount } from "../../shared/money";
import type { TimeRange } from "../../shared/stored-books";
import { DAY_MS, dayOf } from "../../shared/time";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { HEADINGS } from "../event-codes";
import { earliestKnown, freshPayments } from "../fresh";
import { overlap } from "../time-ranges";
import type { MonthEnd } from "../types";
import { withNames } from "./entry-rows";
import { offlinePayments } from "./offline";
import { type Days, spanOf } from "./period";
import { movedIn } from "./slices";
import { sumsOf } from "./sums";
import { taxOf } from "./tax";

const HEADER = ["Date", "Type", "Name", "Invoice number", "Currency", "Gross", "Tax", "Fee", "Net", "Id"];
export const REFUND_WINDOW_MS = 180 * DAY_MS;

/** All that can fail at PayPal is done before this returns, so a download is never silently short. */
export async function monthEndCsv(shop: Shop, days: Days): Promise<AsyncGenerator<string>> {
  return lines(shop, await freshForFile(shop, days), await offlinePayments(shop, days));
}

/** Reads what a file of these days needs, and says which part of them the books can have. */
export async function freshForFile(shop: Shop, days: Days): Promise<TimeRange> {
  const asked = spanOf(shop, days);
  const { payments } = await freshPayments(shop, asked);
  const span = overlap(asked, { from: earliestKnown(shop, payments), to: shop.now() + DAY_MS });
  // A refund takes its name and its tax from its sale, which can be from before these days.
  if (await hasRefunds(shop, span))
    await freshPayments(shop, { ...span, from: span.from - REFUND_WINDOW_MS });
  return span;
}

async function hasRefunds(shop: Shop, span: TimeRange): Promise<boolean> {
  return (await shop.store.read((q) => sumsOf(q, shop, span, ["refund"]))).length > 0;
}

async function* lines(shop: Shop, span: TimeRange, offline: MonthEnd["offline"]): AsyncGenerator<string> {
  yield csvHeader(HEADER);
  for await (const stored of movedIn(shop, span)) {
    const chunk = await shop.store.read(async (q) => {
      const taxes = await taxOf(q, shop, stored);
      return (await withNames(q, shop, stored)).map((entry, n) => entryLine(shop, entry, taxes[n])).join("");
    });
    if (chunk) yield chunk;
  }
  // They have no net, so that the column still adds up to the change in the balance.
  for (const { date = "", customer, invoice_number, amount, tax, refund, id } of offline.payments) {
    yield csvLine([
      date,
      refund ? "Offline refund" : "Offline payment",
      csvText(customer),
      csvText(invoice_number),
      amount.currency,
      amount.value,
      tax?.value ?? "",
      "",
      "",
      csvText(id),
    ]);
  }
}

function entryLine(
  shop: Shop,
  { id, at, kind, currency, grossMinor, feeMinor, detail }: Entry,
  tax = 0,
): string {
  const figures = [grossMinor, tax, feeMinor, grossMinor + feeMinor].map(
    (minor) => toAmount({ minor, currency }).value,
  );
  return csvLine([
    dayOf(at, shop.timeZone),
    kind === "unknown" ? csvText(`Unknown (${detail.code})`) : HEADINGS[kind].row,
    csvText(detail.name ?? detail.email),
    csvText(detail.reference),
    csvText(currency),
    ...figures,
    csvText(id),
  ]);
}
