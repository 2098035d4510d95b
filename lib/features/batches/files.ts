import { randomBytes } from "node:crypto";
import { and, eq, gte, isNotNull, lte } from "drizzle-orm";
import { files, requests } from "@/db/schema";
import type { Sheet } from "@/lib/shared/batches";
import { BATCH_KINDS, type FilePreview, MAX_FILE_BYTES, type UploadedFile } from "@/lib/shared/batches";
import { maskCardNumbers } from "@/lib/shared/card-numbers";
import { fail } from "@/lib/shared/problem";
import { DAY_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { matchColumns } from "./columns";
import { FIELDS } from "./fields";
import { readSheet } from "./sheets/read-sheet";

const ROWS_PREVIEWED = 8;

export type StoredFile = typeof files.$inferSelect;

export async function saveFile(shop: Shop, name: string, bytes: Buffer, tab?: string): Promise<UploadedFile> {
  const sheet = await readSheet(bytes, tab);
  // A workbook can say the same long text in every cell at no cost.
  const size = JSON.stringify(sheet).length;
  if (size > 2 * MAX_FILE_BYTES)
    fail("body_too_large", "This file holds too much text. Save only the list, as CSV.");
  shop.takeRoom?.(size);
  maskCardColumns(sheet);
  const [id, now] = [`file_${randomBytes(12).toString("hex")}`, shop.now()];
  const file = {
    id,
    account: shop.account,
    name: tab ? `${name}, ${tab}` : name,
    sheet,
    createdAt: now,
    deleteAt: now + DAY_MS,
  };
  await shop.store.tx((q) => q.insert(files).values(file));
  return describeFile(file);
}

/** PayPilot stores no card numbers. In any other column, a number that looks like one is an order's or a parcel's. */
function maskCardColumns({ columns, rows }: Sheet): void {
  for (const [at, heading] of columns.entries()) {
    if (!/\b(card|cvv|cvc|pan)\b/i.test(heading)) continue;
    for (const { cells } of rows)
      if (cells[at]) cells[at] = /cv[vc]/i.test(heading) ? "•••" : maskCardNumbers(String(cells[at]));
  }
}

export async function loadFile(shop: Shop, id: string): Promise<StoredFile> {
  const [file] = await shop.store.read((q) =>
    q
      .select()
      .from(files)
      .where(and(eq(files.account, shop.account), eq(files.id, id))),
  );
  return (
    file ??
    fail(
      "not_found",
      `There is no file "${id}". One that no batch uses is deleted after a day: attach it again.`,
    )
  );
}

function describeFile({ id, name, sheet }: StoredFile): UploadedFile {
  return { file_id: id, name, columns: sheet.columns, rows: sheet.rows.length };
}

/** Its first rows, and what each kind of batch would take its columns for. */
export function previewFile(file: StoredFile): FilePreview {
  const { sheet } = file;
  const fields = BATCH_KINDS.map((kind) => {
    const { columns, doubts } = matchColumns(kind, sheet);
    return [
      kind,
      FIELDS[kind].map(({ name, label, example }) => ({
        name,
        label,
        column: columns.get(name),
        usual: Boolean(example),
        doubtful: doubts.has(name),
      })),
    ];
  });
  return {
    file: describeFile(file),
    first_rows: sheet.rows
      .slice(0, ROWS_PREVIEWED)
      .map(({ row, cells }) => ({ row, cells: cells.map(String) })),
    fields: Object.fromEntries(fields),
  };
}

/** The worker's round. A file that a batch was drawn from stays, as the record of what was asked for. */
export async function deleteUnusedFiles(shop: Shop): Promise<void> {
  const isDue = and(eq(files.account, shop.account), lte(files.deleteAt, shop.now()));
  const due = await shop.store.read((q) =>
    q.select({ id: files.id, createdAt: files.createdAt }).from(files).where(isDue),
  );
  if (due.length === 0) return;
  const since = due.reduce((first, { createdAt }) => Math.min(first, createdAt), shop.now());
  await shop.store.tx(async (q) => {
    const batches = await q
      .select({ batch: requests.batch })
      .from(requests)
      .where(
        and(eq(requests.account, shop.account), isNotNull(requests.batch), gte(requests.createdAt, since)),
      );
    const used = new Set(batches.map(({ batch }) => batch?.file?.id));
    for (const { id } of due) {
      const it = eq(files.id, id);
      await (used.has(id) ? q.update(files).set({ deleteAt: null }).where(it) : q.delete(files).where(it));
    }
  });
}
