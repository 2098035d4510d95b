import { Readable } from "node:stream";
import { z } from "zod";
import { monthEndCsv } from "../../books/answers/csv";
import { CUSTOMER_SORTS, listCustomers } from "../../books/answers/customers";
import { DISPUTE_FILTERS, listDisputes } from "../../books/answers/disputes";
import { INVOICE_FILTERS, invoiceDetail, listInvoices } from "../../books/answers/invoices";
import { monthEnd } from "../../books/answers/month-end";
import { overview } from "../../books/answers/overview";
import { listPayments, PAYMENT_KINDS } from "../../books/answers/payments";
import { type Days, daysOr, firstOfMonth, monthOf, today } from "../../books/answers/period";
import { statusReport } from "../../books/answers/status-report";
import { orLastCopy } from "../../books/last-copy";
import { syncStatus } from "../../books/status";
import { amount, day, page, text } from "../../features/common/arguments";
import type { Shop } from "../../shop";
import { route } from "../route";

const ROWS_A_PAGE = 50;

const words = text(254).optional();
const days = { from: day.optional(), to: day.optional() };
const period = z
  .object({
    ...days,
    month: z
      .string()
      .regex(/^[1-8]\d{3}-(0[1-9]|1[0-2])$/, "is not a month in the form YYYY-MM")
      .optional(),
  })
  .refine(({ month, from, to }) => !month || !(from || to), "Give either month, or from and to");

const paging = (number = 1) => ({ page: number, size: ROWS_A_PAGE, limit: ROWS_A_PAGE });

/** Last month, unless another month or other days are given. */
function periodOf(shop: Shop, { month, ...given }: z.output<typeof period>): Days {
  if (given.from || given.to) return daysOr(shop, given);
  return monthOf(month ?? firstOfMonth(today(shop), -1));
}

/** A page is given the last copy where PayPal is slow or down. A program waits, or gets the error. */
function forPages<Query>(answer: (shop: Shop, query: Query) => Promise<object>) {
  return ({ shop, query, channel }: { shop: Shop; query: Query; channel: string }) =>
    channel === "page" ? orLastCopy(shop, (patient) => answer(patient, query)) : answer(shop, query);
}

export const bookRoutes = [
  route({
    method: "GET",
    path: "/api/books",
    role: "viewer",
    summary: "Says how far the local copy of PayPal's records has got, and what is failing.",
    handle: ({ shop }) => syncStatus(shop),
  }),
  route({
    method: "GET",
    path: "/api/overview",
    role: "viewer",
    summary: "Balance, takings (by default of 30 days) and receivables. Each can fail by itself.",
    query: z.object(days),
    handle: forPages((shop, query) => overview(shop, query)),
  }),
  route({
    method: "GET",
    path: "/api/invoices",
    role: "viewer",
    summary: "Lists invoices, with the count and totals of every match.",
    query: z.object({
      status: z.enum(INVOICE_FILTERS).optional(),
      customer: words,
      query: words,
      due_by: day.optional(),
      page,
    }),
    handle: forPages((shop, query) => listInvoices(shop, query, paging(query.page))),
  }),
  route({
    method: "GET",
    path: "/api/invoices/{id}",
    role: "viewer",
    summary: "One invoice as PayPal has it now, by its id or number.",
    statuses: { 404: "There is no such invoice." },
    handle: ({ shop, params }) => invoiceDetail(shop, params.id),
  }),
  route({
    method: "GET",
    path: "/api/payments",
    role: "viewer",
    summary: "Lists payments, refunds, money sent, holds or subscriptions, newest first.",
    query: z.object({
      kind: z.enum(PAYMENT_KINDS).optional(),
      customer: words,
      query: words,
      amount: amount.optional(),
      ...days,
      page,
    }),
    handle: forPages((shop, query) =>
      listPayments(shop, { ...query, text: query.query }, paging(query.page)),
    ),
  }),
  route({
    method: "GET",
    path: "/api/payments/{id}",
    role: "viewer",
    summary: "How anything stands at PayPal now, by its id or reference.",
    statuses: { 404: "Nothing has that id or reference." },
    handle: ({ shop, params }) => statusReport(shop, params.id),
  }),
  route({
    method: "GET",
    path: "/api/customers",
    role: "viewer",
    summary: "Lists customers, with what each has paid and owes.",
    query: z.object({ query: words, ...days, sort: z.enum(CUSTOMER_SORTS).optional(), page }),
    handle: forPages((shop, query) => listCustomers(shop, query, paging(query.page))),
  }),
  route({
    method: "GET",
    path: "/api/disputes",
    role: "viewer",
    summary: "Lists disputes, the nearest deadline first.",
    query: z.object({ status: z.enum(DISPUTE_FILTERS).optional(), page }),
    handle: forPages((shop, query) => listDisputes(shop, query, paging(query.page))),
  }),
  route({
    method: "GET",
    path: "/api/month-end",
    role: "viewer",
    summary:
      "Totals by currency that lead from the opening to the closing balance, by default of last month.",
    query: period,
    handle: ({ shop, query }) => monthEnd(shop, periodOf(shop, query)),
  }),
  route({
    method: "GET",
    path: "/api/month-end.csv",
    role: "viewer",
    summary: "Every transaction of a period as CSV, by default of last month.",
    query: period,
    async handle({ shop, query }) {
      const { from, to } = periodOf(shop, query);
      const lines = Readable.from(await monthEndCsv(shop, { from, to }), { objectMode: false });
      return new Response(Readable.toWeb(lines) as ReadableStream, {
        headers: {
          "content-type": "text/csv; charset=utf-8",
          "content-disposition": `attachment; filename="paypal-${from}-to-${to}.csv"`,
        },
      });
    },
  }),
];
