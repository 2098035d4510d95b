import { z } from "zod";
import { FRACTION_DIGITS, totalsOf } from "@/lib/shared/invoice-totals";
import { formatMoney, scaleDecimal } from "@/lib/shared/money";
import type { Discount, InvoiceItem } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { addDays, type Day, formatDay } from "@/lib/shared/time";
import { parseMoney } from "@/lib/shared/typed-money";
import {
  amount,
  count,
  currency,
  day,
  email,
  flag,
  handle,
  line,
  reference,
  text,
  wholeNumber,
} from "../common/arguments";

// PayPal's limits.
const MAX_ITEMS = 100;
const MAX_QUANTITY = 1_000_000;
const MAX_COPIES = 100;
// Where the sums of `totalsOf` are still exact.
const MAX_TOTAL_MINOR = 1e12;

const UNNAMED_ITEM = "Goods or services";

const addresses = (value: unknown) => (typeof value === "string" ? value.trim().split(/[\s,;]+/) : value);

/** What an invoice says, as `invoice_create` and `invoice_update` both take it. */
export const contentArguments = {
  customer: handle.optional(),
  email: email.optional(),
  amount: amount.optional(),
  items: z
    .array(z.strictObject({ name: line(200), quantity: count.optional(), unit_price: amount }))
    .max(MAX_ITEMS)
    .optional(),
  description: line(200).optional(),
  currency: currency.optional(),
  due_in_days: wholeNumber(0, 3650).optional(),
  due_date: day.optional(),
  tax_percent: amount.optional(),
  discount: amount.optional(),
  shipping: amount.optional(),
  reference: reference.pipe(z.string().max(120)).optional(),
  note: text(3700).optional(),
  cc: z.preprocess(addresses, z.array(email).max(MAX_COPIES)).optional(),
  allow_partial: flag.optional(),
};

export type Content = z.output<z.ZodObject<typeof contentArguments>>;

/** The lines that `items` or `amount` give, untaxed. Undefined if there is neither. */
export function readItems(content: Content, code: string): InvoiceItem[] | undefined {
  const hint = { currency: code, fallback: code };
  const whole = content.amount === undefined ? undefined : parseMoney(content.amount, hint);
  if (!content.items?.length) {
    return whole && [{ name: content.description ?? UNNAMED_ITEM, quantity: "1", unitPrice: whole }];
  }
  const items = content.items.map(({ name, quantity = "1", unit_price }) => ({
    name,
    quantity: readQuantity(quantity),
    unitPrice: parseMoney(unit_price, hint, { allowZero: true }),
  }));
  const { total } = totalsOf({ items }, code);
  if (whole && whole.minor !== total.minor) {
    fail(
      "invalid_arguments",
      `The items come to ${formatMoney(total)}, and "amount" is ${formatMoney(whole)}. Give one or the other.`,
    );
  }
  return items;
}

/** With items, each has its own name, so a description of them all heads the note. */
export function readNote({ items, description, note }: Content, before?: string): string | undefined {
  if (!items?.length || !description) return note ?? before;
  return [description, note ?? (before === description ? undefined : before)].filter(Boolean).join("\n");
}

export function withTax(items: InvoiceItem[], typed: string | undefined): InvoiceItem[] {
  if (typed === undefined) return items;
  const percent = readPercent(typed, "tax_percent");
  return items.map((item) => ({
    ...item,
    tax: percent === "0" ? undefined : { name: item.tax?.name ?? "Tax", percent },
  }));
}

/** Undefined for a discount of nothing. */
export function readDiscount(typed: string, code: string): Discount | undefined {
  if (/%|percent/i.test(typed)) {
    const percent = readPercent(typed, "discount");
    return percent === "0" ? undefined : { percent };
  }
  const off = readExtra(typed, code);
  return off && { amount: off };
}

/** An amount beside the items. Undefined for zero. */
export function readExtra(typed: string, code: string) {
  const money = parseMoney(typed, { currency: code, fallback: code }, { allowZero: true });
  return money.minor === 0 ? undefined : money;
}

export function readDueDate({ due_date, due_in_days }: Content, today: Day, earliest: Day): Day | undefined {
  const counted = due_in_days === undefined ? undefined : addDays(today, due_in_days);
  if (due_date && counted && due_date !== counted) {
    fail(
      "invalid_arguments",
      `"due_in_days" gives ${counted}, and "due_date" is ${due_date}. Give only the one that was stated, or neither for due on receipt.`,
    );
  }
  const due = due_date ?? counted;
  if (due && due < earliest) {
    fail(
      "invalid_date",
      `The due date, ${formatDay(due)}, is before the invoice's date, ${formatDay(earliest)}.`,
    );
  }
  return due;
}

/** The tax and the total, which must leave something to pay. */
export function checkedTotals(parts: Parameters<typeof totalsOf>[0], code: string) {
  const { discounted, tax, total } = totalsOf(parts, code);
  if (discounted.minor < 0) fail("invalid_amount", "The discount is more than the items come to.");
  if (total.minor === 0)
    fail("invalid_amount", "The invoice comes to nothing. Its total must be above zero.");
  if (total.minor > MAX_TOTAL_MINOR) fail("invalid_amount", "The invoice comes to too large an amount.");
  return { tax, total };
}

function readQuantity(typed: string): string {
  const quantity = decimal(/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed) ? typed.replaceAll(",", "") : typed);
  if (quantity && Number(quantity) > 0 && Number(quantity) <= MAX_QUANTITY) return quantity;
  fail("invalid_arguments", `"${typed}" is not a quantity. Give a number above zero, such as 3 or 7.5.`);
}

function readPercent(typed: string, argument: string): string {
  const percent = decimal(typed.replace(/\s*(%|percent)$/i, ""));
  if (percent && Number(percent) <= 100) return percent;
  fail("invalid_arguments", `"${argument}": "${typed}" is not a percentage from 0 to 100, such as 8.25%.`);
}

/** A plain decimal in its shortest form, if it has no more places than PayPal takes. */
function decimal(typed: string): string | undefined {
  const valid = /^\d*\.?\d+$/.test(typed) && scaleDecimal(typed, FRACTION_DIGITS) !== undefined;
  return valid ? String(Number(typed)) : undefined;
}
