import { and, count, desc, eq, gt, inArray, lte, notInArray, or, type SQL, sql } from "drizzle-orm";
import { bookInvoices } from "@/db/schema";
import type { Queries } from "@/db/store";
import { meaningOf } from "../../shared/invoice-status";
import { formatMoney, toAmount } from "../../shared/money";
import type { Discount, Invoice, InvoiceEntry } from "../../shared/paypal-records";
import { type Day, daysBetween, iso } from "../../shared/time";
import type { Shop } from "../../shop";
import { inInvoices } from "../copy/invoices";
import { findCustomer, noSuchCustomer } from "../customers";
import { findInvoice, IS_OWED, isOverdue, SOONEST_DUE } from "../find-invoice";
import { asOf, freshen } from "../fresh";
import { sumOf } from "../lists";
import { ofAmount, type Term, termsOf } from "../search";
import type { InvoiceDetail, InvoiceList, InvoicePayment, InvoiceRow } from "../types";
import { hasWords } from "../words";
import { offsetOf, type Paging, tally } from "./paging";
import { today } from "./period";
import { total } from "./sums";

export const INVOICE_FILTERS = ["unpaid", "overdue", "paid", "draft", "all"] as const;

export type InvoiceQuery = {
  status?: (typeof INVOICE_FILTERS)[number];
  customer?: string;
  query?: string;
  due_by?: Day;
};

/** What is owed comes longest overdue first, and anything else newest first. */
export async function listInvoices(shop: Shop, asked: InvoiceQuery, paging: Paging): Promise<InvoiceList> {
  const { status = asked.due_by ? "unpaid" : "all", query, due_by } = asked;
  const customer = asked.customer ? await findCustomer(shop, asked.customer, { invoicing: true }) : undefined;
  const when = asOf(shop, (await freshen(shop, { required: ["invoices"] })).invoices);
  // A draft makes no customer, so it is found by the words on it.
  const theirs = asked.customer
    ? or(
        customer && inArray(bookInvoices.customer, customer.ids),
        and(eq(bookInvoices.state, "draft"), hasWords(bookInvoices.words, asked.customer, { whole: true })),
      )
    : undefined;
  if (
    asked.customer &&
    !customer &&
    (await shop.store.read((q) => invoiceSums(q, shop, theirs))).length === 0
  )
    return { ...tally(0, [], paging), invoices: [], ...when, notice: noSuchCustomer(asked.customer) };

  const owed = status === "unpaid" || status === "overdue";
  const narrowed = and(
    theirs,
    due_by ? lte(bookInvoices.dueDate, due_by) : undefined,
    ...(query ? termsOf(query).map(hasTerm) : []),
  );
  const wanted = and(
    status === "unpaid"
      ? IS_OWED
      : status === "overdue"
        ? isOverdue(shop)
        : status === "all"
          ? undefined
          : eq(bookInvoices.state, status),
    narrowed,
  );
  const { sums, billed, rows, unknown } = await shop.store.read(async (q) => ({
    unknown: owed
      ? await invoiceSums(
          q,
          shop,
          and(eq(bookInvoices.state, "unknown"), gt(bookInvoices.dueMinor, 0), narrowed),
        )
      : [],
    sums: await invoiceSums(q, shop, wanted, owed ? "dueMinor" : "totalMinor"),
    billed:
      status === "all" &&
      (await invoiceSums(
        q,
        shop,
        and(wanted, notInArray(bookInvoices.state, ["draft", "cancelled"])),
        "totalMinor",
      )),
    rows: await q
      .select({ invoice: bookInvoices.invoice })
      .from(bookInvoices)
      .where(inInvoices(shop, wanted))
      .orderBy(...(owed ? SOONEST_DUE : [desc(bookInvoices.createdAt), desc(bookInvoices.number)]))
      .limit(paging.limit)
      .offset(offsetOf(paging)),
  }));
  const day = today(shop);
  const invoices = rows.map(({ invoice }) => invoiceRow(invoice, day));
  const matches = sumOf(sums, (sum) => sum.count);
  const unbilled = matches - sumOf(billed || sums, (sum) => sum.count);
  return {
    ...tally(matches, billed || sums, paging),
    invoices,
    ...when,
    ...(unbilled > 0 && {
      notice: `The totals leave out ${unbilled} that ${unbilled === 1 ? "is" : "are"} unsent or cancelled.`,
    }),
    ...(unknown.length > 0 && { notice: unknownNotice(unknown) }),
  };
}

function hasTerm({ words, amounts }: Term): SQL | undefined {
  const { totalMinor, dueMinor, currency } = bookInvoices;
  return or(
    words === undefined ? undefined : hasWords(bookInvoices.words, words),
    ofAmount(totalMinor, currency, amounts),
    and(IS_OWED, ofAmount(dueMinor, currency, amounts) ?? sql`1 = 0`),
  );
}

/** Such an invoice may be owed or withdrawn, so it is neither counted nor passed over in silence. */
export function unknownNotice(sums: { currency: string; minor: number }[]): string {
  return `Not counted: ${sums.map(formatMoney).join(" and ")} is due on invoices whose status PayPilot does not know. They are listed under all invoices; check them in PayPal.`;
}

export function invoiceSums(
  q: Queries,
  shop: Shop,
  wanted: SQL | undefined,
  figure: "dueMinor" | "totalMinor" = "dueMinor",
) {
  return q
    .select({ currency: bookInvoices.currency, count: count(), minor: total(bookInvoices[figure]) })
    .from(bookInvoices)
    .where(inInvoices(shop, wanted))
    .groupBy(bookInvoices.currency);
}

/** Read from PayPal itself, since a list has neither items nor payments. */
export async function invoiceDetail(shop: Shop, typed: string): Promise<InvoiceDetail> {
  const invoice = await findInvoice(shop, typed);
  const { discount, shipping, minimumPayment, cc, lastSentAt } = invoice;
  return {
    ...invoiceRow(invoice, today(shop)),
    paid: toAmount(invoice.paid),
    refunded: toAmount(invoice.refunded),
    tax: toAmount(invoice.tax),
    shipping: shipping && toAmount(shipping),
    discount: toDiscount(discount),
    items: invoice.items.map(({ name, description, quantity, unitPrice, tax, discount }) => ({
      item: name,
      description,
      quantity,
      unit_price: toAmount(unitPrice),
      tax_percent: tax?.percent,
      discount: toDiscount(discount),
    })),
    tax_basis: invoice.taxBasis,
    allow_partial: invoice.allowPartial || undefined,
    minimum_payment: minimumPayment && toAmount(minimumPayment),
    cc: cc.length > 0 ? cc : undefined,
    shared: ["UNPAID", "SHARED"].includes(invoice.status) || undefined,
    payments: invoice.payments.map(toPayment),
    refunds: invoice.refunds.map(toPayment),
    note: invoice.note,
    memo: invoice.memo,
    last_sent_at: lastSentAt ? iso(lastSentAt) : undefined,
    // Until it is sent, and once it is cancelled, the link opens nothing that can be paid.
    pay_url: ["draft", "cancelled"].includes(meaningOf(invoice).state) ? undefined : invoice.payUrl,
    ...asOf(shop),
  };
}

function toDiscount(discount: Discount | undefined) {
  return discount && ("percent" in discount ? `${Number(discount.percent)}%` : toAmount(discount.amount));
}

export function invoiceRow(invoice: Invoice, day: Day): InvoiceRow {
  const { id, number, customer, dueDate, due } = invoice;
  const { state, standing } = meaningOf(invoice);
  const owed = state === "owed";
  return {
    id,
    number,
    status: standing,
    customer: customer.name ?? customer.email ?? "No customer",
    email: customer.email,
    total: toAmount(invoice.total),
    due: toAmount(owed || state === "unknown" ? due : { ...due, minor: 0 }),
    date: invoice.invoiceDate,
    due_date: dueDate,
    days_overdue: owed && dueDate && dueDate < day ? daysBetween(dueDate, day) : undefined,
    reference: invoice.reference,
  };
}

export function toPayment({ id, amount, day, method, offline }: InvoiceEntry): InvoicePayment {
  return { id, amount: toAmount(amount), date: day, method: method?.toLowerCase(), offline };
}
