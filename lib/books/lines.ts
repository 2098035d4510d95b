import { priceOf } from "../shared/invoice-totals";
import { proportion } from "../shared/money";
import type { Basket, Line } from "../shared/paypal-records";
import { sumOf } from "./lists";

/** What was paid for a line, after every discount and before tax, and the tax on it. */
type PaidLine = Pick<Line, "name" | "code" | "quantity" | "unitMinor"> & {
  minor: number;
  taxMinor: number;
};

export type PaidBasket = {
  lines: PaidLine[];
  /** Shipping, tips and all else that is no line, with the tax on it. */
  rest: { minor: number; taxMinor: number };
  /** Less was paid than the basket comes to, as with a deposit. Each line then has its share. */
  inPart: boolean;
  /** No line stated its tax, so the payment's was spread over them by their prices. */
  taxSpread: boolean;
};

/** Divides a payment among the lines of its basket, so that they and the rest add up to it exactly. */
export function paidLines(basket: Basket, paid: { minor: number; taxMinor: number }): PaidBasket {
  const { lines, discountMinor = 0, shippingMinor = 0, taxIncluded } = basket;
  const listed = lines.map((line) => priceOf(line.unitMinor, line.quantity) - (line.discountMinor ?? 0));
  const discounted = allocate(added(listed) - discountMinor, listed);

  const stated = lines.map((line) => line.taxMinor ?? 0);
  const taxSpread = added(stated) <= 0;
  const taxes = taxSpread
    ? allocate(paid.taxMinor, discounted)
    : allocate(Math.min(paid.taxMinor, added(stated)), stated);
  const included = !taxIncluded ? [] : taxSpread ? taxes : stated;
  const prices = discounted.map((minor, n) => minor - (included[n] ?? 0));

  const beforeTax = paid.minor - paid.taxMinor;
  // Shipping can hold included tax that no line states.
  const shipping = shippingMinor - (taxIncluded ? paid.taxMinor - added(taxes) : 0);
  const inPart = beforeTax < added(prices) + shipping;
  const shares = inPart ? allocate(beforeTax, [...prices, shipping]).slice(0, -1) : prices;
  return {
    lines: lines.map(({ name, code, quantity, unitMinor }, n) => ({
      name,
      code,
      quantity,
      unitMinor,
      minor: shares[n] ?? 0,
      taxMinor: taxes[n] ?? 0,
    })),
    rest: { minor: beforeTax - added(shares), taxMinor: paid.taxMinor - added(taxes) },
    inPart,
    taxSpread: taxSpread && paid.taxMinor > 0,
  };
}

/** `minor` in proportion to the weights. It is rounded on the running total, so that the parts add up. */
function allocate(minor: number, weights: number[]): number[] {
  const whole = added(weights);
  if (whole === minor) return weights;
  if (whole <= 0) return weights.map(() => 0);
  let [weighed, given] = [0, 0];
  return weights.map((weight) => {
    weighed += weight;
    const part = proportion(minor, weighed, whole) - given;
    given += part;
    return part;
  });
}

function added(figures: number[]): number {
  return sumOf(figures, (figure) => figure);
}
