import { integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Role } from "@/lib/shared/caller";

// These belong to the installation, so they alone have no account.

/** A named key. Its row outlives its revocation, so that an installation never turns keyless again. */
export const keys = sqliteTable(
  "keys",
  {
    hash: text("hash").primaryKey(),
    id: text("id").notNull(),
    name: text("name").notNull(),
    /** The folded name while the key is in force, which no two keys may share. */
    liveName: text("live_name"),
    role: text("role").$type<Role>().notNull(),
    hint: text("hint").notNull(),
    createdAt: integer("created_at").notNull(),
    createdBy: text("created_by").notNull(),
    revokedAt: integer("revoked_at"),
    revokedBy: text("revoked_by"),
    /** Set by a restore that cannot tell whether it was revoked since, until the owner's review. */
    suspendedAt: integer("suspended_at"),
    /** How much of this key's life the audit log has been told. */
    logged: text("logged").$type<"nothing" | "added" | "revoked">().notNull(),
  },
  (t) => [uniqueIndex("keys_by_live_name").on(t.liveName)],
);

/** A browser's cookie, a sign-in code or an invitation: a random stand-in for a key, good while that key is. */
export const sessions = sqliteTable("passes", {
  hash: text("hash").primaryKey(),
  kind: text("kind").$type<"cookie" | "code" | "invitation">().notNull(),
  keyHash: text("key_hash").notNull(),
  expiresAt: integer("expires_at").notNull(),
});
