import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { CsvError, parse } from "csv-parse/sync";
import { type Cell, type Hints, MAX_ROWS } from "@/lib/shared/batches";
import { fail } from "@/lib/shared/problem";
import { knownHeadings } from "./headings";
import { tooManyRows } from "./table";

// Where two read equally well, the first is meant: commas are also found inside names and amounts.
const DELIMITERS = ["\t", ";", "|", ","];
const SAMPLE_ROWS = 40;
const SAMPLE_CHARS = 64_000;
// Room for a blank line after each row.
const MAX_LINES = 3 * MAX_ROWS;
const MAX_LINE_CHARS = 64_000;

/** The cells of a CSV or TSV file, or of a pasted table. */
export function readDelimited(bytes: Buffer): { grid: Cell[][]; hints: Hints } {
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : "windows-1252");
  if (text.includes("\0") || text.startsWith("%PDF"))
    fail("file_unusable", "This is not a CSV, TSV or .xlsx file. Save the list as one of those.");
  const [delimiter = ","] = DELIMITERS.toSorted((a, b) => scoreOf(text, b) - scoreOf(text, a));
  const end = endOfContent(text);
  try {
    const grid = records(text.slice(0, end), delimiter, { to: MAX_LINES + 1 });
    if (grid.length > MAX_LINES) tooManyRows();
    return { grid, hints: delimiter === ";" ? { semicolons: true } : {} };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const why = error.code === "CSV_MAX_RECORD_SIZE" ? "is too long, or has" : "has";
    fail("file_unusable", `Row ${Number(error.records) + 1} ${why} a quotation mark that is never closed.`);
  }
}

/** Excel writes out every row that was ever formatted, as a line of delimiters. */
function endOfContent(text: string): number {
  let end = text.length;
  while (end > 0 && ",;\t\r\n ".includes(text.charAt(end - 1))) end--;
  return end + (/^[^\r\n]*/.exec(text.slice(end, end + 1000))?.[0].length ?? 0);
}

function records(
  text: string,
  delimiter: string,
  more: { to: number; skip_records_with_error?: true },
): string[][] {
  return parse(text, {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    ltrim: delimiter !== "\t",
    max_record_size: MAX_LINE_CHARS,
    ...more,
  });
}

/** How well a delimiter reads the first rows: by the headings that it gives, then by rows of one width. */
function scoreOf(text: string, delimiter: string): number {
  const rows = records(text.slice(0, SAMPLE_CHARS), delimiter, {
    to: SAMPLE_ROWS,
    skip_records_with_error: true,
  });
  const widths = rows.map(({ length }) => length).filter((width) => width > 1);
  const alike = Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length));
  const headings = Math.max(0, ...rows.map((cells) => (cells.length > 1 ? knownHeadings(cells) : 0)));
  return headings * SAMPLE_ROWS + alike;
}
