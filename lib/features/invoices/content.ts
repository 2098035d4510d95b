import { z } from "zod";
import { currentPolicy } from "@/lib/policy/source";
import { atArgument, failAt } from "@/lib/shared/argument-faults";
import { totalsOf } from "@/lib/shared/invoice-totals";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import type { Invoice, InvoiceItem } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { addDays, type Day, formatDay } from "@/lib/shared/time";
import {
  type AskedLine,
  checkedMinimum,
  MAX_ITEMS,
  namesakes,
  readLine,
  readMinimum,
  type TypedLine,
} from "@/lib/shared/typed-invoice";
import { parseMoney } from "@/lib/shared/typed-money";
import type { Shop } from "@/lib/shop";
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
import { catalogEntry, catalogPrice } from "../common/catalog";

// PayPal's limit.
const MAX_COPIES = 100;

const UNNAMED_ITEM = "Goods or services";

const addresses = (value: unknown) => (typeof value === "string" ? value.trim().split(/[\s,;]+/) : value);

/** What an invoice says, as `invoice_create` and `invoice_update` both take it. */
export const contentArguments = {
  customer: handle.optional(),
  email: email.optional(),
  amount: amount.optional(),
  items: z
    .array(
      z.strictObject({
        name: line(200),
        quantity: count.optional(),
        unit_price: amount.optional(),
        taxable: flag.optional(),
      }),
    )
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
  minimum_payment: amount.optional(),
};

export type Asked = z.output<z.ZodObject<typeof contentArguments>>;

/** With a price on every line. */
export type Content = Omit<Asked, "items"> & { items?: TypedLine[] };

/** A line without a price keeps the one that it had `before`, or else takes the catalog's. */
export async function withPrices(shop: Shop, asked: Asked, before: InvoiceItem[] = []): Promise<Content> {
  const listed = asked.items ?? [];
  // One thing and an amount: the amount is its price.
  const whole = listed.length === 1 && Number(listed[0]?.quantity ?? 1) === 1 ? asked.amount : undefined;
  const typed = listed.map((item) => ({ ...item, unit_price: item.unit_price ?? whole }));
  if (typed.every((item): item is TypedLine => item.unit_price !== undefined))
    return { ...asked, items: typed };

  const policy = await currentPolicy(shop);
  const onInvoice = namesakes(typed, before);
  const named = typed.map((item, position) => {
    if (item.unit_price !== undefined || onInvoice[position]) return item;
    const entry = atArgument(`items.${position}.name`, () => catalogEntry(policy, item.name));
    return { ...item, name: entry?.name ?? item.name };
  });
  const earlier = namesakes(named, before).map((line) => line && toAmount(line.unitPrice));
  const items = named.map((item, position) => {
    const had = earlier[position];
    const kept = had && `${had.value} ${had.currency}`;
    return { ...item, unit_price: item.unit_price ?? kept ?? catalogPrice(policy, item.name, position) };
  });
  return { ...asked, items };
}

/** The lines that `items` or `amount` give, untaxed. Undefined if there is neither. */
export function readItems(content: Content, code: string): AskedLine[] | undefined {
  const hint = { currency: code, fallback: code };
  const { amount: typed } = content;
  const whole = typed === undefined ? undefined : atArgument("amount", () => parseMoney(typed, hint));
  if (!content.items?.length) {
    return whole && [{ name: content.description ?? UNNAMED_ITEM, quantity: "1", unitPrice: whole }];
  }
  const items = content.items.map((item, position) => readLine(item, position, code));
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
    failAt(
      "due_date",
      "invalid_date",
      `The due date, ${formatDay(due)}, is before the invoice's date, ${formatDay(earliest)}.`,
    );
  }
  return due;
}

type PartPayments = Pick<Invoice, "allowPartial" | "minimumPayment">;

/** A minimum allows part payments, and goes when they do. */
export function readPartPayments(
  { allow_partial, minimum_payment }: Content,
  total: Money,
  before?: PartPayments,
): PartPayments {
  const kept = allow_partial === false ? undefined : before?.minimumPayment;
  const minimumPayment =
    minimum_payment === undefined ? checkedMinimum(kept, total) : readMinimum(minimum_payment, total);
  if (minimumPayment && allow_partial === false)
    fail("invalid_arguments", '"minimum_payment" is a part payment. Leave out "allow_partial".');
  if (minimumPayment && minimumPayment.currency !== total.currency)
    failAt("minimum_payment", "currency_mismatch", `Give the minimum payment in ${total.currency}.`);
  const allowPartial = minimumPayment ? true : (allow_partial ?? before?.allowPartial ?? false);
  return { allowPartial, ...(minimumPayment && { minimumPayment }) };
}
