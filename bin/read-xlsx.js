// Reads a workbook from standard input, and writes its sheets as JSON. The server runs this with a
// small heap, so that a workbook of a billion cells ends this process and not that one.
import { buffer } from "node:stream/consumers";
import readWorkbook from "read-excel-file/node";

const sheets = await readWorkbook(await buffer(process.stdin));
const cellOf = (value) => (value instanceof Date ? value.toISOString().slice(0, 10) : (value ?? ""));
const rowOf = (cells) => cells.slice(0, cells.findLastIndex((value) => value !== null) + 1).map(cellOf);
process.stdout.write(
  JSON.stringify(sheets.map(({ sheet, data }) => ({ name: sheet, grid: data.map(rowOf) }))),
);
