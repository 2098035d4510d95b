import { inArray } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { toAmount } from "../../shared/money";
import { dayOf, iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { contestIn } from "../contested";
import type { Entry } from "../copy/entries";
import { selectEntries } from "../copy/ledger";
import { selectRecords } from "../copy/records";
import { customersById } from "../customers";
import { batches, distinct, groupBy, sumOf } from "../lists";
import type { PaymentKind, PaymentRow, PaymentStatus } from "../types";

/** Fills in whom a row is with, and for what, where only its sale or its customer says so. */
export async function withNames(q: Queries, shop: Shop, entries: Entry[]): Promise<Entry[]> {
  const filled: Entry[] = [];
  for (const batch of batches(entries, 500)) {
    const returns = batch.filter(
      ({ kind, grossMinor }) =>
        kind === "refund" || kind === "chargeback" || (kind === "sent" && grossMinor > 0),
    );
    const saleIds = distinct(returns.map((entry) => entry.relatedId));
    const sales = saleIds.length === 0 ? [] : await selectEntries(q, shop, inArray(bookLedger.id, saleIds));
    const customers = await customersById(
      q,
      shop,
      distinct(batch.map((entry) => (entry.detail.name ? null : entry.customer))),
    );
    for (const entry of batch) {
      const { detail } = entry;
      const sale = sales.find(({ id }) => id === entry.relatedId)?.detail;
      const name = detail.name ?? sale?.name ?? customers.get(entry.customer)?.name;
      filled.push({
        ...entry,
        detail: {
          ...detail,
          name,
          email: detail.email ?? sale?.email,
          reference: detail.reference ?? sale?.reference,
        },
      });
    }
  }
  return filled;
}

export async function entryRows(
  q: Queries,
  shop: Shop,
  kind: PaymentKind,
  entries: Entry[],
): Promise<PaymentRow[]> {
  const saleIds = kind === "received" ? entries.map(({ id }) => id) : [];
  const related =
    saleIds.length === 0 ? [] : await selectEntries(q, shop, inArray(bookLedger.relatedId, saleIds));
  const refunds = groupBy(
    related.filter((entry) => entry.kind === "refund" && entry.status !== "denied"),
    (refund) => refund.relatedId,
  );
  const disputes = saleIds.length === 0 ? [] : await selectRecords(q, shop, "dispute");
  const contest = (id: string) =>
    contestIn(
      related.filter(({ relatedId }) => relatedId === id),
      disputes.map(({ body }) => body).filter(({ captureId }) => captureId === id),
    );
  return (await withNames(q, shop, entries)).map((entry) => {
    const { id, at, currency, detail } = entry;
    const amount = (minor: number) => (minor === 0 ? undefined : toAmount({ minor, currency }));
    const back = (counted: boolean) =>
      sumOf(refunds.get(id) ?? [], (refund) => (refund.counted === counted ? -refund.grossMinor : 0));
    const [refundedMinor, pendingMinor] = [back(true), back(false)];
    return {
      id,
      kind,
      status: contest(id)?.status ?? (pendingMinor > 0 ? "refund_pending" : statusOf(entry, refundedMinor)),
      at: iso(at),
      date: dayOf(at, shop.timeZone),
      name: detail.name ?? detail.email ?? "Unnamed",
      contact: detail.contact,
      email: detail.email,
      amount: toAmount({ minor: Math.abs(entry.grossMinor), currency }),
      fee: amount(-entry.feeMinor),
      refunded: amount(refundedMinor),
      refund_pending: amount(pendingMinor),
      reference: detail.reference,
      invoice_id: entry.invoiceId ?? undefined,
      payment_id: kind === "refund" ? (entry.relatedId ?? undefined) : undefined,
      item: detail.item,
      note: detail.note,
      unreported: entry.reported ? undefined : true,
    };
  });
}

function statusOf({ kind, status, grossMinor }: Entry, refundedMinor: number): PaymentStatus {
  if (kind === "sent" && grossMinor > 0) return "refunded";
  if (refundedMinor === 0) return status;
  return refundedMinor < grossMinor ? "partially_refunded" : "refunded";
}
