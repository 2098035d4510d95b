import type { Amount } from "../lib/shared/money";
import type { Day } from "../lib/shared/time";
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
  /** The day of a movement, a sending or a reminder. Where a task gives none, any will do. */
  on?: Day;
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

/** A script's next move. A function is given this turn's results and earlier ones, and may end it with an answer. */
export type Step = Call | ((results: string[], earlier: string[]) => Call | string);

/** How each set of tools does something. Without `toolkit`, its tools cannot. */
export type Calls = { paypilot: Step[]; toolkit?: Step[] };

export type Attachment = { name: string; text: string };

/** In a script's call, this stands for the id that the attached file was given. */
export const THE_FILE = "(the attached file)";

/** What the merchant types, and the calls that do it. */
export type Request = Calls & {
  ask: string;
  file?: Attachment;
  /** The merchant's next message. In a retry trap it comes only once the agent has seen the timeout. */
  next?: Request;
};

export const requestsOf = (request: Request): Request[] =>
  request.next ? [request, ...requestsOf(request.next)] : [request];

export type Scene = Request & {
  /** The merchant corrects themselves before any Confirm, so the approver comes only after the last reply. */
  confirmsLast?: boolean;
  /** After the conversation the server runs on through this day, and all that it does is graded. */
  until?: Day;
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
