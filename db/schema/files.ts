import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Sheet } from "@/lib/shared/batches";

/** An uploaded spreadsheet, as it was read. Its bytes are not kept. */
export const files = sqliteTable(
  "files",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    name: text("name").notNull(),
    sheet: text("sheet", { mode: "json" }).$type<Sheet>().notNull(),
    createdAt: integer("created_at").notNull(),
    /** Null once a batch has been drawn from it. */
    deleteAt: integer("delete_at"),
  },
  (t) => [index("files_to_delete").on(t.account, t.deleteAt)],
);

/** A file for a dispute, kept only until its card can no longer be confirmed. */
export const evidenceFiles = sqliteTable(
  "evidence_files",
  {
    account: text("account").notNull(),
    id: text("id").notNull(),
    name: text("name").notNull(),
    type: text("type").notNull(),
    size: integer("size").notNull(),
    sha256: text("sha256").notNull(),
    deleteAt: integer("delete_at").notNull(),
    /** Last, so that SQLite reads the other columns without passing over it. */
    base64: text("base64").notNull(),
  },
  (t) => [primaryKey({ columns: [t.account, t.id] })],
);
