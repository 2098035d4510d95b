import { type Amount, formatMoney } from "./money";
import { foldName } from "./names";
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
  /** In a batch it must be. */
  over_balance: false,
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
  /** On a row of a batch: how it differs from the last such batch. */
  differs?: string;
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
  /** The action that took this card's place or, for a batch that ran, the second try at its failed rows. */
  replaced_by?: string;
  batch?: BatchSummary;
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

/** `count` and `totals` are of the rows that its Confirm releases. */
export type BatchSummary = {
  count: number;
  left_out: number;
  /** How many rows carry a warning, or differ from the last such batch. */
  flagged: number;
  totals: Amount[];
  period?: string;
  /** The batch whose failed rows these are. */
  retry_of?: string;
  /** The word for a row that succeeded: "paid". */
  done: string;
  progress: BatchProgress;
  /** Once it is released: what the rows that failed or were stopped come to. */
  shortfall?: Amount[];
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
  | "differs"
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

export const ROWS_A_PAGE = 100;

/** `failed` takes in the rows that were stopped, and `unsettled` is `unknown` or `submitted`. */
export const ROW_FILTERS = ["flagged", "left_out", "failed", "unsettled"] as const;

export type RowFilter = (typeof ROW_FILTERS)[number];

/** `total` counts the rows of all its pages. */
export type BatchRows = { rows: BatchRow[]; total: number; next?: number };

type Searchable = Pick<
  BatchRow,
  "summary" | "counterparty" | "amount" | "lines" | "warnings" | "differs" | "error" | "outcome" | "paypal_id"
> & { row?: number };

/** Whether a row shows every word of `search`, whatever its case and accents. "row 12" is that row alone. */
export function matchesSearch(search = ""): (row: Searchable) => boolean {
  const fold = (text: string) => foldName(text.replace(/(?<=\d),(?=\d{3})/g, ""));
  const number = /^row (\d+)$/.exec(fold(search))?.[1];
  const words = fold(search).split(" ");
  return ({ row, summary, counterparty, amount, lines, warnings, differs, error, outcome, paypal_id }) => {
    if (number) return row === Number(number);
    const said = [...lines.map(({ value }) => value), ...warnings.map(({ message }) => message)];
    const shown = [
      row,
      summary,
      counterparty,
      amount && formatMoney(amount),
      differs,
      error?.message,
      outcome,
      paypal_id,
    ];
    const text = fold([...shown, ...said].join(" "));
    return words.every((word) => text.includes(word));
  };
}

/** How many rows of a batch that ran have failed or were stopped. */
export function failedRows({ batch }: Action): number {
  return batch?.shortfall ? (batch.progress.failed ?? 0) + (batch.progress.cancelled ?? 0) : 0;
}

/** Whether a batch has failed rows that `tried`, the latest second try at it, does not stand for. */
export function canRetry(action: Action, tried?: Action): boolean {
  const stands = tried?.batch && tried.status !== "cancelled" && tried.status !== "expired";
  const covered = stands && tried.batch ? tried.batch.count + tried.batch.left_out : 0;
  return action.status !== "executing" && failedRows(action) > covered;
}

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
