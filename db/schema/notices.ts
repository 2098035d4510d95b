import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** How far the outgoing webhook has got with announcing an action. There is no row before the first try. */
export const notices = sqliteTable(
  "notices",
  {
    account: text("account").notNull(),
    actionId: text("action_id").notNull(),
    event: text("event").notNull(),
    attempts: integer("attempts").notNull(),
    /** Null once the receiver has taken it. */
    retryAt: integer("retry_at"),
  },
  (t) => [primaryKey({ columns: [t.actionId, t.event] })],
);
