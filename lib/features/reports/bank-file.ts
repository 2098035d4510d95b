import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, count, eq, inArray, sql } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { freshForFile } from "@/lib/books/answers/csv";
import { withNames } from "@/lib/books/answers/entry-rows";
import type { Days } from "@/lib/books/answers/period";
import { movedIn, slicesOf } from "@/lib/books/answers/slices";
import { during } from "@/lib/books/answers/sums";
import type { Entry } from "@/lib/books/copy/entries";
import { inLedger } from "@/lib/books/copy/ledger";
import { HEADINGS } from "@/lib/books/event-codes";
import { csvLine, importedText } from "@/lib/shared/csv";
import { toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { BANK_LINES_A_PART, type BankFormat, type DateOrder } from "@/lib/shared/report";
import { ENTRY_KINDS, type TimeRange } from "@/lib/shared/stored-books";
import { type Day, dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { vendorNames } from "./vendors";

// The PayPal balance as a bank statement, for an accounting program. It has no byte-order mark, which such
// a program can take for part of the first heading.

type Wanted = Days & { format: BankFormat; currency: string; dateOrder: DateOrder; part?: number };
type BankLine = { date: string; amount: string; payee: string; description: string; reference: string };

// A part of the longest lines, in any script, then stays under QuickBooks' 350 KB.
const MAX_TEXT_LENGTH = 100;
const ROWS_COUNTED_AT_ONCE = 20_000;

const LAYOUTS: Record<BankFormat, { header: string[]; cells(line: BankLine): string[] }> = {
  bank: {
    header: ["Date", "Amount", "Payee", "Description", "Reference"],
    cells: ({ date, amount, payee, description, reference }) => [
      date,
      amount,
      ...[payee, description, reference].map((text) => importedText(clipped(text))),
    ],
  },
  quickbooks: {
    header: ["Date", "Description", "Amount"],
    cells: ({ date, amount, payee, description, reference }) => [
      date,
      importedText(`${clipped([payee, description].filter(Boolean).join(" - "))} (${reference})`),
      amount,
    ],
  },
};

const DATES: Record<DateOrder, (day: Day) => string> = {
  ymd: (day) => day,
  dmy: (day) => day.split("-").reverse().join("/"),
  mdy: (day) => `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}`,
};

/** All that can fail at PayPal is done before this returns, so a download is never silently short. */
export async function bankFile(shop: Shop, wanted: Wanted): Promise<AsyncGenerator<string>> {
  const span = await freshForFile(shop, wanted);
  const { part, currency } = wanted;
  if (part) {
    const parts = Math.max(1, Math.ceil((await countLines(shop, span, currency)) / BANK_LINES_A_PART));
    if (part > parts)
      fail("not_found", `The last part of this file is ${parts}, so there is no part ${part}.`);
  }
  return write(shop, span, wanted, await vendorNames(shop));
}

export async function bankFileLength(shop: Shop, days: Days, currency: string): Promise<number> {
  return countLines(shop, await freshForFile(shop, days), currency);
}

async function countLines(shop: Shop, span: TimeRange, wanted: string): Promise<number> {
  const { kind, counted, currency, grossMinor, feeMinor } = bookLedger;
  let lines = 0;
  for (const slice of await slicesOf(shop, span, ENTRY_KINDS, ROWS_COUNTED_AT_ONCE)) {
    const moved = and(
      inArray(kind, [...ENTRY_KINDS]),
      during(slice),
      eq(counted, true),
      eq(currency, wanted),
    );
    const [sums] = await shop.store.read((q) =>
      q
        .select({ grosses: count(sql`nullif(${grossMinor}, 0)`), fees: count(sql`nullif(${feeMinor}, 0)`) })
        .from(bookLedger)
        .where(inLedger(shop, moved)),
    );
    lines += sums ? sums.grosses + sums.fees : 0;
    await letOthersRun();
  }
  return lines;
}

async function* write(shop: Shop, span: TimeRange, wanted: Wanted, vendors: Map<string, string>) {
  const { format, currency, dateOrder, part } = wanted;
  const { header, cells } = LAYOUTS[format];
  const first = part ? (part - 1) * BANK_LINES_A_PART : 0;
  const end = part ? first + BANK_LINES_A_PART : Number.POSITIVE_INFINITY;
  yield csvLine(header);
  let passed = 0;
  for await (const slice of movedIn(shop, span)) {
    const own = slice.filter((entry) => entry.currency === currency);
    const lines = (await shop.store.read((q) => withNames(q, shop, own))).flatMap((entry) =>
      linesOf(entry, DATES[dateOrder](dayOf(entry.at, shop.timeZone)), vendors),
    );
    const due = lines.slice(Math.max(0, first - passed), end - passed);
    if (due.length > 0) yield due.map((line) => csvLine(cells(line))).join("");
    passed += lines.length;
    if (passed >= end) return;
  }
}

/** The transaction and its fee. Neither program takes a line of nothing. */
function linesOf(entry: Entry, date: string, vendors: Map<string, string>): BankLine[] {
  const { kind, currency, grossMinor, feeMinor, detail } = entry;
  const vendor = kind === "sent" ? vendors.get(detail.email?.toLowerCase() ?? "") : undefined;
  const party = vendor ?? detail.name ?? detail.email;
  const what = kind === "sent" && grossMinor > 0 ? "Payment returned" : HEADINGS[kind].row;
  const about = [detail.reference, kind === "sent" ? (detail.note ?? detail.item) : detail.item];
  const reference = referenceOf(entry);
  return [
    {
      minor: grossMinor,
      payee: party && kind !== "fee" ? party : kind === "sale" || kind === "sent" ? "" : "PayPal",
      description: [what, ...about].filter(Boolean).join(" - "),
      reference,
    },
    {
      minor: feeMinor,
      payee: "PayPal",
      description: [feeMinor < 0 ? "Fee" : "Fee returned", what, party].filter(Boolean).join(" - "),
      reference: `${reference}-FEE`,
    },
  ]
    .filter(({ minor }) => minor !== 0)
    .map(({ minor, ...line }) => ({ ...line, date, amount: toAmount({ minor, currency }).value }));
}

/**
 * PayPal's id. Rows that can share one also have their event code. A sale, a refund or a payout goes without,
 * since we can know of it before it has a code.
 */
function referenceOf({ id, kind, grossMinor, detail }: Entry): string {
  const plain = kind === "sale" || kind === "refund" || (kind === "sent" && grossMinor < 0);
  return plain || !detail.code ? id : `${id}-${detail.code}`;
}

function clipped(text: string): string {
  return text.slice(0, MAX_TEXT_LENGTH).toWellFormed();
}
