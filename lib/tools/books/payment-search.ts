import { z } from "zod";
import { listPayments, PAYMENT_KINDS } from "../../books/answers/payments";
import { amount, day, handle, page } from "../arguments";
import { defineTool } from "../tool";
import { listOutput, toolPage } from "./brief";

export const paymentSearch = defineTool({
  name: "payment_search",
  title: "Search payments",
  description:
    "Find payments received (default), refunds, money sent, holds or subscriptions, newest first. count and totals cover all matches. text searches notes, items and references.",
  effect: "reads",
  input: z.strictObject({
    kind: z.enum(PAYMENT_KINDS).optional(),
    customer: handle.optional(),
    from: day.optional(),
    to: day.optional(),
    amount: amount.optional(),
    text: handle.optional(),
    page,
  }),
  run: async ({ shop }, args) =>
    listOutput(await listPayments(shop, args, toolPage(args.page)), "payments", [
      "kind",
      "invoice_id",
      "unreported",
    ]),
});
