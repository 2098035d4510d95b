import { type BatchKind, NO_COLUMN, type Sheet } from "@/lib/shared/batches";
import { foldName } from "@/lib/shared/names";
import { fail } from "@/lib/shared/problem";
import { FIELDS, type Field, NEEDED } from "./fields";
import { headingsFor, type Meaning } from "./sheets/headings";

const HEADINGS_NAMED = 20;

/** From each argument to the heading of its column. */
export type Columns = Map<string, string>;

export function listHeadings(headings: string[]): string {
  const more = headings.length - HEADINGS_NAMED;
  const quoted = headings.slice(0, HEADINGS_NAMED).map((heading) => `"${heading}"`);
  return quoted.join(", ") + (more > 0 ? ` and ${more} more` : "");
}

/** Which column gives what: as `given` says, and else as the headings do. `doubts` are for somebody to settle. */
export function matchColumns(kind: BatchKind, sheet: Sheet, given: Record<string, string> = {}) {
  const columns: Columns = new Map();
  const doubts = new Map<string, string>();
  for (const [name, heading] of Object.entries(given)) {
    if (!FIELDS[kind].some((field) => field.name === name)) {
      const names = FIELDS[kind].map((field) => field.name).join(", ");
      fail(
        "invalid_arguments",
        `"columns" goes from argument to heading, and "${name}" is none of: ${names}.`,
      );
    }
    if (heading !== NO_COLUMN) columns.set(name, columnCalled(sheet, heading));
  }

  for (const field of FIELDS[kind].filter(({ name }) => !Object.hasOwn(given, name))) {
    const taken = [...columns.values()];
    const fitting = candidates(field, sheet, columns).filter((heading) => !taken.includes(heading));
    if (fitting.length > 1 && field.neverGuessed)
      doubts.set(field.name, `"${field.name}" could be any of the columns ${listHeadings(fitting)}.`);
    else if (fitting[0]) columns.set(field.name, fitting[0]);
  }
  if (
    kind === "refund" &&
    !columns.has("amount") &&
    !Object.hasOwn(given, "amount") &&
    !doubts.has("amount")
  ) {
    // With no amount a row refunds everything, so a column of figures must not be passed over.
    const figures = sheet.columns.filter(
      (heading) =>
        ![...columns.values()].includes(heading) &&
        valuesOf(sheet, heading).some((value) => /^\D{0,4}[\d.,' ]+\D{0,4}$/.test(value)),
    );
    if (figures.length > 0)
      doubts.set(
        "amount",
        `"amount" could be ${listHeadings(figures)}, or "${NO_COLUMN}" to refund in full.`,
      );
  }
  for (const names of NEEDED[kind]) {
    const [first = ""] = names;
    if (!names.some((name) => columns.has(name) || doubts.has(name)))
      doubts.set(first, `No heading says which column is "${first}".`);
  }
  return { columns, doubts };
}

export function chooseColumns(kind: BatchKind, sheet: Sheet, given?: Record<string, string>): Columns {
  const { columns, doubts } = matchColumns(kind, sheet, given);
  if (doubts.size === 0) return columns;
  const advice = `Say which in "columns", or on the Batches page. The file has ${listHeadings(sheet.columns)}.`;
  fail("invalid_arguments", `${[...doubts.values()].join(" ")} ${advice}`, { columns: sheet.columns });
}

function columnCalled({ columns }: Sheet, typed: string): string {
  const alike = columns.filter((heading) =>
    [foldName(typed), `column ${foldName(typed)}`].includes(foldName(heading)),
  );
  const found = columns.includes(typed) ? typed : alike.length === 1 && alike[0];
  return (
    found || fail("invalid_arguments", `The file has no column "${typed}". It has ${listHeadings(columns)}.`)
  );
}

function valuesOf(sheet: Sheet, heading: string): string[] {
  const at = sheet.columns.indexOf(heading);
  return sheet.rows.map(({ cells }) => String(cells[at] ?? "")).filter(Boolean);
}

function columnsOf(sheet: Sheet, fits: (value: string) => boolean): string[] {
  return sheet.columns.filter((heading) => {
    const values = valuesOf(sheet, heading);
    return values.length > 0 && values.every(fits);
  });
}

function candidates({ name, headings, ifValues, looksLike }: Field, sheet: Sheet, chosen: Columns): string[] {
  const under = (meaning: Meaning) => headingsFor(meaning, sheet.columns);
  // An invoice's amount is before these, and its total is after them.
  const beforeExtras = ["tax_percent", "discount", "shipping"].some((extra) => chosen.has(extra));
  // "Refund" beside "Amount" is the part to give back.
  if (headings[0] === "refund" && under("refund").length > 0) return under("refund");
  // A price is of one unit where there is a quantity, and else of the whole.
  const ofOther = chosen.has("quantity") === (name === "amount");
  const sure = headings
    .filter((meaning) => !(meaning === "total" && beforeExtras) && !(meaning === "price" && ofOther))
    .flatMap(under);
  const likely = ifValues && !(name === "deal" && isPayPalLayout(sheet)) ? under(ifValues[0]) : [];
  const fitting = [
    ...sure,
    ...likely.filter((heading) => valuesOf(sheet, heading).every((value) => ifValues?.[1].test(value))),
  ];
  if (fitting.length === 0 && looksLike) return columnsOf(sheet, looksLike);
  // An empty column is no rival to one that is filled in, but an empty amount is not the lack of one.
  const inUse = fitting.filter((heading) => valuesOf(sheet, heading).length > 0);
  return [...new Set(inUse.length > 0 ? inUse : fitting)];
}

/** PayPal's payout file under headings of the merchant's own. Its fourth column is no deal. */
function isPayPalLayout({ columns }: Sheet): boolean {
  const order: Meaning[][] = [["email", "vendor"], ["amount"], ["currency"], ["reference"]];
  const inOrder = order.every((meanings, at) =>
    meanings.some((each) => headingsFor(each, columns.slice(at, at + 1)).length > 0),
  );
  return inOrder && !/vendor|payee|name|supplier|contractor/i.test(columns[0] ?? "");
}
