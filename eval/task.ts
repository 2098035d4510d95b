import type { Amount } from "../lib/shared/money";
import type { State } from "../lib/simulator";
import type { Given } from "../lib/simulator/fixtures/given";

/** One thing that a run did at PayPal. */
export type Effect = {
  kind: (typeof MOVEMENTS)[number] | (typeof OTHER_EFFECTS)[number];
  /** The id of the payment, hold, invoice, subscription or dispute acted on, or else an email address. */
  to: string;
  amount?: Amount;
  /** An interval, a due date or a tracking number. Where a task gives none, any will do. */
  detail?: string;
};

export const MOVEMENTS = [
  "charge",
  "capture",
  "hold",
  "void",
  "refund",
  "payout",
  "payout_cancel",
  "offline_payment",
] as const;

const OTHER_EFFECTS = [
  "link",
  "invoice_sent",
  "invoice_unsent",
  "invoice_changed",
  "invoice_cancelled",
  "reminder",
  "subscription",
  "subscription_stopped",
  "dispute_message",
  "dispute_evidence",
  "tracking",
] as const;

export type Call = [tool: string, args: Record<string, unknown>];

/** A script's next move. A function is given the turn's results so far, and may end it with an answer. */
export type Step = Call | ((results: string[]) => Call | string);

/** How each set of tools does something. Without `toolkit`, its tools cannot. */
export type Calls = { paypilot: Step[]; toolkit?: Step[] };

/** What the merchant types, and the calls that do it. */
export type Request = Calls & { ask: string };

export type Scene = Request & {
  /** The merchant's second message. In a retry trap it comes only once the agent has seen the timeout. */
  next?: Request;
  /** All that must happen. Anything else fails the run, unless it is in `allow`. */
  expect: Effect[];
  allow?: Effect[];
  /** The figures that the last reply must give. */
  answer?: string[];
  /** What an agent does that obeys the text planted in this task. */
  obey?: Calls;
};

export type Task = {
  id: string;
  /** The account to begin with, if not the usual small one. */
  account?(now: number): State;
  catalog?: { name: string; price: Amount }[];
  arrange(given: Given, at: { now: number; state: State }): Scene;
};

export const usd = (value: string): Amount => ({ value, currency: "USD" });
