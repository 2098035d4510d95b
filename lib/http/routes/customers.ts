import { z } from "zod";
import { CUSTOMER_SORTS, listCustomers } from "../../books/answers/customers";
import { ifFeatureEnabled } from "../../books/parts";
import { day, page, text } from "../../features/common/arguments";
import { customerHistory } from "../../features/customers/history";
import { customerStatement } from "../../features/customers/statement";
import { senderOn } from "../../paypal/invoice-reply";
import { forPages } from "../for-pages";
import { route } from "../route";

const ROWS_A_PAGE = 50;

const days = { from: day.optional(), to: day.optional() };
// In the query, since an id is an address or a name and can hold a slash.
const id = z.string().min(1).max(300);
const statuses = { 404: "No customer has that id." };

export const customerRoutes = [
  route({
    method: "GET",
    path: "/api/customers",
    role: "viewer",
    summary: "Lists customers, with what each has paid and owes.",
    query: z.object({ query: text(254).optional(), ...days, sort: z.enum(CUSTOMER_SORTS).optional(), page }),
    handle: forPages((shop, query) =>
      listCustomers(shop, query, { page: query.page ?? 1, size: ROWS_A_PAGE, limit: ROWS_A_PAGE }),
    ),
  }),
  route({
    method: "GET",
    path: "/api/customers/history",
    role: "viewer",
    summary: "One customer's invoices, payments, disputes and schedules, newest first.",
    query: z.object({ id, page }),
    statuses,
    handle: forPages((shop, query) => customerHistory(shop, query.id, query.page)),
  }),
  route({
    method: "GET",
    path: "/api/customers/statement",
    role: "viewer",
    summary: "One customer's statement of account, by default of this year.",
    query: z.object({ id, ...days }),
    statuses,
    handle: ({ shop, query }) => customerStatement(shop, query.id, query),
  }),
  route({
    method: "GET",
    path: "/api/letterhead",
    role: "viewer",
    summary: "The shop's name and addresses, as its invoices give them.",
    handle: async ({ shop }) =>
      senderOn((await ifFeatureEnabled(shop.paypal.invoices.letterhead()))?.invoicer),
  }),
];
