import { inArray, or, type SQL } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { readPolicy } from "../../policy/source";
import { formatMoney, type Money, sameMoney, toMoney, totalsByCurrency } from "../../shared/money";
import { fail, ProblemError } from "../../shared/problem";
import type { EntryKind, Part, TimeRange } from "../../shared/stored-books";
import { addDays, dayOf, formatDay, iso } from "../../shared/time";
import { parseMoney } from "../../shared/typed-money";
import type { Shop } from "../../shop";
import { inLedger } from "../copy/ledger";
import { loadRecords } from "../copy/records";
import { type Customer, findCustomer, noSuchCustomer } from "../customers";
import { paidBy } from "../find-payment";
import { asOf, freshen, freshHolds, paymentsAsOf } from "../fresh";
import { sumOf } from "../lists";
import type { Search } from "../memory/matches";
import { amountsIn, type Term, termsOf } from "../search";
import type { AsOf, PaymentKind, PaymentList } from "../types";
import { wordsOf, wordsTest } from "../words";
import { inSlices, listEntries } from "./entry-lists";
import { entryRows } from "./entry-rows";
import { offlineByCustomer } from "./offline";
import { joinNotices, type Paging, pageOf, tally } from "./paging";
import { type Days, spanOf } from "./period";
import { type Counted, holdRow, subscriptionRow } from "./record-rows";
import { findUntracked } from "./tracking";

export const PAYMENT_KINDS = ["received", "refund", "sent", "hold", "subscription"] as const;

export type PaymentQuery = Partial<Days> & {
  kind?: PaymentKind;
  customer?: string;
  amount?: string;
  text?: string;
  untracked?: boolean;
};

type Filter = { span: TimeRange; customer?: Customer; amounts?: Money[]; text?: string; ids?: string[] };

const UNTRACKED_DAYS = 30;

const ENTRY_KIND = { received: "sale", refund: "refund", sent: "sent" } satisfies Record<string, EntryKind>;

/** Newest first. */
export async function listPayments(shop: Shop, asked: PaymentQuery, paging: Paging): Promise<PaymentList> {
  const { kind = "received" } = asked;
  if (asked.untracked && kind !== "received")
    fail(
      "invalid_arguments",
      `Only payments received have tracking, so "untracked" does not go with kind "${kind}".`,
    );
  const since =
    asked.untracked && !asked.from
      ? addDays(asked.to ?? dayOf(shop.now(), shop.timeZone), -UNTRACKED_DAYS)
      : undefined;
  const span = spanOf(shop, { ...asked, from: asked.from ?? since });
  const amounts = asked.amount ? readings(shop, asked.amount) : undefined;
  // Those who are paid are not customers, so their name is searched for as text.
  const name = kind === "sent" ? undefined : asked.customer;
  const text = kind === "sent" ? joinNotices(asked.customer, asked.text) : asked.text;
  const when = await freshFor(shop, kind, span);
  const customer = name ? await findCustomer(shop, name) : undefined;
  // Someone who has yet to approve their subscription is no customer, and is found by its text.
  if (name && !customer && kind !== "subscription") {
    return {
      kind,
      ...tally(0, [], paging),
      payments: [],
      ...when,
      notice: joinNotices(noSuchCustomer(name), when.notice),
    };
  }
  const filter = { span, customer, amounts, text: customer ? text : joinNotices(name, text) };
  if (asked.untracked) {
    const { notice, checkedAt, ...found } = await untrackedOf(shop, filter, paging);
    const days = since && `These are the payments since ${formatDay(since)}.`;
    const as_of = iso(Math.min(checkedAt, Date.parse(when.as_of)));
    return { kind, ...found, ...when, as_of, notice: joinNotices(notice, days, when.notice) };
  }
  const { notice, ...found } =
    kind === "hold" || kind === "subscription"
      ? await fromRecords(shop, kind, filter, paging)
      : await fromLedger(shop, kind, filter, paging);
  const offline = kind === "received" && customer && (await offlineNotice(shop, asked, customer));
  return { kind, ...found, ...when, notice: joinNotices(notice, offline, when.notice) };
}

async function untrackedOf(shop: Shop, filter: Filter, paging: Paging) {
  const matching = await inSlices(shop, await searchOf(shop, "received", filter));
  const { ids, ...checks } = await findUntracked(shop, matching, paging);
  const found = await fromLedger(shop, "received", { span: filter.span, ids }, paging);
  return { ...found, ...checks };
}

async function offlineNotice(shop: Shop, days: Partial<Days>, { ids }: Customer): Promise<string | false> {
  const sums = totalsByCurrency(await offlineByCustomer(shop, days, ids));
  return (
    sums.length > 0 &&
    `They paid ${sums.map(formatMoney).join(" and ")} offline, such as by check, which is not in this list.`
  );
}

async function freshFor(shop: Shop, kind: PaymentKind, span: TimeRange): Promise<AsOf> {
  if (kind === "subscription")
    return asOf(shop, (await freshen(shop, { required: ["subscriptions"] })).subscriptions);
  if (kind === "hold") return paymentsAsOf(shop, await freshHolds(shop), span);
  // Only its dispute says that a payment is disputed.
  const ifReachable: Part[] = kind === "received" ? ["disputes"] : [];
  const parts = await freshen(shop, { required: ["payments"], optional: ["invoices"], ifReachable, span });
  return paymentsAsOf(shop, parts, span);
}

function readings(shop: Shop, typed: string): Money[] {
  const possible = amountsIn(typed);
  // Where there is no reading, this says why.
  return possible.length > 0 ? possible : [parseMoney(typed, { fallback: shop.currency })];
}

const signOf = (kind: PaymentKind) => (kind === "received" ? 1 : -1);

async function searchOf(shop: Shop, kind: keyof typeof ENTRY_KIND, filter: Filter): Promise<Search> {
  const { span, customer, ids } = filter;
  const theirs = customer && (await shop.store.read((q) => ofCustomer(q, shop, kind, customer)));
  const terms = termsIn(filter).map((term) => ({
    ...term,
    amounts: term.amounts.map(({ minor, currency }) => ({ minor: signOf(kind) * minor, currency })),
  }));
  const vendors = kind === "sent" ? await vendorsOf(shop) : [];
  return {
    kind: ENTRY_KIND[kind],
    span,
    among: theirs,
    ids,
    terms,
    vendors,
  };
}

async function fromLedger(shop: Shop, kind: keyof typeof ENTRY_KIND, filter: Filter, paging: Paging) {
  const { entries, sums, uncounted } = await listEntries(shop, await searchOf(shop, kind, filter), paging);
  const moved = sums.map((sum) => ({ currency: sum.currency, minor: signOf(kind) * sum.grossMinor }));
  return {
    ...tally(uncounted + sumOf(sums, (sum) => sum.count), moved, paging),
    payments: await shop.store.read((q) => entryRows(q, shop, kind, entries)),
    notice: uncounted > 0 ? `The totals leave out ${uncounted} on which no money has moved.` : undefined,
  };
}

function termsIn({ amounts, text }: Filter): Term[] {
  return [...(amounts ? [{ amounts }] : []), ...(text ? termsOf(text) : [])];
}

async function ofCustomer(
  q: Queries,
  shop: Shop,
  kind: PaymentKind,
  customer: Customer,
): Promise<SQL | undefined> {
  const theirs = await paidBy(q, shop, customer);
  if (kind === "received") return theirs;
  // Reporting need not name the buyer on a refund, but it does name the sale.
  const sales = q.select({ id: bookLedger.id }).from(bookLedger).where(inLedger(shop, theirs));
  return or(inArray(bookLedger.customer, customer.ids), inArray(bookLedger.relatedId, sales));
}

/** A policy that cannot be read stops payments, and need not stop a search. */
async function vendorsOf(shop: Shop): Promise<Search["vendors"]> {
  try {
    return (await shop.store.read((q) => readPolicy(q, shop))).policy.vendors;
  } catch (error) {
    if (error instanceof ProblemError && error.code === "policy_unavailable") return [];
    throw error;
  }
}

async function fromRecords(shop: Shop, kind: "hold" | "subscription", filter: Filter, paging: Paging) {
  const { span, customer } = filter;
  const within = (record: { at: number; customer: string | null }) =>
    record.at >= span.from &&
    record.at < span.to &&
    (!customer || customer.ids.includes(record.customer ?? ""));
  const records: Counted[] =
    kind === "hold"
      ? (await loadRecords(shop, kind)).filter(within).map(({ body, at }) => holdRow(shop, body, at))
      : (await loadRecords(shop, kind)).filter(within).map(({ body, at }) => subscriptionRow(shop, body, at));
  const terms = termsIn(filter);
  const matches = records.filter(({ row: { id, name, email, reference, item, amount } }) =>
    terms.every(
      ({ words, amounts }: Term) =>
        amounts.some((wanted) => amount && sameMoney(wanted, toMoney(amount))) ||
        (words && wordsTest(words)(wordsOf(id, name, email, reference, item))),
    ),
  );
  const adding = matches.filter(({ adds }) => adds);
  const mixed = new Set(adding.map(({ row }) => row.interval)).size > 1;
  return {
    ...tally(
      matches.length,
      adding.flatMap(({ adds }) => adds ?? []),
      paging,
    ),
    payments: pageOf(matches, paging).map(({ row }) => row),
    notice: mixed
      ? "The totals are one bill of each active subscription, and their intervals differ."
      : undefined,
  };
}
