import { isDeepStrictEqual } from "node:util";
import { and, desc, eq, gt, gte, inArray, ne } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Origin } from "@/lib/engine/origin";
import { ofKind, UNSETTLED } from "@/lib/engine/row";
import { ifFound } from "@/lib/paypal/errors";
import { isOpen } from "@/lib/paypal/invoice-reply";
import type { Concern } from "@/lib/shared/action";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { DAY_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import type { ShownInvoice } from "./terms";

// What earlier actions know about an invoice and PayPal does not say.

// Far enough back for any card, and a bound on what one card reads.
const LOOK_BACK_MS = 180 * DAY_MS;

/** The actions of one kind that have, or may have, reached PayPal, newest first. */
function released(shop: Shop, kind: string, withinMs: number) {
  const { decidedAt, notes, target, result } = actions;
  return shop.store.read((q) =>
    q
      .select({ decidedAt, notes, target, result })
      .from(actions)
      .where(and(ofKind(shop, kind), ne(actions.status, "failed"), gte(decidedAt, shop.now() - withinMs)))
      .orderBy(desc(actions.seq)),
  );
}

/** When each invoice last had a reminder from PayPilot. One that PayPal never answered counts. */
export async function lastReminders(shop: Shop, withinMs = LOOK_BACK_MS): Promise<Map<string, number>> {
  const times = new Map<string, number>();
  for (const { decidedAt, notes } of await released(shop, "invoice_remind", withinMs)) {
    for (const [id, state] of Object.entries(notes)) {
      if (state === "reminded" || state === "unknown")
        times.set(id, Math.max(times.get(id) ?? 0, decidedAt ?? 0));
    }
  }
  return times;
}

/** The id of a draft that was deleted in the last day, and that PayPal therefore no longer knows. */
export async function deletedLately(shop: Shop, idOrNumber: string): Promise<string | undefined> {
  const cancellations = await released(shop, "invoice_cancel", DAY_MS);
  const match = cancellations.find(
    ({ target, result }) => target === idOrNumber || result?.number === idOrNumber,
  );
  return match?.target ?? undefined;
}

/** Whether a sending has been released, and PayPal has yet to say how it went. */
export async function beingSent(shop: Shop, invoiceId: string): Promise<boolean> {
  const unsettled = and(eq(actions.target, invoiceId), inArray(actions.status, UNSETTLED));
  const rows = await shop.store.read((q) =>
    q
      .select({ id: actions.id })
      .from(actions)
      .where(and(ofKind(shop, "invoice_send"), unsettled)),
  );
  return rows.length > 0;
}

/** A draft is made and changed at once, so what was doubtful about it is shown when it is to be sent. */
export async function doubtsAbout(shop: Shop, invoiceId: string): Promise<Concern[]> {
  const rows = await shop.store.read((q) =>
    q
      .select({ warnings: actions.warnings })
      .from(actions)
      .where(and(ofKind(shop, "invoice_create", "invoice_update"), eq(actions.paypalId, invoiceId))),
  );
  return rows.flatMap((row) => row.warnings);
}

/** A repeat is matched on the amount first asked for, so an invoice since corrected to this one needs a warning. */
export async function correctedTo(shop: Shop, email: string, total: Money): Promise<Concern[]> {
  const edits = await released(shop, "invoice_update", DAY_MS);
  const latest = new Map(
    edits.reverse().flatMap(({ result }) => (result ? [[result.invoice_id, result]] : [])),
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
  { chat }: Origin,
  invoice: ShownInvoice,
): Promise<Concern[]> {
  if (!chat) return [];
  const waiting = and(
    eq(actions.conversationId, chat.conversationId),
    eq(actions.status, "pending"),
    gt(actions.expiresAt, shop.now()),
  );
  const rows = await shop.store.read((q) =>
    q
      .select({ plan: actions.plan })
      .from(actions)
      .where(and(ofKind(shop, "invoice_send"), waiting)),
  );
  return rows
    .map(({ plan }) => (plan as { invoice: ShownInvoice }).invoice)
    .filter((other) => other.id !== invoice.id && other.customer.email === invoice.customer.email)
    .filter(({ reference }) => !(reference && invoice.reference && reference !== invoice.reference))
    .map(({ number, total }) => ({
      code: "other_card_waiting",
      message: `Invoice ${number}, for ${formatMoney(total)}, also waits to go to this customer. Confirm both only if you want both.`,
    }));
}
