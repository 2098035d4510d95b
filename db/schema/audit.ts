import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const auditLog = sqliteTable(
  "audit_log",
  {
    account: text("account").notNull(),
    seq: integer("seq").notNull(),
    at: text("at").notNull(),
    event: text("event").notNull(),
    actor: text("actor").notNull(),
    actionId: text("action_id"),
    summary: text("summary").notNull(),
    /** JSON, kept as the very text that was hashed. */
    details: text("details").notNull(),
    hash: text("hash").notNull(),
  },
  (t) => [primaryKey({ columns: [t.account, t.seq] }), index("audit_log_by_action").on(t.actionId, t.seq)],
);
