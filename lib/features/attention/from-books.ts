import { gt } from "drizzle-orm";
import { bookRecords } from "@/db/schema";
import { disputeRow, listDisputes } from "@/lib/books/answers/disputes";
import { listInvoices } from "@/lib/books/answers/invoices";
import { totalsOf } from "@/lib/books/answers/paging";
import { holdRow } from "@/lib/books/answers/record-rows";
import { loadRecords } from "@/lib/books/copy/records";
import { asOf, clockTime, freshHolds } from "@/lib/books/fresh";
import { HOLD_LIFE_MS } from "@/lib/books/pull/payments";
import type { DisputeRow, PaymentRow } from "@/lib/books/types";
import type { AttentionItem } from "@/lib/shared/attention";
import { type Money, toAmount } from "@/lib/shared/money";
import type { Shop } from "@/lib/shop";
import { type Found, ITEMS_A_KIND, item } from "./source";

const FIRST = { page: 1, size: ITEMS_A_KIND, limit: ITEMS_A_KIND };

const DISPUTE_STANDS: Record<DisputeRow["status"], string> = {
  needs_response: "needs your answer",
  open: "is open",
  waiting_for_buyer: "waits for the buyer",
  under_review: "is under PayPal's review",
  resolved: "is resolved",
};

/** The nearest deadline first. */
export async function openDisputes(shop: Shop): Promise<Found> {
  const { disputes, count, totals, as_of } = await listDisputes(shop, {}, FIRST);
  return { items: disputes.map((dispute) => disputeItem(shop, dispute)), count, totals, as_of };
}

function disputeItem(shop: Shop, { id, customer, amount, status, opened_at, respond_by }: DisputeRow) {
  return item(
    shop,
    {
      kind: "dispute",
      id,
      title: customer,
      counterparty: customer,
      note: `Dispute ${DISPUTE_STANDS[status]}`,
      amount,
      path: `/payments?${new URLSearchParams({ kind: "dispute", payment: id })}`,
      since: opened_at,
      deadline: respond_by,
    },
    respond_by && `by ${clockTime(shop, Date.parse(respond_by))}`,
  );
}

export async function overdueInvoices(shop: Shop): Promise<Found> {
  const { invoices, count, totals, as_of } = await listInvoices(shop, { status: "overdue" }, FIRST);
  const items = invoices.map(({ id, customer, number, due, days_overdue = 0 }) =>
    item(shop, {
      kind: "overdue",
      id,
      title: customer,
      counterparty: customer,
      note: `Invoice ${number} is ${days_overdue} ${days_overdue === 1 ? "day" : "days"} overdue`,
      amount: due,
      path: `/invoices?${new URLSearchParams({ status: "overdue", invoice: id })}`,
    }),
  );
  return { items, count, totals, as_of };
}

export async function openHolds(shop: Shop): Promise<Found> {
  const { payments } = await freshHolds(shop);
  const open = await holdsInCopy(shop);
  const totals = totalsOf(open.map(({ held }) => held));
  return { items: open.map((hold) => holdItem(shop, hold)), totals, ...asOf(shop, payments) };
}

/** The oldest first, since it is the first to expire. */
async function holdsInCopy(shop: Shop) {
  const records = await loadRecords(shop, "hold", gt(bookRecords.at, shop.now() - HOLD_LIFE_MS));
  return records.reverse().flatMap(({ body, at }) => {
    const { row, adds } = holdRow(shop, body, at);
    return adds ? [{ ...row, held: adds }] : [];
  });
}

function holdItem(shop: Shop, { id, name, held, at, expires_at }: PaymentRow & { held: Money }) {
  return item(
    shop,
    {
      kind: "hold",
      id,
      title: name,
      counterparty: name,
      note: "Hold to capture or release",
      amount: toAmount(held),
      path: `/payments?${new URLSearchParams({ kind: "hold", payment: id })}`,
      since: at,
      deadline: expires_at,
    },
    expires_at && `by ${clockTime(shop, Date.parse(expires_at))}`,
  );
}

/** Every open dispute and hold, as the worker last read them. It asks PayPal nothing. */
export async function disputesAndHolds(shop: Shop): Promise<AttentionItem[]> {
  const disputes = (await loadRecords(shop, "dispute")).map(({ body }) => disputeRow(body));
  return [
    ...disputes.filter(({ status }) => status !== "resolved").map((dispute) => disputeItem(shop, dispute)),
    ...(await holdsInCopy(shop)).map((hold) => holdItem(shop, hold)),
  ];
}
