import type { Concern } from "@/lib/shared/action";
import type { BatchKind, Cell, Sheet, SheetRow } from "@/lib/shared/batches";
import { formatMoney, type Money, sameMoney, totalsByCurrency } from "@/lib/shared/money";
import { fail, type Problem, ProblemError } from "@/lib/shared/problem";
import { currenciesMarked, parseCurrency, parseMoney } from "@/lib/shared/typed-money";
import type { Columns } from "./columns";
import { FIELDS } from "./fields";
import { markIn } from "./sheets/headings";

/** One row as the single tool's arguments. With `error`, they are only good for saying whose row it is. */
export type ListedRow = { row: number; args: Record<string, unknown>; error?: Problem };

type Values = Record<string, string | undefined>;

/** `asked` is the batch's `currency`, and `own` the shop's. */
type Currencies = { asked?: string; own: string };

export function readRows(kind: BatchKind, sheet: Sheet, columns: Columns, currencies: Currencies) {
  const usual = usualCurrency(sheet, columns, currencies);
  const readers = FIELDS[kind].flatMap(({ name, reader }) => {
    const heading = columns.get(name);
    if (heading === undefined) return [];
    const at = sheet.columns.indexOf(heading);
    const column = sheet.rows.map(({ cells }) => cells[at] ?? "").filter((cell) => cell !== "");
    return { name, heading, at, read: reader?.(column, sheet.hints) ?? ((cell: Cell) => String(cell)) };
  });

  function valuesOf({ cells, overflows }: SheetRow): { values: Values; error?: Problem } {
    const values: Values = { currency: usual };
    let error = overflows && OVERFLOW;
    for (const { name, heading, at, read } of readers) {
      const cell = cells[at] ?? "";
      try {
        if (cell !== "") values[name] = read(cell);
      } catch (fault) {
        if (!(fault instanceof ProblemError)) throw fault;
        error ??= { code: fault.code, message: `${heading}: ${fault.message}` };
      }
    }
    return { values, error };
  }

  const read = sheet.rows.map((line) => ({ row: line.row, ...valuesOf(line) }));
  const rows = read.map(
    ({ row, values, error }): ListedRow => ({ row, args: toArguments(kind, values, columns), error }),
  );
  const amountOf = (values: Values) => moneyIn(values, usual ?? currencies.own);
  const warnings = checkTotals(
    read.flatMap(({ row, values }) => ({ row, amount: amountOf(values) })),
    sheet.totals.map((line) => ({ row: line.row, amount: amountOf(valuesOf(line).values) })),
  );
  return { rows, warnings };
}

const OVERFLOW: Problem = {
  code: "invalid_arguments",
  message:
    "This row has more cells than there are headings. Put an amount that has a comma in quotation marks.",
};

/** For the rows that name none: what the amount's heading says, or the call, or the workbook's formats. */
function usualCurrency({ hints }: Sheet, columns: Columns, { asked, own }: Currencies): string | undefined {
  const heading = columns.get("amount") ?? columns.get("unit_price");
  if (heading === undefined) return asked;
  const mark = markIn(heading);
  if (mark) return parseMoney(`${mark} 1`, { currency: asked, fallback: own }).currency;
  const foreign = hints.currencySigns?.find((sign) => currenciesMarked(sign)?.includes(own) === false);
  if (!foreign || asked || columns.has("currency")) return asked;
  fail(
    "ambiguous_currency",
    `The workbook shows amounts with ${foreign}, and your currency is ${own}. Say which "currency" they are in.`,
  );
}

function toArguments(kind: BatchKind, values: Values, columns: Columns): Record<string, unknown> {
  const { first_name, last_name, quantity, unit_price, ...args } = values;
  const joined = [first_name, last_name].filter(Boolean).join(" ") || undefined;
  if (kind === "payout") return { ...args, vendor: args.vendor ?? joined ?? args.email };
  if (kind === "invoice") {
    const { description: name = "Goods or services", ...rest } = args;
    const days = args.due_in_days
      ?.replace(/^net\s*|\s*days?$/gi, "")
      .replace(/^(due )?(on|upon) receipt$/i, "0");
    const content = unit_price ? { ...rest, items: [{ name, quantity, unit_price }] } : args;
    return { ...content, customer: args.customer ?? joined, due_in_days: days };
  }
  // Beside a payment's id, as in PayPal's downloads, an invoice number is the shop's own and not PayPal's.
  const { amount, currency, ...pointers } = {
    ...args,
    invoice: args.payment ? undefined : args.invoice,
  } as Values;
  if (kind === "tracking") return pointers;
  // A cell that somebody forgot to fill in must not refund everything.
  const all = !columns.has("amount") || /^(all|full)$/i.test(amount ?? "");
  return { ...pointers, currency, amount: all ? undefined : (amount ?? "") };
}

/** A row's amount, if it can be read without its tool. */
export function moneyIn({ amount, currency }: Record<string, unknown>, fallback: string): Money | undefined {
  try {
    return parseMoney(
      String(amount),
      { currency: currency ? parseCurrency(String(currency)) : undefined, fallback },
      { allowZero: true },
    );
  } catch (error) {
    if (error instanceof ProblemError) return undefined;
    throw error;
  }
}

type Figure = { row: number; amount?: Money };

/** A total may be of all the rows, or of those since the last one. One that names no currency fits any. */
function checkTotals(rows: Figure[], totals: Figure[]): Concern[] {
  const sumOf = (some: Figure[]) => totalsByCurrency(some.flatMap(({ amount }) => amount ?? []));
  const whole = sumOf(rows);
  for (const [index, { row, amount }] of totals.entries()) {
    const since = totals[index - 1]?.row ?? 0;
    const part = sumOf(rows.filter((each) => each.row > since && each.row < row));
    const agrees = (sum: Money) => amount && sameMoney(sum, { ...amount, currency: sum.currency });
    if (!amount || [...whole, ...part].some(agrees)) continue;
    const sums =
      (totals.length > 1 && part.length > 0 ? part : whole).map(formatMoney).join(" and ") || "nothing";
    const message = `The total in row ${row} is ${formatMoney(amount)}, and the amounts that could be read add up to ${sums}.`;
    return [{ code: "total_mismatch", message }];
  }
  return [];
}
