-- The tables, columns and indexes that are new since 0000.
--> statement-breakpoint
CREATE TABLE `approvals` (
	`account` text NOT NULL,
	`request_id` text NOT NULL,
	`approver_id` text NOT NULL,
	`approver` text NOT NULL,
	`acknowledged` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`request_id`, `approver_id`)
);
--> statement-breakpoint
CREATE TABLE `requests` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`seq` integer NOT NULL,
	`status` text NOT NULL,
	`tool` text NOT NULL,
	`kind` text NOT NULL,
	`card` text NOT NULL,
	`seal` text NOT NULL,
	`batch` text,
	`warnings` text NOT NULL,
	`sources` text,
	`rule` text NOT NULL,
	`approval` text NOT NULL,
	`approvals_needed` integer NOT NULL,
	`asker_may_confirm` integer NOT NULL,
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
	`replaced_by` text
);
--> statement-breakpoint
CREATE UNIQUE INDEX `requests_in_order` ON `requests` (`account`,`seq`);--> statement-breakpoint
CREATE INDEX `requests_by_status` ON `requests` (`account`,`status`,`seq`);--> statement-breakpoint
CREATE INDEX `requests_by_conversation` ON `requests` (`conversation_id`,`seq`);--> statement-breakpoint
CREATE INDEX `requests_by_requester` ON `requests` (`account`,`requester_id`,`created_at`);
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
CREATE TABLE `actions` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`request_id` text NOT NULL,
	`seq` integer NOT NULL,
	`row_number` integer NOT NULL,
	`status` text NOT NULL,
	`kind` text NOT NULL,
	`plan` text NOT NULL,
	`card` text NOT NULL,
	`seal` text NOT NULL,
	`concerns` text,
	`target` text,
	`amount_minor` integer,
	`currency` text,
	`took_rest` integer NOT NULL,
	`reference` text,
	`period` text,
	`spend_kind` text,
	`counts_until` integer,
	`payee` text,
	`deal` text,
	`attempts` integer NOT NULL,
	`claimed_at` integer,
	`attempted_at` integer,
	`notes` text NOT NULL,
	`next_check_at` integer,
	`handed_over_at` integer,
	`accepted_at` integer,
	`ended_at` integer,
	`paypal_id` text,
	`outcome` text,
	`reason` text,
	`result` text,
	`error` text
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
CREATE UNIQUE INDEX `actions_of_request` ON `actions` (`request_id`,`row_number`);
--> statement-breakpoint
CREATE INDEX `actions_by_progress` ON `actions` (`request_id`,`status`);
--> statement-breakpoint
CREATE INDEX `actions_by_status` ON `actions` (`account`,`status`,`seq`,`row_number`);
--> statement-breakpoint
CREATE INDEX `actions_by_target` ON `actions` (`account`,`kind`,`target`,`ended_at`);
--> statement-breakpoint
CREATE INDEX `actions_by_spend` ON `actions` (`account`,`spend_kind`,`currency`,`counts_until`,`amount_minor`,`request_id`);
--> statement-breakpoint
CREATE INDEX `actions_by_payee` ON `actions` (`account`,`payee`,`accepted_at`);
--> statement-breakpoint
CREATE INDEX `actions_by_deal` ON `actions` (`account`,`deal`);
--> statement-breakpoint
CREATE INDEX `actions_to_check` ON `actions` (`account`,`next_check_at`);
--> statement-breakpoint
ALTER TABLE `book_customers` ADD `address` text;--> statement-breakpoint
ALTER TABLE `book_customers` ADD `account_id` text;--> statement-breakpoint
CREATE INDEX `book_customers_by_address` ON `book_customers` (`account`,`address`);--> statement-breakpoint
ALTER TABLE `book_invoices` ADD `refunded` integer;--> statement-breakpoint
ALTER TABLE `book_parts` ADD `format` integer;
--> statement-breakpoint

--> statement-breakpoint
ALTER TABLE `requests` ADD `dismissed_at` integer;
--> statement-breakpoint
CREATE INDEX `actions_by_reference` ON `actions` (`account`,`reference`);
--> statement-breakpoint
ALTER TABLE `accounts` ADD `gap_warns_until` integer;--> statement-breakpoint
ALTER TABLE `accounts` ADD `restored_at` integer;--> statement-breakpoint
ALTER TABLE `keys` ADD `suspended_at` integer;
--> statement-breakpoint
CREATE TABLE `files` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`name` text NOT NULL,
	`sheet` text NOT NULL,
	`created_at` integer NOT NULL,
	`delete_at` integer
);
--> statement-breakpoint
CREATE INDEX `files_to_delete` ON `files` (`account`,`delete_at`);
--> statement-breakpoint
CREATE TABLE `outside_texts` (
	`account` text NOT NULL,
	`caller_id` text NOT NULL,
	`digest` text NOT NULL,
	`body` text NOT NULL,
	`given_at` integer NOT NULL,
	PRIMARY KEY(`account`, `caller_id`, `digest`)
);
--> statement-breakpoint
CREATE INDEX `outside_texts_by_time` ON `outside_texts` (`account`,`given_at`);
--> statement-breakpoint
ALTER TABLE `turns` ADD `next_step` text;--> statement-breakpoint
ALTER TABLE `turns` ADD `waits_until` integer;--> statement-breakpoint
CREATE INDEX `turns_waiting` ON `turns` (`account`,`waits_until`);
--> statement-breakpoint
CREATE TABLE `occurrences` (
	`account` text NOT NULL,
	`schedule_id` text NOT NULL,
	`key` text NOT NULL,
	`day` text NOT NULL,
	`task` text NOT NULL,
	`summary` text NOT NULL,
	`status` text NOT NULL,
	`reason` text,
	`at` integer NOT NULL,
	PRIMARY KEY(`schedule_id`, `key`)
);
--> statement-breakpoint
CREATE INDEX `occurrences_by_status` ON `occurrences` (`account`,`status`,`day`);--> statement-breakpoint
CREATE TABLE `schedules` (
	`id` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`kind` text NOT NULL,
	`summary` text NOT NULL,
	`counterparty` text NOT NULL,
	`target` text,
	`created_at` integer NOT NULL,
	`terms` text NOT NULL,
	`approver_id` text NOT NULL,
	`second_approver_id` text,
	`status` text NOT NULL,
	`seal` text NOT NULL,
	`approvers` text NOT NULL,
	`action_id` text,
	`next_day` text,
	`tried_at` integer,
	`failures` integer NOT NULL,
	`pause_reason` text,
	`paused_at` integer,
	`resumed_from` text,
	`restored_at` integer,
	`stopped_at` integer
);
--> statement-breakpoint
CREATE INDEX `schedules_due` ON `schedules` (`account`,`next_day`);--> statement-breakpoint
CREATE INDEX `schedules_by_approver` ON `schedules` (`account`,`status`,`approver_id`);--> statement-breakpoint
CREATE INDEX `schedules_by_second_approver` ON `schedules` (`account`,`status`,`second_approver_id`);--> statement-breakpoint
CREATE INDEX `schedules_by_target` ON `schedules` (`account`,`kind`,`target`);--> statement-breakpoint
CREATE TABLE `snoozes` (
	`account` text NOT NULL,
	`invoice_id` text NOT NULL,
	`from_day` text NOT NULL,
	`until_day` text NOT NULL,
	PRIMARY KEY(`account`, `invoice_id`)
);
--> statement-breakpoint
ALTER TABLE `actions` ADD `schedule_id` text;--> statement-breakpoint
ALTER TABLE `actions` ADD `occurrence` text;--> statement-breakpoint
CREATE INDEX `actions_by_occurrence` ON `actions` (`schedule_id`,`occurrence`);
--> statement-breakpoint
ALTER TABLE `book_days` ADD `mark` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE TABLE `book_tracking` (
	`account` text NOT NULL,
	`payment_id` text NOT NULL,
	`trackers` text,
	`tracked` integer NOT NULL,
	`read_at` integer NOT NULL,
	PRIMARY KEY(`account`, `payment_id`)
);
--> statement-breakpoint
CREATE TABLE `evidence_files` (
	`account` text NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`type` text NOT NULL,
	`size` integer NOT NULL,
	`sha256` text NOT NULL,
	`delete_at` integer NOT NULL,
	`base64` text NOT NULL,
	PRIMARY KEY(`account`, `id`)
);
--> statement-breakpoint
ALTER TABLE `book_heads` ADD `customers_mark` integer DEFAULT 0 NOT NULL;