import { sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A simulated PayPal account as JSON, kept beside the actions that refer to it. */
export const simulators = sqliteTable("simulators", {
  account: text("account").primaryKey(),
  state: text("state").notNull(),
});
