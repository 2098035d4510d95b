import type { Payment } from "@/lib/books/find-payment";
import { sumOf } from "@/lib/books/lists";
import { itemsOfPayment, type SoldItem } from "@/lib/books/sold-items";
import { pastActions } from "@/lib/engine/history";
import { failAt } from "@/lib/shared/argument-faults";
import { scaled, unscaled } from "@/lib/shared/invoice-totals";
import { formatMoney, type Money, proportion } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { clip } from "@/lib/shared/text";
import type { Shop } from "@/lib/shop";
import { dateOf, nameOf } from "../common/card-words";
import { matching } from "../reports/matching";

const NAMES_LISTED = 10;

/** Which of a payment's items a refund is for. Quantities are in the units of `scaled`. */
export type Returned = Pick<SoldItem, "key" | "name" | "quantity" | "minor" | "taxMinor"> & {
  sold: number;
  /** No quantity was given, so it took all that was left. */
  all: boolean;
  /** The payment states its tax only as a whole. */
  taxSpread: boolean;
  /** Lines of the payment with a negative price, which are no part of any item's. */
  creditMinor: number;
};

/** PayPilot's refunds of a payment that have gone or still may, newest first. Actions are kept for good. */
export async function refundsMade(shop: Shop, paymentId: string) {
  const past = await pastActions(shop, ["refund"], { target: paymentId });
  return past.map((action) => ({
    ...action,
    returned: (action.plan as { returned?: Returned }).returned,
    sent: action.status !== "pending" && action.status !== "queued",
  }));
}

export type Made = Awaited<ReturnType<typeof refundsMade>>;

export function quantityRefunded(made: Made, key: string): number {
  return sumOf(made, ({ sent, returned }) => (sent && returned?.key === key ? returned.quantity : 0));
}

export function listNames(items: { name: string }[]): string {
  const names = items.slice(0, NAMES_LISTED).map(({ name }) => `"${clip(name, 60)}"`);
  return names.join(", ") + (items.length > NAMES_LISTED ? ` and ${items.length - NAMES_LISTED} more` : "");
}

/**
 * What refunding an item comes to. It does not fail yet if too few are left, since the retry of a refund that
 * has gone must first be recognised, by `repeatsAs`.
 */
export async function priceItem(shop: Shop, payment: Payment, typed: string, typedQuantity?: string) {
  const { capture, customer, at, orderId } = payment;
  const subject = `The payment of ${formatMoney(capture.amount)} from ${nameOf(customer)} on ${dateOf(at, shop.timeZone)}`;
  const sold = await itemsOfPayment(shop, { id: capture.id, orderId });
  if (!sold) fail("not_found", `${subject} lists no items. Give an "amount" in place of "item".`);
  const keys = matching(sold.items, typed).found.map(({ key }) => key);
  const [item, ...others] = sold.items.filter(({ key }) => keys.includes(key));
  if (!item) fail("not_found", `${subject} has no "${typed}". It is for ${listNames(sold.items)}.`);
  if (others.length > 0) fail("ambiguous", `"${typed}" fits ${listNames([item, ...others])}. Say which.`);
  if (sold.inPart)
    fail(
      "not_refundable",
      `${subject} paid only part of its bill, so no item has its price. Give an "amount".`,
    );
  const asked = typedQuantity === undefined ? undefined : scaled(typedQuantity);
  if (asked !== undefined && asked <= 0)
    failAt("quantity", "invalid_arguments", `"${typedQuantity}" is not a quantity, such as 1 or 2.5.`);
  if (item.mixed && asked !== undefined && asked < item.quantity)
    fail(
      "ambiguous",
      `${subject} has "${item.name}" at more than one price. Refund them all, or give an "amount".`,
    );

  const made = await refundsMade(shop, capture.id);
  const before = quantityRefunded(made, item.key);
  const left = item.quantity - before;
  const quantity = asked ?? left;
  // Rounded on the running total, so that the units add up to the line.
  const share = (whole: number) =>
    proportion(whole, before + quantity, item.quantity) - proportion(whole, before, item.quantity);
  const { key, name } = item;
  const { taxSpread, creditMinor } = sold;
  const figures = { minor: share(item.minor), taxMinor: share(item.taxMinor), taxSpread, creditMinor };
  const returned: Returned = {
    key,
    name,
    quantity,
    sold: item.quantity,
    all: asked === undefined,
    ...figures,
  };
  const money = (minor: number): Money => ({ ...capture.amount, minor });
  const twin = made.find(({ returned: earlier }) => earlier && sameItems(earlier, returned));
  return {
    returned,
    amount: money(returned.minor + returned.taxMinor),
    repeatsAs: money(twin?.amountMinor ?? returned.minor + returned.taxMinor),
    requireLeft() {
      if (left <= 0) fail("nothing_to_refund", `${subject}: every "${name}" in it has been refunded.`);
      if (quantity > left)
        failAt(
          "quantity",
          "amount_exceeded",
          `${subject} has ${unscaled(left)} of "${name}" left to refund, not ${typedQuantity}.`,
        );
      if (returned.minor + returned.taxMinor <= 0)
        fail("nothing_to_refund", `${subject}: "${name}" cost nothing.`);
    },
  };
}

export function sameItems(earlier: Returned, asked: Returned): boolean {
  if (earlier.key !== asked.key) return false;
  // With nothing left, "all of them" is whatever went last.
  return earlier.quantity === asked.quantity || (asked.all && (earlier.all || asked.quantity <= 0));
}

/** "1 of 2 × Lamp: $36.00, and $2.88 tax" */
export function describeReturned(returned: Returned, currency: string): string {
  const { name, quantity, sold, minor, taxMinor, taxSpread, creditMinor } = returned;
  const money = (minor: number) => formatMoney({ minor, currency });
  const count = quantity === sold ? unscaled(sold) : `${unscaled(quantity)} of ${unscaled(sold)}`;
  const tax = taxMinor > 0 ? `, and ${money(taxMinor)} ${taxSpread ? "as its share of the tax" : "tax"}` : "";
  const credit = creditMinor > 0 ? `. The payment's credit of ${money(creditMinor)} is not taken off` : "";
  return `${count} × ${name}: ${money(minor)}${tax}${credit}`;
}
