import { isDeepStrictEqual } from "node:util";
import type { Cause } from "@/lib/engine/cause";
import { pastActions } from "@/lib/engine/history";
import { ifFound } from "@/lib/paypal/errors";
import { isOpen } from "@/lib/paypal/invoice-reply";
import type { Concern } from "@/lib/shared/action";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { DAY_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { readOnce } from "@/lib/shop/shared-reads";
import { differences, type ShownInvoice } from "./terms";

// What earlier actions know about an invoice and PayPal does not say.

const invoiceOf = (plan: unknown) => (plan as { invoice: ShownInvoice }).invoice;

/** When each of these invoices last had a reminder from PayPilot. One that PayPal never answered counts. */
export async function lastReminders(shop: Shop, invoiceIds: string[]): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  for (const { target, claimedAt } of await pastActions(shop, ["invoice_reminder"], { target: invoiceIds })) {
    if (target && claimedAt) times.set(target, Math.max(times.get(target) ?? 0, claimedAt));
  }
  return times;
}

/** The id of a draft that was deleted in the last day, and that PayPal therefore no longer knows. */
export async function deletedLately(shop: Shop, idOrNumber: string): Promise<string | undefined> {
  const cancellations = await pastActions(shop, ["invoice_cancel"], { sentSince: shop.now() - DAY_MS });
  const match = cancellations.find(
    ({ target, result }) => target === idOrNumber || result?.number === idOrNumber,
  );
  return match?.target ?? undefined;
}

/** The id of the key that drafted an invoice, if PayPilot did. */
export async function madeBy(shop: Shop, invoiceId: string): Promise<string | undefined> {
  return (await pastActions(shop, ["invoice_create"], { paypalId: invoiceId }))[0]?.requesterId;
}

/** Whether PayPilot has just sent the invoice, as it reads now. */
export async function sentAsShown(shop: Shop, invoice: ShownInvoice): Promise<boolean> {
  const sendings = await pastActions(shop, ["invoice_send"], {
    target: invoice.id,
    sentSince: shop.now() - DAY_MS,
  });
  return sendings.some(
    ({ plan }) => !(plan as { share?: true }).share && differences(invoiceOf(plan), invoice).length === 0,
  );
}

/** What was doubtful about a draft that nobody had to confirm is shown when it is to be sent. */
export async function doubtsAbout(shop: Shop, invoiceId: string): Promise<Concern[]> {
  const writes = await pastActions(shop, ["invoice_create", "invoice_update"], { paypalId: invoiceId });
  return writes.flatMap(({ approval, warnings }) => (approval === "person" ? [] : warnings));
}

/** A repeat is matched on the amount first asked for, so an invoice since corrected to this one needs a warning. */
export async function correctedTo(shop: Shop, email: string, total: Money): Promise<Concern[]> {
  const edits = await readOnce(shop, "edits", () =>
    pastActions(shop, ["invoice_update"], { sentSince: shop.now() - DAY_MS }),
  );
  const latest = new Map(
    edits.toReversed().flatMap(({ result }) => (result ? [[result.invoice_id, result]] : [])),
  );
  const twin = [...latest.values()].find(
    (result) => result.email === email && isDeepStrictEqual(result.total, toAmount(total)),
  );
  const current = twin && (await ifFound(shop.paypal.invoices.get(String(twin.invoice_id))));
  if (!current || !isOpen(current)) return [];
  const message = `Invoice ${current.number} was changed to ${formatMoney(total)} for this customer in the last 24 hours. This would be a second one.`;
  return [{ code: "possible_duplicate", message }];
}

/** Told "450, not 400", a model may make a second invoice where it should have changed the first. */
export async function otherCardsWaiting(
  shop: Shop,
  { chat }: Cause,
  invoice: ShownInvoice,
): Promise<Concern[]> {
  if (!chat) return [];
  return (await pastActions(shop, ["invoice_send"], { conversationId: chat.conversationId }))
    .filter(({ status }) => status === "pending")
    .map(({ plan }) => invoiceOf(plan))
    .filter((other) => other.id !== invoice.id && other.customer.email === invoice.customer.email)
    .filter(({ reference }) => !(reference && invoice.reference && reference !== invoice.reference))
    .map(({ number, total }) => ({
      code: "other_card_waiting",
      message: `Invoice ${number}, for ${formatMoney(total)}, also waits to go to this customer. Confirm both only if you want both.`,
    }));
}
