import { and, desc, eq, inArray, or } from "drizzle-orm";
import { bookLedger, bookRecords } from "@/db/schema";
import { ifFound, PayPalError } from "../paypal/errors";
import { INVOICE_ID } from "../shared/paypal-records";
import type { EntryKind } from "../shared/stored-books";
import type { Shop } from "../shop";
import { entriesById, selectEntries } from "./copy/ledger";
import { EVERYONE } from "./customers";
import { invoicesCalled } from "./find-invoice";
import { lookTwice } from "./fresh";
import { allEnded } from "./together";
import { keysOf } from "./words";

export type Thing = {
  kind:
    | "received"
    | "refund"
    | "sent"
    | "transaction"
    | "hold"
    | "order"
    | "subscription"
    | "dispute"
    | "invoice";
  id: string;
  /** The invoice that a payment paid. */
  invoiceId?: string;
};

// Every id of PayPal's fits. It keeps a name or a sentence from being sent to PayPal as one.
const ID = /^[A-Za-z0-9][\w-]{5,63}$/;
const RECORDS = ["hold", "order", "subscription", "dispute"] as const;
const KINDS: Partial<Record<EntryKind, Thing["kind"]>> = { sale: "received", refund: "refund", sent: "sent" };

/** What an id is or, failing that, everything that carries it as a reference or a number. */
export async function identify(shop: Shop, typed: string): Promise<Thing[]> {
  const id = typed.trim();
  if (ID.test(id)) {
    const known = await byIdInCopy(shop, id);
    if (known.length > 0) return known;
    // A list's order numbers look like ids too, and asking PayPal about one takes six reads.
    const referred = shop.sharedReads ? await byReference(shop, id) : [];
    if (referred.length > 0) return referred;
    const atPayPal = await byIdAtPayPal(shop, id);
    if (atPayPal) return [atPayPal];
  }
  const look = async () => [
    ...(ID.test(id) ? await byIdInCopy(shop, id) : []),
    ...(await byReference(shop, id)),
  ];
  return lookTwice(shop, EVERYONE, look);
}

async function byIdInCopy(shop: Shop, id: string): Promise<Thing[]> {
  if (INVOICE_ID.test(id)) return [{ kind: "invoice", id: id.toUpperCase() }];
  const things = await shop.store.read(async (q) => {
    const records = await q
      .select({ kind: bookRecords.kind })
      .from(bookRecords)
      .where(
        and(
          eq(bookRecords.account, shop.account),
          inArray(bookRecords.kind, RECORDS),
          eq(bookRecords.id, id),
        ),
      );
    const entries = await entriesById(q, shop, id);
    const [main] = entries.flatMap(({ kind }) => KINDS[kind] ?? []);
    return [...records.map(({ kind }) => kind), ...(entries.length > 0 ? [main ?? "transaction"] : [])];
  });
  return things.slice(0, 1).map((kind) => ({ kind, id }) as Thing);
}

/** Most of PayPal's ids look alike, so each kind of record is asked for. */
async function byIdAtPayPal({ paypal }: Shop, id: string): Promise<Thing | undefined> {
  const as = async (kind: Thing["kind"], read: Promise<{ id: string; batchId?: string }>) => {
    const found = await ifFound(read).catch((error: unknown) => {
      // To one API, the id of another can be malformed or forbidden rather than unknown.
      if (error instanceof PayPalError && /refused|feature_missing/.test(error.code)) return undefined;
      throw error;
    });
    return found && { kind, id: found.batchId ?? found.id };
  };
  if (id.startsWith("I-")) return as("subscription", paypal.subscriptions.get(id));
  if (id.startsWith("PP-")) return as("dispute", paypal.disputes.get(id));
  const capture = await as("received", paypal.payments.getCapture(id));
  if (capture) return capture;
  const others = await allEnded([
    as("refund", paypal.payments.getRefund(id)),
    as("hold", paypal.payments.getAuthorization(id)),
    as("order", paypal.orders.get(id)),
    as("sent", paypal.payouts.getBatch(id)),
    as("sent", paypal.payouts.getItem(id)),
  ]);
  return others.find(Boolean);
}

/** Payments first, newest first, then holds, orders and invoices. */
async function byReference(shop: Shop, typed: string): Promise<Thing[]> {
  const keys = keysOf(typed);
  const { sales, records } = await shop.store.read(async (q) => ({
    sales: await selectEntries(q, shop, inArray(bookLedger.reference, keys)),
    records: await q
      .select({ kind: bookRecords.kind, id: bookRecords.id })
      .from(bookRecords)
      .where(
        and(
          eq(bookRecords.account, shop.account),
          or(eq(bookRecords.kind, "hold"), eq(bookRecords.kind, "order")),
          inArray(bookRecords.reference, keys),
        ),
      )
      .orderBy(bookRecords.kind, desc(bookRecords.at)),
  }));
  const received = sales.filter(({ kind }) => kind === "sale").sort((a, b) => b.at - a.at);
  // A declined try shares its reference with the payment that then went through.
  const paid = received.filter(({ status }) => status !== "denied");
  return [
    ...(paid.length > 0 ? paid : received).map(
      ({ id, invoiceId }): Thing => ({ kind: "received", id, invoiceId: invoiceId ?? undefined }),
    ),
    ...(records as Thing[]),
    ...(await invoicesCalled(shop, typed)).map(({ id }): Thing => ({ kind: "invoice", id })),
  ];
}

const TOOL_FOR: Record<Thing["kind"], string> = {
  received: "a payment that was received. refund_payment gives it back",
  refund: "a refund. payment_status shows how it stands",
  sent: "money that was paid out. payment_status shows how it stands",
  transaction: "a transfer, fee or adjustment. payment_status shows it",
  hold: "a hold, on which no money has moved. hold_void releases it, and hold_capture takes it",
  order: "a checkout link that has not been paid. payment_status shows how it stands",
  subscription: "a subscription. subscription_cancel ends it, and payment_search finds its payments",
  dispute: "a dispute. dispute_respond answers it",
  invoice: "an invoice. invoice_status shows it",
};

/** For an error that names the right tool. */
export function whatItIs(typed: string, { kind }: Thing): string {
  return `"${typed}" is ${TOOL_FOR[kind]}.`;
}
