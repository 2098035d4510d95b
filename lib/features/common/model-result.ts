import type { Paging } from "@/lib/books/answers/paging";
import type { Paged } from "@/lib/books/types";
import type { ToolOutput } from "@/lib/engine/tool";

// A model reads ten rows and exact totals. The screen gets a hundred, and every text in full.

const MODEL_ROWS = 10;
const SCREEN_ROWS = 100;
/** With room for what `forModel` wraps around it, a result stays under 4,000 characters. */
const BUDGET = 3800;
const CLIPS = [1000, 300, 120, 60, 30];
/** Texts that mean nothing once they are cut. */
const WHOLE = /^(id|summary|notice|as_of)$|_(id|url|at|by|until|as_of)$|^url$/;

export function toolPage(page = 1): Paging {
  return { page, size: MODEL_ROWS, limit: SCREEN_ROWS };
}

/** Splits a list's rows into its page and those that follow. `omit` names what a model can do without. */
export function listOutput<Key extends string, Row extends object>(
  list: Paged & Record<Key, Row[]>,
  key: Key,
  omit: (keyof Row)[] = [],
): ToolOutput {
  const rows: Row[] = list[key];
  const page = rows.slice(0, MODEL_ROWS);
  const lean = page.map((row) =>
    Object.fromEntries(Object.entries(row).filter(([name]) => !omit.includes(name as keyof Row))),
  );
  return {
    result: { ...list, [key]: page, following: rows.slice(MODEL_ROWS) },
    modelResult: briefOf({ ...list, [key]: lean }),
  };
}

export function fits(modelResult: unknown): boolean {
  return JSON.stringify(modelResult).length <= BUDGET;
}

/** `answer` within the budget. Long texts are cut first; only then are rows left out, and it says so. */
export function briefOf(answer: object): unknown {
  let modelResult: Record<string, unknown> = { ...answer };
  for (const length of CLIPS) {
    modelResult = clip(modelResult, length) as typeof modelResult;
    if (fits(modelResult)) return modelResult;
  }
  while (!fits(modelResult)) {
    const lists = Object.entries(modelResult).filter((entry): entry is [string, object[]] =>
      isRows(entry[1]),
    );
    const [name, rows] = lists.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    if (!name || !rows) break;
    modelResult = {
      ...modelResult,
      [name]: rows.slice(0, -1),
      [`${name}_left_out`]: Number(modelResult[`${name}_left_out`] ?? 0) + 1,
    };
  }
  return modelResult;
}

/** A list of amounts is a total by currency, which is never shortened. */
function isRows(value: unknown): boolean {
  return Array.isArray(value) && value.length > 0 && !("currency" in value[0]);
}

function clip(value: unknown, length: number, key = ""): unknown {
  if (typeof value === "string") {
    // Half an address could be taken for a whole one, so it has more room than a note.
    const room = key === "email" ? Math.max(length, 254) : length;
    return value.length <= room || WHOLE.test(key) ? value : `${value.slice(0, room).toWellFormed()}…`;
  }
  if (Array.isArray(value)) return value.map((item) => clip(item, length, key));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, clip(item, length, name)]));
}
