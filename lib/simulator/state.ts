import type { InvoiceDocument } from "./account/invoice-document";

// Everything here is plain JSON. Amounts are whole minor units, and times are epoch milliseconds.

export const FEATURES = [
  "invoicing",
  "reporting",
  "payouts",
  "vault",
  "links",
  "subscriptions",
  "disputes",
] as const;
export type Feature = (typeof FEATURES)[number];

export type Sum = { minor: number; currency: string };
/** Where `name` is a firm's, `contact` is its person. A `guest` pays by card, with no PayPal account. */
export type Party = { name?: string; contact?: string; email?: string; guest?: boolean };
type Item = { name: string; quantity: number; unitMinor: number };

/** The merchant's own labels, which PayPal calls `invoice_id` and `custom_id`. */
type Labels = { reference?: string; customId?: string };

export type Capture = Sum &
  Labels & {
    id: string;
    status: "COMPLETED" | "PENDING" | "DECLINED" | "PARTIALLY_REFUNDED" | "REFUNDED";
    fee: number;
    tax?: number;
    payer: Party;
    /** What the buyer wrote with the payment. */
    note?: string;
    orderId?: string;
    authorizationId?: string;
    invoiceId?: string;
    subscriptionId?: string;
    refundIds?: string[];
    trackers?: Tracker[];
    disputeId?: string;
    chargedBack?: boolean;
    final?: boolean;
    at: number;
    updatedAt?: number;
  };

export type Refund = Sum &
  Labels & {
    id: string;
    status: "COMPLETED" | "PENDING" | "FAILED";
    captureId: string;
    /** Of the whole capture, this refund included. */
    totalRefunded: number;
    note?: string;
    at: number;
  };

/** `carrier` is a code or, where PayPal has none, the name that was given. */
export type Tracker = { number: string; carrier: string; status: string; at: number };

export type Order = Sum &
  Labels & {
    id: string;
    intent: "CAPTURE" | "AUTHORIZE";
    status: "CREATED" | "PAYER_ACTION_REQUIRED" | "APPROVED" | "COMPLETED";
    description?: string;
    items?: Item[];
    breakdown?: Record<string, number>;
    payer?: Party;
    returnUrl?: string;
    cancelUrl?: string;
    /** The buyer is asked to save their method. Once they have paid, it is `methodId`. */
    saves?: boolean;
    methodId?: string;
    /** Another app made it, so this one sees its payment and is denied the order. */
    foreign?: boolean;
    captureIds: string[];
    authorizationId?: string;
    at: number;
    approvedAt?: number;
  };

export type PaymentLink = Sum & { id: string; name: string; description?: string; at: number };

export type Authorization = Sum & {
  id: string;
  status: "CREATED" | "PENDING" | "DENIED" | "PARTIALLY_CAPTURED" | "CAPTURED" | "VOIDED" | "EXPIRED";
  orderId: string;
  captured: number;
  at: number;
  updatedAt?: number;
  expiresAt: number;
};

export type SavedMethod = {
  id: string;
  customerId: string;
  owner: Party;
  card?: { brand: string; lastDigits: string };
  declines?: boolean;
};

type InvoiceStatus =
  | "DRAFT"
  | "SCHEDULED"
  | "SENT"
  | "UNPAID"
  | "SHARED"
  | "PARTIALLY_PAID"
  | "PAID"
  | "MARKED_AS_PAID"
  | "PARTIALLY_REFUNDED"
  | "REFUNDED"
  | "MARKED_AS_REFUNDED"
  | "CANCELLED";

/** A payment or a refund. Any method but PAYPAL is bookkeeping only. */
export type InvoiceEntry = { id: string; minor: number; method: string; day: string; note?: string };

export type Invoice = Sum & {
  id: string;
  number: string;
  status: InvoiceStatus;
  /** What it goes back to if its last payment is deleted. */
  unpaidStatus?: InvoiceStatus;
  document: InvoiceDocument;
  payments: InvoiceEntry[];
  refunds: InvoiceEntry[];
  remindedAt: number[];
  at: number;
  updatedAt: number;
  sentAt?: number;
  cancelledAt?: number;
};

export type PayoutItem = Sum & {
  id: string;
  batchId: string;
  status: "PENDING" | "SUCCESS" | "FAILED" | "UNCLAIMED" | "RETURNED";
  email: string;
  fee: number;
  note?: string;
  senderItemId?: string;
  transactionId?: string;
  error?: string;
  processedAt?: number;
};

export type PayoutBatch = {
  id: string;
  status: "PENDING" | "SUCCESS" | "DENIED";
  senderBatchId?: string;
  subject?: string;
  itemIds: string[];
  /** How a fault has decided that it will end. */
  fate?: "deny" | "fail" | "unclaim";
  holdId: string;
  at: number;
  completedAt?: number;
};

export type Product = {
  id: string;
  name: string;
  type: string;
  description?: string;
  category?: string;
  at: number;
};

export type Interval = { unit: "DAY" | "WEEK" | "MONTH" | "YEAR"; count: number };

/** A `times` of 0 is for ever. */
export type BillingCycle = { tenure: "TRIAL" | "REGULAR"; interval: Interval; times: number; minor: number };

export type Plan = {
  id: string;
  productId: string;
  name: string;
  description?: string;
  status: "CREATED" | "ACTIVE" | "INACTIVE";
  currency: string;
  cycles: BillingCycle[];
  setupFee?: number;
  tax?: { percent: string; inclusive: boolean };
  at: number;
};

export type Subscription = {
  id: string;
  status: "APPROVAL_PENDING" | "ACTIVE" | "SUSPENDED" | "CANCELLED" | "EXPIRED";
  planId: string;
  /** The plan as it was changed for this subscriber alone. */
  ownPlan?: Plan;
  subscriber: Party;
  customId?: string;
  returnUrl?: string;
  cancelUrl?: string;
  statusNote?: string;
  cyclesBilled: number;
  lastPayment?: { minor: number; at: number };
  nextBillingAt?: number;
  at: number;
  updatedAt: number;
};

/** A file of a multipart request. Its bytes are not kept. */
export type Upload = { part: string; name: string; type: string; size: number; sha256: string };

export type Dispute = Sum & {
  id: string;
  captureId: string;
  status: "WAITING_FOR_SELLER_RESPONSE" | "WAITING_FOR_BUYER_RESPONSE" | "UNDER_REVIEW" | "RESOLVED";
  stage: "INQUIRY" | "CHARGEBACK";
  reason: string;
  messages: { from: "BUYER" | "SELLER"; text: string; at: number }[];
  evidence: {
    type: string;
    notes?: string;
    parcels: { carrier: string; otherName?: string; number: string }[];
    files?: Upload[];
    at: number;
  }[];
  supportingInfo?: { notes: string; files?: Upload[]; at: number }[];
  outcome?: "RESOLVED_BUYER_FAVOUR" | "RESOLVED_SELLER_FAVOUR";
  respondBy: number;
  at: number;
  updatedAt: number;
};

/** A row of Transaction Search. `minor` and `fee` are signed as they move the balance. */
export type LedgerRow = Sum & {
  id: string;
  code: string;
  /** Success, pending, denied, reversed, or partly refunded. */
  status: "S" | "P" | "D" | "V" | "F";
  fee: number;
  /** Where the status misleads: a pending deposit that is in the balance, or a row that only informs. */
  moves?: boolean;
  /** The transaction that this one follows from. */
  relatedId?: string;
  at: number;
  updatedAt?: number;
};

/** Money that an API call moved, reserved or recorded. */
export type Movement = Sum & {
  kind:
    | "charge"
    | "capture"
    | "hold"
    | "void"
    | "refund"
    | "dispute_refund"
    | "payout"
    | "payout_cancel"
    | "offline_payment";
  id: string;
  /** What it was made from: an order, a hold, a capture, a payout batch or an invoice. */
  sourceId: string;
  value: string;
  email?: string;
  requestId?: string;
  at: number;
};

export type Email = {
  kind: "invoice" | "reminder" | "update" | "cancellation" | "tracking";
  invoiceId?: string;
  to: string;
  note?: string;
  at: number;
};

export type Timer = {
  kind:
    | "send_invoice"
    | "clear_capture"
    | "clear_refund"
    | "expire_hold"
    | "process_payout"
    | "return_payout"
    | "bill_subscription"
    | "close_dispute";
  id: string;
  at: number;
};

type Merchant = { id: string; name: string; email: string; currency: string; terms?: string };

export type State = {
  version: 1;
  /** The position of the generator that makes ids. */
  random: number;
  clockOffsetMs: number;
  /** Access tokens of an earlier generation are dead. */
  tokenGeneration: number;
  merchant: Merchant;
  lacks: Feature[];
  /** Addresses without a PayPal account, whose payouts go unclaimed. */
  unregistered: string[];
  balances: Record<string, number>;
  lastInvoiceNumber?: string;
  /** By call and key: what a `PayPal-Request-Id` made, and until when PayPal remembers it. */
  requestIds: Record<string, { id: string; until: number }>;
  invoices: Record<string, Invoice>;
  orders: Record<string, Order>;
  /** Absent until the first is made. */
  links?: Record<string, PaymentLink>;
  captures: Record<string, Capture>;
  refunds: Record<string, Refund>;
  authorizations: Record<string, Authorization>;
  methods: Record<string, SavedMethod>;
  batches: Record<string, PayoutBatch>;
  payouts: Record<string, PayoutItem>;
  products: Record<string, Product>;
  plans: Record<string, Plan>;
  subscriptions: Record<string, Subscription>;
  disputes: Record<string, Dispute>;
  /** Both are kept in order of time. */
  ledger: LedgerRow[];
  timers: Timer[];
  movements: Movement[];
  emails: Email[];
};

const OPENING_BALANCE_MINOR = 1_000_000;

export function emptyState(seed = 1): State {
  return {
    version: 1,
    random: seed,
    clockOffsetMs: 0,
    tokenGeneration: 0,
    merchant: {
      id: "K7QW3ZP5TB2HN",
      name: "Juniper Ceramics",
      email: "studio@juniperceramics.example",
      currency: "USD",
    },
    lacks: [],
    unregistered: [],
    balances: { USD: OPENING_BALANCE_MINOR },
    requestIds: {},
    invoices: {},
    orders: {},
    captures: {},
    refunds: {},
    authorizations: {},
    methods: {},
    batches: {},
    payouts: {},
    products: {},
    plans: {},
    subscriptions: {},
    disputes: {},
    ledger: [],
    timers: [],
    movements: [],
    emails: [],
  };
}
