import { eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Order } from "../../paypal/orders";
import { type Capture, isDeclined } from "../../paypal/payments";
import { formatMoney, toAmount } from "../../shared/money";
import { fail } from "../../shared/problem";
import { dayOf, formatDay } from "../../shared/time";
import type { Shop } from "../../shop";
import { onlyOne } from "../ambiguous";
import { type Contest, contestOf } from "../contested";
import { entriesById, selectEntries } from "../copy/ledger";
import { loadRecords } from "../copy/records";
import { HEADINGS } from "../event-codes";
import { paymentById } from "../find-payment";
import { asOf } from "../fresh";
import { identify, type Thing } from "../identify";
import { sumOf } from "../lists";
import { readHold, readOrder, readPayout, readRefund, readSale } from "../pull/movements";
import { readDispute, readSubscription } from "../pull/records";
import { trackedPayment } from "../pull/tracking";
import { refundsOf } from "../refunds";
import { allEnded } from "../together";
import type { DisputeRow, PaymentRow, StatusReport } from "../types";
import { caseOf, disputeRow } from "./disputes";
import { entryRows } from "./entry-rows";
import { invoiceDetail } from "./invoices";
import { holdRow, subscriptionRow } from "./record-rows";
import { trackingReport } from "./tracking";

type Report = Omit<StatusReport, "as_of">;
type Reporter = (shop: Shop, id: string) => Promise<Report | undefined>;

/** How anything stands, from PayPal itself wherever it has a call for it. */
export async function statusReport(shop: Shop, typed: string): Promise<StatusReport> {
  const all = await identify(shop, typed);
  // These share a reference. An invoice says more than its payments, and a payment more than its order.
  const things = all.filter(({ invoiceId }) => !all.some(({ id }) => id === invoiceId));
  const alike = things.filter(({ kind }) => kind === things[0]?.kind);
  const thing = onlyOne(alike, typed, "records", ({ id }) => id);
  const report =
    thing && ((await REPORTERS[thing.kind](shop, thing.id)) ?? (await fromLedger(shop, thing.id)));
  if (!report) fail("not_found", `Nothing in this account has the id or reference "${typed}".`);
  return { ...report, ...asOf(shop) };
}

const REPORTERS: Record<Thing["kind"], Reporter> = {
  received: async (shop, id) => (await readSale(shop, id)) && ofPayment(shop, id),
  refund: async (shop, id) => (await readRefund(shop, id)) && fromLedger(shop, id),
  sent: ofPayout,
  transaction: fromLedger,
  hold: ofHold,
  order: ofOrder,
  subscription: ofSubscription,
  dispute: ofDispute,
  invoice: ofInvoice,
};

const inWords = (code: string) => code.toLowerCase().replaceAll("_", " ");

async function ofPayment(shop: Shop, id: string): Promise<Report> {
  const { capture, customer, at, item, orderId } = await paymentById(shop, id);
  const { refunds, refunded: promised, refundable } = await refundsOf(shop, capture);
  const [contest, tracking] = await allEnded([
    contestOf(shop, capture, refunds),
    trackingReport(shop, { id, orderId }),
  ]);
  const [entry] = await shop.store.read((q) => entriesById(q, shop, id));
  const disputes = (await loadRecords(shop, "dispute")).filter(({ body }) => body.captureId === id);
  const dispute = disputes.find((each) => each.id === contest?.disputeId) ?? disputes[0];
  const day = (ms: number) => dayOf(ms, shop.timeZone);
  const money = (minor: number) => ({ ...capture.amount, minor });
  const pending = money(sumOf(refunds, ({ status, amount }) => (status === "pending" ? amount.minor : 0)));
  const refunded = money(Math.max(0, promised.minor - pending.minor));
  const left = contest ? "" : `, and ${formatMoney(refundable)} is left`;
  const own = capture.status === "UNRECOGNISED" ? "unknown" : capture.status.toLowerCase();
  return {
    kind: "received",
    id,
    status: contest?.status ?? (pending.minor > 0 ? "refund_pending" : own),
    summary: [
      captureSentence(capture, formatDay(day(at))),
      refunded.minor > 0 && `${formatMoney(refunded)} has been refunded${left}.`,
      pending.minor > 0 && `A refund of ${formatMoney(pending)} is pending, and has not reached the buyer.`,
      contest && CONTESTS[contest.status],
    ]
      .filter(Boolean)
      .join(" "),
    fee: capture.fee && toAmount(capture.fee),
    ...tracking,
    dispute_id: dispute?.id,
    dispute: dispute && gistOf(disputeRow(dispute.body)),
    refund_pending: pending.minor > 0 ? toAmount(pending) : undefined,
    amount: toAmount(capture.amount),
    name: customer.name,
    email: customer.email,
    reference: capture.reference,
    date: day(at),
    item,
    note: entry?.detail.note,
    refunded: toAmount(refunded),
    refundable: toAmount(contest ? money(0) : refundable),
    refunds: refunds.map(({ id, amount, status, at }) => ({
      id,
      amount: toAmount(amount),
      status,
      date: at ? day(at) : undefined,
    })),
  };
}

const CONTESTS: Record<Contest["status"], string> = {
  disputed: "It is disputed, and cannot be refunded while the dispute is open.",
  reversed: "It was charged back, so it cannot be refunded.",
};

function captureSentence(capture: Capture, day: string): string {
  const { status, amount, reason } = capture;
  const money = formatMoney(amount);
  if (isDeclined(capture)) return `The payment of ${money} was declined, and nothing was received.`;
  if (status === "UNRECOGNISED") return `The payment of ${money} ${OUTGOING.unknown}`;
  if (status !== "PENDING") return `${money} was received on ${day}.`;
  return `The payment of ${money} is pending${reason ? ` (${inWords(reason)})` : ""}: nothing has been received yet.`;
}

/** An order is COMPLETED even when its capture was declined, so the capture speaks for it. */
async function ofOrder(shop: Shop, id: string): Promise<Report | undefined> {
  const order = await readOrder(shop, id);
  if (!order)
    return {
      kind: "order",
      id,
      status: "expired",
      summary: "The checkout link has expired, and PayPal no longer has it.",
    };
  const hold = order.authorizations.at(-1);
  if (hold) return ofHold(shop, hold.id);
  const capture = order.captures.at(-1);
  if (capture) return ofPayment(shop, capture.id);
  const [status, summary] = ORDER_STANDINGS[order.status] ?? [
    "awaiting_approval",
    "The buyer has not paid this link yet.",
  ];
  const { amount, payer, reference, description: item, approveUrl } = order;
  const url = status === "awaiting_approval" ? approveUrl : undefined;
  return {
    kind: "order",
    id,
    status,
    summary,
    amount: amount && toAmount(amount),
    ...payer,
    reference,
    item,
    url,
  };
}

const ORDER_STANDINGS: Partial<Record<Order["status"], [string, string]>> = {
  APPROVED: ["approved", "The buyer has approved the payment, and it has not been collected yet."],
  VOIDED: ["expired", "The checkout link was not paid, and can no longer be."],
};

async function ofHold(shop: Shop, id: string): Promise<Report | undefined> {
  const hold = await readHold(shop, id);
  if (!hold) return undefined;
  const { row, adds } = holdRow(shop, hold, hold.authorization.createdAt ?? shop.now());
  const taken =
    hold.captured.minor > 0 ? `${formatMoney(hold.captured)} has been captured.` : "No money has moved.";
  const until = row.expires_at ? ` until ${formatDay(dayOf(Date.parse(row.expires_at), shop.timeZone))}` : "";
  return fromRow(
    row,
    `${adds ? `${formatMoney(adds)} is held${until}` : `The hold is ${inWords(row.status)}`}. ${taken}`,
  );
}

async function ofSubscription(shop: Shop, id: string): Promise<Report | undefined> {
  const subscription = await readSubscription(shop, id);
  if (!subscription) return undefined;
  const { row } = subscriptionRow(shop, subscription, subscription.createdAt ?? shop.now());
  const price = row.amount && row.interval ? ` of ${formatMoney(row.amount)} every ${row.interval}` : "";
  const url = row.status === "awaiting_approval" ? subscription.approveUrl : undefined;
  return { ...fromRow(row, `The subscription${price} is ${inWords(row.status)}.`), url };
}

async function ofDispute(shop: Shop, id: string): Promise<Report | undefined> {
  const dispute = await readDispute(shop, id);
  if (!dispute) return undefined;
  const row = disputeRow(dispute);
  const { status, amount, customer: name, email, payment_id, message: note, respond_by, reason } = row;
  const deadline = respond_by
    ? ` Respond by ${formatDay(dayOf(Date.parse(respond_by), shop.timeZone))}.`
    : "";
  const standing = status === "needs_response" ? "needs a response" : `is ${inWords(status)}`;
  const summary = `The dispute over ${formatMoney(amount)} ${standing}.${reason ? ` Reason: ${reason}.` : ""}${deadline}${row.outcome ? ` ${row.outcome}` : ""}`;
  return {
    kind: "dispute",
    id,
    status,
    summary,
    amount,
    name,
    email,
    payment_id,
    note,
    ...(payment_id && (await trackingReport(shop, await trackedPayment(shop, payment_id)))),
    dispute: { ...gistOf(row), ...caseOf(dispute) },
  };
}

function gistOf({ status, reason, message, message_from, respond_by, responses, outcome }: DisputeRow) {
  return { status, reason, message, message_from, respond_by, responses, outcome };
}

async function ofInvoice(shop: Shop, id: string): Promise<Report> {
  const {
    number,
    status,
    total,
    due,
    customer: name,
    email,
    date,
    pay_url: url,
  } = await invoiceDetail(shop, id);
  const summary = `The invoice of ${formatMoney(total)} is ${status === "draft" ? "a draft" : inWords(status)}, with ${formatMoney(due)} due.`;
  return { kind: "invoice", id, status, summary, amount: total, name, email, reference: number, date, url };
}

async function ofPayout(shop: Shop, id: string): Promise<Report | undefined> {
  const [entry] = await shop.store.read((q) => entriesById(q, shop, id));
  const batch = await readPayout(shop, entry ? (entry.detail.batchId ?? "") : id);
  if (!batch) return undefined;
  const item = batch.items.find((each) => each.transactionId === id || each.id === id) ?? batch.items[0];
  const report = item && (await fromLedger(shop, item.transactionId ?? item.id));
  const status = batch.status === "DENIED" || batch.status === "CANCELED" ? "denied" : "pending";
  return report ?? { kind: "sent", id, status, summary: `The payout ${OUTGOING[status]}` };
}

const OUTGOING: Partial<Record<PaymentRow["status"], string>> = {
  completed: "has gone through.",
  pending: "was accepted by PayPal and has not arrived yet.",
  unclaimed: "has not been claimed. It returns after 30 days if nobody does.",
  denied: "failed, and nothing was paid.",
  reversed: "came back to the balance.",
  refunded: "came back to the balance.",
  unknown: "has a status that PayPilot does not know. Look it up in PayPal.",
};

async function fromLedger(shop: Shop, id: string): Promise<Report | undefined> {
  return shop.store.read(async (q) => {
    const entries = await selectEntries(q, shop, eq(bookLedger.id, id)).orderBy(bookLedger.at);
    const entry = entries.find(({ kind }) => kind !== "other") ?? entries[0];
    if (!entry) return undefined;
    const kind = entry.kind === "refund" || entry.kind === "sent" ? entry.kind : "received";
    const [row] = (await entryRows(q, shop, kind, [entry])) as [PaymentRow];
    const money = formatMoney({ minor: Math.abs(entry.grossMinor), currency: entry.currency });
    if (kind !== "received")
      return fromRow(
        row,
        `The ${kind === "sent" ? "payment" : "refund"} of ${money} ${OUTGOING[row.status]}`,
      );
    const noun =
      entry.kind === "sale"
        ? "payment"
        : `transaction (${HEADINGS[entry.kind].row.toLowerCase()}, ${entry.detail.code})`;
    const summary = `The ${noun} of ${money} ${entry.grossMinor < 0 ? "out of" : "into"} the balance is ${inWords(row.status)}.`;
    return { ...fromRow(row, summary), kind: entry.kind === "sale" ? "received" : "transaction" };
  });
}

function fromRow(row: PaymentRow, summary: string): Report {
  const { kind, id, status, amount, fee, name, email, reference, date, payment_id, refunded, item, note } =
    row;
  return {
    kind,
    id,
    status,
    summary,
    amount,
    fee,
    name,
    email,
    reference,
    date,
    payment_id,
    refunded,
    item,
    note,
  };
}
