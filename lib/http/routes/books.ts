import { z } from "zod";
import { DISPUTE_FILTERS, listDisputes } from "../../books/answers/disputes";
import { INVOICE_FILTERS, invoiceDetail, listInvoices } from "../../books/answers/invoices";
import { overview } from "../../books/answers/overview";
import { listPayments, PAYMENT_KINDS } from "../../books/answers/payments";
import { statusReport } from "../../books/answers/status-report";
import { syncStatus } from "../../books/status";
import { amount, day, flag, page, text } from "../../features/common/arguments";
import { forPages } from "../for-pages";
import { route } from "../route";

const ROWS_A_PAGE = 50;

const words = text(254).optional();
const days = { from: day.optional(), to: day.optional() };

const paging = (number = 1) => ({ page: number, size: ROWS_A_PAGE, limit: ROWS_A_PAGE });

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
      untracked: flag.optional(),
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
    path: "/api/disputes",
    role: "viewer",
    summary: "Lists disputes, the nearest deadline first.",
    query: z.object({ status: z.enum(DISPUTE_FILTERS).optional(), page }),
    handle: forPages((shop, query) => listDisputes(shop, query, paging(query.page))),
  }),
];
