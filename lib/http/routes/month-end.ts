import { z } from "zod";
import { monthEndCsv } from "../../books/answers/csv";
import { monthEnd } from "../../books/answers/month-end";
import { type Days, daysOr, firstOfMonth, monthOf, today } from "../../books/answers/period";
import { day, page } from "../../features/common/arguments";
import { bankFile, bankFileLength } from "../../features/reports/bank-file";
import { CURRENCIES } from "../../shared/money";
import { BANK_FORMATS, BANK_LINES_A_PART, DATE_ORDERS } from "../../shared/report";
import type { Shop } from "../../shop";
import { csvReply } from "../csv-reply";
import { route } from "../route";

const period = z
  .object({
    from: day.optional(),
    to: day.optional(),
    month: z
      .string()
      .regex(/^[1-8]\d{3}-(0[1-9]|1[0-2])$/, "is not a month in the form YYYY-MM")
      .optional(),
  })
  .refine(({ month, from, to }) => !month || !(from || to), "Give either month, or from and to");

const currency = z
  .string()
  .toUpperCase()
  .refine((code) => CURRENCIES.includes(code), "is not one of PayPal's currencies, such as USD")
  .optional();

/** Last month, unless another month or other days are given. */
function periodOf(shop: Shop, { month, from, to }: z.output<typeof period>): Days {
  if (from || to) return daysOr(shop, { from, to });
  return monthOf(month ?? firstOfMonth(today(shop), -1));
}

export const monthEndRoutes = [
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
    summary:
      "Every transaction of a period as CSV, by default of last month. With a format, one currency's bank statement.",
    query: period
      .safeExtend({
        format: z.enum(BANK_FORMATS).optional(),
        currency,
        date_order: z.enum(DATE_ORDERS).optional(),
        part: page,
      })
      .refine(
        ({ format, currency, date_order, part }) => format || !(currency || date_order || part),
        "Only a bank file takes currency, date_order and part: add format=bank",
      ),
    statuses: { 404: "The file has fewer parts." },
    async handle({ shop, query }) {
      const days = periodOf(shop, query);
      const name = `paypal-${days.from}-to-${days.to}`;
      const { format, currency = shop.currency, date_order: dateOrder = "ymd", part } = query;
      if (!format) return csvReply(name, await monthEndCsv(shop, days));
      const file = await bankFile(shop, { ...days, format, currency, dateOrder, part });
      return csvReply(`${name}-${format}-${currency}${part ? `-part-${part}` : ""}`, file);
    },
  }),
  route({
    method: "GET",
    path: "/api/month-end/bank",
    role: "viewer",
    summary: "Counts the lines of one currency's bank file, and the parts in which it can be imported.",
    query: period.safeExtend({ currency }),
    async handle({ shop, query }) {
      const lines = await bankFileLength(shop, periodOf(shop, query), query.currency ?? shop.currency);
      return { lines, parts: Math.ceil(lines / BANK_LINES_A_PART) };
    },
  }),
];
