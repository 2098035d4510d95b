import { and, eq, inArray } from "drizzle-orm";
import { bookInvoicePayments, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { foldName } from "../../shared/names";
import { addDays, type Day, dayOf, startOfDay } from "../../shared/time";
import type { Shop } from "../../shop";
import { taxOf } from "../answers/tax";
import type { Entry } from "../copy/entries";
import { selectEntries } from "../copy/ledger";
import { paidLines } from "../lines";
import { distinct, groupBy } from "../lists";
import { keyOf } from "../words";
import { type Movement, type Named, refunded } from "./posting";

// A movement is read with the rows that it is related to, so `outdateDays` must name those rows too.

/** For rows that are in order of time. */
export async function movementsOf(q: Queries, shop: Shop, entries: Entry[]): Promise<Movement[]> {
  const taxes = await taxOf(q, shop, entries);
  const returns = entries.filter(({ kind, grossMinor }) =>
    kind === "sent" ? grossMinor > 0 : kind !== "sale",
  );
  const originals = groupBy(await entriesWith(q, shop, "id", returns, "relatedId"), ({ id }) => id);
  const later = await laterInstalments(q, shop, entries.filter(isInstalment));
  const dayAt = dayFinder(shop.timeZone);
  return entries.map((entry, n) => {
    const { kind, currency, grossMinor, feeMinor, detail } = entry;
    const wanted = kind === "sent" ? "sent" : "sale";
    const original = originals.get(entry.relatedId ?? "")?.find((each) => each.kind === wanted);
    return {
      day: dayAt(entry.at),
      currency,
      grossMinor,
      taxMinor: taxes[n] ?? 0,
      feeMinor: feeMinor + (kind === "fee" ? grossMinor : 0),
      customer: original?.customer ?? entry.customer,
      payee: kind === "sent" ? ((original && payeeOf(original)) ?? payeeOf(entry)) : undefined,
      ...(kind === "refund" && !detail.basket && original?.currency === currency
        ? refunded(original.detail.basket, paidBy(original), -grossMinor)
        : { basket: detail.basket, quantities: later.has(entry) ? "earlier" : "here" }),
    };
  });
}

function paidBy({ grossMinor, detail }: Entry) {
  return { minor: grossMinor, taxMinor: Math.abs(detail.taxMinor ?? 0) };
}

function isInstalment(entry: Entry): boolean {
  return (
    entry.kind === "sale" &&
    entry.detail.basket !== undefined &&
    paidLines(entry.detail.basket, paidBy(entry)).inPart
  );
}

/** Every payment of an invoice or an order repeats all its items. They are counted with the first. */
async function laterInstalments(q: Queries, shop: Shop, instalments: Entry[]): Promise<Set<Entry>> {
  const billOf = ({ invoiceId, relatedId }: Entry) => invoiceId ?? relatedId;
  const ofOrders = instalments.filter(({ invoiceId, detail }) => !invoiceId && detail.orderId);
  const siblings = [
    ...(await entriesWith(q, shop, "invoiceId", instalments, "invoiceId")),
    ...(await entriesWith(q, shop, "relatedId", ofOrders, "relatedId")),
  ];
  const paid = groupBy(
    siblings.filter(({ kind, counted }) => kind === "sale" && counted),
    billOf,
  );
  const offline = await firstPaidOffline(q, shop, distinct(instalments.map(({ invoiceId }) => invoiceId)));
  const isLater = (entry: Entry) =>
    offline.has(entry.invoiceId) ||
    paid.get(billOf(entry))?.some(({ at, id }) => at < entry.at || (at === entry.at && id < entry.id));
  return new Set(instalments.filter(isLater));
}

async function firstPaidOffline(q: Queries, shop: Shop, invoiceIds: string[]): Promise<Set<string | null>> {
  if (invoiceIds.length === 0) return new Set();
  const { account, invoiceId, offline, day, position } = bookInvoicePayments;
  const payments = await q
    .select({ invoiceId, offline })
    .from(bookInvoicePayments)
    .where(and(eq(account, shop.account), inArray(invoiceId, invoiceIds)))
    .orderBy(day, position);
  const byInvoice = [...groupBy(payments, (payment) => payment.invoiceId)];
  return new Set(byInvoice.filter(([, [first]]) => first?.offline).map(([id]) => id));
}

type Link = "id" | "relatedId" | "invoiceId";

/** The rows whose `column` is the `link` of one of the entries. */
async function entriesWith(q: Queries, shop: Shop, column: Link, entries: Entry[], link: Link) {
  const ids = distinct(entries.map((entry) => entry[link]));
  return ids.length === 0 ? [] : selectEntries(q, shop, inArray(bookLedger[column], ids));
}

function payeeOf({ detail: { name, email } }: Entry): Named | undefined {
  if (email) return { key: keyOf(email), name: name ?? keyOf(email), email: keyOf(email) };
  return name ? { key: foldName(name), name } : undefined;
}

/** `dayOf` for times that only rise, worked out once a day. */
function dayFinder(timeZone: string): (at: number) => Day {
  let [day, endsAt] = ["", 0];
  return (at) => {
    if (at >= endsAt) {
      day = dayOf(at, timeZone);
      endsAt = startOfDay(addDays(day, 1), timeZone);
    }
    return day;
  };
}
