import type { Sheet } from "@/lib/shared/batches";
import { fail } from "@/lib/shared/problem";
import { plainText } from "@/lib/shared/text";
import { readDelimited } from "./delimited";
import { knownHeadings } from "./headings";
import { findTable } from "./table";
import { readWorkbook, ZIP_ENTRY } from "./workbook";

// The old .xls, and any workbook with a password.
const COMPOUND_FILE = Buffer.from("d0cf11e0", "hex");

/** The table in a file, told by its bytes and not by its name. `tab` chooses among a workbook's sheets. */
export async function readSheet(bytes: Buffer, tab?: string): Promise<Sheet> {
  const start = bytes.subarray(0, 4);
  if (start.equals(COMPOUND_FILE))
    fail(
      "file_unusable",
      "This is an old .xls workbook, or has a password. Save it as .xlsx or CSV, without one.",
    );
  const sheet = start.equals(ZIP_ENTRY) ? await fromWorkbook(bytes, tab) : fromText(bytes);
  if (sheet?.rows.length) return sheet;
  fail(
    "file_unusable",
    sheet?.columns.length ? "The file has headings, and no rows under them." : "The file is empty.",
  );
}

function fromText(bytes: Buffer): Sheet {
  const { grid, hints } = readDelimited(bytes);
  return findTable(grid, hints);
}

async function fromWorkbook(bytes: Buffer, tab: string | undefined): Promise<Sheet | undefined> {
  const { sheets, hints } = await readWorkbook(bytes);
  const chosen = sheets.filter(({ name }) => tab === undefined || plainText(name) === tab);
  const tables = chosen.map(({ name, grid }) => ({ name: plainText(name), sheet: findTable(grid, hints) }));
  if (tables.length === 0 && tab) fail("file_unusable", `The workbook has no sheet "${tab}".`);
  const withRows = tables.filter(({ sheet }) => sheet.rows.length > 0);
  // A page of instructions is no rival to the list. Last month's list is.
  const lists = withRows.filter(({ sheet }) => sheet.columns.length > 1 || knownHeadings(sheet.columns) > 0);
  if (lists.length < 2) return (lists[0] ?? withRows[0] ?? tables[0])?.sheet;
  const names = lists.map(({ name }) => name);
  fail("ambiguous", `The workbook has several sheets: ${names.join(", ")}. Say which one is meant.`, {
    sheets: names,
  });
}
