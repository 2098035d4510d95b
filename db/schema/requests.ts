import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ActionStatus, Approval, Card, Channel, Sources, Warning } from "@/lib/shared/action";
import type { BatchFile } from "@/lib/shared/batches";
import type { Amount } from "@/lib/shared/money";

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();

/** What a batch was when its card was drawn, and how it was asked for. */
export type StoredBatch = {
  count: number;
  leftOut: number;
  /** How many rows carry a warning, or differ from the last batch. */
  flagged?: number;
  totals: Amount[];
  period?: string;
  repeat?: boolean;
  file?: BatchFile;
  scope?: string;
  /** The batch whose failed rows these are. */
  retries?: { id: string; seq: number };
};

/** What somebody asked for: one card, over one action or many. The API calls it by its `action_id`. */
export const requests = sqliteTable(
  "requests",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    /** The audit entry that proposed it, which orders requests without trusting a clock. */
    seq: integer("seq").notNull(),
    /** Once it is released, this follows from its actions. */
    status: text("status").$type<ActionStatus>().notNull(),

    // What the approver is shown. The seal binds the card to what its actions will send.
    tool: text("tool").notNull(),
    kind: text("kind").notNull(),
    card: json<Card>("card").notNull(),
    seal: text("seal").notNull(),
    batch: json<StoredBatch>("batch"),
    warnings: json<Warning[]>("warnings").notNull(),
    sources: json<Sources>("sources"),

    // What it takes to release it.
    rule: text("rule").notNull(),
    approval: text("approval").$type<Approval>().notNull(),
    approvalsNeeded: integer("approvals_needed").notNull(),
    askerMayConfirm: integer("asker_may_confirm", { mode: "boolean" }).notNull(),

    // Who asked, and who decided.
    requesterId: text("requester_id").notNull(),
    requestedBy: text("requested_by").notNull(),
    channel: text("channel").$type<Channel>().notNull(),
    conversationId: text("conversation_id"),
    words: text("words"),
    createdAt: integer("created_at").notNull(),
    expiresAt: integer("expires_at").notNull(),
    decidedBy: text("decided_by"),
    decidedAt: integer("decided_at"),
    reason: text("reason"),
    replacedBy: text("replaced_by"),
    /** A person took its failure off the list of what needs attention. */
    dismissedAt: integer("dismissed_at"),
  },
  (t) => [
    uniqueIndex("requests_in_order").on(t.account, t.seq),
    index("requests_by_status").on(t.account, t.status, t.seq),
    index("requests_by_conversation").on(t.conversationId, t.seq),
    index("requests_by_requester").on(t.account, t.requesterId, t.createdAt),
  ],
);

/** One person's Confirm of a request. */
export const approvals = sqliteTable(
  "approvals",
  {
    account: text("account").notNull(),
    requestId: text("request_id").notNull(),
    approverId: text("approver_id").notNull(),
    approver: text("approver").notNull(),
    acknowledged: json<string[]>("acknowledged").notNull(),
    at: integer("at").notNull(),
  },
  (t) => [primaryKey({ columns: [t.requestId, t.approverId] })],
);
