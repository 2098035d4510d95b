CREATE TABLE `accounts` (
	`id` text PRIMARY KEY NOT NULL,
	`audit_seq` integer NOT NULL,
	`audit_hash` text NOT NULL,
	`paused_since` integer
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
CREATE INDEX `actions_by_spend` ON `actions` (`account`,`spend_kind`,`counts_until`);--> statement-breakpoint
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
CREATE TABLE `policies` (
	`account` text PRIMARY KEY NOT NULL,
	`document` text NOT NULL,
	`addressed_at` text NOT NULL
);
