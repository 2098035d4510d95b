import { count, eq, inArray, sql } from "drizzle-orm";
import { bookCustomers, bookInvoices, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type Money, totalsByCurrency } from "../../shared/money";
import type { TimeRange } from "../../shared/stored-books";
import { dayOf, startOfDay } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { inLedger } from "../copy/ledger";
import { selectRecords } from "../copy/records";
import { selectCustomers, toPerson } from "../customers";
import { IS_OWED } from "../find-invoice";
import { freshen, paymentsAsOf } from "../fresh";
import { groupBy, sumOf } from "../lists";
import { searchLater } from "../pull/saved-methods";
import type { CustomerList, CustomerRow } from "../types";
import { hasWords } from "../words";
import { offlineByCustomer } from "./offline";
import { joinNotices, type Paging, pageOf, tally, totalsOf } from "./paging";
import { type Days, spanOf } from "./period";
import { during, total } from "./sums";

export const CUSTOMER_SORTS = ["paid", "owed", "recent", "name"] as const;

export type CustomerQuery = Partial<Days> & { query?: string; sort?: (typeof CUSTOMER_SORTS)[number] };

// With more matches than this, adding up everyone is quicker than looking each of them up.
const MOST_LOOKED_UP = 2000;
const NAMES_SHOWN = 3;

type Standing = { name: string; paid: Money[]; owed: Money[]; lastAt: number };

const byName = new Intl.Collator("en").compare;

/** With a range, only those who paid in it are listed, with what they paid in it. */
export async function listCustomers(shop: Shop, asked: CustomerQuery, paging: Paging): Promise<CustomerList> {
  const { query, sort = "paid" } = asked;
  const span = spanOf(shop, asked);
  const parts = await freshen(shop, { optional: ["payments", "invoices"], span });
  const { people, ids, paid, owed, methods } = await shop.store.read(async (q) => {
    const people = await selectCustomers(q, shop, query ? hasWords(bookCustomers.words, query) : undefined);
    const ids = people.length <= MOST_LOOKED_UP ? people.map(({ id }) => id) : undefined;
    return {
      people,
      ids,
      paid: groupBy(await paidByCustomer(q, shop, span, ids), (sum) => sum.customer),
      owed: groupBy(await owedByCustomer(q, shop), (sum) => sum.customer),
      methods: groupBy(await selectRecords(q, shop, "method"), (record) => record.customer),
    };
  });

  const offline = groupBy(await offlineByCustomer(shop, asked, ids), (sum) => sum.customer);

  const listed = asked.from || asked.to ? people.filter(({ id }) => paid.has(id) || offline.has(id)) : people;
  const customers = listed.map((person) => {
    const sums = paid.get(person.id) ?? [];
    const outside = offline.get(person.id) ?? [];
    const lastSaleAt = Math.max(0, ...sums.map((sum) => sum.lastAt));
    const days = outside.map(({ lastDay }) => (lastDay ? startOfDay(lastDay, shop.timeZone) : 0));
    return {
      ...toPerson(person),
      id: person.id,
      otherNames: person.names.slice(1),
      searchedUntil: person.searchedUntil ?? 0,
      paid: totalsByCurrency([...sums, ...outside]),
      count: sumOf([...sums, ...outside], (sum) => sum.count),
      outside,
      owed: owed.get(person.id) ?? [],
      lastSaleAt,
      lastAt: Math.max(lastSaleAt, ...days),
    };
  });
  const order = ordering(shop, sort);
  customers.sort((a, b) => order(a, b) || byName(a.name, b.name) || byName(a.id, b.id));

  // Someone who is asked for by name is looked into, in time for the next question.
  const unsearched =
    query && customers.length === 1
      ? customers.filter(
          ({ id, searchedUntil, lastSaleAt }) => searchedUntil < lastSaleAt && !methods.has(id),
        )
      : [];
  await searchLater(
    shop,
    unsearched.map(({ id }) => id),
  );
  const when = paymentsAsOf(shop, parts, span);
  const notice = joinNotices(
    unsearched.length > 0 &&
      "Whether they have a saved payment method is being looked up: ask again in a moment.",
    when.notice,
  );

  const rows = pageOf(customers, paging).map(
    ({ id, name, otherNames, email, lastAt, lastSaleAt, searchedUntil, ...sums }): CustomerRow => {
      const [saving] = methods.get(id) ?? [];
      return {
        customer_id: id,
        name,
        other_names: otherNames.length > 0 ? otherNames.slice(0, NAMES_SHOWN) : undefined,
        email,
        paid: totalsOf(sums.paid),
        paid_offline: sums.outside.length > 0 ? totalsOf(sums.outside) : undefined,
        payment_count: sums.count,
        owed: totalsOf(sums.owed),
        last_payment: lastAt > 0 ? dayOf(lastAt, shop.timeZone) : undefined,
        saved_method: saving
          ? (saving.body.method?.label ?? "Being saved")
          : searchedUntil >= lastSaleAt
            ? null
            : undefined,
      };
    },
  );
  return {
    ...tally(
      customers.length,
      customers.flatMap((customer) => customer.paid),
      paging,
    ),
    customers: rows,
    ...when,
    notice,
  };
}

/** Currencies are never compared: the shop's own decides, and any other only orders the rest. */
function ordering(
  shop: Shop,
  sort: NonNullable<CustomerQuery["sort"]>,
): (a: Standing, b: Standing) => number {
  if (sort === "name") return () => 0;
  if (sort === "recent") return (a, b) => b.lastAt - a.lastAt;
  const lead = (sums: Money[]) => sums.find(({ currency }) => currency === shop.currency) ?? sums[0];
  const rank = (sum?: Money) => (!sum ? "~" : sum.currency === shop.currency ? "" : sum.currency);
  return (first, second) => {
    const [a, b] = [lead(first[sort]), lead(second[sort])];
    return rank(a) === rank(b) ? (b?.minor ?? 0) - (a?.minor ?? 0) : rank(a) < rank(b) ? -1 : 1;
  };
}

/** Sales by customer and currency, before refunds. */
export function paidByCustomer(q: Queries, shop: Shop, span: TimeRange, ids?: string[]) {
  const { customer, currency, kind, counted, at, grossMinor } = bookLedger;
  return q
    .select({ customer, currency, minor: total(grossMinor), count: count(), lastAt: sql<number>`max(${at})` })
    .from(bookLedger)
    .where(inLedger(shop, ids && inArray(customer, ids), eq(kind, "sale"), during(span), eq(counted, true)))
    .groupBy(customer, currency);
}

function owedByCustomer(q: Queries, shop: Shop) {
  const { customer, currency, dueMinor } = bookInvoices;
  return q
    .select({ customer, currency, minor: total(dueMinor) })
    .from(bookInvoices)
    .where(inInvoices(shop, IS_OWED))
    .groupBy(customer, currency);
}
