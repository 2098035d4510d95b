import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** The policy as edited on the Policy page. */
export const policies = sqliteTable("policies", {
  account: text("account").primaryKey(),
  /** The same JSON that a policy file holds. */
  document: text("document").notNull(),
  /** When each vendor's address was added or changed on the page. */
  addressedAt: text("addressed_at", { mode: "json" }).$type<Record<string, number>>().notNull(),
});
