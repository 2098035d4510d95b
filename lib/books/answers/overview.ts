import { count } from "drizzle-orm";
import { bookInvoices } from "@/db/schema";
import { ownFirst, toAmount } from "../../shared/money";
import { ProblemError } from "../../shared/problem";
import type { TimeRange } from "../../shared/stored-books";
import { addDays, type Day, daysBetween } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { customersById } from "../customers";
import { IS_OWED } from "../find-invoice";
import { asOf, freshen, freshPayments, paymentsAsOf } from "../fresh";
import { distinct, groupBy, sumOf } from "../lists";
import { type Paid, paidByEveryone } from "../memory/payers";
import { syncStatus } from "../status";
import { allEnded } from "../together";
import type { AgeBand, Overview } from "../types";
import { totalsOf } from "./paging";
import { type Days, daysOr, spanOf, today } from "./period";
import { sortedSlice } from "./ranking";
import { balancesOf, takingsOver } from "./summary";
import { total } from "./sums";

const SHOWN = 5;
const USUAL_DAYS = 30;

/** Each band, and the most days overdue that it holds. */
const BANDS: [AgeBand, number][] = [
  ["not_due", 0],
  ["1_30", 30],
  ["31_60", 60],
  ["61_90", 90],
  ["over_90", Number.POSITIVE_INFINITY],
];

export async function overview(shop: Shop, asked: Partial<Days>): Promise<Overview> {
  const days = daysOr(shop, {
    ...asked,
    from: asked.from ?? addDays(asked.to ?? today(shop), 1 - USUAL_DAYS),
  });
  const span = spanOf(shop, days);
  const [takings, receivables] = await allEnded([
    section(takingsIn(shop, days, span)),
    section(receivablesOf(shop)),
  ]);
  // Last, since a movement that has only just been read outdates the balance.
  const balance = await section(
    freshen(shop, { required: ["balances"] }).then((parts) => balancesOf(shop, parts)),
  );
  return {
    ...days,
    balance,
    takings,
    receivables,
    sync: await syncStatus(shop),
  };
}

async function section<Data>(work: Promise<Data>) {
  try {
    return await work;
  } catch (error) {
    if (!(error instanceof ProblemError)) throw error;
    return { error: error.toProblem() };
  }
}

async function takingsIn(shop: Shop, days: Days, span: TimeRange) {
  const parts = await freshPayments(shop, span);
  const { sums: _sums, ...takings } = await shop.store.read((q) => takingsOver(q, shop, parts, days));
  return { ...takings, top_customers: await topCustomers(shop, span), ...paymentsAsOf(shop, parts, span) };
}

async function topCustomers(shop: Shop, span: TimeRange) {
  const byCurrency = groupBy(await paidByEveryone(shop, span), ({ currency }) => currency);
  const order = (a: Paid, b: Paid) => b.minor - a.minor || (a.customer < b.customer ? -1 : Number(a !== b));
  const leaders = [...byCurrency.keys()]
    .sort()
    .flatMap((currency) => sortedSlice(byCurrency.get(currency) ?? [], order, 0, SHOWN));
  const top = ownFirst(leaders, shop.currency);
  const ids = distinct(top.map(({ customer }) => customer));
  const customers = await shop.store.read((q) => customersById(q, shop, ids));
  return top.map((sum) => {
    const { name = "Unnamed", email } = customers.get(sum.customer) ?? {};
    return { name, email, paid: toAmount(sum), payment_count: sum.count };
  });
}

async function receivablesOf(shop: Shop) {
  const { invoices } = await freshen(shop, { required: ["invoices"] });
  const { dueDate, currency, dueMinor } = bookInvoices;
  const sums = await shop.store.read((q) =>
    q
      .select({ dueDate, currency, count: count(), minor: total(dueMinor) })
      .from(bookInvoices)
      .where(inInvoices(shop, IS_OWED))
      .groupBy(dueDate, currency),
  );
  const day = today(shop);
  const bandOf = (due: Day | null) => BANDS.find(([, most]) => daysBetween(due ?? day, day) <= most)?.[0];
  const banded = groupBy(sums, (sum) => bandOf(sum.dueDate));
  const ages = BANDS.map(([band]) => {
    const own = banded.get(band) ?? [];
    return { band, count: sumOf(own, (sum) => sum.count), totals: totalsOf(own) };
  });
  const late = sums.filter(({ dueDate }) => bandOf(dueDate) !== "not_due");
  const overdue = { count: sumOf(late, (sum) => sum.count), totals: totalsOf(late) };
  return { outstanding: totalsOf(sums), overdue, ages, ...asOf(shop, invoices) };
}
