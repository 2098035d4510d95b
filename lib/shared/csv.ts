import { plainText } from "./text";

// Without it, Excel reads the file in the computer's own encoding and garbles every accent.
const BYTE_ORDER_MARK = "\ufeff";

export const csvHeader = (headings: string[]) => BYTE_ORDER_MARK + csvLine(headings);

export function csvLine(cells: string[]): string {
  return `${cells.join(",")}\r\n`;
}

// Also after a semicolon, where a spreadsheet in much of Europe starts a new cell whatever the quotes.
const FORMULA_START = /(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g;

// What a spreadsheet would turn into a number, a date, a time or a truth value, and so rewrite. None of
// these can hold a quote. A short whole number comes out as it went in.
const MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*";
const CONVERTED = new RegExp(
  `^(?![1-9]\\d{0,10}$)(true|false|(?=.*\\d)([\\d .,:/()%$€£-]|(?<=\\d)e\\+?(?=[\\d-])|[ap]m$|${MONTH}(?![a-z]))+)$`,
  "i",
);

/** A cell that a spreadsheet shows as it was written, and never works out. */
export function csvText(value = ""): string {
  const plain = harmless(value);
  return quoted(CONVERTED.test(plain) ? `="${plain}"` : plain);
}

/** For a file that a program imports, which would keep the marks that hold a spreadsheet to "0042". */
export function importedText(value: string): string {
  return quoted(harmless(value));
}

function harmless(value: string): string {
  return plainText(value.replace(/\s+/g, " ")).replace(FORMULA_START, "$1'");
}

function quoted(cell: string): string {
  return /[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}
