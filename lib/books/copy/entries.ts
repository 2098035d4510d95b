import type { bookLedger } from "@/db/schema";
import { type Capture, isDeclined, type Refund } from "../../paypal/payments";
import type { PayoutItem } from "../../paypal/payouts";
import type { Transaction } from "../../paypal/reporting";
import { priceOf } from "../../shared/invoice-totals";
import { type Money, proportion } from "../../shared/money";
import type { Basket, Person } from "../../shared/paypal-records";
import type { EntryDetail, EntryStatus } from "../../shared/stored-books";
import { SECOND_MS } from "../../shared/time";
import { kindOf } from "../event-codes";
import { sumOf } from "../lists";
import { keyOf, wordsOf } from "../words";
import type { Party } from "./customers";

// How each of PayPal's records becomes a row of the ledger.

export type Entry = Omit<typeof bookLedger.$inferSelect, "account" | "checkedAt">;

const STATUSES: Record<Transaction["status"], EntryStatus> = {
  success: "completed",
  pending: "pending",
  denied: "denied",
  reversed: "reversed",
  unrecognised: "unknown",
};

/**
 * Money on its way out has left the balance, except for a refund that waits on the merchant's bank. Money
 * on its way in has not arrived. A reversed row still counts, because its reversal is another row.
 */
export function isCounted({ kind, status, grossMinor, detail }: Counting): boolean {
  if (status === "pending" || status === "unclaimed")
    return detail.moved === true || (grossMinor < 0 && kind !== "refund");
  return status !== "denied" && status !== "unknown";
}

type Counting = Pick<Entry, "kind" | "status" | "grossMinor" | "detail">;

/** A stored row, with all that follows from its facts worked out again. */
export function reinterpret(stored: Entry): Entry {
  const { id, grossMinor, detail } = stored;
  const entry = { ...stored, customer: null, words: entryWords(id, detail) };
  if (!detail.code) return entry;
  const kind = kindOf(detail.code, grossMinor);
  return { ...entry, kind, counted: isCounted({ ...entry, kind }) };
}

export function fromTransaction(row: Transaction): Entry {
  const { id, eventCode: code, at, amount, party, reference } = row;
  const item = row.itemNames.join(", ") || row.subject;
  const orderId = row.relatedType === "ODR" ? row.relatedId : undefined;
  const kind = kindOf(code, amount.minor);
  const basket = kind === "sale" ? row.basket : undefined;
  const taxMinor = row.tax?.minor ?? taxOnLines(basket, amount.minor);
  return entry({
    id,
    at,
    party,
    gross: amount,
    feeMinor: row.fee.minor,
    kind,
    status: STATUSES[row.status],
    relatedId: row.relatedId,
    invoiceId: row.invoiceId,
    detail: { code, reference, orderId, item, note: row.note, taxMinor, basket },
    leg: `${code} ${at} ${amount.minor} ${amount.currency}`,
  });
}

/** For a row that states tax only line by line. A payment of part of the basket has that part of it. */
function taxOnLines(basket: Basket | undefined, paidMinor: number): number | undefined {
  const taxMinor = sumOf(basket?.lines ?? [], (line) => line.taxMinor ?? 0);
  if (!basket || taxMinor <= 0) return undefined;
  const { lines, discountMinor = 0, shippingMinor = 0, taxIncluded } = basket;
  const goods = sumOf(lines, (line) => priceOf(line.unitMinor, line.quantity) - (line.discountMinor ?? 0));
  return shareOf(taxMinor, paidMinor, goods - discountMinor + shippingMinor + (taxIncluded ? 0 : taxMinor));
}

function shareOf(taxMinor: number, paidMinor: number, totalMinor: number): number | undefined {
  return (paidMinor < totalMinor ? proportion(taxMinor, paidMinor, totalMinor) : taxMinor) || undefined;
}

/** What the order or invoice behind a capture asked for. */
type Bill = { amount?: Money; tax?: Money; basket?: Basket };

/** What a capture or a refund does not say of itself. */
export type Context = {
  party: Person;
  now: number;
  invoiceId?: string;
  reference?: string;
  item?: string;
  bill?: Bill;
};

export function fromCapture(capture: Capture, context: Context): Entry {
  const { party, now, invoiceId, reference, item, bill } = context;
  const { id, status, amount, orderId } = capture;
  const taxMinor = shareOf(bill?.tax?.minor ?? 0, amount.minor, bill?.amount?.minor ?? 0);
  return entry({
    id,
    party,
    invoiceId,
    kind: "sale",
    gross: amount,
    status: isDeclined(capture) ? "denied" : /COMPLETED|REFUNDED/.test(status) ? "completed" : "pending",
    at: capture.createdAt ?? now,
    feeMinor: 0 - (capture.fee?.minor ?? 0),
    relatedId: capture.authorizationId ?? orderId,
    detail: { reference: capture.reference ?? reference, orderId, item, taxMinor, basket: bill?.basket },
  });
}

export function fromRefund(refund: Refund, { party, now, reference }: Context): Entry {
  const { id, status, amount } = refund;
  return entry({
    id,
    party,
    kind: "refund",
    gross: negative(amount),
    status: /CANCELLED|FAILED/.test(status) ? "denied" : status === "COMPLETED" ? "completed" : "pending",
    at: refund.createdAt ?? now,
    feeMinor: refund.feeReturned?.minor ?? 0,
    relatedId: refund.captureId,
    detail: { reference, note: refund.note },
  });
}

const PAYOUT_STATUSES: Record<PayoutItem["status"], EntryStatus> = {
  SUCCESS: "completed",
  UNCLAIMED: "unclaimed",
  PENDING: "pending",
  ONHOLD: "pending",
  UNRECOGNISED: "pending",
  FAILED: "denied",
  BLOCKED: "denied",
  RETURNED: "reversed",
  REFUNDED: "reversed",
  REVERSED: "reversed",
};

/** Until PayPal has processed it, a payout has no transaction id and goes by its item's. */
export function fromPayout(item: PayoutItem, { party, now }: Context): Entry {
  const status = PAYOUT_STATUSES[item.status];
  const sent = entry({
    party,
    status,
    kind: "sent",
    gross: negative(item.amount),
    id: item.transactionId ?? item.id,
    at: item.processedAt ?? now,
    feeMinor: 0 - (item.fee?.minor ?? 0),
    detail: { note: item.note, batchId: item.batchId },
  });
  // Accepted is not paid. And only reporting has the row of a return, so until then neither row counts.
  return status === "reversed" || !item.transactionId ? { ...sent, counted: false } : sent;
}

type Facts = Pick<Entry, "id" | "kind" | "status" | "at" | "feeMinor"> & {
  gross: Money;
  party: Party;
  /** Only a row from reporting has one. */
  leg?: string;
  relatedId?: string;
  invoiceId?: string;
  detail: EntryDetail;
};

function entry(facts: Facts): Entry {
  const { id, kind, status, at, gross, feeMinor, party, leg, relatedId, invoiceId } = facts;
  const { name, contact, email, accountId } = party;
  const detail = { name, contact, email, accountId, ...facts.detail };
  return {
    id,
    kind,
    status,
    leg: leg ?? "unreported",
    reported: leg !== undefined,
    counted: isCounted({ kind, status, grossMinor: gross.minor, detail }),
    at: at - (at % SECOND_MS),
    currency: gross.currency,
    grossMinor: gross.minor,
    feeMinor,
    // The ledger says who that is, as it keeps the row.
    customer: null,
    relatedId: relatedId ?? null,
    invoiceId: invoiceId ?? null,
    reference: detail.reference ? keyOf(detail.reference) : null,
    words: entryWords(id, detail),
    detail,
  };
}

export function entryWords(id: string, { name, contact, email, reference, item, note }: EntryDetail): string {
  return wordsOf(id, name, contact, email, reference, item, note);
}

function negative({ minor, currency }: Money): Money {
  return { minor: -minor, currency };
}
