import { z } from "zod";
import { CUSTOMER_SORTS, listCustomers } from "../../books/answers/customers";
import { day, handle, page } from "../arguments";
import { defineTool } from "../tool";
import { listOutput, toolPage } from "./brief";

export const customerList = defineTool({
  name: "customer_list",
  title: "List customers",
  description:
    "List or find customers: email, paid, owed, last payment, saved method (if known). With dates, only those who paid then.",
  effect: "reads",
  input: z.strictObject({
    query: handle.optional(),
    from: day.optional(),
    to: day.optional(),
    sort: z.enum(CUSTOMER_SORTS).optional(),
    page,
  }),
  run: async ({ shop }, args) =>
    listOutput(await listCustomers(shop, args, toolPage(args.page)), "customers"),
});
