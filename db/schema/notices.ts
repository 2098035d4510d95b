import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** How far the delivery of a notice has got. There is no row before the first try. */
export const notices = sqliteTable(
  "notices",
  {
    account: text("account").notNull(),
    /** The id of what it is about: an action, a dispute, a hold, an occurrence, or for a brief the account. */
    subject: text("action_id").notNull(),
    event: text("event").notNull(),
    attempts: integer("attempts").notNull(),
    /** Null once the receiver has taken it. */
    retryAt: integer("retry_at"),
  },
  (t) => [primaryKey({ columns: [t.subject, t.event] })],
);
