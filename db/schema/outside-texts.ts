import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** Something that a model was shown, and that the shop did not write. */
export type OutsideText = {
  text: string;
  /** A `note` is its author's own message to the shop. */
  kind: "note" | "sheet" | "other";
  /** The names and address of whom its record is about, or the sheet's name. */
  by: string[];
  /** The ids and numbers of that record. */
  ids: string[];
};

/** What each key was given over MCP, which has no conversation to keep it in. A row lasts an hour. */
export const outsideTexts = sqliteTable(
  "outside_texts",
  {
    account: text("account").notNull(),
    callerId: text("caller_id").notNull(),
    digest: text("digest").notNull(),
    body: text("body", { mode: "json" }).$type<OutsideText>().notNull(),
    givenAt: integer("given_at").notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.callerId, t.digest] }),
    index("outside_texts_by_time").on(t.account, t.givenAt),
  ],
);
