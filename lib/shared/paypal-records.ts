import type { Money } from "./money";
import type { Day } from "./time";

// PayPal's records as the client gives them, where the books also store them whole.

/** Where `name` is a firm's, `contact` is the person there. */
export type Person = { name?: string; contact?: string; email?: string };

export type Balance = { currency: string; primary: boolean; total: Money; available: Money; withheld: Money };
export type Balances = { balances: Balance[]; asOf: number; accountId?: string };

export const INVOICE_ID = /^INV2(-[A-Z0-9]{4}){4}$/i;

export const INVOICE_STATUSES = [
  "DRAFT",
  "SCHEDULED",
  "SENT",
  "UNPAID",
  "SHARED",
  "PARTIALLY_PAID",
  "PAYMENT_PENDING",
  "PAID",
  "MARKED_AS_PAID",
  "PAID_EXTERNAL",
  "PARTIALLY_REFUNDED",
  "REFUNDED",
  "MARKED_AS_REFUNDED",
  "REFUNDED_EXTERNAL",
  "CANCELLED",
  "AUTO_CANCELLED",
] as const;

export type InvoiceStatus = (typeof INVOICE_STATUSES)[number] | "UNRECOGNISED";

export type Discount = { percent: string } | { amount: Money };

export type InvoiceItem = {
  name: string;
  description?: string;
  /** A decimal, such as "7.5". */
  quantity: string;
  unitPrice: Money;
  tax?: { name: string; percent: string };
  discount?: Discount;
};

/** One thing that was bought. Its figures are in its sale's currency. */
export type Line = {
  name: string;
  code?: string;
  /** A decimal, such as "7.5". */
  quantity: string;
  unitMinor: number;
  /** Both are of the whole line. */
  discountMinor?: number;
  taxMinor?: number;
};

/** All that an order or an invoice asked for, however much of it one payment paid. */
export type Basket = {
  lines: Line[];
  /** Off the whole, after the lines' own discounts. */
  discountMinor?: number;
  shippingMinor?: number;
  taxIncluded?: boolean;
};

/** A payment or a refund. Unless it is `offline`, a payment's id is its capture id. */
export type InvoiceEntry = {
  id?: string;
  offline: boolean;
  method?: string;
  day?: Day;
  amount: Money;
  note?: string;
};

/** A list or a search gives the figures, and no items, entries, pay link or time of change. */
export type Invoice = {
  id: string;
  number: string;
  status: InvoiceStatus;
  customer: Person;
  /** What else it says of its customer, by label: a contact, addresses, a tax number. */
  customerDetails?: Record<string, string>;
  cc: string[];
  invoiceDate?: Day;
  dueDate?: Day;
  reference?: string;
  /** The customer sees the note. Only the merchant sees the memo. */
  note?: string;
  memo?: string;
  items: InvoiceItem[];
  discount?: Discount;
  shipping?: Money;
  allowPartial: boolean;
  /** The least that a part payment may be. */
  minimumPayment?: Money;
  /** Absent where tax is added to what is left after discounts. */
  taxBasis?: "before_discount" | "included";
  tax: Money;
  total: Money;
  paid: Money;
  refunded: Money;
  /** PayPal's figure, which can be above zero on a draft or a cancelled invoice. See `meaningOf`. */
  due: Money;
  payments: InvoiceEntry[];
  refunds: InvoiceEntry[];
  payUrl?: string;
  createdAt?: number;
  updatedAt?: number;
  lastSentAt?: number;
  cancelledAt?: number;
};

/** A parcel on a payment. One that was picked up has no number, and an order names no carrier. */
export type Tracker = { number?: string; carrier?: string; status: string };
