import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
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
