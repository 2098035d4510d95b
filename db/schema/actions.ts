import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { ActionStatus, Card, Concern } from "@/lib/shared/action";
import type { Problem } from "@/lib/shared/problem";

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();

/** Only a batch has rows that are `queued` (approved and never sent) or `left_out`. */
export type RowStatus = ActionStatus | "queued" | "left_out";

/** One write to PayPal: a row of a request. The only row of a single call has its request's id. */
export const actions = sqliteTable(
  "actions",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    requestId: text("request_id").notNull(),
    /** Its request's. */
    seq: integer("seq").notNull(),
    /** As the sheet or the list numbers it. */
    rowNumber: integer("row_number").notNull(),
    status: text("status").$type<RowStatus>().notNull(),

    // What is to be done, and how that reads. The seal covers both.
    kind: text("kind").notNull(),
    plan: json<unknown>("plan").notNull(),
    card: json<Card>("card").notNull(),
    seal: text("seal").notNull(),
    /** In a batch, this row's share of its request's warnings. */
    concerns: json<Concern[]>("concerns"),

    // How a repeat is recognised.
    target: text("target"),
    amountMinor: integer("amount_minor"),
    currency: text("currency"),
    tookRest: integer("took_rest", { mode: "boolean" }).notNull(),
    reference: text("reference"),
    period: text("period"),
    /** The series and the key of the occurrence that it carries out. */
    scheduleId: text("schedule_id"),
    occurrence: text("occurrence"),

    // What it takes from the policy.
    spendKind: text("spend_kind"),
    /** While it waits, this is when its card runs out. Null once it has ended with nothing moved. */
    countsUntil: integer("counts_until"),
    /** The vendor's address, or the payment that a refund returns. */
    payee: text("payee"),
    deal: text("deal"),

    // How far the sending got.
    attempts: integer("attempts").notNull(),
    claimedAt: integer("claimed_at"),
    attemptedAt: integer("attempted_at"),
    notes: json<Record<string, string>>("notes").notNull(),
    nextCheckAt: integer("next_check_at"),
    handedOverAt: integer("handed_over_at"),
    acceptedAt: integer("accepted_at"),
    endedAt: integer("ended_at"),
    paypalId: text("paypal_id"),
    outcome: text("outcome"),
    /** What the person who recorded its outcome wrote. */
    reason: text("reason"),
    result: json<Record<string, unknown>>("result"),
    error: json<Problem>("error"),
  },
  (t) => [
    uniqueIndex("actions_of_request").on(t.requestId, t.rowNumber),
    index("actions_by_progress").on(t.requestId, t.status),
    index("actions_by_status").on(t.account, t.status, t.seq, t.rowNumber),
    index("actions_by_target").on(t.account, t.kind, t.target, t.endedAt),
    // It holds all that the daily cap adds up, so that a busy day's rows need not be read.
    index("actions_by_spend").on(
      t.account,
      t.spendKind,
      t.currency,
      t.countsUntil,
      t.amountMinor,
      t.requestId,
    ),
    index("actions_by_payee").on(t.account, t.payee, t.acceptedAt),
    index("actions_by_deal").on(t.account, t.deal),
    index("actions_by_reference").on(t.account, t.reference),
    index("actions_by_occurrence").on(t.scheduleId, t.occurrence),
    index("actions_to_check").on(t.account, t.nextCheckAt),
  ],
);
