import { z } from "zod";
import { FRACTION_DIGITS, priceOf } from "../shared/invoice-totals";
import { type Money, scaleDecimal } from "../shared/money";
import type { Basket, Line } from "../shared/paypal-records";
import { listOf, maybe, money, text } from "./wire";

// What a sale was for, as reporting and orders give it. An odd item costs the basket, never the payment.

type WireLine = { name?: string; code?: string; quantity?: string; unit?: Money; off?: Money; tax?: number };

const quantity = maybe(
  z
    .union([z.string(), z.number().transform(String)])
    .refine((typed) => scaleDecimal(typed, FRACTION_DIGITS) !== undefined),
);

export const reportedItem = z
  .object({
    item_name: text,
    item_code: text,
    item_quantity: quantity.prefault("1"),
    item_unit_price: maybe(money),
    item_amount: maybe(money),
    discount_amount: maybe(money),
    tax_amounts: maybe(listOf(z.object({ tax_amount: maybe(money) }))),
    invoice_number: text,
  })
  .transform((wire): WireLine & { reference?: string } => {
    const count = wire.item_quantity;
    return {
      name: wire.item_name,
      code: wire.item_code,
      quantity: count,
      unit: wire.item_unit_price ?? (Number(count) === 1 ? wire.item_amount : undefined),
      off: wire.discount_amount,
      tax: wire.tax_amounts?.reduce((sum, { tax_amount }) => sum + (tax_amount?.minor ?? 0), 0),
      reference: wire.invoice_number,
    };
  });

/** An order states an item's tax for one unit. */
export const orderedItem = z
  .object({ name: text, sku: text, quantity, unit_amount: maybe(money), tax: maybe(money) })
  .transform(
    ({ name, sku: code, quantity, unit_amount: unit, tax }): WireLine => ({
      name,
      code,
      quantity,
      unit,
      tax: tax && priceOf(tax.minor, quantity ?? "1"),
    }),
  );

type Extras = { discount?: Money; shipping?: Money; taxIncluded?: boolean };

/** Undefined unless something is named and all is priced. A card sale has one nameless item. */
export function toBasket(
  items: WireLine[],
  currency: string | undefined,
  extras: Extras,
): Basket | undefined {
  const lines = items.flatMap(({ name = "", code, quantity, unit, off, tax }): Line[] =>
    unit && quantity && unit.currency === currency
      ? [
          {
            name,
            code,
            quantity,
            unitMinor: unit.minor,
            discountMinor: size(off),
            taxMinor: tax || undefined,
          },
        ]
      : [],
  );
  if (lines.length < items.length || !lines.some(({ name }) => name)) return undefined;
  return {
    lines,
    discountMinor: size(extras.discount),
    shippingMinor: size(extras.shipping),
    taxIncluded: extras.taxIncluded || undefined,
  };
}

/** PayPal writes a discount with either sign. */
function size(amount: Money | undefined): number | undefined {
  return Math.abs(amount?.minor ?? 0) || undefined;
}
