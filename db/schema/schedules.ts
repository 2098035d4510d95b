import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { OccurrenceStatus, PauseReason, ScheduleKind, ScheduleStatus } from "@/lib/shared/schedule";

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();

/** An approved series. Its times are days, so that a change of the shop's zone moves nothing. */
export const schedules = sqliteTable(
  "schedules",
  {
    id: text("id").primaryKey(),
    account: text("account").notNull(),
    kind: text("kind").$type<ScheduleKind>().notNull(),
    summary: text("summary").notNull(),
    counterparty: text("counterparty").notNull(),
    /** The counterparty's address. */
    target: text("target"),
    createdAt: integer("created_at").notNull(),

    // What was approved, by whom, and whether it runs. The seal covers these.
    terms: json<unknown>("terms").notNull(),
    approverId: text("approver_id").notNull(),
    secondApproverId: text("second_approver_id"),
    status: text("status").$type<ScheduleStatus>().notNull(),
    seal: text("seal").notNull(),
    approvers: json<string[]>("approvers").notNull(),
    /** The card that approved it last. */
    actionId: text("action_id"),

    /** The first day that has not been dealt with. Null once there is none. */
    nextDay: text("next_day"),
    /** When PayPal last could not be asked about that day. */
    triedAt: integer("tried_at"),
    failures: integer("failures").notNull(),

    // Its latest pause, which covers the days before `resumedFrom` once it is over.
    pauseReason: text("pause_reason").$type<PauseReason>(),
    pausedAt: integer("paused_at"),
    resumedFrom: text("resumed_from"),

    restoredAt: integer("restored_at"),
    /** When a person ended it early. */
    stoppedAt: integer("stopped_at"),
  },
  (t) => [
    index("schedules_due").on(t.account, t.nextDay),
    index("schedules_by_approver").on(t.account, t.status, t.approverId),
    index("schedules_by_second_approver").on(t.account, t.status, t.secondApproverId),
    index("schedules_by_target").on(t.account, t.kind, t.target),
  ],
);

/** What became of one day of a series, or of one step for one invoice. Its key makes it happen once. */
export const occurrences = sqliteTable(
  "occurrences",
  {
    account: text("account").notNull(),
    scheduleId: text("schedule_id").notNull(),
    key: text("key").notNull(),
    day: text("day").notNull(),
    /** What it sends, which a later change of the series leaves as it was. */
    task: json<unknown>("task").notNull(),
    summary: text("summary").notNull(),
    status: text("status").$type<OccurrenceStatus>().notNull(),
    reason: text("reason"),
    at: integer("at").notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.scheduleId, t.key] }),
    index("occurrences_by_status").on(t.account, t.status, t.day),
  ],
);

/** An invoice that is not chased from one day to another, both included. */
export const snoozes = sqliteTable(
  "snoozes",
  {
    account: text("account").notNull(),
    invoiceId: text("invoice_id").notNull(),
    from: text("from_day").notNull(),
    until: text("until_day").notNull(),
  },
  (t) => [primaryKey({ columns: [t.account, t.invoiceId] })],
);
