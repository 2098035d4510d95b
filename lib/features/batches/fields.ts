import type { BatchKind, Cell, Hints } from "@/lib/shared/batches";
import { currenciesMarked } from "@/lib/shared/typed-money";
import type { Meaning } from "./sheets/headings";
import { codes, dates, figures, percentages, type ReadCell } from "./sheets/values";

/** What one column can give to the single tool. */
export type Field = {
  name: string;
  label: string;
  /** The headings that it goes by, the likeliest first. */
  headings: Meaning[];
  /** Headings that count only if every value under them looks like this. */
  ifValues?: [Meaning, RegExp];
  /** Failing a heading, a column of nothing but such values is this. */
  looksLike?(value: string): boolean;
  /** Where two headings fit, somebody must say which. */
  neverGuessed?: true;
  reader?(column: Cell[], hints: Hints): ReadCell;
  /** Its value in the template's example. A field without one is not in the template. */
  example?: string;
};

const money = { reader: figures, neverGuessed: true } as const;
const currency: Field = {
  name: "currency",
  label: "Currency",
  headings: ["currency"],
  looksLike: (value) => currenciesMarked(value)?.length === 1,
  neverGuessed: true,
  example: "USD",
};
const nameParts: Field[] = [
  { name: "first_name", label: "First name", headings: ["firstName"] },
  { name: "last_name", label: "Last name", headings: ["lastName"] },
];
const whichPayment: Field[] = [
  {
    name: "payment",
    label: "Payment",
    headings: ["transaction", "order", "reference"],
    reader: codes,
    example: "8MC585209K746392H",
  },
  { name: "invoice", label: "Invoice", headings: ["invoice"], reader: codes },
  { name: "customer", label: "Customer", headings: ["customer", "name", "email"] },
];

export const FIELDS: Record<BatchKind, Field[]> = {
  payout: [
    { name: "vendor", label: "Vendor", headings: ["name", "vendor"], example: "Ana Silva" },
    ...nameParts,
    {
      name: "email",
      label: "Email",
      headings: ["email"],
      looksLike: (value) => value.includes("@"),
      example: "ana@example.com",
    },
    { name: "amount", label: "Amount", headings: ["amount", "total"], ...money, example: "1250.00" },
    currency,
    // A deal is paid once and for ever, so a "reference" such as "Rent" must not become one.
    {
      name: "deal",
      label: "Bill number",
      headings: ["bill"],
      ifValues: ["reference", /\d/],
      reader: codes,
      example: "INV-1001",
    },
    {
      name: "memo",
      label: "Memo",
      headings: ["note", "description"],
      example: "Photos for the spring catalog",
    },
  ],
  invoice: [
    { name: "customer", label: "Customer", headings: ["customer", "name"], example: "Ana Silva" },
    ...nameParts,
    { name: "email", label: "Email", headings: ["email"], example: "ana@example.com" },
    { name: "description", label: "Description", headings: ["description"], example: "Membership" },
    { name: "quantity", label: "Quantity", headings: ["quantity"], ...money },
    { name: "unit_price", label: "Unit price", headings: ["unitPrice", "price"], ...money },
    {
      name: "tax_percent",
      label: "Tax percent",
      headings: ["taxPercent"],
      ifValues: ["tax", /%$/],
      ...money,
      reader: percentages,
    },
    { name: "discount", label: "Discount", headings: ["discount"], ...money, reader: percentages },
    { name: "shipping", label: "Shipping", headings: ["shipping"], ...money },
    {
      name: "minimum_payment",
      label: "Minimum payment",
      headings: ["minimum"],
      ...money,
      reader: percentages,
    },
    { name: "amount", label: "Amount", headings: ["amount", "total", "price"], ...money, example: "45.00" },
    currency,
    { name: "due_date", label: "Due date", headings: ["dueDate"], reader: dates, example: "2030-01-31" },
    { name: "due_in_days", label: "Due in days", headings: ["dueInDays"] },
    {
      name: "reference",
      label: "Reference",
      headings: ["reference", "bill"],
      reader: codes,
      example: "M-204",
    },
    { name: "note", label: "Note", headings: ["note"], example: "Thank you" },
    { name: "cc", label: "Copy to", headings: ["cc"] },
  ],
  refund: [
    ...whichPayment,
    {
      name: "amount",
      label: "Amount",
      headings: ["refund", "amount", "total", "gross"],
      ...money,
      example: "12.50",
    },
    currency,
    // Only where somebody says so: an export's "Item" column does not mean that only it is to be refunded.
    { name: "item", label: "Only this item", headings: [] },
    { name: "quantity", label: "Quantity of it", headings: [], reader: figures },
    { name: "reason", label: "Reason", headings: ["reason"], example: "The class was cancelled" },
  ],
  tracking: [
    ...whichPayment,
    { name: "carrier", label: "Carrier", headings: ["carrier"], example: "UPS" },
    {
      name: "number",
      label: "Tracking number",
      headings: ["tracking"],
      neverGuessed: true,
      reader: codes,
      example: "1Z999AA10123456784",
    },
  ],
};

/** Of each of these lists, a sheet must have one column. */
export const NEEDED: Record<BatchKind, string[][]> = {
  payout: [["vendor", "last_name", "email"], ["amount"]],
  invoice: [
    ["customer", "last_name", "email"],
    ["amount", "unit_price"],
  ],
  refund: [["payment", "invoice", "customer"]],
  tracking: [["payment", "invoice", "customer"], ["carrier"], ["number"]],
};
