import type { bookLedger } from "@/db/schema";
import { type Capture, isDeclined, type Refund } from "../../paypal/payments";
import type { PayoutItem } from "../../paypal/payouts";
import type { Transaction } from "../../paypal/reporting";
import type { Money } from "../../shared/money";
import type { Person } from "../../shared/paypal-records";
import type { EntryDetail, EntryKind, EntryStatus } from "../../shared/stored-books";
import { SECOND_MS } from "../../shared/time";
import { keyOf, wordsOf } from "../words";
import { customerIdOf, type Party } from "./customers";

// How each of PayPal's records becomes a row of the ledger.

export type Entry = Omit<typeof bookLedger.$inferSelect, "account" | "checkedAt">;

/** PayPal's T-codes, each with its kind when money comes in and when it goes out. The first match holds. */
const KINDS: [RegExp, EntryKind, EntryKind][] = [
  [/^T00/, "sale", "sent"],
  // Money in under these is the return of something that the merchant paid.
  [/^T1107/, "sent", "refund"],
  [/^T1106/, "sent", "chargeback"],
  [/^T111[45]|^T05/, "sent", "sent"],
  [/^T120[12578]/, "chargeback", "chargeback"],
  [/^T01|^T110[89]/, "fee", "fee"],
  [/^T02/, "conversion", "conversion"],
  [/^T0[34]|^T110[14]|^T17|^T20/, "transfer", "transfer"],
];

const STATUSES: Record<Transaction["status"], EntryStatus> = {
  success: "completed",
  pending: "pending",
  denied: "denied",
  reversed: "reversed",
  unrecognised: "pending",
};

/** Holds on a buyer's money, and rows that are only for display, never touch the balance. */
export function movesMoney({ eventCode }: Transaction): boolean {
  return !/^T13|^T98/.test(eventCode);
}

/**
 * Money on its way out has left the balance, except for a refund that waits on the merchant's bank. Money
 * on its way in has not arrived. A reversed row still counts, because its reversal is another row.
 */
export function isCounted(kind: EntryKind, status: EntryStatus, grossMinor: number): boolean {
  return status === "pending" || status === "unclaimed"
    ? grossMinor < 0 && kind !== "refund"
    : status !== "denied";
}

export function fromTransaction(row: Transaction): Entry {
  const { id, eventCode: code, at, amount, party, reference } = row;
  const [, incoming = "other", outgoing = "other"] = KINDS.find(([codes]) => codes.test(code)) ?? [];
  const item = row.itemNames.join(", ") || row.subject;
  const orderId = row.relatedType === "ODR" ? row.relatedId : undefined;
  return entry({
    id,
    at,
    party,
    gross: amount,
    feeMinor: row.fee.minor,
    kind: amount.minor < 0 ? outgoing : incoming,
    status: STATUSES[row.status],
    relatedId: row.relatedId,
    invoiceId: row.invoiceId,
    detail: { code, reference, orderId, item, note: row.note, taxMinor: row.tax?.minor },
    leg: `${code} ${at} ${amount.minor} ${amount.currency}`,
  });
}

/** What a capture or a refund does not say of itself. */
export type Context = { party: Person; now: number; invoiceId?: string; reference?: string; item?: string };

export function fromCapture(capture: Capture, { party, now, invoiceId, reference, item }: Context): Entry {
  const { id, status, amount, orderId } = capture;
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
    detail: { reference: capture.reference ?? reference, orderId, item },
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
  const detail = { name: party.name, email: party.email, ...facts.detail };
  const ofCustomer = kind === "sale" || kind === "refund" || kind === "chargeback";
  return {
    id,
    kind,
    status,
    leg: leg ?? "unreported",
    reported: leg !== undefined,
    counted: isCounted(kind, status, gross.minor),
    at: at - (at % SECOND_MS),
    currency: gross.currency,
    grossMinor: gross.minor,
    feeMinor,
    customer: ofCustomer ? customerIdOf(party) : null,
    relatedId: relatedId ?? null,
    invoiceId: invoiceId ?? null,
    reference: detail.reference ? keyOf(detail.reference) : null,
    words: entryWords(id, detail),
    detail,
  };
}

export function entryWords(id: string, { name, email, reference, item, note }: EntryDetail): string {
  return wordsOf(id, name, email, reference, item, note);
}

function negative({ minor, currency }: Money): Money {
  return { minor: -minor, currency };
}
