import { type Cell, type Hints, MAX_ROWS, type Sheet, type SheetRow } from "@/lib/shared/batches";
import { CURRENCIES } from "@/lib/shared/money";
import { foldName } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import { plainText } from "@/lib/shared/text";
import { currenciesMarked } from "@/lib/shared/typed-money";
import { knownHeadings } from "./headings";

const MAX_COLUMNS = 200;
const MAX_HEADING_CHARS = 80;
const ROWS_SEARCHED = 30;

/** PayPal's own payout file usually has no header. */
const PAYPAL_PAYOUT_COLUMNS = ["Email", "Amount", "Currency", "Reference ID", "Note", "Wallet"];

// The whole cell, so that Total Cleaning Ltd is paid.
const TOTAL =
  /^(grand |sub ?)?(totals?|sum|summe|gesamt|gesamtsumme|zwischensumme|totale|totaal|suma)( (due|amount|paid|payable|to pay|general|for .*|\d.*))?$/;

export function tooManyRows(): never {
  fail(
    "body_too_large",
    `The file has more than ${MAX_ROWS.toLocaleString("en-US")} rows. Split it into several.`,
  );
}

const filled = ({ cells }: SheetRow) => cells.filter((cell) => cell !== "");
const isAddress = (cell: Cell) => /\S@\S/.test(String(cell));
const withoutMarks = (text: string) =>
  text.replace(/[^\d\s.,'’()+:-]+/g, (word) => (currenciesMarked(word) ? "" : word));
const isFigure = (cell: Cell) =>
  /\d/.test(String(cell)) && /^[\d\s.,'’()+-]+$/.test(withoutMarks(String(cell)));

/** Finds the table among a file's cells. It has no rows if there is none. */
export function findTable(grid: Cell[][], hints: Hints): Sheet {
  const lines = grid
    .map((cells, index) => ({ row: index + 1, cells }))
    .filter(({ cells }) => cells.some((cell) => /[\p{L}\p{N}]/u.test(String(cell))));
  if (lines.length > 2 * MAX_ROWS) tooManyRows();
  for (const line of lines) {
    if (line.cells.slice(MAX_COLUMNS).some((cell) => cell !== ""))
      fail("file_unusable", `Row ${line.row} has more than ${MAX_COLUMNS} columns.`);
    line.cells = line.cells.slice(0, MAX_COLUMNS).map(tidy);
  }

  const header = findHeader(lines.slice(0, ROWS_SEARCHED));
  const start = header
    ? lines.indexOf(header) + 1
    : Math.max(
        0,
        lines.findIndex((line) => filled(line).length > 1),
      );
  // A long list repeats its header on each printed page.
  const body = lines.slice(start).filter(({ cells }) => cells.join() !== header?.cells.join());
  const { rows, totals } = partTotals(withoutFooter(body));
  if (rows.length > MAX_ROWS) tooManyRows();

  if (header) markOverflows(header, rows);
  const width = Math.max(
    0,
    ...[header ?? [], rows].flat().map(({ cells }) => cells.findLastIndex((cell) => cell !== "") + 1),
  );
  const headings = header?.cells ?? (isPayPalPayoutFile(rows) ? PAYPAL_PAYOUT_COLUMNS : []);
  const cut = (line: SheetRow) => ({ ...line, cells: line.cells.slice(0, width) });
  return { columns: nameColumns(headings, width), rows: rows.map(cut), totals: totals.map(cut), hints };
}

/** `="0042"` and a leading apostrophe are how an export keeps a spreadsheet from changing a value. */
function tidy(cell: Cell): Cell {
  if (typeof cell === "number" || cell === "") return cell;
  const text = plainText(cell)
    .replace(/[\u200b\u200e\u200f\u2060\ufeff]/g, "")
    .trim();
  return text.replace(/^="(.*)"$|^'(?=[\d=+@-])/s, "$1");
}

/** The row with the most headings that we know or, failing that, the fullest row of words above the values. */
function findHeader(lines: SheetRow[]): SheetRow | undefined {
  const widest = Math.max(0, ...lines.map((line) => filled(line).length));
  const isValues = (line: SheetRow) => filled(line).some((cell) => isFigure(cell) || isAddress(cell));
  const known = lines.map((line) => (filled(line).some(isAddress) ? 0 : knownHeadings(line.cells)));
  const most = Math.max(0, ...known);
  if (most >= Math.min(2, widest)) return lines[known.indexOf(most)];
  const widths = lines.map((line) => filled(line).length);
  const isFuller = (at: number) => widths.slice(0, at).every((width) => width < (widths[at] ?? 0));
  const firstValues = lines.findIndex((line, at) => isValues(line) && (widths[at] ?? 0) > widest / 2);
  return lines.findLast(
    (line, at) =>
      isFuller(at) &&
      !isValues(line) &&
      (widths[at] ?? 0) > widest / 2 &&
      (at < firstValues || at === widths.indexOf(widest)),
  );
}

function isLabelledTotal(line: SheetRow): boolean {
  const words = filled(line).filter((cell) => !isFigure(cell));
  const [label = ""] = words;
  return !words.some(isAddress) && TOTAL.test(foldName(withoutMarks(String(label))));
}

/** Lines of words alone, set off from the table by a gap or a total: "Prepared by Ana". */
function withoutFooter(body: SheetRow[]): SheetRow[] {
  const last = body.findLastIndex((line) => filled(line).length > 1 || filled(line).some(isFigure));
  const end = body.findIndex((line, at) => {
    const above = body[at - 1];
    return last >= 0 && at > last && above && (line.row > above.row + 1 || isLabelledTotal(above));
  });
  return end < 0 ? body : body.slice(0, end);
}

function partTotals(body: SheetRow[]): { rows: SheetRow[]; totals: SheetRow[] } {
  const totals = new Set(body.filter(isLabelledTotal));
  const rows = body.filter((line) => !totals.has(line));
  const [first, last] = [rows[0], rows.at(-1)];
  // A bare sum: figures alone, under a table whose rows say in words whom they are about.
  const wordsAt = first?.cells.findIndex((cell) => cell !== "" && !isFigure(cell)) ?? -1;
  const bare =
    last && rows.length > 2 && wordsAt >= 0 && !last.cells[wordsAt] && filled(last).every(isFigure);
  if (bare) totals.add(last);
  return { rows: bare ? rows.slice(0, -1) : rows, totals: [...totals].sort((a, b) => a.row - b.row) };
}

/** An unquoted "1,250.00" is two cells, and would otherwise pay 1. */
function markOverflows(header: SheetRow, rows: SheetRow[]): void {
  const headed = header.cells.length;
  for (const line of rows) {
    const split = line.cells.some(
      (cell, at) => /^\d{2,3}(\.\d\d)?$/.test(`${cell}`) && /\d$/.test(`${line.cells[at - 1]}`),
    );
    if (line.cells.length > headed && split && line.cells.every((cell) => typeof cell === "string"))
      line.overflows = true;
  }
}

function isPayPalPayoutFile(rows: SheetRow[]): boolean {
  const fitting = rows.filter(
    ({ cells: [to = "", amount = "", currency = ""] }) =>
      isAddress(to) && isFigure(amount) && CURRENCIES.includes(String(currency).toUpperCase()),
  );
  return fitting.length >= rows.length / 2;
}

/** Every column gets a name of its own, by which `columns` can point at it. */
function nameColumns(headings: Cell[], width: number): string[] {
  const names: string[] = [];
  for (let at = 0; at < width; at++) {
    const letter =
      (at >= 26 ? String.fromCharCode(64 + Math.floor(at / 26)) : "") + String.fromCharCode(65 + (at % 26));
    const heading = plainText(
      String(headings[at] ?? "")
        .replace(/\s+/g, " ")
        .slice(0, MAX_HEADING_CHARS),
    );
    names.push(
      !heading ? `Column ${letter}` : names.includes(heading) ? `${heading} (column ${letter})` : heading,
    );
  }
  return names;
}
