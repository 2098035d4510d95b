import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ActionStatus, Approval, Card, Channel, Sources, Warning } from "@/lib/shared/action";
import type { Problem } from "@/lib/shared/problem";

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();

/** Every write to PayPal, from its proposal to its end. */
export const actions = sqliteTable(
  "actions",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    /** The audit entry that proposed it, which orders actions without trusting a clock. */
    seq: integer("seq").notNull(),
    status: text("status").$type<ActionStatus>().notNull(),

    // What is to be done, and what the approver is shown. The seal covers both.
    tool: text("tool").notNull(),
    kind: text("kind").notNull(),
    plan: json<unknown>("plan").notNull(),
    card: json<Card>("card").notNull(),
    seal: text("seal").notNull(),
    warnings: json<Warning[]>("warnings").notNull(),
    sources: json<Sources>("sources"),
    rule: text("rule").notNull(),
    approval: text("approval").$type<Approval>().notNull(),

    // How a repeat is recognised.
    target: text("target"),
    amountMinor: integer("amount_minor"),
    currency: text("currency"),
    tookRest: integer("took_rest", { mode: "boolean" }).notNull(),
    reference: text("reference"),
    description: text("description"),

    // What it takes from the policy.
    spendKind: text("spend_kind"),
    countsUntil: integer("counts_until"),
    payee: text("payee"),
    deal: text("deal"),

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

    // How far the sending got.
    attempts: integer("attempts").notNull(),
    attemptedAt: integer("attempted_at"),
    notes: json<Record<string, string>>("notes").notNull(),
    nextCheckAt: integer("next_check_at"),
    handedOverAt: integer("handed_over_at"),
    acceptedAt: integer("accepted_at"),
    endedAt: integer("ended_at"),
    paypalId: text("paypal_id"),
    outcome: text("outcome"),
    result: json<Record<string, unknown>>("result"),
    error: json<Problem>("error"),
  },
  (t) => [
    uniqueIndex("actions_in_order").on(t.account, t.seq),
    index("actions_by_status").on(t.account, t.status, t.seq),
    index("actions_by_target").on(t.account, t.kind, t.target, t.endedAt),
    // It holds all that the daily cap adds up, so that a busy day's rows need not be read.
    index("actions_by_spend").on(t.account, t.spendKind, t.currency, t.countsUntil, t.amountMinor, t.id),
    index("actions_by_payee").on(t.account, t.payee, t.acceptedAt),
    index("actions_by_deal").on(t.account, t.deal),
    index("actions_by_conversation").on(t.conversationId, t.seq),
    index("actions_to_check").on(t.account, t.nextCheckAt),
  ],
);
