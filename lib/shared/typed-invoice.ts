import { atArgument, failAt } from "./argument-faults";
import { FRACTION_DIGITS, type Parts, percentOf, totalsOf } from "./invoice-totals";
import { formatMoney, type Money, scaleDecimal } from "./money";
import type { Discount, InvoiceItem } from "./paypal-records";
import { fail } from "./problem";
import { askWhichWay, parseMoney, readsTwoWays } from "./typed-money";

// An invoice's figures as people type them. The tools and the editor's preview both read them here.

// PayPal's limits.
export const MAX_ITEMS = 100;
const MAX_QUANTITY = 1_000_000;
// Where the sums of `totalsOf` are still exact.
const MAX_TOTAL_MINOR = 1e12;

export type TypedLine = { name: string; quantity?: string; unit_price: string; taxable?: boolean };

/** A line, and whether it was said to be taxed. */
export type AskedLine = InvoiceItem & { taxable?: boolean };

export function readLine(typed: TypedLine, position: number, code: string): AskedLine {
  const { name, quantity = "1", unit_price, taxable } = typed;
  return {
    name,
    quantity: atArgument(`items.${position}.quantity`, () => readQuantity(quantity)),
    unitPrice: atArgument(`items.${position}.unit_price`, () => readPrice(unit_price, code)),
    taxable,
  };
}

/** A price without what makes it a credit: "-50", "-$50", "$-50" or "(50)". */
export function unsigned(typed: string): string {
  return /^\((.*)\)$/.exec(typed)?.[1] ?? typed.replace(/^([^\d.,]*?)[-−]/, "$1");
}

function readPrice(typed: string, code: string): Money {
  const figure = unsigned(typed);
  const minor = readExtra(figure, code)?.minor ?? 0;
  return { minor: figure === typed ? minor : 0 - minor, currency: code };
}

/** For each line, the earlier one of its name. Of several with one name, the second follows the second. */
export function namesakes<T extends { name?: string }>(
  lines: { name: string }[],
  before: T[],
): (T | undefined)[] {
  const plain = (name = "") => name.trim().replace(/\s+/g, " ").toLowerCase();
  const unclaimed = [...before];
  return lines.map(({ name }) => {
    const index = unclaimed.findIndex((old) => plain(old.name) === plain(name));
    return index < 0 ? undefined : unclaimed.splice(index, 1)[0];
  });
}

export const isTaxed = ({ tax }: InvoiceItem) => Number(tax?.percent ?? 0) > 0;

/** The rates that the lines are taxed at, each once. */
export function ratesOf(items: InvoiceItem[]): string[] {
  return [...new Set(items.filter(isTaxed).map(({ tax }) => String(Number(tax?.percent))))];
}

/** Each line keeps what `items` cannot say of the one of its name `before`, and is then taxed. */
export function inheriting(lines: AskedLine[], before: InvoiceItem[], percent?: string): InvoiceItem[] {
  const earlier = namesakes(lines, before);
  const rate = percent === undefined ? undefined : readPercent(percent, "tax_percent");
  const usual = before.find(isTaxed)?.tax;
  return lines.map(({ taxable, ...line }, position) => {
    const same = earlier[position];
    const item = { ...same, ...line };
    // Untaxed beside lines that are taxed, it was left out on purpose.
    const exempt = same && usual && !isTaxed(same);
    if (rate === "0" || taxable === false) return { ...item, tax: undefined };
    if (exempt && !taxable) return item;
    if (rate) return { ...item, tax: { name: (item.tax ?? usual)?.name ?? "Tax", percent: rate } };
    if (isTaxed(item) || !usual) return item;
    if (ratesOf(before).length === 1) return { ...item, tax: usual };
    return failAt(
      "tax_percent",
      "invalid_arguments",
      `The lines have several tax rates, so that of "${line.name}" is not known. Give "tax_percent" for them all, or "taxable": false.`,
      `The lines have several tax rates, so that of "${line.name}" is not known. Give one rate for them all, or leave that line untaxed.`,
    );
  });
}

const isPercentage = (typed: string) => /%|percent/i.test(typed);

/** Undefined for a discount of nothing. */
export function readDiscount(typed: string, code: string): Discount | undefined {
  return atArgument("discount", () => {
    if (isPercentage(typed)) {
      const percent = readPercent(typed, "discount");
      return percent === "0" ? undefined : { percent };
    }
    const off = readExtra(typed, code);
    return off && { amount: off };
  });
}

export function readShipping(typed: string, code: string): Money | undefined {
  return atArgument("shipping", () => readExtra(typed, code));
}

/** An amount or a share of the total. Undefined for zero. */
export function readMinimum(typed: string, total: Money): Money | undefined {
  return atArgument("minimum_payment", () => {
    if (!isPercentage(typed)) return checkedMinimum(readExtra(typed, total.currency), total);
    const minor = percentOf(total.minor, readPercent(typed, "minimum_payment"));
    return minor === 0 ? undefined : { ...total, minor };
  });
}

export function checkedMinimum(minimum: Money | undefined, total: Money): Money | undefined {
  if (!minimum || minimum.minor <= total.minor) return minimum;
  const message = `The minimum payment, ${formatMoney(minimum)}, is more than the total, ${formatMoney(total)}.`;
  failAt("minimum_payment", "invalid_amount", message);
}

/** The tax and the total, which must leave something to pay. */
export function checkedTotals(parts: Parts, code: string) {
  const { subtotal, discounted, tax, total } = totalsOf(parts, code);
  const credit = `items.${parts.items.findLastIndex(({ unitPrice }) => unitPrice.minor < 0)}.unit_price`;
  if (subtotal.minor < 0) failAt(credit, "invalid_amount", "The credit is more than the items come to.");
  if (discounted.minor < 0)
    failAt("discount", "invalid_amount", "The discount is more than the items come to.");
  if (tax.minor < 0)
    failAt(
      credit,
      "invalid_amount",
      "The credit takes off more tax than there is. Leave the credit untaxed.",
    );
  if (total.minor === 0)
    fail("invalid_amount", "The invoice comes to nothing. Its total must be above zero.");
  if (total.minor > MAX_TOTAL_MINOR) fail("invalid_amount", "The invoice comes to too large an amount.");
  return { tax, total };
}

/** Undefined for zero. */
function readExtra(typed: string, code: string): Money | undefined {
  const money = parseMoney(typed, { currency: code, fallback: code }, { allowZero: true });
  return money.minor === 0 ? undefined : money;
}

function readQuantity(typed: string): string {
  if (readsTwoWays(typed)) fail("invalid_arguments", `"${typed}" ${askWhichWay(typed)}.`);
  const quantity = decimal(/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(typed) ? typed.replaceAll(",", "") : typed);
  if (quantity && Number(quantity) > 0 && Number(quantity) <= MAX_QUANTITY) return quantity;
  fail("invalid_arguments", `"${typed}" is not a quantity. Give a number above zero, such as 3 or 7.5.`);
}

function readPercent(typed: string, argument: string): string {
  const percent = decimal(typed.replace(/\s*(%|percent)$/i, ""));
  if (percent && Number(percent) <= 100) return percent;
  const words = `"${typed}" is not a percentage from 0 to 100, such as 8.25%.`;
  failAt(argument, "invalid_arguments", `"${argument}": ${words}`, words);
}

/** A plain decimal in its shortest form, if it has no more places than PayPal takes. */
function decimal(typed: string): string | undefined {
  const valid = /^\d*\.?\d+$/.test(typed) && scaleDecimal(typed, FRACTION_DIGITS) !== undefined;
  return valid ? String(Number(typed)) : undefined;
}
