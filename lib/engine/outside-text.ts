import type { OutsideText } from "@/db/schema";
import type { Amount } from "../shared/money";

/**
 * Which fields of a tool's result an outsider wrote, at any depth, and whose words they are. A result
 * with none declares `{}`.
 */
export type OutsideFields = {
  /** The name and address of whom a row is about. They chose these too. */
  by?: string[];
  /** That person's own note or message to the shop. */
  notes?: string[];
  /** Any other text that the shop may not have written, such as an item or a reference. */
  other?: string[];
  /** No outsider's, but a merchant who types one of these has named the row's person. */
  ids?: string[];
  /** Values of the result's `kind` for which the shop wrote the notes, as a payout's memo. */
  ownNotesIn?: string[];
};

/** One row of a result as a model was given it: whom it is about, its figures, and what outsiders wrote. */
export type Given = Pick<OutsideText, "by" | "ids"> & { amounts: Amount[]; texts: OutsideText[] };

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;
const isAmount = (value: object): value is Amount => "value" in value && "currency" in value;

// A plain name or a bare address can carry no instruction, and there are thousands of them.
const saysMore = (name: string) =>
  !/^\S+@\S+$/.test(name) && (/[\d@]/.test(name) || name.split(" ").length > 3);

/** The rows of a result. What lies within a row, as an invoice's items do, is part of it. */
export function rowsGiven(result: unknown, fields: OutsideFields): Given[] {
  const ownNotes = isObject(result) && fields.ownNotesIn?.includes(String(result.kind));
  const rows: Given[] = [];

  function walk(value: unknown, within: Given): void {
    if (!isObject(value)) return;
    if (isAmount(value)) return void within.amounts.push(value);
    const under = (names: string[] = []) =>
      names
        .flatMap((name) => value[name])
        .filter((text): text is string => typeof text === "string" && text !== "");
    const by = under(fields.by);
    const ids = under(fields.ids);
    const row =
      by.length + ids.length > 0
        ? { by: by.length > 0 ? by : within.by, ids, amounts: [], texts: [] }
        : within;
    if (row !== within) rows.push(row);
    const add = (kind: OutsideText["kind"], texts: string[]) =>
      row.texts.push(...texts.map((text) => ({ text, kind, by: row.by, ids: row.ids })));
    add("note", ownNotes ? [] : under(fields.notes));
    // A reference such as "1001" is no amount.
    add("other", [...under(fields.other).filter((text) => /\D/.test(text)), ...by.filter(saysMore)]);
    for (const child of Object.values(value)) walk(child, row);
  }

  const whole: Given = { by: [], ids: [], amounts: [], texts: [] };
  walk(result, whole);
  return [whole, ...rows].filter(({ by, ids, texts }) => by.length + ids.length + texts.length > 0);
}
