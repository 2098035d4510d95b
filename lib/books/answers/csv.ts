import { setImmediate as letOthersRun } from "node:timers/promises";
import { eq, inArray } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { toAmount } from "../../shared/money";
import { ENTRY_KINDS, type EntryKind, type TimeRange } from "../../shared/stored-books";
import { plainText } from "../../shared/text";
import { DAY_MS, dayOf } from "../../shared/time";
import type { Shop } from "../../shop";
import type { Entry } from "../copy/entries";
import { selectEntries } from "../copy/ledger";
import { earliestKnown, freshPayments } from "../fresh";
import { overlap } from "../time-ranges";
import type { MonthEnd } from "../types";
import { withNames } from "./entry-rows";
import { offlinePayments } from "./offline";
import { type Days, spanOf } from "./period";
import { during } from "./sums";

const HEADER = ["Date", "Type", "Name", "Invoice number", "Currency", "Gross", "Tax", "Fee", "Net", "Id"];
// Without it, Excel reads the file in the computer's own encoding and garbles every accent.
const BYTE_ORDER_MARK = "\ufeff";
const CHUNK_MS = 4 * DAY_MS;

const TYPES: Record<EntryKind, string> = {
  sale: "Sale",
  refund: "Refund",
  chargeback: "Chargeback",
  sent: "Money paid out",
  transfer: "Transfer",
  conversion: "Currency conversion",
  fee: "Fee",
  other: "Hold or adjustment",
};

/** All that can fail at PayPal is done before this returns, so a download is never silently short. */
export async function monthEndCsv(shop: Shop, days: Days): Promise<AsyncGenerator<string>> {
  const asked = spanOf(shop, days);
  const { payments } = await freshPayments(shop, asked);
  const span = overlap(asked, { from: earliestKnown(shop, payments), to: shop.now() + DAY_MS });
  return lines(shop, span, await offlinePayments(shop, days));
}

async function* lines(shop: Shop, span: TimeRange, offline: MonthEnd["offline"]): AsyncGenerator<string> {
  yield BYTE_ORDER_MARK + line(HEADER);
  for (let from = span.from; from < span.to; from += CHUNK_MS) {
    const wanted = [
      inArray(bookLedger.kind, [...ENTRY_KINDS]),
      during({ from, to: Math.min(span.to, from + CHUNK_MS) }),
      eq(bookLedger.counted, true),
    ];
    const entries = await shop.store.read(async (q) =>
      withNames(
        q,
        shop,
        await selectEntries(q, shop, ...wanted).orderBy(bookLedger.at, bookLedger.id, bookLedger.leg),
      ),
    );
    if (entries.length > 0) yield entries.map((entry) => entryLine(shop, entry)).join("");
    await letOthersRun();
  }
  // They have no net, so that the column still adds up to the change in the balance.
  for (const { date = "", customer, invoice_number, amount, id } of offline.payments) {
    yield line([
      date,
      "Offline payment",
      text(customer),
      text(invoice_number),
      amount.currency,
      amount.value,
      "",
      "",
      "",
      text(id),
    ]);
  }
}

function entryLine(shop: Shop, { id, at, kind, currency, grossMinor, feeMinor, detail }: Entry): string {
  const tax = Math.sign(grossMinor) * Math.abs(detail.taxMinor ?? 0);
  const figures = [grossMinor, tax, feeMinor, grossMinor + feeMinor].map(
    (minor) => toAmount({ minor, currency }).value,
  );
  return line([
    dayOf(at, shop.timeZone),
    TYPES[kind],
    text(detail.name ?? detail.email),
    text(detail.reference),
    text(currency),
    ...figures,
    text(id),
  ]);
}

function line(cells: string[]): string {
  return `${cells.join(",")}\r\n`;
}

// Also after a semicolon, where a spreadsheet in much of Europe starts a new cell whatever the quotes.
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

/** A cell that a spreadsheet shows as it was written, and never works out. */
function text(value = ""): string {
  const safe = plainText(value.replace(/\s+/g, " ")).replace(FORMULA_START, "$1'");
  return /[",;]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}
