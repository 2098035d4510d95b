import type { Amount } from "./money";
import type { Day } from "./time";

// What can be asked of the books, and what comes back.

export const MEASURES = ["sales", "refunds", "fees", "tax", "paid_out", "owed"] as const;
const PERIODS = ["day", "week", "month", "quarter", "year"] as const;
export const GROUPINGS = [...PERIODS, "item", "customer", "vendor"] as const;
export const COMPARISONS = ["previous", "last_year"] as const;

export type Measure = (typeof MEASURES)[number];
export type Period = (typeof PERIODS)[number];
export type Grouping = (typeof GROUPINGS)[number];
export type Comparison = (typeof COMPARISONS)[number];

/** The groupings that each measure has. It can be narrowed to one of whatever it can be grouped by. */
export const OFFERED: Record<Measure, readonly Grouping[]> = {
  sales: [...PERIODS, "item", "customer"],
  refunds: [...PERIODS, "item", "customer"],
  fees: [...PERIODS, "customer"],
  tax: [...PERIODS, "item", "customer"],
  paid_out: [...PERIODS, "vendor"],
  owed: ["customer"],
};

export const MEASURE_NAMES: Record<Measure, string> = {
  sales: "Sales",
  refunds: "Refunds",
  fees: "Fees",
  tax: "Tax",
  paid_out: "Paid out",
  owed: "Owed",
};

export function isPeriod(by: Grouping): by is Period {
  return PERIODS.some((period) => period === by);
}

export type ReportRow = {
  /** A name, or a period: 2026-11-30 (a day, or a week's Monday), 2026-11, 2026-Q4, 2026. */
  key: string;
  /** Of payments, refunds or, for what is owed, invoices. */
  count: number;
  quantity?: number;
  amounts: Amount[];
  /** The same group, or the matching days, in the period that it is compared with. */
  compared?: Amount[];
  email?: string;
  customer_id?: string;
  /** Not one item, customer or vendor: what has none, or all those that are not listed. */
  remainder?: true;
};

export type Report = {
  of: Measure;
  by: Grouping;
  from: Day;
  to: Day;
  /** Whom or what it was narrowed to. */
  customer?: string;
  vendor?: string;
  items?: string[];
  /** They add up to `totals`. */
  rows: ReportRow[];
  totals: Amount[];
  count: number;
  quantity?: number;
  comparison?: { from: Day; to: Day; totals: Amount[]; change: (Amount & { percent?: string })[] };
  /** The part of `totals` that was recorded on invoices, and never went through PayPal. */
  offline?: Amount[];
  /** What names no item, and so could be any. */
  without_item_data?: Amount[];
  /** Sales that state no tax. */
  without_tax_data?: Amount[];
  /** What the figures hold, and what they leave out. */
  means: string;
  notice?: string;
  as_of: string;
  reported_until?: string;
  csv_url: string;
  page_url: string;
};

export const BANK_FORMATS = ["bank", "quickbooks"] as const;
export const DATE_ORDERS = ["ymd", "dmy", "mdy"] as const;

export type BankFormat = (typeof BANK_FORMATS)[number];
export type DateOrder = (typeof DATE_ORDERS)[number];

/** With its heading, the 1,000 lines that Xero and QuickBooks take in one file. */
export const BANK_LINES_A_PART = 999;
