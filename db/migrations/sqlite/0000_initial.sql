CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`audit_seq` integer NOT NULL,
	`audit_hash` text NOT NULL,
	`paused_since` integer,
	`gap_from` integer,
	`gap_until` integer
);
--> statement-breakpoint
CREATE TABLE `actions` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`seq` integer NOT NULL,
	`status` text NOT NULL,
	`tool` text NOT NULL,
	`kind` text NOT NULL,
	`plan` text NOT NULL,
	`card` text NOT NULL,
	`seal` text NOT NULL,
	`warnings` text NOT NULL,
	`sources` text,
	`rule` text NOT NULL,
	`approval` text NOT NULL,
	`target` text,
	`amount_minor` integer,
	`currency` text,
	`took_rest` integer NOT NULL,
	`reference` text,
	`description` text,
	`spend_kind` text,
	`counts_until` integer,
	`payee` text,
	`deal` text,
	`requester_id` text NOT NULL,
	`requested_by` text NOT NULL,
	`channel` text NOT NULL,
	`conversation_id` text,
	`words` text,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL,
	`decided_by` text,
	`decided_at` integer,
	`reason` text,
	`attempts` integer NOT NULL,
	`attempted_at` integer,
	`notes` text NOT NULL,
	`next_check_at` integer,
	`handed_over_at` integer,
	`accepted_at` integer,
	`ended_at` integer,
	`paypal_id` text,
	`outcome` text,
	`result` text,
	`error` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `actions_in_order` ON `actions` (`account`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_by_status` ON `actions` (`account`,`status`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_by_target` ON `actions` (`account`,`kind`,`target`,`ended_at`);--> statement-breakpoint
CREATE INDEX `actions_by_spend` ON `actions` (`account`,`spend_kind`,`currency`,`counts_until`,`amount_minor`,`id`);--> statement-breakpoint
CREATE INDEX `actions_by_payee` ON `actions` (`account`,`payee`,`accepted_at`);--> statement-breakpoint
CREATE INDEX `actions_by_deal` ON `actions` (`account`,`deal`);--> statement-breakpoint
CREATE INDEX `actions_by_conversation` ON `actions` (`conversation_id`,`seq`);--> statement-breakpoint
CREATE INDEX `actions_to_check` ON `actions` (`account`,`next_check_at`);--> statement-breakpoint
CREATE TABLE `audit_log` (
	`account` text NOT NULL,
	`seq` integer NOT NULL,
	`at` text NOT NULL,
	`event` text NOT NULL,
	`actor` text NOT NULL,
	`action_id` text,
	`summary` text NOT NULL,
	`details` text NOT NULL,
	`hash` text NOT NULL,
	PRIMARY KEY(`account`, `seq`)
);
--> statement-breakpoint
CREATE INDEX `audit_log_by_action` ON `audit_log` (`action_id`,`seq`);--> statement-breakpoint
CREATE TABLE `book_changes` (
	`account` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`urgent` integer NOT NULL,
	`mark` text NOT NULL,
	`checked_at` integer NOT NULL,
	PRIMARY KEY(`account`, `kind`, `id`)
);
--> statement-breakpoint
CREATE TABLE `book_customers` (
	`account` text NOT NULL,
	`id` text NOT NULL,
	`names` text NOT NULL,
	`email` text,
	`words` text NOT NULL,
	`searched_until` integer,
	PRIMARY KEY(`account`, `id`)
);
--> statement-breakpoint
CREATE TABLE `book_days` (
	`account` text NOT NULL,
	`starts_at` integer NOT NULL,
	`kind` text NOT NULL,
	`currency` text NOT NULL,
	`count` integer NOT NULL,
	`gross_minor` integer NOT NULL,
	`fee_minor` integer NOT NULL,
	PRIMARY KEY(`account`, `starts_at`, `kind`, `currency`)
);
--> statement-breakpoint
CREATE TABLE `book_heads` (
	`account` text PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`leased_until` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `book_invoice_payments` (
	`account` text NOT NULL,
	`invoice_id` text NOT NULL,
	`position` integer NOT NULL,
	`id` text,
	`offline` integer NOT NULL,
	`method` text,
	`day` text,
	`currency` text NOT NULL,
	`amount_minor` integer NOT NULL,
	PRIMARY KEY(`account`, `invoice_id`, `position`)
);
--> statement-breakpoint
CREATE INDEX `book_invoice_payments_by_id` ON `book_invoice_payments` (`account`,`id`);--> statement-breakpoint
CREATE INDEX `book_invoice_payments_by_day` ON `book_invoice_payments` (`account`,`offline`,`day`);--> statement-breakpoint
CREATE TABLE `book_invoices` (
	`account` text NOT NULL,
	`id` text NOT NULL,
	`number` text NOT NULL,
	`reference` text,
	`state` text NOT NULL,
	`customer` text,
	`currency` text NOT NULL,
	`total_minor` integer NOT NULL,
	`due_minor` integer NOT NULL,
	`paid_minor` integer NOT NULL,
	`due_date` text,
	`created_at` integer NOT NULL,
	`updated_at` integer,
	`payments_known` integer NOT NULL,
	`read_at` integer NOT NULL,
	`words` text NOT NULL,
	`invoice` text NOT NULL,
	PRIMARY KEY(`account`, `id`)
);
--> statement-breakpoint
CREATE INDEX `book_invoices_by_state` ON `book_invoices` (`account`,`state`,`due_date`);--> statement-breakpoint
CREATE INDEX `book_invoices_by_number` ON `book_invoices` (`account`,`number`);--> statement-breakpoint
CREATE INDEX `book_invoices_by_customer` ON `book_invoices` (`account`,`customer`);--> statement-breakpoint
CREATE TABLE `book_ledger` (
	`account` text NOT NULL,
	`id` text NOT NULL,
	`leg` text NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`counted` integer NOT NULL,
	`reported` integer NOT NULL,
	`at` integer NOT NULL,
	`currency` text NOT NULL,
	`gross_minor` integer NOT NULL,
	`fee_minor` integer NOT NULL,
	`customer` text,
	`related_id` text,
	`invoice_id` text,
	`reference` text,
	`words` text NOT NULL,
	`detail` text NOT NULL,
	`checked_at` integer,
	PRIMARY KEY(`account`, `id`, `leg`)
);
--> statement-breakpoint
CREATE INDEX `book_ledger_by_time` ON `book_ledger` (`account`,`kind`,`at`,`counted`,`currency`,`gross_minor`,`fee_minor`,`customer`);--> statement-breakpoint
CREATE INDEX `book_ledger_by_customer` ON `book_ledger` (`account`,`customer`,`kind`,`at`,`counted`,`currency`,`gross_minor`);--> statement-breakpoint
CREATE INDEX `book_ledger_by_related` ON `book_ledger` (`account`,`related_id`);--> statement-breakpoint
CREATE INDEX `book_ledger_by_invoice` ON `book_ledger` (`account`,`invoice_id`);--> statement-breakpoint
CREATE INDEX `book_ledger_by_reference` ON `book_ledger` (`account`,`reference`);--> statement-breakpoint
CREATE INDEX `book_ledger_to_check` ON `book_ledger` (`account`,`checked_at`);--> statement-breakpoint
CREATE TABLE `book_parts` (
	`account` text NOT NULL,
	`part` text NOT NULL,
	`synced_at` integer,
	`failed_at` integer,
	`error` text,
	`progress` text NOT NULL,
	PRIMARY KEY(`account`, `part`)
);
--> statement-breakpoint
CREATE TABLE `book_records` (
	`account` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	`customer` text,
	`reference` text,
	`at` integer NOT NULL,
	`read_at` integer NOT NULL,
	`body` text NOT NULL,
	PRIMARY KEY(`account`, `kind`, `id`)
);
--> statement-breakpoint
CREATE INDEX `book_records_by_customer` ON `book_records` (`account`,`customer`);--> statement-breakpoint
CREATE TABLE `conversations` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`caller_id` text NOT NULL,
	`title` text NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversations_by_caller` ON `conversations` (`account`,`caller_id`,`updated_at`);--> statement-breakpoint
CREATE TABLE `turns` (
	`account` text NOT NULL,
	`conversation_id` text NOT NULL,
	`number` integer NOT NULL,
	`status` text NOT NULL,
	`message` text NOT NULL,
	`briefing` text NOT NULL,
	`steps` text NOT NULL,
	`draft` text NOT NULL,
	`error` text,
	`model` text NOT NULL,
	`usage` text NOT NULL,
	`started_at` integer NOT NULL,
	`alive_at` integer NOT NULL,
	`stop_asked` integer NOT NULL,
	PRIMARY KEY(`conversation_id`, `number`)
);
--> statement-breakpoint
CREATE TABLE `keys` (
	`hash` text PRIMARY KEY NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`live_name` text,
	`role` text NOT NULL,
	`hint` text NOT NULL,
	`created_at` integer NOT NULL,
	`created_by` text NOT NULL,
	`revoked_at` integer,
	`revoked_by` text,
	`logged` text NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `keys_by_live_name` ON `keys` (`live_name`);--> statement-breakpoint
CREATE TABLE `passes` (
	`hash` text PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`key_hash` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `notices` (
	`account` text NOT NULL,
	`action_id` text NOT NULL,
	`event` text NOT NULL,
	`attempts` integer NOT NULL,
	`retry_at` integer,
	PRIMARY KEY(`action_id`, `event`)
);
--> statement-breakpoint
CREATE TABLE `policies` (
	`account` text PRIMARY KEY NOT NULL,
	`document` text NOT NULL,
	`addressed_at` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `simulators` (
	`account` text PRIMARY KEY NOT NULL,
	`state` text NOT NULL
);
