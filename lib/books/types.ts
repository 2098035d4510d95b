import type { InvoiceStanding } from "../shared/invoice-status";
import type { Amount } from "../shared/money";
import type { Problem } from "../shared/problem";
import type { EntryKind, Part } from "../shared/stored-books";
import type { Day } from "../shared/time";

// What the reading tools and the books' routes answer. Times are ISO 8601, and days are in the shop's
// time zone. A figure by currency is an Amount[], which is empty where there is nothing to add.
// Text that an outsider can write stands only under `note`, `memo`, `message`, `description` or `item`.

export type AsOf = {
  /** When PayPal was last asked. */
  as_of: string;
  /** On answers about payments: PayPal's reporting shows nothing later than this. */
  reported_until?: string;
  /** Says in a sentence what the answer may lack. */
  notice?: string;
};

/** `count` and `totals` cover every match. */
export type Paged = AsOf & { count: number; totals: Amount[]; page: number; pages: number };

/** A tool's page is short, for a model. `following` has the next rows, so a screen can show up to 100. */
export type Following<Row> = { following: Row[] };

export type InvoiceRow = {
  id: string;
  number: string;
  status: InvoiceStanding;
  customer: string;
  email?: string;
  total: Amount;
  /** Zero unless the customer has the invoice and still owes on it, or its status is unknown. */
  due: Amount;
  date?: Day;
  due_date?: Day;
  /** Only on an overdue invoice. */
  days_overdue?: number;
  reference?: string;
};

export type InvoiceList = Paged & { invoices: InvoiceRow[] };

export type InvoicePayment = { id?: string; amount: Amount; date?: Day; method?: string; offline: boolean };

export type InvoiceDetail = InvoiceRow &
  AsOf & {
    paid: Amount;
    refunded: Amount;
    tax: Amount;
    shipping?: Amount;
    /** A percentage, such as "10%", or an amount. */
    discount?: string | Amount;
    items: {
      item: string;
      description?: string;
      quantity: string;
      unit_price: Amount;
      tax_percent?: string;
      discount?: string | Amount;
    }[];
    /** Absent where tax is added to what is left after discounts. */
    tax_basis?: "before_discount" | "included";
    allow_partial?: true;
    minimum_payment?: Amount;
    cc?: string[];
    /** It was made payable by its link, and not emailed. */
    shared?: true;
    payments: InvoicePayment[];
    refunds: InvoicePayment[];
    note?: string;
    memo?: string;
    last_sent_at?: string;
    pay_url?: string;
  };

export type PaymentKind = "received" | "refund" | "sent" | "hold" | "subscription";

export type PaymentStatus =
  | ("completed" | "pending" | "denied" | "reversed" | "unknown")
  // Received, and sent
  | ("partially_refunded" | "refunded" | "refund_pending" | "disputed" | "unclaimed")
  // Holds
  | ("open" | "partially_captured" | "captured" | "voided" | "expired")
  // Subscriptions
  | ("awaiting_approval" | "active" | "suspended" | "cancelled");

export type PaymentRow = {
  id: string;
  kind: PaymentKind;
  status: PaymentStatus;
  at: string;
  date: Day;
  /** The other party, whichever way the money went. */
  name: string;
  /** The person, where `name` is their firm. */
  contact?: string;
  email?: string;
  /** Positive whichever way the money went. A subscription with no one price has none. */
  amount?: Amount;
  fee?: Amount;
  refunded?: Amount;
  refund_pending?: Amount;
  reference?: string;
  invoice_id?: string;
  /** The payment that a refund returns. */
  payment_id?: string;
  item?: string;
  note?: string;
  /** PayPilot knows of it, and PayPal's reporting does not show it yet. */
  unreported?: true;
  expires_at?: string;
  /** "month", "2 weeks" */
  interval?: string;
  next_billing_at?: string;
};

/** Totals are of money that moved, of holds that are open, or of subscriptions that are active. */
export type PaymentList = Paged & {
  kind: PaymentKind;
  payments: PaymentRow[];
  /** Only of a list of the untracked: how many more may lack tracking, of which PayPal has not said. */
  unchecked?: number;
  /** PayPal is still being asked about some of those. */
  checking?: true;
};

export type TrackingRow = { carrier?: string; number?: string; status: string };

export type CustomerRow = {
  customer_id: string;
  name: string;
  /** The person at a firm, and other forms of the name. */
  other_names?: string[];
  email?: string;
  paid: Amount[];
  /** The part of `paid` that came outside PayPal, such as by check. */
  paid_offline?: Amount[];
  payment_count: number;
  owed: Amount[];
  last_payment?: Day;
  /** Null where there is none. Absent where the orders behind their payments are not searched yet. */
  saved_method?: string | null;
};

/** Totals are what the matching customers paid. */
export type CustomerList = Paged & { customers: CustomerRow[] };

/** Refunds and fees are positive. Net is sales less both. */
export type Takings = { sales: Amount[]; refunds: Amount[]; fees: Amount[]; net: Amount[] };

export type Series = {
  step: "day" | "week" | "month" | "quarter";
  series: (Takings & { from: Day; to: Day })[];
};

export type AccountSummary = AsOf &
  Takings &
  Series & {
    from: Day;
    to: Day;
    sales_count: number;
    /** The latest, whatever the range. A balance includes what is withheld. */
    balances: Amount[];
    withheld: Amount[];
    balances_as_of: string;
    /** Like the balances, these two are as they stand now, whatever the range. */
    outstanding: Amount[];
    overdue: Amount[];
    outstanding_as_of: string;
    /** What `net` is, and what it leaves out. */
    net_means: string;
    /** None of these is in `net`. Other fees are those not on a sale or a refund. */
    chargebacks: Amount[];
    paid_out: Amount[];
    other_fees: Amount[];
    month_end_url: string;
    csv_url: string;
  };

export type DisputeRow = {
  id: string;
  status: "needs_response" | "waiting_for_buyer" | "under_review" | "open" | "resolved";
  /** In plain words: "merchandise or service not received". */
  reason?: string;
  stage?: string;
  customer: string;
  email?: string;
  amount: Amount;
  payment_id?: string;
  respond_by?: string;
  opened_at?: string;
  /** The buyer's latest. */
  message?: string;
  message_from?: "buyer";
  responses: ("message" | "evidence" | "accept")[];
  /** How a resolved one ended, in plain words. */
  outcome?: string;
};

/** Oldest first. The shop's own words are a `reply`, and anyone else's a `message`. */
export type DisputeCase = {
  asks_for: string[];
  messages: { from: "buyer" | "seller" | "paypal"; at?: string; message?: string; reply?: string }[];
  /** The shop's evidence. */
  sent: { at?: string; reply?: string; parcels: string[]; files: string[] }[];
};

export type DisputeList = Paged & { disputes: DisputeRow[] };

/** What an id or a reference turned out to be. `summary` is a sentence with no outsider's text. */
export type StatusReport = AsOf & {
  kind: PaymentKind | "order" | "invoice" | "dispute" | "action" | "transaction";
  id: string;
  status: string;
  summary: string;
  amount?: Amount;
  name?: string;
  email?: string;
  reference?: string;
  date?: Day;
  payment_id?: string;
  refunded?: Amount;
  refund_pending?: Amount;
  refundable?: Amount;
  /** What PayPal kept of a payment. */
  fee?: Amount;
  /** Of a payment, or of a dispute's payment. Absent where PayPal did not say, which is not the same as none. */
  tracking?: TrackingRow[];
  dispute_id?: string;
  /** The dispute over a payment. Asked about by its own id, it also has its case. */
  dispute?: Pick<
    DisputeRow,
    "status" | "reason" | "message" | "message_from" | "respond_by" | "responses" | "outcome"
  > &
    Partial<DisputeCase>;
  refunds?: { id: string; amount: Amount; status: string; date?: Day }[];
  item?: string;
  note?: string;
  /** Where a buyer pays or approves, or where a waiting action is confirmed. */
  url?: string;
};

export type SyncStatus = {
  /** "filling" is the first sync. "failing" has at least one part with an error. */
  state: "filling" | "current" | "failing";
  /** From 0 to 1: how much of PayPal's three years of payments has been read. */
  progress: number;
  payment_count: number;
  invoice_count: number;
  reported_until?: string;
  /** An error with the code `paypal_feature_missing` is a part that the account lacks, not a failure. */
  parts: { part: Part; as_of?: string; error?: Problem }[];
};

/** One part of the Overview can fail while the rest stands. */
export type Section<Data> = (Data & AsOf & { error?: undefined }) | { error: Problem };

export type AgeBand = "not_due" | "1_30" | "31_60" | "61_90" | "over_90";

export type Overview = {
  from: Day;
  to: Day;
  balance: Section<{ balances: Amount[]; available: Amount[]; withheld: Amount[] }>;
  takings: Section<
    Takings &
      Series & {
        sales_count: number;
        /** The five who paid most in each currency, the shop's own currency first. */
        top_customers: { name: string; email?: string; paid: Amount; payment_count: number }[];
      }
  >;
  receivables: Section<{
    outstanding: Amount[];
    overdue: { count: number; totals: Amount[] };
    ages: { band: AgeBand; count: number; totals: Amount[] }[];
  }>;
  sync: SyncStatus;
};

/** Signed as it moves the balance, so that opening + every line's net + unexplained = closing. */
export type MonthEndLine = {
  kind: EntryKind;
  label: string;
  count: number;
  gross: Amount;
  fee: Amount;
  net: Amount;
};

export type MonthEnd = AsOf & {
  from: Day;
  to: Day;
  time_zone: string;
  currencies: {
    currency: string;
    opening: Amount;
    lines: MonthEndLine[];
    /** Only where PayPal's balances and its transactions disagree. */
    unexplained?: Amount;
    closing: Amount;
  }[];
  /** Recorded on invoices, and never in the PayPal balance. A refund's figures are negative. */
  offline: {
    totals: Amount[];
    payments: (InvoicePayment & { customer: string; invoice_number: string; tax?: Amount; refund?: true })[];
  };
  csv_url: string;
};
