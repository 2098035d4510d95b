import { and, count, desc, eq, inArray, like, or, type SQL } from "drizzle-orm";
import { bookCustomers, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { readPolicy } from "../../policy/source";
import { formatMoney, type Money, sameMoney, toMoney, totalsByCurrency } from "../../shared/money";
import { foldName } from "../../shared/names";
import { fail, ProblemError } from "../../shared/problem";
import type { EntryKind, Part, TimeRange } from "../../shared/stored-books";
import { addDays, dayOf, formatDay, iso } from "../../shared/time";
import { parseMoney } from "../../shared/typed-money";
import type { Shop } from "../../shop";
import { inLedger, selectEntries } from "../copy/ledger";
import { loadRecords } from "../copy/records";
import { type Customer, findCustomer, noSuchCustomer } from "../customers";
import { paidBy } from "../find-payment";
import { asOf, freshen, freshHolds, paymentsAsOf } from "../fresh";
import { sumOf } from "../lists";
import { amountsIn, ofAmount, type Term, termsOf } from "../search";
import type { AsOf, PaymentKind, PaymentList } from "../types";
import { containsWords, hasWords, wordsOf } from "../words";
import { entryRows } from "./entry-rows";
import { offlineByCustomer } from "./offline";
import { joinNotices, offsetOf, type Paging, pageOf, tally } from "./paging";
import { type Days, spanOf } from "./period";
import { type Counted, holdRow, subscriptionRow } from "./record-rows";
import { during, sumsOf, total } from "./sums";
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
      : await shop.store.read((q) => fromLedger(q, shop, kind, filter, paging));
  const offline = kind === "received" && customer && (await offlineNotice(shop, asked, customer));
  return { kind, ...found, ...when, notice: joinNotices(notice, offline, when.notice) };
}

async function untrackedOf(shop: Shop, filter: Filter, paging: Paging) {
  const narrowed = await shop.store.read((q) => narrowing(q, shop, "received", filter));
  const matching = and(eq(bookLedger.kind, "sale"), during(filter.span), narrowed);
  const { ids, ...checks } = await findUntracked(shop, matching, paging);
  const found = await shop.store.read((q) =>
    fromLedger(q, shop, "received", { span: filter.span, ids }, paging),
  );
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

async function narrowing(q: Queries, shop: Shop, kind: keyof typeof ENTRY_KIND, filter: Filter) {
  const { customer, amounts, text, ids } = filter;
  return and(
    customer && (await ofCustomer(q, shop, kind, customer)),
    amounts && ofAmount(bookLedger.grossMinor, bookLedger.currency, amounts, signOf(kind)),
    text ? await hasTerms(q, shop, kind, text, signOf(kind)) : undefined,
    ids && inArray(bookLedger.id, ids),
  );
}

async function fromLedger(
  q: Queries,
  shop: Shop,
  kind: keyof typeof ENTRY_KIND,
  filter: Filter,
  paging: Paging,
) {
  const { span } = filter;
  const sign = signOf(kind);
  const narrowed = await narrowing(q, shop, kind, filter);
  const wanted = and(eq(bookLedger.kind, ENTRY_KIND[kind]), during(span), narrowed);
  const { currency, counted, grossMinor } = bookLedger;
  const sumsWhere = (condition: SQL | undefined) =>
    q
      .select({ currency, counted, count: count(), grossMinor: total(grossMinor) })
      .from(bookLedger)
      .where(inLedger(shop, condition))
      .groupBy(currency, counted);
  // With only a range to go by, the daily totals spare adding up every row.
  const sums = narrowed
    ? await sumsWhere(wanted)
    : [
        ...(await sumsOf(q, shop, span, [ENTRY_KIND[kind]])).map((sum) => ({ ...sum, counted: true })),
        ...(await sumsWhere(and(wanted, eq(counted, false)))),
      ];
  const entries = await selectEntries(q, shop, wanted)
    .orderBy(desc(bookLedger.at), desc(bookLedger.id))
    .limit(paging.limit)
    .offset(offsetOf(paging));

  const moved = sums
    .filter((sum) => sum.counted)
    .map((sum) => ({ currency: sum.currency, minor: sign * sum.grossMinor }));
  const unmoved = sumOf(sums, (sum) => (sum.counted ? 0 : sum.count));
  return {
    ...tally(
      sumOf(sums, (sum) => sum.count),
      moved,
      paging,
    ),
    payments: await entryRows(q, shop, kind, entries),
    notice: unmoved > 0 ? `The totals leave out ${unmoved} on which no money has moved.` : undefined,
  };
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

/** A row is found by all that it shows, and its name may come from its customer, its sale or the policy. */
async function hasTerms(q: Queries, shop: Shop, kind: keyof typeof ENTRY_KIND, typed: string, sign: number) {
  // A policy that cannot be read stops payments, and need not stop a search.
  const vendors =
    kind === "sent" ? await readPolicy(q, shop).then(({ policy }) => policy.vendors, noVendors) : [];
  const own = (words: string) => hasWords(bookLedger.words, words);
  const shown = (words: string) => {
    const customers = q
      .select({ id: bookCustomers.id })
      .from(bookCustomers)
      .where(and(eq(bookCustomers.account, shop.account), hasWords(bookCustomers.words, words)));
    const sales = q
      .select({ id: bookLedger.id })
      .from(bookLedger)
      .where(inLedger(shop, own(words)));
    return or(
      own(words),
      inArray(bookLedger.customer, customers),
      kind === "refund" ? inArray(bookLedger.relatedId, sales) : undefined,
      ...vendors
        .filter(({ name }) => containsWords(wordsOf(name), words))
        .map(({ email }) => like(bookLedger.words, `% ${foldName(email)} %`)),
    );
  };
  return and(
    ...termsOf(typed).map(({ words, amounts }) =>
      or(
        words === undefined ? undefined : shown(words),
        ofAmount(bookLedger.grossMinor, bookLedger.currency, amounts, sign),
      ),
    ),
  );
}

function noVendors(error: unknown): [] {
  if (error instanceof ProblemError && error.code === "policy_unavailable") return [];
  throw error;
}

async function fromRecords(
  shop: Shop,
  kind: "hold" | "subscription",
  { span, customer, amounts, text }: Filter,
  paging: Paging,
) {
  const within = (record: { at: number; customer: string | null }) =>
    record.at >= span.from &&
    record.at < span.to &&
    (!customer || customer.ids.includes(record.customer ?? ""));
  const records: Counted[] =
    kind === "hold"
      ? (await loadRecords(shop, kind)).filter(within).map(({ body, at }) => holdRow(shop, body, at))
      : (await loadRecords(shop, kind)).filter(within).map(({ body, at }) => subscriptionRow(shop, body, at));
  const terms = [...(amounts ? [{ amounts }] : []), ...(text ? termsOf(text) : [])];
  const matches = records.filter(({ row: { id, name, email, reference, item, amount } }) =>
    terms.every(
      ({ words, amounts }: Term) =>
        amounts.some((wanted) => amount && sameMoney(wanted, toMoney(amount))) ||
        (words && containsWords(wordsOf(id, name, email, reference, item), words)),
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
