import { and, eq, gt, inArray } from "drizzle-orm";
import { bookInvoices } from "@/db/schema";
import { REFUND_WINDOW_MS } from "@/lib/books/answers/csv";
import { debtsSince, owedOn } from "@/lib/books/answers/debts";
import { invoiceSums, unknownNotice } from "@/lib/books/answers/invoices";
import { joinNotices } from "@/lib/books/answers/paging";
import { type Days, earlierOf, laterOf, spanOf, stepFor, today } from "@/lib/books/answers/period";
import { resolveCustomer } from "@/lib/books/customers";
import { asOf, earliestKnown, freshPayments, paymentsAsOf } from "@/lib/books/fresh";
import { offlinePostings } from "@/lib/books/postings/from-offline";
import { ledgerPostings } from "@/lib/books/postings/kept";
import { EXTRAS, type Named } from "@/lib/books/postings/posting";
import type { AsOf } from "@/lib/books/types";
import type { Grouping } from "@/lib/shared/report";
import { ENTRY_KINDS, type EntryKind } from "@/lib/shared/stored-books";
import { type Day, dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { add, emptyTally, groupAt, REMAINDERS, type Tally } from "./groups";
import { type Match, matching } from "./matching";
import { type Earlier, earlierDays } from "./periods";
import type { Question } from "./question";
import { type Flow, namesIn, tally } from "./tally";
import { vendorNames } from "./vendors";

/** A question's sums, before they are put in order and named. */
export type Figures = {
  by: Grouping;
  now: Tally;
  before?: Tally & Days;
  /** The days asked about that can have had anything. */
  known: Days;
  /** Of the items or the vendors. */
  names: Map<string, Named>;
  customer?: string;
  match?: Match;
  when: AsOf;
};

const KINDS: Record<Flow, readonly EntryKind[]> = {
  sales: ["sale"],
  refunds: ["refund"],
  fees: ENTRY_KINDS,
  tax: ["sale", "refund"],
  paid_out: ["sent"],
};

export function figuresFor(shop: Shop, question: Question): Promise<Figures> {
  const { of, compare } = question;
  const earlier = compare && earlierDays(question, compare);
  return of === "owed" ? owed(shop, question, earlier) : flows(shop, { ...question, of }, earlier);
}

async function flows(shop: Shop, question: Question & { of: Flow }, earlier?: Earlier): Promise<Figures> {
  const { of, item } = question;
  const payee = of === "paid_out" ? question.customer : undefined;
  const customer = question.customer && !payee ? await resolveCustomer(shop, question.customer) : undefined;
  const days = { from: earlier?.from ?? question.from, to: question.to };
  const span = spanOf(shop, days);
  const byItem = question.by === "item" || item !== undefined;
  // A refund is read with its sale, and an instalment with those before it.
  const reach = byItem ? span.from : of === "sales" ? 0 : REFUND_WINDOW_MS;
  const parts = await freshPayments(shop, { ...span, from: span.from - reach });
  const offline = of === "fees" || of === "paid_out" ? [] : await offlinePostings(shop, days);
  const postings = [
    ...offline.filter(({ kind }) => KINDS[of].includes(kind)),
    ...(await ledgerPostings(shop, span, KINDS[of])),
  ];

  const earliest = dayOf(earliestKnown(shop, parts.payments), shop.timeZone);
  const known = {
    from: laterOf(question.from, earliest),
    to: earlierOf(question.to, today(shop)),
  };
  const by = question.by ?? (item ? "item" : stepFor(known));
  const names =
    of === "paid_out"
      ? withVendors(await namesIn(postings, "payee"), await vendorNames(shop))
      : await namesIn(byItem ? postings : [], "item");
  const typed = item ?? payee;
  const match =
    typed === undefined
      ? undefined
      : matching(
          [...names.values()].filter((each) => each !== EXTRAS),
          typed,
        );
  const keys = match && new Set(match.found.map(({ key }) => key));
  const wanted = {
    of,
    by,
    customers: customer && new Set(customer.ids),
    ...(item ? { items: keys } : { payees: keys }),
  };
  return {
    by,
    now: await tally(postings, wanted, question),
    before: earlier && { ...(await tally(postings, wanted, earlier)), from: earlier.from, to: earlier.to },
    known,
    names,
    customer: customer?.name,
    match,
    when: paymentsAsOf(shop, parts, span),
  };
}

function withVendors(payees: Map<string, Named>, vendors: Map<string, string>): Map<string, Named> {
  return new Map(
    [...payees].map(([key, payee]) => [key, { ...payee, name: vendors.get(key) ?? payee.name }]),
  );
}

async function owed(shop: Shop, question: Question, earlier?: Earlier): Promise<Figures> {
  const customer = question.customer
    ? await resolveCustomer(shop, question.customer, { invoicing: true })
    : undefined;
  const { debts, parts } = await debtsSince(shop, earlier?.to ?? question.to, customer?.ids);
  const on = (day: Day) => {
    const sums = emptyTally();
    for (const [movement, debt] of debts.entries()) {
      const minor = owedOn(debt, day);
      const invoice = { movement, currency: debt.invoice.total.currency, quantity: null };
      if (minor <= 0) continue;
      add(groupAt(sums.groups, debt.customer ?? REMAINDERS.customer), invoice, minor);
      add(sums.total, invoice, minor);
    }
    return sums;
  };
  const { state, dueMinor } = bookInvoices;
  const unclear = and(
    eq(state, "unknown"),
    gt(dueMinor, 0),
    customer && inArray(bookInvoices.customer, customer.ids),
  );
  const unknown = await shop.store.read((q) => invoiceSums(q, shop, unclear));
  const notice = joinNotices(
    question.to > today(shop) && "That day is still to come, so this is what is owed today.",
    unknown.length > 0 && unknownNotice(unknown),
  );
  return {
    by: "customer",
    now: on(question.to),
    before: earlier && { ...on(earlier.to), from: earlier.from, to: earlier.to },
    known: question,
    names: new Map(),
    customer: customer?.name,
    when: { ...asOf(shop, parts.invoices), notice },
  };
}
