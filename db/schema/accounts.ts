import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";

/** A PayPal app, or a simulated shop. Its row is the head of its audit chain, and the lock on it. */
export const accounts = sqliteTable("accounts", {
  id: text("id").primaryKey(),
  auditSeq: integer("audit_seq").notNull(),
  auditHash: text("audit_hash").notNull(),
  /** After a restore, the time of the backup. Nothing is sent to PayPal while it is set. */
  pausedSince: integer("paused_since"),
  /** From that backup to its restore. Set until PayPal has reported all of that time, and it is counted. */
  gapFrom: integer("gap_from"),
  gapUntil: integer("gap_until"),
  /** While PayPal refuses to report, when payments stop waiting for that. The gap is still watched. */
  gapWarnsUntil: integer("gap_warns_until"),
  restoredAt: integer("restored_at"),
});
