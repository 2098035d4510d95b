import type { Amount } from "./money";
import type { Problem } from "./problem";

export type ActionStatus =
  "pending" | "executing" | "unknown" | "submitted" | "succeeded" | "failed" | "cancelled" | "expired";

/** What releases an action: a person's Confirm, a limit in the policy, an approved series, or nothing, as for a draft. */
export type Approval = "person" | "policy" | "schedule" | "none";

/** The way in. "page" is a button in the web app; "worker" is PayPilot itself. */
export type Channel = "chat" | "mcp" | "http" | "page" | "schedule" | "worker";

/** Each warning, and whether a Confirm must acknowledge it. */
export const MUST_ACKNOWLEDGE = {
  after_restore: true,
  already_reminded: false,
  from_outside_text: true,
  may_not_be_latest: false,
  new_payee: false,
  not_from_you: true,
  off_catalog: true,
  other_address: false,
  other_card_waiting: false,
  possible_duplicate: true,
  rows_left_out: true,
  total_mismatch: true,
  standing_order: false,
} as const;

export type WarningCode = keyof typeof MUST_ACKNOWLEDGE;

/** A reason to look twice, as a tool or the policy raises it. */
export type Concern = { code: WarningCode; message: string };

export type Warning = Concern & { must_acknowledge: boolean };

/** Where a value in a chat came from. "outside" is a customer's text, such as a payment's note. */
export type Source = "merchant" | "records" | "outside" | "nowhere";

export type Sources = { amount: Source | null; counterparty: Source };

/** What the approver is shown. Code draws it from the plan; all of it is plain text. */
export type Card = {
  /** One line that says which way the money goes: "Refund $42.50 to John Reyes". */
  summary: string;
  direction: "out" | "in" | "none";
  amount: Amount | null;
  counterparty: string;
  lines: { label: string; value: string }[];
  /** Items, a before and after, or the invoices to chase. */
  table?: { columns: string[]; rows: string[][] };
};

/** An action as the API, the model and the screen see it. Times are ISO 8601. */
export type Action = Card & {
  action_id: string;
  tool: string;
  status: ActionStatus;
  approval: Approval;
  /** How many people must confirm it, and the names of those who have. */
  approvals: { needed: number; given: string[] };
  /** It was asked for in the chat and is within the owner's limit, so whoever asked may confirm it. */
  asker_may_confirm?: true;
  /** The rule that applied, as a sentence. */
  rule: string;
  warnings: Warning[];
  sources?: Sources;
  requested_by: string;
  /** While it waits: the key that asked has been revoked since. */
  requester_revoked?: true;
  channel: Channel;
  conversation_id?: string;
  /** The merchant's message that led to it. */
  words?: string;
  created_at: string;
  expires_at: string;
  approval_url: string;
  decided_by?: string;
  decided_at?: string;
  /** Why it was cancelled, or the note of the person who resolved it. */
  reason?: string;
  /** The action that took this card's place. */
  replaced_by?: string;
  /** `count` and `totals` are of the rows that its Confirm releases. */
  batch?: { count: number; left_out: number; totals: Amount[]; period?: string; progress: BatchProgress };
  /** On one row of a batch, read by its own id. */
  part_of?: { action_id: string; row: number };
  /** What PayPal did, as a sentence. */
  outcome?: string;
  paypal_id?: string;
  /** While `unknown`: what to look for in PayPal, and whether a person can record it yet. */
  unsettled?: { look_for: string; can_resolve: boolean; handed_over: boolean };
  result?: Record<string, unknown>;
  error?: Problem;
};

/** How many rows of a batch stand how. A `queued` one is approved and has not been sent. */
export type BatchProgress = Partial<Record<ActionStatus | "queued" | "left_out", number>>;

export type BatchRow = Pick<
  Action,
  | "action_id"
  | "counterparty"
  | "amount"
  | "summary"
  | "lines"
  | "outcome"
  | "paypal_id"
  | "unsettled"
  | "error"
> & {
  row: number;
  status: ActionStatus | "left_out";
  /** It is `executing`, and has not been sent yet. */
  queued?: true;
  warnings: Concern[];
};

export type ToolCall = {
  id: string;
  name: string;
  arguments: unknown;
  status: "done" | "pending" | "refused" | "error";
  action?: Action;
  repeated?: true;
  result?: unknown;
  error?: Problem;
  duration_ms: number;
};
