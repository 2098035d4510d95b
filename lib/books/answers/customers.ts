import { setImmediate as letOthersRun } from "node:timers/promises";
import { count, eq, inArray, sql } from "drizzle-orm";
import { bookCustomers, bookInvoices, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Money } from "../../shared/money";
import type { TimeRange } from "../../shared/stored-books";
import { dayOf, startOfDay } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { inLedger } from "../copy/ledger";
import { selectRecords } from "../copy/records";
import { selectCustomers } from "../customers";
import { IS_OWED } from "../find-invoice";
import { freshen, paymentsAsOf } from "../fresh";
import { groupBy, sumOf } from "../lists";
import { type Paid, paidByEveryone } from "../memory/payers";
import { everyone } from "../memory/people";
import { searchLater } from "../pull/saved-methods";
import type { CustomerList, CustomerRow } from "../types";
import { wordsTest } from "../words";
import { offlineByCustomer } from "./offline";
import { joinNotices, offsetOf, type Paging, tally, totalsOf } from "./paging";
import { type Days, spanOf } from "./period";
import { type Lead, largestFirst, leadOf, sortedSlice } from "./ranking";
import { during, total } from "./sums";

export const CUSTOMER_SORTS = ["paid", "owed", "recent", "name"] as const;

export type CustomerQuery = Partial<Days> & { query?: string; sort?: (typeof CUSTOMER_SORTS)[number] };

// With more matches than this, adding up everyone is quicker than looking each of them up.
const MOST_LOOKED_UP = 500;
const NAMES_SHOWN = 3;

type Ranked = { lead: Lead; lastAt: number };

const ORDERS: Record<(typeof CUSTOMER_SORTS)[number], (a: Ranked, b: Ranked) => number> = {
  paid: (a, b) => largestFirst(a.lead, b.lead),
  owed: (a, b) => largestFirst(a.lead, b.lead),
  recent: (a, b) => b.lastAt - a.lastAt,
  name: () => 0,
};

const byName = new Intl.Collator("en").compare;

/** With a range, only those who paid in it are listed, with what they paid in it. */
export async function listCustomers(shop: Shop, asked: CustomerQuery, paging: Paging): Promise<CustomerList> {
  const { query, sort = "paid" } = asked;
  const span = spanOf(shop, asked);
  const parts = await freshen(shop, { optional: ["payments", "invoices"], span });
  const fits = query ? wordsTest(query) : () => true;
  const people = (await everyone(shop)).filter(({ words }) => fits(words));
  const ids = people.length <= MOST_LOOKED_UP ? people.map(({ id }) => id) : undefined;
  const sales = await (ids ? paidBySome(shop, span, ids) : paidByEveryone(shop, span));
  await letOthersRun();
  const paid = groupBy(sales, (sum) => sum.customer);
  const offline = groupBy(await offlineByCustomer(shop, asked, ids), (sum) => sum.customer);
  const { owed, methods } = await shop.store.read(async (q) => ({
    owed: groupBy(await owedByCustomer(q, shop), (sum) => sum.customer),
    methods: groupBy(await selectRecords(q, shop, "method"), (record) => record.customer),
  }));

  await letOthersRun();
  const listed = asked.from || asked.to ? people.filter(({ id }) => paid.has(id) || offline.has(id)) : people;
  const customers = listed.map((person) => {
    const online = paid.get(person.id) ?? [];
    const outside = offline.get(person.id);
    const sums = outside ? [...online, ...outside] : online;
    const lastSaleAt = online.reduce((last, sum) => Math.max(last, sum.lastAt), 0);
    const lastAt = (outside ?? []).reduce(
      (last, { lastDay }) => Math.max(last, lastDay ? startOfDay(lastDay, shop.timeZone) : 0),
      lastSaleAt,
    );
    const lead = leadOf(sort === "owed" ? (owed.get(person.id) ?? []) : sums, shop.currency);
    return { id: person.id, name: person.name, sums, outside, lastSaleAt, lastAt, lead };
  });
  await letOthersRun();
  const order = ORDERS[sort];
  const shown = sortedSlice(
    customers,
    (a, b) => order(a, b) || byName(a.name, b.name) || byName(a.id, b.id),
    offsetOf(paging),
    offsetOf(paging) + paging.limit,
  );

  await letOthersRun();
  const wanted = inArray(
    bookCustomers.id,
    shown.map(({ id }) => id),
  );
  const stored = groupBy(await shop.store.read((q) => selectCustomers(q, shop, wanted)), ({ id }) => id);
  const isSearched = ({ id, lastSaleAt }: { id: string; lastSaleAt: number }) =>
    (stored.get(id)?.[0]?.searchedUntil ?? 0) >= lastSaleAt;
  // Someone who is asked for by name is looked into, in time for the next question.
  const unsearched = (query && customers.length === 1 ? shown : [])
    .filter((customer) => !isSearched(customer) && !methods.has(customer.id))
    .map(({ id }) => id);
  await searchLater(shop, unsearched);
  const when = paymentsAsOf(shop, parts, span);
  const notice = joinNotices(
    unsearched.length > 0 &&
      "Whether they have a saved payment method is being looked up: ask again in a moment.",
    when.notice,
  );

  const rows = shown.map((customer): CustomerRow => {
    const { id, name, sums, outside, lastAt } = customer;
    const { names = [], email } = stored.get(id)?.[0] ?? {};
    const [saving] = methods.get(id) ?? [];
    return {
      customer_id: id,
      name,
      other_names: names.length > 1 ? names.slice(1, 1 + NAMES_SHOWN) : undefined,
      email: email ?? undefined,
      paid: totalsOf(sums),
      paid_offline: outside && totalsOf(outside),
      payment_count: sumOf<{ count: number }>(sums, (sum) => sum.count),
      owed: totalsOf(owed.get(id) ?? []),
      last_payment: lastAt > 0 ? dayOf(lastAt, shop.timeZone) : undefined,
      saved_method: saving
        ? (saving.body.method?.label ?? "Being saved")
        : isSearched(customer)
          ? null
          : undefined,
    };
  });
  const everySum: Money[] = [];
  for (const { sums } of customers) everySum.push(...sums);
  return { ...tally(customers.length, everySum, paging), customers: rows, ...when, notice };
}

/** As `paidByEveryone`, but from the index, so that finding one customer never reads every sale. */
function paidBySome(shop: Shop, span: TimeRange, ids: string[]): Promise<Paid[]> {
  const { customer, currency, kind, counted, at, grossMinor } = bookLedger;
  return shop.store.read((q) =>
    q
      .select({
        customer: sql<string>`${customer}`,
        currency,
        minor: total(grossMinor),
        count: count(),
        lastAt: sql<number>`max(${at})`,
      })
      .from(bookLedger)
      .where(inLedger(shop, inArray(customer, ids), eq(kind, "sale"), during(span), eq(counted, true)))
      .groupBy(customer, currency),
  );
}

function owedByCustomer(q: Queries, shop: Shop) {
  const { customer, currency, dueMinor } = bookInvoices;
  return q
    .select({ customer, currency, minor: total(dueMinor) })
    .from(bookInvoices)
    .where(inInvoices(shop, IS_OWED))
    .groupBy(customer, currency);
}
