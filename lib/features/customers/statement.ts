import { eq, inArray, isNull, or } from "drizzle-orm";
import { bookLedger } from "@/db/schema";
import { type Credit, type Debt, debtsSince, owedOn } from "@/lib/books/answers/debts";
import { offlineEntries } from "@/lib/books/answers/offline";
import { type Days, spanOf, today, within } from "@/lib/books/answers/period";
import { during } from "@/lib/books/answers/sums";
import { selectEntries } from "@/lib/books/copy/ledger";
import { paymentsAsOf } from "@/lib/books/fresh";
import { distinct, sumOf } from "@/lib/books/lists";
import { ifFeatureEnabled } from "@/lib/books/parts";
import type { Statement } from "@/lib/shared/customer";
import { ownFirst, toAmount } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { addDays, type Day, dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { loadCustomer } from "./load-customer";

const MAX_PAYMENTS = 2000;

type Line = { day: Day; currency: string; description: string; charged?: number; paid?: number };

const CREDITS: Record<Credit["kind"], string> = {
  payment: "Payment of",
  offline_payment: "Payment of",
  settled: "Settlement of",
  cancellation: "Cancellation of",
};

/** From what a customer owed before some days to what they owed after them. By default, this year so far. */
export async function customerStatement(shop: Shop, id: string, asked: Partial<Days>): Promise<Statement> {
  const to = within(asked.to ?? today(shop));
  const days = { from: within(asked.from ?? `${to.slice(0, 4)}-01-01`), to };
  const span = spanOf(shop, days);
  const { parts, person } = await loadCustomer(shop, id);
  const eve = addDays(days.from, -1);
  const { debts = [] } = (await ifFeatureEnabled(debtsSince(shop, eve, [id]))) ?? {};
  const lines = [...debts.flatMap(invoiceLines), ...(await linesPaidAtOnce(shop, id, days))]
    .filter(({ day }) => day >= days.from && day <= to)
    .sort((a, b) => a.day.localeCompare(b.day));

  const owing = debts.filter((debt) => owedOn(debt, eve) > 0).map(({ invoice }) => invoice.total);
  const codes = distinct([...owing, ...lines].map(({ currency }) => currency)).sort();
  const currencies = codes.map((currency) => {
    const amount = (minor: number) => toAmount({ minor, currency });
    const own = debts.filter(({ invoice }) => invoice.total.currency === currency);
    const opening = sumOf(own, (debt) => owedOn(debt, eve));
    let balance = opening;
    return {
      currency,
      opening: amount(opening),
      lines: lines
        .filter((line) => line.currency === currency)
        .map(({ day: date, description, charged, paid }) => {
          balance += (charged ?? 0) - (paid ?? 0);
          const some = (minor?: number) => (minor === undefined ? undefined : amount(minor));
          return { date, description, charged: some(charged), paid: some(paid), balance: amount(balance) };
        }),
      closing: amount(balance),
      unpaid: own
        .filter((debt) => owedOn(debt, to) > 0)
        .sort((a, b) => a.day.localeCompare(b.day))
        .map((debt) => {
          const { number, dueDate } = debt.invoice;
          const overdue = dueDate !== undefined && dueDate < to && dueDate < today(shop);
          return { number, date: debt.day, due_date: dueDate, due: amount(owedOn(debt, to)), overdue };
        }),
    };
  });
  return {
    ...person,
    ...days,
    currencies: ownFirst(currencies, shop.currency),
    ...paymentsAsOf(shop, parts, span),
  };
}

function invoiceLines({ invoice: { number, total }, day: issued, credits }: Debt): Line[] {
  const { currency } = total;
  return [
    { day: issued, currency, description: `Invoice ${number}`, charged: total.minor },
    ...credits.map(({ kind, day, minor }) => ({
      day,
      currency,
      description: `${CREDITS[kind]} invoice ${number}`,
      ...(kind === "cancellation" ? { charged: -minor } : { paid: minor }),
    })),
  ];
}

/** A purchase is charged and paid in one step, and a refund undoes both. Neither moves the balance. */
async function linesPaidAtOnce(shop: Shop, id: string, days: Days): Promise<Line[]> {
  const { customer, kind, counted, invoiceId, at } = bookLedger;
  const wanted = [
    eq(customer, id),
    inArray(kind, ["sale", "refund"]),
    during(spanOf(shop, days)),
    eq(counted, true),
    or(eq(kind, "refund"), isNull(invoiceId)),
  ];
  const entries = await shop.store.read((q) =>
    selectEntries(q, shop, ...wanted)
      .orderBy(at)
      .limit(MAX_PAYMENTS + 1),
  );
  if (entries.length > MAX_PAYMENTS)
    fail(
      "invalid_range",
      `A statement holds ${MAX_PAYMENTS.toLocaleString("en-US")} payments at most. Choose fewer days.`,
    );
  const offline = await offlineEntries(shop, days, [id]);
  return [
    ...entries.map(({ kind, at, currency, grossMinor: minor, detail }) => ({
      day: dayOf(at, shop.timeZone),
      description: kind === "refund" ? "Refund" : ["Purchase", detail.item].filter(Boolean).join(": "),
      currency,
      minor,
    })),
    ...offline
      .filter(({ amount }) => amount.minor < 0)
      .map(({ day, amount, invoice }) => ({
        day,
        description: `Refund on invoice ${invoice.number}`,
        ...amount,
      })),
  ].map(({ minor, ...line }) => ({ ...line, charged: minor, paid: minor }));
}
