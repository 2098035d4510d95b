import { proportion, scaleDecimal } from "./money";
import type { Basket, Discount, Invoice, InvoiceItem } from "./paypal-records";

export type Parts = Pick<Invoice, "items" | "discount" | "shipping" | "taxBasis">;

/** Quantities and percentages have at most five decimals. */
export const FRACTION_DIGITS = 5;
const ONE = 10 ** FRACTION_DIGITS;

/** A quantity or a percentage as an integer, so that such figures add up exactly. */
export const scaled = (decimal: string) => scaleDecimal(decimal, FRACTION_DIGITS) ?? 0;
export const unscaled = (figure: number) => figure / ONE;

export const priceOf = (unitMinor: number, quantity: string) => proportion(unitMinor, scaled(quantity), ONE);

export const percentOf = (minor: number, percent: string) => proportion(minor, scaled(percent), 100 * ONE);

function discountOn(minor: number, discount: Discount | undefined): number {
  if (!discount) return 0;
  return "percent" in discount ? percentOf(minor, discount.percent) : discount.amount.minor;
}

const grossMinor = (item: InvoiceItem) => priceOf(item.unitPrice.minor, item.quantity);

export function lineMinor(item: InvoiceItem): number {
  const gross = grossMinor(item);
  return gross - discountOn(gross, item.discount);
}

/** Each line is taxed after its share of the discount. */
function worked({ items, discount, taxBasis }: Parts) {
  const subtotal = items.reduce((sum, item) => sum + lineMinor(item), 0);
  const discounted = subtotal - discountOn(subtotal, discount);
  const taxOn = (item: InvoiceItem) => {
    if (!item.tax || discounted <= 0) return 0;
    if (taxBasis === "before_discount") return percentOf(grossMinor(item), item.tax.percent);
    // Share and rate in one fraction, so that the tax is rounded once.
    const rate = scaled(item.tax.percent);
    const above = BigInt(lineMinor(item)) * BigInt(discounted) * BigInt(rate);
    const below = BigInt(subtotal) * BigInt(100 * ONE + (taxBasis === "included" ? rate : 0));
    return Number(((2n * above) / below + (above < 0n ? -1n : 1n)) / 2n);
  };
  return { subtotal, discounted, taxOn };
}

/** What an invoice will come to. Once PayPal has it, PayPal's figures are used. */
export function totalsOf(parts: Parts, currency: string) {
  const { subtotal, discounted, taxOn } = worked(parts);
  const tax = parts.items.reduce((sum, item) => sum + taxOn(item), 0);
  const added = (parts.taxBasis === "included" ? 0 : tax) + (parts.shipping?.minor ?? 0);
  return {
    subtotal: { minor: subtotal, currency },
    discounted: { minor: discounted, currency },
    tax: { minor: tax, currency },
    total: { minor: discounted + added, currency },
  };
}

/** An invoice from a list has no items, and so no basket. */
export function basketOf(invoice: Parts): Basket | undefined {
  if (invoice.items.length === 0) return undefined;
  const { subtotal, discounted, taxOn } = worked(invoice);
  return {
    lines: invoice.items.map((item) => ({
      name: item.name,
      quantity: item.quantity,
      unitMinor: item.unitPrice.minor,
      discountMinor: grossMinor(item) - lineMinor(item) || undefined,
      taxMinor: taxOn(item) || undefined,
    })),
    discountMinor: subtotal - discounted || undefined,
    shippingMinor: invoice.shipping?.minor || undefined,
    taxIncluded: invoice.taxBasis === "included" || undefined,
  };
}
