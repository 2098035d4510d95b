import { eq } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { ifShown } from "../paypal/errors";
import type { Order } from "../paypal/orders";
import { type Capture, isDeclined, type Refund } from "../paypal/payments";
import type { Money } from "../shared/money";
import type { Shop } from "../shop";
import { entriesById, selectEntries } from "./copy/ledger";
import { freshen } from "./fresh";
import { sumOf } from "./lists";
import { readInvoice } from "./pull/invoices";
import { keepOrder } from "./pull/movements";
import { ALL_TIME } from "./time-ranges";
import { mapLimit } from "./together";

export type PastRefund = { id: string; amount: Money; status: "completed" | "pending"; at?: number };

export type Refunds = { refunds: PastRefund[]; refunded: Money; refundable: Money };

/** What has gone back of a payment, and what is left. PayPal has no call that lists a payment's refunds. */
export async function refundsOf(shop: Shop, capture: Capture): Promise<Refunds> {
  return tally(shop, capture, await orderOf(shop, capture));
}

/** The same, from ids. An order shows its captures, which spares a Confirm one call to PayPal. */
export async function refundsOfId(shop: Shop, payment: { id: string; orderId?: string }): Promise<Refunds> {
  const order = await orderOf(shop, payment);
  const listed = order?.captures.find(({ id }) => id === payment.id);
  return listed
    ? tally(shop, listed, order)
    : refundsOf(shop, await shop.paypal.payments.getCapture(payment.id));
}

async function tally(shop: Shop, capture: Capture, order: Order | undefined): Promise<Refunds> {
  const { minor: whole, currency } = capture.amount;
  const found = (order && fromOrder(order, capture)) ?? (await fromRecords(shop, capture));
  const standing = found.filter(({ status }) => status !== "FAILED" && status !== "CANCELLED");
  // A refund's running total also counts earlier ones that reporting does not show yet.
  const totals =
    standing.length === found.length ? standing.map((refund) => refund.totalRefunded?.minor ?? 0) : [];
  const known = Math.max(
    sumOf(standing, (refund) => refund.amount.minor),
    ...totals,
  );
  const refunded = capture.status === "REFUNDED" ? whole : Math.min(whole, known);
  const received = !isDeclined(capture);
  return {
    refunds: standing.map(({ id, amount, status, createdAt: at }) => ({
      id,
      amount,
      at,
      status: status === "COMPLETED" ? "completed" : "pending",
    })),
    refunded: { minor: refunded, currency },
    refundable: { minor: received ? whole - refunded : 0, currency },
  };
}

async function orderOf(shop: Shop, { orderId }: { orderId?: string }): Promise<Order | undefined> {
  const now = shop.now();
  const order = orderId ? await ifShown(shop.paypal.orders.get(orderId)) : undefined;
  // A refund made at PayPal a moment ago is news to the books.
  if (order?.refunds.length) await keepOrder(shop, order, now);
  return order;
}

function fromOrder(order: Order, capture: Capture): Refund[] | undefined {
  if (order.captures.length > 1 && order.refunds.some((refund) => !refund.captureId)) return undefined;
  return order.refunds.filter((refund) => (refund.captureId ?? capture.id) === capture.id);
}

/** Reporting, PayPilot's own refunds and the payment's invoice each know of some. */
async function fromRecords(shop: Shop, capture: Capture): Promise<Refund[]> {
  const untouched = !capture.status.includes("REFUNDED");
  const span = untouched ? undefined : { ...ALL_TIME, from: capture.createdAt ?? 0 };
  await freshen(shop, { optional: ["payments"], span, force: !untouched });
  const { sales, related } = await shop.store.read(async (q) => ({
    sales: await entriesById(q, shop, capture.id),
    related: await selectEntries(q, shop, eq(bookLedger.relatedId, capture.id)),
  }));
  const refunds = new Map<string, Refund>();
  const invoiceId = sales.find((sale) => sale.invoiceId)?.invoiceId;
  const invoice = invoiceId && !untouched ? await readInvoice(shop, invoiceId) : undefined;
  if (invoice?.payments.filter(({ offline }) => !offline).length === 1) {
    for (const { id, amount, offline } of invoice.refunds)
      if (id && !offline) refunds.set(id, { id, amount, status: "COMPLETED" });
  }
  for (const { id, kind, status, grossMinor, currency, at } of related) {
    if (kind !== "refund" || status === "denied") continue;
    const amount = { minor: -grossMinor, currency };
    refunds.set(id, { id, amount, status: status === "pending" ? "PENDING" : "COMPLETED", createdAt: at });
  }
  return mapLimit(
    [...refunds.values()],
    async (known) => (await ifShown(shop.paypal.payments.getRefund(known.id))) ?? known,
  );
}
