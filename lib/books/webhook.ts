import { z } from "zod";
import type { WebhookEvent } from "../paypal/webhooks";
import { maybe, text } from "../paypal/wire";
import type { Change } from "../shared/stored-books";
import type { Shop } from "../shop";
import { markChanged } from "./changes";

/** What each event is about. The first match holds. */
const SUBJECTS: [RegExp, Change["kind"]][] = [
  [/^INVOICING\.INVOICE\./, "invoice"],
  [/^PAYMENT\.CAPTURE\.(REFUNDED|REVERSED)$|^PAYMENT\.REFUND\.|^PAYMENT\.SALE\.REFUNDED$/, "refund"],
  [/^PAYMENT\.(CAPTURE|SALE)\./, "capture"],
  [/^PAYMENT\.AUTHORIZATION\./, "authorization"],
  [/^CHECKOUT\.ORDER\./, "order"],
  [/^PAYMENT\.PAYOUTS/, "payout"],
  [/^BILLING\.SUBSCRIPTION\./, "subscription"],
  [/^CUSTOMER\.DISPUTE\./, "dispute"],
];

const payoutItem = maybe(z.object({ payout_batch_id: text }));

/**
 * Takes nothing from an event but what it is about, and reads that from PayPal before the next answer.
 * So it cannot matter whether events repeat, overtake each other or never come.
 */
export async function handleWebhook(shop: Shop, { type, resourceId, resource }: WebhookEvent): Promise<void> {
  const kind = SUBJECTS.find(([types]) => types.test(type))?.[1];
  const id = (kind === "payout" && payoutItem.parse(resource)?.payout_batch_id) || resourceId;
  if (kind && id) await shop.store.tx((q) => markChanged(q, shop, [{ kind, id }]));
}
