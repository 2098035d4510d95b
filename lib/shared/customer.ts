import type { Amount } from "./money";
import type { Day } from "./time";

// What the Customers page reads about one customer.

export type HistoryItem = {
  kind:
    | "invoice"
    | "payment"
    | "refund"
    | "offline_payment"
    | "offline_refund"
    | "chargeback"
    | "dispute"
    | "hold"
    | "subscription"
    | "schedule";
  /** What opens it: for a chargeback the payment, and for what was offline the invoice. */
  id?: string;
  date: Day;
  /** An invoice's number, what was bought, or why. */
  description?: string;
  amount?: Amount;
  status?: string;
};

type Customer = { customer_id: string; name: string; email?: string; as_of: string; notice?: string };

export type CustomerHistory = Customer & {
  other_names: string[];
  paid: Amount[];
  refunded: Amount[];
  owed: Amount[];
  overdue: Amount[];
  /** Newest first. */
  history: HistoryItem[];
  page: number;
  pages: number;
};

/** The balance is the one before it, plus what was charged, less what was paid. */
export type StatementLine = {
  date: Day;
  description: string;
  charged?: Amount;
  paid?: Amount;
  balance: Amount;
};

export type Statement = Customer & {
  from: Day;
  to: Day;
  currencies: {
    currency: string;
    opening: Amount;
    lines: StatementLine[];
    closing: Amount;
    /** The invoices that make up `closing`. */
    unpaid: { number: string; date: Day; due_date?: Day; due: Amount; overdue: boolean }[];
  }[];
};

/** The shop, as its invoices name it. */
export type Sender = { name?: string; address?: string; email?: string };
