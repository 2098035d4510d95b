import { findPayment } from "@/lib/books/find-payment";
import { itemsOfPayment } from "@/lib/books/sold-items";
import { unscaled } from "@/lib/shared/invoice-totals";
import type { Shop } from "@/lib/shop";
import { quantityRefunded, refundsMade } from "./refund-item";

/** `left` is how many have not been refunded by item. One that is `mixed` was sold at several prices. */
export type RefundableItem = { name: string; left: number; mixed: boolean };

/** What `refund_payment` takes as the `item` of a payment. */
export async function refundableItems(shop: Shop, payment: string): Promise<RefundableItem[]> {
  const { capture, orderId } = await findPayment(shop, { payment });
  const sold = await itemsOfPayment(shop, { id: capture.id, orderId });
  if (!sold || sold.inPart) return [];
  const made = await refundsMade(shop, capture.id);
  return sold.items
    .filter(({ minor, taxMinor }) => minor + taxMinor > 0)
    .map(({ key, name, quantity, mixed }) => ({
      name,
      left: unscaled(quantity - quantityRefunded(made, key)),
      mixed,
    }));
}
