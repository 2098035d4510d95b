-- The tables, columns and indexes that are new since 0000.
--> statement-breakpoint
CREATE TABLE "approvals" (
	"account" text collate "C" NOT NULL,
	"request_id" text collate "C" NOT NULL,
	"approver_id" text collate "C" NOT NULL,
	"approver" text collate "C" NOT NULL,
	"acknowledged" text collate "C" NOT NULL,
	"at" bigint NOT NULL,
	CONSTRAINT "approvals_key" PRIMARY KEY("request_id","approver_id")
);
--> statement-breakpoint
CREATE TABLE "requests" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"seq" bigint NOT NULL,
	"status" text collate "C" NOT NULL,
	"tool" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"card" text collate "C" NOT NULL,
	"seal" text collate "C" NOT NULL,
	"batch" text collate "C",
	"warnings" text collate "C" NOT NULL,
	"sources" text collate "C",
	"rule" text collate "C" NOT NULL,
	"approval" text collate "C" NOT NULL,
	"approvals_needed" bigint NOT NULL,
	"asker_may_confirm" bigint NOT NULL,
	"requester_id" text collate "C" NOT NULL,
	"requested_by" text collate "C" NOT NULL,
	"channel" text collate "C" NOT NULL,
	"conversation_id" text collate "C",
	"words" text collate "C",
	"created_at" bigint NOT NULL,
	"expires_at" bigint NOT NULL,
	"decided_by" text collate "C",
	"decided_at" bigint,
	"reason" text collate "C",
	"replaced_by" text collate "C"
);
--> statement-breakpoint
CREATE UNIQUE INDEX "requests_in_order" ON "requests" USING btree ("account","seq");--> statement-breakpoint
CREATE INDEX "requests_by_status" ON "requests" USING btree ("account","status","seq");--> statement-breakpoint
CREATE INDEX "requests_by_conversation" ON "requests" USING btree ("conversation_id","seq");--> statement-breakpoint
CREATE INDEX "requests_by_requester" ON "requests" USING btree ("account","requester_id","created_at");
--> statement-breakpoint
-- Each action of 0000 becomes a request, its approval if it had one, and a row, with its id and seal kept.
INSERT INTO requests (id, account, seq, status, tool, kind, card, seal, warnings, sources, rule, approval, requester_id, requested_by, channel, conversation_id, words, created_at, expires_at, decided_by, decided_at, reason, approvals_needed, asker_may_confirm)
SELECT id, account, seq, status, tool, kind, card, seal, warnings, sources, rule, approval, requester_id, requested_by, channel, conversation_id, words, created_at, expires_at, decided_by, decided_at,
	CASE WHEN status = 'cancelled' THEN reason END, CASE WHEN approval = 'person' THEN 1 ELSE 0 END, 0
FROM actions;
--> statement-breakpoint
-- The approver's key was not stored, so their name stands for it.
INSERT INTO approvals (account, request_id, approver_id, approver, acknowledged, at)
SELECT account, id, decided_by, decided_by, '[]', decided_at
FROM actions WHERE approval = 'person' AND attempts > 0 AND decided_by IS NOT NULL;
--> statement-breakpoint
ALTER TABLE actions RENAME TO actions_0000;
--> statement-breakpoint
ALTER INDEX actions_pkey RENAME TO actions_0000_pkey;
--> statement-breakpoint
CREATE TABLE "actions" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"request_id" text collate "C" NOT NULL,
	"seq" bigint NOT NULL,
	"row_number" bigint NOT NULL,
	"status" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"plan" text collate "C" NOT NULL,
	"card" text collate "C" NOT NULL,
	"seal" text collate "C" NOT NULL,
	"concerns" text collate "C",
	"target" text collate "C",
	"amount_minor" bigint,
	"currency" text collate "C",
	"took_rest" bigint NOT NULL,
	"reference" text collate "C",
	"period" text collate "C",
	"spend_kind" text collate "C",
	"counts_until" bigint,
	"payee" text collate "C",
	"deal" text collate "C",
	"attempts" bigint NOT NULL,
	"claimed_at" bigint,
	"attempted_at" bigint,
	"notes" text collate "C" NOT NULL,
	"next_check_at" bigint,
	"handed_over_at" bigint,
	"accepted_at" bigint,
	"ended_at" bigint,
	"paypal_id" text collate "C",
	"outcome" text collate "C",
	"reason" text collate "C",
	"result" text collate "C",
	"error" text collate "C"
);
--> statement-breakpoint
INSERT INTO actions (id, account, seq, status, kind, plan, card, seal, target, amount_minor, currency, took_rest, reference, spend_kind, counts_until, deal, attempts, attempted_at, notes, next_check_at, handed_over_at, accepted_at, ended_at, paypal_id, outcome, result, error, request_id, row_number, payee, claimed_at, reason)
SELECT id, account, seq, status, kind, plan, card, seal, target, amount_minor, currency, took_rest, reference, spend_kind, counts_until, deal, attempts, attempted_at, notes, next_check_at, handed_over_at, accepted_at, ended_at, paypal_id, outcome, result, error,
	id, 1, CASE WHEN kind = 'refund' THEN target ELSE payee END,
	CASE WHEN status NOT IN ('pending', 'cancelled', 'expired') THEN decided_at END, CASE WHEN status <> 'cancelled' THEN reason END
FROM actions_0000;
--> statement-breakpoint
DROP TABLE actions_0000;
--> statement-breakpoint
CREATE UNIQUE INDEX "actions_of_request" ON "actions" USING btree ("request_id","row_number");
--> statement-breakpoint
CREATE INDEX "actions_by_progress" ON "actions" USING btree ("request_id","status");
--> statement-breakpoint
CREATE INDEX "actions_by_status" ON "actions" USING btree ("account","status","seq","row_number");
--> statement-breakpoint
CREATE INDEX "actions_by_target" ON "actions" USING btree ("account","kind","target","ended_at");
--> statement-breakpoint
CREATE INDEX "actions_by_spend" ON "actions" USING btree ("account","spend_kind","currency","counts_until","amount_minor","request_id");
--> statement-breakpoint
CREATE INDEX "actions_by_payee" ON "actions" USING btree ("account","payee","accepted_at");
--> statement-breakpoint
CREATE INDEX "actions_by_deal" ON "actions" USING btree ("account","deal");
--> statement-breakpoint
CREATE INDEX "actions_to_check" ON "actions" USING btree ("account","next_check_at");
--> statement-breakpoint
ALTER TABLE "book_customers" ADD COLUMN "address" text collate "C";--> statement-breakpoint
ALTER TABLE "book_customers" ADD COLUMN "account_id" text collate "C";--> statement-breakpoint
ALTER TABLE "book_invoices" ADD COLUMN "refunded" bigint;--> statement-breakpoint
ALTER TABLE "book_parts" ADD COLUMN "format" bigint;--> statement-breakpoint
CREATE INDEX "book_customers_by_address" ON "book_customers" USING btree ("account","address");
--> statement-breakpoint

--> statement-breakpoint
ALTER TABLE "requests" ADD COLUMN "dismissed_at" bigint;
--> statement-breakpoint
CREATE INDEX "actions_by_reference" ON "actions" USING btree ("account","reference");
--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "gap_warns_until" bigint;--> statement-breakpoint
ALTER TABLE "accounts" ADD COLUMN "restored_at" bigint;--> statement-breakpoint
ALTER TABLE "keys" ADD COLUMN "suspended_at" bigint;
--> statement-breakpoint
CREATE TABLE "files" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"name" text collate "C" NOT NULL,
	"sheet" text collate "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"delete_at" bigint
);
--> statement-breakpoint
CREATE INDEX "files_to_delete" ON "files" USING btree ("account","delete_at");
--> statement-breakpoint
CREATE TABLE "outside_texts" (
	"account" text collate "C" NOT NULL,
	"caller_id" text collate "C" NOT NULL,
	"digest" text collate "C" NOT NULL,
	"body" text collate "C" NOT NULL,
	"given_at" bigint NOT NULL,
	CONSTRAINT "outside_texts_key" PRIMARY KEY("account","caller_id","digest")
);
--> statement-breakpoint
CREATE INDEX "outside_texts_by_time" ON "outside_texts" USING btree ("account","given_at");
--> statement-breakpoint
ALTER TABLE "turns" ADD COLUMN "next_step" text collate "C";--> statement-breakpoint
ALTER TABLE "turns" ADD COLUMN "waits_until" bigint;--> statement-breakpoint
CREATE INDEX "turns_waiting" ON "turns" USING btree ("account","waits_until");
--> statement-breakpoint
CREATE TABLE "occurrences" (
	"account" text collate "C" NOT NULL,
	"schedule_id" text collate "C" NOT NULL,
	"key" text collate "C" NOT NULL,
	"day" text collate "C" NOT NULL,
	"task" text collate "C" NOT NULL,
	"summary" text collate "C" NOT NULL,
	"status" text collate "C" NOT NULL,
	"reason" text collate "C",
	"at" bigint NOT NULL,
	CONSTRAINT "occurrences_key" PRIMARY KEY("schedule_id","key")
);
--> statement-breakpoint
CREATE TABLE "schedules" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"summary" text collate "C" NOT NULL,
	"counterparty" text collate "C" NOT NULL,
	"target" text collate "C",
	"created_at" bigint NOT NULL,
	"terms" text collate "C" NOT NULL,
	"approver_id" text collate "C" NOT NULL,
	"second_approver_id" text collate "C",
	"status" text collate "C" NOT NULL,
	"seal" text collate "C" NOT NULL,
	"approvers" text collate "C" NOT NULL,
	"action_id" text collate "C",
	"next_day" text collate "C",
	"tried_at" bigint,
	"failures" bigint NOT NULL,
	"pause_reason" text collate "C",
	"paused_at" bigint,
	"resumed_from" text collate "C",
	"restored_at" bigint,
	"stopped_at" bigint
);
--> statement-breakpoint
CREATE TABLE "snoozes" (
	"account" text collate "C" NOT NULL,
	"invoice_id" text collate "C" NOT NULL,
	"from_day" text collate "C" NOT NULL,
	"until_day" text collate "C" NOT NULL,
	CONSTRAINT "snoozes_key" PRIMARY KEY("account","invoice_id")
);
--> statement-breakpoint
ALTER TABLE "actions" ADD COLUMN "schedule_id" text collate "C";--> statement-breakpoint
ALTER TABLE "actions" ADD COLUMN "occurrence" text collate "C";--> statement-breakpoint
CREATE INDEX "occurrences_by_status" ON "occurrences" USING btree ("account","status","day");--> statement-breakpoint
CREATE INDEX "schedules_due" ON "schedules" USING btree ("account","next_day");--> statement-breakpoint
CREATE INDEX "schedules_by_approver" ON "schedules" USING btree ("account","status","approver_id");--> statement-breakpoint
CREATE INDEX "schedules_by_second_approver" ON "schedules" USING btree ("account","status","second_approver_id");--> statement-breakpoint
CREATE INDEX "schedules_by_target" ON "schedules" USING btree ("account","kind","target");--> statement-breakpoint
CREATE INDEX "actions_by_occurrence" ON "actions" USING btree ("schedule_id","occurrence");
--> statement-breakpoint
ALTER TABLE "book_days" ADD COLUMN "mark" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE TABLE "book_tracking" (
	"account" text collate "C" NOT NULL,
	"payment_id" text collate "C" NOT NULL,
	"trackers" text collate "C",
	"tracked" bigint NOT NULL,
	"read_at" bigint NOT NULL,
	CONSTRAINT "book_tracking_key" PRIMARY KEY("account","payment_id")
);
--> statement-breakpoint
CREATE TABLE "evidence_files" (
	"account" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"name" text collate "C" NOT NULL,
	"type" text collate "C" NOT NULL,
	"size" bigint NOT NULL,
	"sha256" text collate "C" NOT NULL,
	"delete_at" bigint NOT NULL,
	"base64" text collate "C" NOT NULL,
	CONSTRAINT "evidence_files_key" PRIMARY KEY("account","id")
);
--> statement-breakpoint
ALTER TABLE "book_heads" ADD COLUMN "customers_mark" bigint DEFAULT 0 NOT NULL;