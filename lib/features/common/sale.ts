import type { Origins, Outcome } from "@/lib/engine/operation";
import type { Capture } from "@/lib/paypal/payments";
import type { Card } from "@/lib/shared/action";
import { formatMoney, type Money, proportion, scaleDecimal, toAmount } from "@/lib/shared/money";
import { foldName } from "@/lib/shared/names";
import type { Person } from "@/lib/shared/paypal-records";
import { because, nameOf } from "./card-words";

// What links, charges and holds share: what is sold, and what a capture means.

export type Item = { name: string; quantity: string; unitPrice: Money };

export type Sale = { amount: Money; items?: Item[]; description?: string; reference?: string };

/** Quantities have at most three decimals. */
export const QUANTITY_DIGITS = 3;

export function lineTotal({ quantity, unitPrice }: Item): Money {
  const thousandths = scaleDecimal(quantity, QUANTITY_DIGITS) ?? 0;
  return { ...unitPrice, minor: proportion(unitPrice.minor, thousandths, 10 ** QUANTITY_DIGITS) };
}

/** Whether two sales of one amount read the same to the buyer. */
export function isSameSale(a: Sale, b: Sale): boolean {
  const wording = ({ description = "", items = [] }: Sale) =>
    JSON.stringify([
      foldName(description),
      items.map(({ name, quantity, unitPrice }) => [foldName(name), quantity, unitPrice.minor]),
    ]);
  return wording(a) === wording(b);
}

export function originsOfSale({ items, description }: Sale): Origins {
  return { items, notes: [description, ...(items ?? []).map(({ name }) => name)] };
}

export function itemsTable({ items }: Sale): Card["table"] {
  const row = (item: Item) => [
    item.name,
    item.quantity,
    formatMoney(item.unitPrice),
    formatMoney(lineTotal(item)),
  ];
  return items && { columns: ["Item", "Quantity", "Price", "Amount"], rows: items.map(row) };
}

/** An order can be COMPLETED while its capture is declined or pending. Only the capture says what came in. */
export function ofCapture(capture: Capture, payer: Person, orderId = capture.orderId): Outcome {
  const { id, status, reason, amount, fee } = capture;
  const facts = {
    paypalId: id,
    result: {
      payment_id: id,
      order_id: orderId,
      status: status.toLowerCase(),
      amount: toAmount(amount),
      fee: fee && toAmount(fee),
    },
    changed: [{ kind: "capture", id }, ...(orderId ? [{ kind: "order", id: orderId } as const] : [])],
  } satisfies Partial<Outcome>;
  switch (status) {
    case "COMPLETED":
    case "PARTIALLY_REFUNDED":
    case "REFUNDED":
      return {
        ...facts,
        status: "succeeded",
        message: `Received ${formatMoney(amount)} from ${nameOf(payer)}.`,
      };
    case "DECLINED":
    case "FAILED": {
      const message = `The payment was declined${because(reason)}, and nothing was received.`;
      return { ...facts, status: "failed", error: { code: "payment_declined", message } };
    }
    default: {
      const message = `The payment is pending at PayPal${because(reason)}. Nothing has been received yet.`;
      return { ...facts, status: "submitted", message };
    }
  }
}
