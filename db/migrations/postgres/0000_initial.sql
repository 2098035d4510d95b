CREATE TABLE "accounts" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"audit_seq" bigint NOT NULL,
	"audit_hash" text collate "C" NOT NULL,
	"paused_since" bigint,
	"gap_from" bigint,
	"gap_until" bigint
);
--> statement-breakpoint
CREATE TABLE "actions" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"seq" bigint NOT NULL,
	"status" text collate "C" NOT NULL,
	"tool" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"plan" text collate "C" NOT NULL,
	"card" text collate "C" NOT NULL,
	"seal" text collate "C" NOT NULL,
	"warnings" text collate "C" NOT NULL,
	"sources" text collate "C",
	"rule" text collate "C" NOT NULL,
	"approval" text collate "C" NOT NULL,
	"target" text collate "C",
	"amount_minor" bigint,
	"currency" text collate "C",
	"took_rest" bigint NOT NULL,
	"reference" text collate "C",
	"description" text collate "C",
	"spend_kind" text collate "C",
	"counts_until" bigint,
	"payee" text collate "C",
	"deal" text collate "C",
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
	"attempts" bigint NOT NULL,
	"attempted_at" bigint,
	"notes" text collate "C" NOT NULL,
	"next_check_at" bigint,
	"handed_over_at" bigint,
	"accepted_at" bigint,
	"ended_at" bigint,
	"paypal_id" text collate "C",
	"outcome" text collate "C",
	"result" text collate "C",
	"error" text collate "C"
);
--> statement-breakpoint
CREATE TABLE "audit_log" (
	"account" text collate "C" NOT NULL,
	"seq" bigint NOT NULL,
	"at" text collate "C" NOT NULL,
	"event" text collate "C" NOT NULL,
	"actor" text collate "C" NOT NULL,
	"action_id" text collate "C",
	"summary" text collate "C" NOT NULL,
	"details" text collate "C" NOT NULL,
	"hash" text collate "C" NOT NULL,
	CONSTRAINT "audit_log_key" PRIMARY KEY("account","seq")
);
--> statement-breakpoint
CREATE TABLE "book_changes" (
	"account" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"urgent" bigint NOT NULL,
	"mark" text collate "C" NOT NULL,
	"checked_at" bigint NOT NULL,
	CONSTRAINT "book_changes_key" PRIMARY KEY("account","kind","id")
);
--> statement-breakpoint
CREATE TABLE "book_customers" (
	"account" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"names" text collate "C" NOT NULL,
	"email" text collate "C",
	"words" text collate "C" NOT NULL,
	"searched_until" bigint,
	CONSTRAINT "book_customers_key" PRIMARY KEY("account","id")
);
--> statement-breakpoint
CREATE TABLE "book_days" (
	"account" text collate "C" NOT NULL,
	"starts_at" bigint NOT NULL,
	"kind" text collate "C" NOT NULL,
	"currency" text collate "C" NOT NULL,
	"count" bigint NOT NULL,
	"gross_minor" bigint NOT NULL,
	"fee_minor" bigint NOT NULL,
	CONSTRAINT "book_days_key" PRIMARY KEY("account","starts_at","kind","currency")
);
--> statement-breakpoint
CREATE TABLE "book_heads" (
	"account" text collate "C" PRIMARY KEY NOT NULL,
	"version" bigint NOT NULL,
	"leased_until" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "book_invoice_payments" (
	"account" text collate "C" NOT NULL,
	"invoice_id" text collate "C" NOT NULL,
	"position" bigint NOT NULL,
	"id" text collate "C",
	"offline" bigint NOT NULL,
	"method" text collate "C",
	"day" text collate "C",
	"currency" text collate "C" NOT NULL,
	"amount_minor" bigint NOT NULL,
	CONSTRAINT "book_invoice_payments_key" PRIMARY KEY("account","invoice_id","position")
);
--> statement-breakpoint
CREATE TABLE "book_invoices" (
	"account" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"number" text collate "C" NOT NULL,
	"reference" text collate "C",
	"state" text collate "C" NOT NULL,
	"customer" text collate "C",
	"currency" text collate "C" NOT NULL,
	"total_minor" bigint NOT NULL,
	"due_minor" bigint NOT NULL,
	"paid_minor" bigint NOT NULL,
	"due_date" text collate "C",
	"created_at" bigint NOT NULL,
	"updated_at" bigint,
	"payments_known" bigint NOT NULL,
	"read_at" bigint NOT NULL,
	"words" text collate "C" NOT NULL,
	"invoice" text collate "C" NOT NULL,
	CONSTRAINT "book_invoices_key" PRIMARY KEY("account","id")
);
--> statement-breakpoint
CREATE TABLE "book_ledger" (
	"account" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"leg" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"status" text collate "C" NOT NULL,
	"counted" bigint NOT NULL,
	"reported" bigint NOT NULL,
	"at" bigint NOT NULL,
	"currency" text collate "C" NOT NULL,
	"gross_minor" bigint NOT NULL,
	"fee_minor" bigint NOT NULL,
	"customer" text collate "C",
	"related_id" text collate "C",
	"invoice_id" text collate "C",
	"reference" text collate "C",
	"words" text collate "C" NOT NULL,
	"detail" text collate "C" NOT NULL,
	"checked_at" bigint,
	CONSTRAINT "book_ledger_key" PRIMARY KEY("account","id","leg")
);
--> statement-breakpoint
CREATE TABLE "book_parts" (
	"account" text collate "C" NOT NULL,
	"part" text collate "C" NOT NULL,
	"synced_at" bigint,
	"failed_at" bigint,
	"error" text collate "C",
	"progress" text collate "C" NOT NULL,
	CONSTRAINT "book_parts_key" PRIMARY KEY("account","part")
);
--> statement-breakpoint
CREATE TABLE "book_records" (
	"account" text collate "C" NOT NULL,
	"kind" text collate "C" NOT NULL,
	"id" text collate "C" NOT NULL,
	"customer" text collate "C",
	"reference" text collate "C",
	"at" bigint NOT NULL,
	"read_at" bigint NOT NULL,
	"body" text collate "C" NOT NULL,
	CONSTRAINT "book_records_key" PRIMARY KEY("account","kind","id")
);
--> statement-breakpoint
CREATE TABLE "conversations" (
	"id" text collate "C" PRIMARY KEY NOT NULL,
	"account" text collate "C" NOT NULL,
	"caller_id" text collate "C" NOT NULL,
	"title" text collate "C" NOT NULL,
	"updated_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "turns" (
	"account" text collate "C" NOT NULL,
	"conversation_id" text collate "C" NOT NULL,
	"number" bigint NOT NULL,
	"status" text collate "C" NOT NULL,
	"message" text collate "C" NOT NULL,
	"briefing" text collate "C" NOT NULL,
	"steps" text collate "C" NOT NULL,
	"draft" text collate "C" NOT NULL,
	"error" text collate "C",
	"model" text collate "C" NOT NULL,
	"usage" text collate "C" NOT NULL,
	"started_at" bigint NOT NULL,
	"alive_at" bigint NOT NULL,
	"stop_asked" bigint NOT NULL,
	CONSTRAINT "turns_key" PRIMARY KEY("conversation_id","number")
);
--> statement-breakpoint
CREATE TABLE "keys" (
	"hash" text collate "C" PRIMARY KEY NOT NULL,
	"id" text collate "C" NOT NULL,
	"name" text collate "C" NOT NULL,
	"live_name" text collate "C",
	"role" text collate "C" NOT NULL,
	"hint" text collate "C" NOT NULL,
	"created_at" bigint NOT NULL,
	"created_by" text collate "C" NOT NULL,
	"revoked_at" bigint,
	"revoked_by" text collate "C",
	"logged" text collate "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "passes" (
	"hash" text collate "C" PRIMARY KEY NOT NULL,
	"kind" text collate "C" NOT NULL,
	"key_hash" text collate "C" NOT NULL,
	"expires_at" bigint NOT NULL
);
--> statement-breakpoint
CREATE TABLE "notices" (
	"account" text collate "C" NOT NULL,
	"action_id" text collate "C" NOT NULL,
	"event" text collate "C" NOT NULL,
	"attempts" bigint NOT NULL,
	"retry_at" bigint,
	CONSTRAINT "notices_key" PRIMARY KEY("action_id","event")
);
--> statement-breakpoint
CREATE TABLE "policies" (
	"account" text collate "C" PRIMARY KEY NOT NULL,
	"document" text collate "C" NOT NULL,
	"addressed_at" text collate "C" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "simulators" (
	"account" text collate "C" PRIMARY KEY NOT NULL,
	"state" text collate "C" NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX "actions_in_order" ON "actions" USING btree ("account","seq");--> statement-breakpoint
CREATE INDEX "actions_by_status" ON "actions" USING btree ("account","status","seq");--> statement-breakpoint
CREATE INDEX "actions_by_target" ON "actions" USING btree ("account","kind","target","ended_at");--> statement-breakpoint
CREATE INDEX "actions_by_spend" ON "actions" USING btree ("account","spend_kind","currency","counts_until","amount_minor","id");--> statement-breakpoint
CREATE INDEX "actions_by_payee" ON "actions" USING btree ("account","payee","accepted_at");--> statement-breakpoint
CREATE INDEX "actions_by_deal" ON "actions" USING btree ("account","deal");--> statement-breakpoint
CREATE INDEX "actions_by_conversation" ON "actions" USING btree ("conversation_id","seq");--> statement-breakpoint
CREATE INDEX "actions_to_check" ON "actions" USING btree ("account","next_check_at");--> statement-breakpoint
CREATE INDEX "audit_log_by_action" ON "audit_log" USING btree ("action_id","seq");--> statement-breakpoint
CREATE INDEX "book_invoice_payments_by_id" ON "book_invoice_payments" USING btree ("account","id");--> statement-breakpoint
CREATE INDEX "book_invoice_payments_by_day" ON "book_invoice_payments" USING btree ("account","offline","day");--> statement-breakpoint
CREATE INDEX "book_invoices_by_state" ON "book_invoices" USING btree ("account","state","due_date");--> statement-breakpoint
CREATE INDEX "book_invoices_by_number" ON "book_invoices" USING btree ("account","number");--> statement-breakpoint
CREATE INDEX "book_invoices_by_customer" ON "book_invoices" USING btree ("account","customer");--> statement-breakpoint
CREATE INDEX "book_ledger_by_time" ON "book_ledger" USING btree ("account","kind","at","counted","currency","gross_minor","fee_minor","customer");--> statement-breakpoint
CREATE INDEX "book_ledger_by_customer" ON "book_ledger" USING btree ("account","customer","kind","at","counted","currency","gross_minor");--> statement-breakpoint
CREATE INDEX "book_ledger_by_related" ON "book_ledger" USING btree ("account","related_id");--> statement-breakpoint
CREATE INDEX "book_ledger_by_invoice" ON "book_ledger" USING btree ("account","invoice_id");--> statement-breakpoint
CREATE INDEX "book_ledger_by_reference" ON "book_ledger" USING btree ("account","reference");--> statement-breakpoint
CREATE INDEX "book_ledger_to_check" ON "book_ledger" USING btree ("account","checked_at");--> statement-breakpoint
CREATE INDEX "book_records_by_customer" ON "book_records" USING btree ("account","customer");--> statement-breakpoint
CREATE INDEX "conversations_by_caller" ON "conversations" USING btree ("account","caller_id","updated_at");--> statement-breakpoint
CREATE UNIQUE INDEX "keys_by_live_name" ON "keys" USING btree ("live_name");