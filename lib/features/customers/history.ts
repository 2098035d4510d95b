import { and, count, desc, eq } from "drizzle-orm";
import { bookInvoices, bookLedger, bookRecords } from "@/db/schema";
import { disputeRow } from "@/lib/books/answers/disputes";
import { entryRows } from "@/lib/books/answers/entry-rows";
import { invoiceRow, invoiceSums } from "@/lib/books/answers/invoices";
import { offlineEntries } from "@/lib/books/answers/offline";
import { totalsOf } from "@/lib/books/answers/paging";
import { ALL_DAYS, today } from "@/lib/books/answers/period";
import { holdRow, subscriptionRow } from "@/lib/books/answers/record-rows";
import { total } from "@/lib/books/answers/sums";
import type { Entry } from "@/lib/books/copy/entries";
import { inInvoices } from "@/lib/books/copy/invoices";
import { inLedger, selectEntries } from "@/lib/books/copy/ledger";
import { selectRecords } from "@/lib/books/copy/records";
import { isDisputeHold } from "@/lib/books/event-codes";
import { IS_OWED, isOverdue } from "@/lib/books/find-invoice";
import { paymentsAsOf } from "@/lib/books/fresh";
import { sumOf } from "@/lib/books/lists";
import { ALL_TIME } from "@/lib/books/time-ranges";
import type { PaymentRow } from "@/lib/books/types";
import type { CustomerHistory, HistoryItem } from "@/lib/shared/customer";
import { toAmount } from "@/lib/shared/money";
import { dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { schedulesBilling } from "../schedules/views";
import { loadCustomer } from "./load-customer";

const PAGE_SIZE = 50;

/** Within a day, what usually follows stands above what it follows. */
const WITHIN_A_DAY: HistoryItem["kind"][] = [
  "chargeback",
  "offline_refund",
  "refund",
  "dispute",
  "offline_payment",
  "payment",
  "hold",
  "invoice",
  "subscription",
  "schedule",
];

/** All dealings with one customer, newest first. */
export async function customerHistory(shop: Shop, id: string, page = 1): Promise<CustomerHistory> {
  const { parts, person, otherNames } = await loadCustomer(shop, id, ["disputes", "subscriptions"]);
  const offline = await offlineEntries(shop, ALL_DAYS, [id]);
  const { entries, sums, invoices, owed, overdue } = await fromBooks(shop, id, page * PAGE_SIZE);
  const others = [
    ...invoices,
    ...offline.map(({ invoice, amount, day }): HistoryItem => {
      const kind = amount.minor < 0 ? "offline_refund" : "offline_payment";
      const size = toAmount({ ...amount, minor: Math.abs(amount.minor) });
      return { kind, id: invoice.id, date: day, description: `Invoice ${invoice.number}`, amount: size };
    }),
    ...(await recordsOf(shop, id)),
    ...(await schedulesOf(shop, person.email)),
  ];
  const dated = entries.map((entry) => ({ entry, ...entryItem(shop, entry) }));
  const shown = [...dated, ...others.map((item) => ({ ...item, entry: undefined }))]
    .sort(
      (a, b) => b.date.localeCompare(a.date) || WITHIN_A_DAY.indexOf(a.kind) - WITHIN_A_DAY.indexOf(b.kind),
    )
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE);
  const sales = shown.flatMap(({ entry }) => (entry?.kind === "sale" ? entry : []));
  const standings = await shop.store.read((q) => entryRows(q, shop, "received", sales));

  const moved = (wanted: Entry["kind"]) => sums.filter(({ kind, counted }) => kind === wanted && counted);
  const outside = offline.map(({ amount }) => amount);
  const returned = [...moved("refund"), ...outside.filter(({ minor }) => minor < 0)];
  return {
    ...person,
    other_names: otherNames,
    paid: totalsOf([...moved("sale"), ...outside.filter(({ minor }) => minor > 0)]),
    refunded: totalsOf(returned.map(({ currency, minor }) => ({ currency, minor: -minor }))),
    owed: totalsOf(owed),
    overdue: totalsOf(overdue),
    history: shown.map(({ entry, ...item }) => ({
      ...item,
      status: (entry && standings[sales.indexOf(entry)]?.status) ?? item.status,
    })),
    page,
    pages: Math.max(1, Math.ceil((sumOf(sums, (sum) => sum.count) + others.length) / PAGE_SIZE)),
    ...paymentsAsOf(shop, parts, ALL_TIME),
  };
}

/** Of the ledger, only the newest: those that can be on this page or one before it. */
function fromBooks(shop: Shop, id: string, newest: number) {
  const { customer, kind, counted, currency, grossMinor, at } = bookLedger;
  const billed = eq(bookInvoices.customer, id);
  const day = today(shop);
  return shop.store.read(async (q) => {
    const invoices = await q
      .select({ invoice: bookInvoices.invoice, createdAt: bookInvoices.createdAt })
      .from(bookInvoices)
      .where(inInvoices(shop, billed))
      .orderBy(desc(bookInvoices.createdAt), desc(bookInvoices.number));
    return {
      entries: await selectEntries(q, shop, eq(customer, id)).orderBy(desc(at), bookLedger.id).limit(newest),
      sums: await q
        .select({ kind, counted, currency, count: count(), minor: total(grossMinor) })
        .from(bookLedger)
        .where(inLedger(shop, eq(customer, id)))
        .groupBy(kind, counted, currency),
      invoices: invoices.map(({ invoice, createdAt }): HistoryItem => {
        const { number, total: amount, status, days_overdue, date } = invoiceRow(invoice, day);
        return {
          kind: "invoice",
          id: invoice.id,
          date: date ?? dayOf(createdAt, shop.timeZone),
          description: number,
          amount,
          status: days_overdue ? "overdue" : status,
        };
      }),
      owed: await invoiceSums(q, shop, and(billed, IS_OWED)),
      overdue: await invoiceSums(q, shop, and(billed, isOverdue(shop))),
    };
  });
}

function entryItem(shop: Shop, entry: Entry): HistoryItem {
  const { id, kind, at, currency, grossMinor, status, relatedId, invoiceId, detail } = entry;
  const item = {
    id,
    date: dayOf(at, shop.timeZone),
    amount: toAmount({ minor: Math.abs(grossMinor), currency }),
    status,
  };
  if (kind === "refund") return { ...item, kind, description: detail.note };
  if (kind === "sale")
    return {
      ...item,
      kind: "payment",
      description: invoiceId && detail.reference ? `Invoice ${detail.reference}` : detail.item,
    };
  const held = isDisputeHold(detail.code) ? "Held during a dispute" : undefined;
  return {
    ...item,
    kind: "chargeback",
    id: relatedId ?? id,
    description: grossMinor > 0 ? "Returned to you" : held,
  };
}

function recordsOf(shop: Shop, id: string): Promise<HistoryItem[]> {
  const theirs = eq(bookRecords.customer, id);
  const item = (kind: HistoryItem["kind"], { id, date, item, amount, status }: PaymentRow): HistoryItem => ({
    kind,
    id,
    date,
    description: item,
    amount,
    status,
  });
  return shop.store.read(async (q) => [
    ...(await selectRecords(q, shop, "dispute", theirs)).map(({ body, at }): HistoryItem => {
      const { id, reason, amount, status } = disputeRow(body);
      return {
        kind: "dispute",
        id,
        date: dayOf(at, shop.timeZone),
        description: reason,
        amount,
        status,
      };
    }),
    ...(await selectRecords(q, shop, "hold", theirs)).map(({ body, at }) =>
      item("hold", holdRow(shop, body, at).row),
    ),
    ...(await selectRecords(q, shop, "subscription", theirs)).map(({ body, at }) =>
      item("subscription", subscriptionRow(shop, body, at).row),
    ),
  ]);
}

async function schedulesOf(shop: Shop, email?: string): Promise<HistoryItem[]> {
  const found = email ? await schedulesBilling(shop, email) : [];
  return found.map(({ schedule_id: id, summary: description, amount, status, createdAt }) => ({
    kind: "schedule",
    id,
    date: dayOf(createdAt, shop.timeZone),
    description,
    amount: amount ?? undefined,
    status,
  }));
}
