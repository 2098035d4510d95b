import { z } from "zod";
import type { Cell, Hints } from "@/lib/shared/batches";
import { foldName } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import { addDays } from "@/lib/shared/time";
import { type DecimalMark, plainDecimal, readsTwoWays } from "@/lib/shared/typed-money";

// Each of these looks at a whole column, and gives the one way in which its cells are read.

export type ReadCell = (cell: Cell) => string;

/** The way that more cells can only be read in. It is `sure` if no cell can only be read the other way. */
function vote<Way>(ways: [Way, Way], cells: string[], read: (cell: string, way: Way) => string | undefined) {
  const [first = 0, second = 0] = ways.map(
    (way, at) => cells.filter((cell) => read(cell, way) && !read(cell, ways[1 - at] as Way)).length,
  );
  const [way, other] = second > first ? [ways[1], ways[0]] : ways;
  return { way, other, sure: first > 0 !== second > 0, silent: first + second === 0 };
}

const FIGURE = /^([^\d.,]*)([\d.,'’ ]*\d)(\D*)$/;
// Spreadsheets group thousands with no-break spaces, and write a round sum as "80,-".
const spaced = (cell: string) =>
  cell
    .replace(/[\uff0c-\uff19]/g, (wide) => wide.normalize("NFKC"))
    .replace(/\s/g, " ")
    .replace(/(?<=\d)[.,][-–]$/, "");

/** Rewrites each figure so that it has one reading, and keeps the signs around it: "1.250,50 €" is "1250.50 €". */
export function figures(column: Cell[], { semicolons }: Hints): ReadCell {
  const written = column.flatMap(
    (cell) => (typeof cell === "string" && cell.length <= 40 && FIGURE.exec(spaced(cell))?.[2]) || [],
  );
  const marks: [DecimalMark, DecimalMark] = semicolons ? [",", "."] : [".", ","];
  const { way, other, sure, silent } = vote(marks, written, plainDecimal);
  const unmistakable = (plain: string) => (readsTwoWays(plain) ? `${plain}0` : plain);

  return (cell) => {
    if (typeof cell === "number") return unmistakable(String(cell));
    const [, before, figure, after] = (cell.length <= 40 && FIGURE.exec(spaced(cell))) || [];
    if (!figure) return cell;
    const [plain, otherwise] = [plainDecimal(figure, way), plainDecimal(figure, other)];
    if (!plain && !otherwise) return cell;
    if (!plain) {
      const mark = way === "." ? "point" : "comma";
      fail(
        "invalid_amount",
        `"${cell}" is not written like the rest of its column, which has a decimal ${mark}.`,
      );
    }
    // As when it is typed, "1,250" alone is a whole number, unless semicolons suggest a decimal comma.
    const usual = silent && !semicolons && !readsTwoWays(figure);
    if (otherwise && otherwise !== plain && !sure && !usual) {
      const [small, large] = [plain, otherwise].sort((a, b) => Number(a) - Number(b));
      fail(
        "invalid_amount",
        `"${cell}" can be read two ways, as ${large} or ${Number(small)}, and its column does not say which. Write it without a thousands separator, or with two decimals.`,
      );
    }
    return `${before}${unmistakable(plain)}${after}`;
  };
}

/** A workbook stores a cell that shows 8.25% as 0.0825. */
export function percentages(column: Cell[], hints: Hints): ReadCell {
  const read = figures(column, hints);
  const fractions = hints.percentFormat && column.every((cell) => typeof cell !== "number" || cell <= 1);
  return (cell) =>
    fractions && typeof cell === "number" ? `${read(Number((cell * 100).toPrecision(12)))}%` : read(cell);
}

const MONTHS = [
  /^(jan|ene)/,
  /^(feb|fev)/,
  /^(mar|mrz)/,
  /^(apr|avr|abr)/,
  /^(may|mai)/,
  /^(jun|juin)/,
  /^(jul|juil)/,
  /^(aug|aou|ago)/,
  /^sep/,
  /^(oct|okt)/,
  /^nov/,
  /^(dec|dez|dic)/,
];

type Order = "day" | "month";

function realDay(year = "", month = "", day = ""): string | undefined {
  const text = `${year.length === 2 ? `20${year}` : year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
  return z.iso.date().safeParse(text).data;
}

/** `first` matters only to a date of three numbers that ends with its year. */
function dayIn(cell: string, first: Order): string | undefined {
  const date = cell.slice(0, 60).replace(/[T ,]+\d{1,2}:\d\d.*$/, "");
  const [a, b, c, ...more] = date.match(/\d+/g) ?? [];
  if (more.length > 0) return undefined;
  // A date that has lost its format is a count of days, which reaches 1970 at 25,569.
  if (/^[45]\d{4}$/.test(date)) return addDays("1970-01-01", Number(date) - 25_569);
  if (!b) return a?.length === 8 ? realDay(a.slice(0, 4), a.slice(4, 6), a.slice(6)) : undefined;
  if (!c) {
    const words = foldName(date).split(/[\d ]+/);
    const month = String(MONTHS.findIndex((name) => words.some((word) => name.test(word))) + 1);
    return a?.length === 4 ? realDay(a, month, b) : realDay(b, month, a);
  }
  if (a?.length === 4) return realDay(a, b, c);
  // Nobody who writes a date with points puts the month first.
  return first === "day" || /^\d+\. ?\d+\./.test(date) ? realDay(c, b, a) : realDay(c, a, b);
}

export function dates(column: Cell[]): ReadCell {
  const { way, other, sure } = vote<Order>(["day", "month"], column.map(String), dayIn);
  return (cell) => {
    const [day, otherwise] = [dayIn(String(cell), way), dayIn(String(cell), other)];
    if (!day) {
      const why = otherwise
        ? `is not written like the rest of its column, which has the ${way} first`
        : "is not a date";
      fail("invalid_date", `"${cell}" ${why}. Write it as YYYY-MM-DD.`);
    }
    if (sure || !otherwise || otherwise === day) return day;
    fail(
      "invalid_date",
      `"${cell}" can be read two ways, and its column does not say which. Write ${day} or ${otherwise}.`,
    );
  };
}

/** A spreadsheet keeps 15 digits of whatever it takes for a number, and the rest cannot be had back. */
export function codes(): ReadCell {
  return (cell) => {
    const spoilt =
      typeof cell === "number"
        ? Math.abs(cell) >= 1e15
        : /^\d([.,]\d+E\+?|E\+)\d+$|^\d{15}0{5,}$/i.test(cell);
    if (!spoilt) return String(cell);
    fail(
      "invalid_arguments",
      `A spreadsheet has rounded this number to ${String(cell).toUpperCase()}. Format the column as text, and enter it again.`,
    );
  };
}
