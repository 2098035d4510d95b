import { z } from "zod";
import { CUSTOMER_SORTS, listCustomers } from "@/lib/books/answers/customers";
import { defineTool } from "@/lib/engine/tool";
import { day, handle, page } from "../common/arguments";
import { listOutput, toolPage } from "../common/model-result";

export const customerList = defineTool({
  name: "customer_list",
  title: "List customers",
  description: "Find customers: email, paid, owed, saved method. With dates, only those who paid then.",
  examples: [
    { say: "Who are my best customers?", args: { sort: "paid" } },
    { say: "What is {customer}'s email address?", args: { query: "{customer}" } },
    { say: "Who bought from us {period}?", args: { from: "2025-03-01", to: "2025-03-31" } },
  ],
  effect: "reads",
  outsideText: { by: ["name", "other_names", "email"] },
  input: z.strictObject({
    query: handle.optional(),
    from: day.optional(),
    to: day.optional(),
    sort: z.enum(CUSTOMER_SORTS).optional(),
    page,
  }),
  run: async ({ shop }, args) =>
    listOutput(await listCustomers(shop, args, toolPage(args.page)), "customers", ["customer_id"]),
});
