import type { Balances, Basket } from "./paypal-records";
import type { Problem } from "./problem";
import { MINUTE_MS } from "./time";

// The shapes that the books keep in the database.

/** Something at PayPal that is no longer as the books have it. A payout's id is its batch's. */
export type Change = {
  kind: "invoice" | "capture" | "refund" | "authorization" | "order" | "payout" | "subscription" | "dispute";
  id: string;
};

/**
 * "invoice_payments" is an invoice that a list showed as paid, without saying by which payments. An
 * open hold or payout is in no list, so it is read in turn until it has ended. A "saved_method" has
 * the id of the customer whose orders are to be searched for one.
 */
export type Reread = {
  kind: Change["kind"] | "invoice_payments" | "open_hold" | "open_payout" | "saved_method";
  id: string;
};

/** Raised when stored rows must be worked out, and read, again. */
export const BOOKS_FORMAT = 2;

/** A copy younger than this is current. */
export const FRESH_MS = MINUTE_MS;

/** Each part is synced, and can fail, by itself. */
export const PARTS = ["invoices", "payments", "balances", "disputes", "subscriptions"] as const;

export type Part = (typeof PARTS)[number];

/** From `from`, up to but not including `to`. */
export type TimeRange = { from: number; to: number };

/** What a part remembers between syncs. */
export type Progress = {
  /** payments: the times that have been read, and how far PayPal had reported. */
  covered?: TimeRange[];
  reportedUntil?: number;
  /** payments: where the slow second reading of history has got to, and when. */
  sweep?: { before: number; at: number };
  /** payments: how far the change from an earlier format has got. */
  upgrade?: { step: number; after: string };
  /** invoices: the reading of every page that is under way. */
  pass?: { startedAt: number; nextPage: number };
  passedAt?: number;
  /** invoices: how many more PayPal counts than its pages show. */
  surplus?: number;
  balances?: Balances;
};

export const ENTRY_KINDS = [
  "sale",
  "refund",
  "chargeback",
  "sent",
  "transfer",
  "conversion",
  "fee",
  "reward",
  "tax_withheld",
  "other",
  "unknown",
] as const;

export type EntryKind = (typeof ENTRY_KINDS)[number];

export type EntryStatus = "completed" | "pending" | "unclaimed" | "denied" | "reversed" | "unknown";

export type EntryDetail = {
  /** PayPal's T-code. A row that is not yet reported has none. */
  code?: string;
  name?: string;
  contact?: string;
  email?: string;
  accountId?: string;
  reference?: string;
  orderId?: string;
  batchId?: string;
  note?: string;
  item?: string;
  taxMinor?: number;
  /** On a sale, `paidLines` says what this payment paid of it. A refund has one only if it was made by item. */
  basket?: Basket;
  /** The balance shows that it moved, though PayPal marks it as pending. */
  moved?: boolean;
};

/** A deleted invoice keeps its row, so that a list read just before cannot bring it back. */
export type InvoiceState =
  "draft" | "owed" | "clearing" | "paid" | "refunded" | "cancelled" | "unknown" | "deleted";

export type RecordKind = "hold" | "order" | "subscription" | "dispute" | "method";

/** When the books behind an answer were last read. Without `error`, PayPal is only slow. */
export type LastCopy = { as_of: string; error?: Problem };
