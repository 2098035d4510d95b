/**
 * The table in pasted text, as a file, and the words before it. Cells copied from a spreadsheet have tabs
 * between them. Other delimiters are also punctuation, so they count only under a header or after addresses.
 */
export function tableIn(pasted: string): { file: File; words: string } | undefined {
  const lines = pasted.trimEnd().split(/\r\n?|\n/);
  for (const gap of ["\t", "|", ";", ","]) {
    const isRow = (line: string) => line.trim().slice(1, -1).includes(gap);
    const start = lines.findIndex(isRow);
    const [first = "", ...rest] = lines.slice(start).filter((line) => line.trim());
    const rows = rest.filter((line) => isRow(line) && /\d/.test(line));
    const cells = first.split(gap).map((cell) => cell.trim());
    const isHeader = cells.every((cell) => !/\d/.test(cell) && cell.split(" ").length <= 3);
    const begins = gap === "\t" || (rows.length > 1 && (isHeader || /^\S+@\S+$/.test(cells[0] ?? "")));
    if (start < 0 || !begins || rows.length === 0 || rows.length < rest.length / 2) continue;
    const file = new File([lines.slice(start).join("\n")], "Pasted table");
    return { file, words: lines.slice(0, start).join("\n").trim() };
  }
  return undefined;
}
