import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Invoice, Tracker } from "@/lib/shared/paypal-records";
import type { Problem } from "@/lib/shared/problem";
import type {
  EntryDetail,
  EntryKind,
  EntryStatus,
  InvoiceState,
  Part,
  Progress,
  RecordKind,
  Reread,
} from "@/lib/shared/stored-books";

// Every table here is a copy of PayPal's records. `read_at` is when the read that gave a row began,
// so that a slow read never overwrites a later one.

const json = <T>(name: string) => text(name, { mode: "json" }).$type<T>();
const flag = (name: string) => integer(name, { mode: "boolean" });

/** The lock that writers of the books take, and a number that rises whenever they change something. */
export const bookHeads = sqliteTable("book_heads", {
  account: text("account").primaryKey(),
  version: integer("version").notNull(),
  /** Keeps other servers from repeating the background work. Nothing is wrong if they do. */
  leasedUntil: integer("leased_until").notNull(),
  /** New whenever a customer comes, goes or is given a name. */
  customersMark: integer("customers_mark").notNull().default(0),
});

export const bookParts = sqliteTable(
  "book_parts",
  {
    account: text("account").notNull(),
    part: text("part").$type<Part>().notNull(),
    syncedAt: integer("synced_at"),
    failedAt: integer("failed_at"),
    error: json<Problem>("error"),
    progress: json<Progress>("progress").notNull(),
    /** Of the books' rows. The first release wrote none. */
    format: integer("format"),
  },
  (t) => [primaryKey({ columns: [t.account, t.part] })],
);

/** What must be read again: before the next answer if `urgent`, else in turn until it has settled. */
export const bookChanges = sqliteTable(
  "book_changes",
  {
    account: text("account").notNull(),
    kind: text("kind").$type<Reread["kind"]>().notNull(),
    id: text("id").notNull(),
    urgent: flag("urgent").notNull(),
    /** New with every marking, so that one made during a read outlives that read. */
    mark: text("mark").notNull(),
    /** When it was last read or, while it is urgent, when reading it first failed. */
    checkedAt: integer("checked_at").notNull(),
  },
  (t) => [primaryKey({ columns: [t.account, t.kind, t.id] })],
);

export const bookLedger = sqliteTable(
  "book_ledger",
  {
    account: text("account").notNull(),
    id: text("id").notNull(),
    /** Tells apart the rows that share an id. */
    leg: text("leg").notNull(),
    kind: text("kind").$type<EntryKind>().notNull(),
    status: text("status").$type<EntryStatus>().notNull(),
    /** Whether the money has moved, and so whether totals include it. */
    counted: flag("counted").notNull(),
    /** False for a row that we know of before PayPal's reporting shows it. */
    reported: flag("reported").notNull(),
    at: integer("at").notNull(),
    currency: text("currency").notNull(),
    /** Both are signed as they move the balance. */
    grossMinor: integer("gross_minor").notNull(),
    feeMinor: integer("fee_minor").notNull(),
    customer: text("customer"),
    relatedId: text("related_id"),
    invoiceId: text("invoice_id"),
    /** In lower case. */
    reference: text("reference"),
    words: text("words").notNull(),
    detail: json<EntryDetail>("detail").notNull(),
    /** Set while the row is pending or unreported: when reporting was last asked about it. */
    checkedAt: integer("checked_at"),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.id, t.leg] }),
    // These two hold every column that a sum needs, so that no sum reads the table.
    index("book_ledger_by_time").on(
      t.account,
      t.kind,
      t.at,
      t.counted,
      t.currency,
      t.grossMinor,
      t.feeMinor,
      t.customer,
    ),
    index("book_ledger_by_customer").on(
      t.account,
      t.customer,
      t.kind,
      t.at,
      t.counted,
      t.currency,
      t.grossMinor,
    ),
    index("book_ledger_by_related").on(t.account, t.relatedId),
    index("book_ledger_by_invoice").on(t.account, t.invoiceId),
    index("book_ledger_by_reference").on(t.account, t.reference),
    index("book_ledger_to_check").on(t.account, t.checkedAt),
  ],
);

/** The counted rows of the ledger, added up by UTC day so that no time zone is built in. */
export const bookDays = sqliteTable(
  "book_days",
  {
    account: text("account").notNull(),
    startsAt: integer("starts_at").notNull(),
    kind: text("kind").$type<EntryKind>().notNull(),
    currency: text("currency").notNull(),
    count: integer("count").notNull(),
    grossMinor: integer("gross_minor").notNull(),
    feeMinor: integer("fee_minor").notNull(),
    /** New whenever anything changes that a report or a search would say of these rows. */
    mark: integer("mark").notNull().default(0),
  },
  (t) => [primaryKey({ columns: [t.account, t.startsAt, t.kind, t.currency] })],
);

export const bookInvoices = sqliteTable(
  "book_invoices",
  {
    account: text("account").notNull(),
    id: text("id").notNull(),
    /** Both in lower case. */
    number: text("number").notNull(),
    reference: text("reference"),
    state: text("state").$type<InvoiceState>().notNull(),
    customer: text("customer"),
    currency: text("currency").notNull(),
    totalMinor: integer("total_minor").notNull(),
    dueMinor: integer("due_minor").notNull(),
    paidMinor: integer("paid_minor").notNull(),
    dueDate: text("due_date"),
    createdAt: integer("created_at").notNull(),
    updatedAt: integer("updated_at"),
    /** Whether `book_invoice_payments` has all that was paid. PayPal's lists leave payments out. */
    paymentsKnown: flag("payments_known").notNull(),
    /** Whether any of it went back. */
    refunded: flag("refunded"),
    readAt: integer("read_at").notNull(),
    words: text("words").notNull(),
    invoice: json<Invoice>("invoice").notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.id] }),
    index("book_invoices_by_state").on(t.account, t.state, t.dueDate),
    index("book_invoices_by_number").on(t.account, t.number),
    index("book_invoices_by_customer").on(t.account, t.customer),
  ],
);

export const bookInvoicePayments = sqliteTable(
  "book_invoice_payments",
  {
    account: text("account").notNull(),
    invoiceId: text("invoice_id").notNull(),
    position: integer("position").notNull(),
    id: text("id"),
    offline: flag("offline").notNull(),
    method: text("method"),
    day: text("day"),
    currency: text("currency").notNull(),
    amountMinor: integer("amount_minor").notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.invoiceId, t.position] }),
    index("book_invoice_payments_by_id").on(t.account, t.id),
    index("book_invoice_payments_by_day").on(t.account, t.offline, t.day),
  ],
);

export const bookCustomers = sqliteTable(
  "book_customers",
  {
    account: text("account").notNull(),
    id: text("id").notNull(),
    /** Their email address in lower case or, without one, their name. Several can share it. */
    address: text("address"),
    /** PayPal's id for a payer who has no email address. */
    accountId: text("account_id"),
    /** Every name that they have gone by, the one to show first. */
    names: json<string[]>("names").notNull(),
    email: text("email"),
    words: text("words").notNull(),
    /** The time of their latest payment whose order was searched for a saved method. */
    searchedUntil: integer("searched_until"),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.id] }),
    index("book_customers_by_address").on(t.account, t.address),
  ],
);

/** What an account has few of: holds, orders, subscriptions, disputes and saved methods. */
export const bookRecords = sqliteTable(
  "book_records",
  {
    account: text("account").notNull(),
    kind: text("kind").$type<RecordKind>().notNull(),
    id: text("id").notNull(),
    customer: text("customer"),
    /** In lower case. */
    reference: text("reference"),
    at: integer("at").notNull(),
    readAt: integer("read_at").notNull(),
    body: json<unknown>("body").notNull(),
  },
  (t) => [
    primaryKey({ columns: [t.account, t.kind, t.id] }),
    index("book_records_by_customer").on(t.account, t.customer),
  ],
);

/** The tracking of those payments that somebody has asked about. */
export const bookTracking = sqliteTable(
  "book_tracking",
  {
    account: text("account").notNull(),
    paymentId: text("payment_id").notNull(),
    /** Without the cancelled ones. Null where PayPal would not say. */
    trackers: json<Tracker[]>("trackers"),
    tracked: flag("tracked").notNull(),
    readAt: integer("read_at").notNull(),
  },
  (t) => [primaryKey({ columns: [t.account, t.paymentId] })],
);
