import { z } from "zod";
import { INVOICE_FILTERS, listInvoices } from "@/lib/books/answers/invoices";
import { defineTool } from "@/lib/engine/tool";
import { day, handle, page } from "../common/arguments";
import { listOutput, toolPage } from "../common/model-result";

export const invoiceList = defineTool({
  name: "invoice_list",
  title: "List invoices",
  description:
    "List invoices, as for who has not paid. Totals cover all matches; for unpaid (overdue too), what is still due.",
  examples: [
    { say: "Who hasn't paid yet?", args: { status: "unpaid" } },
    { say: "Is {client} behind on anything?", args: { status: "overdue", customer: "{client}" } },
    { say: "How much falls due by 9 May 2025?", args: { status: "unpaid", due_by: "2025-05-09" } },
  ],
  effect: "reads",
  outsideText: { by: ["customer", "email"], ids: ["id", "number"] },
  input: z.strictObject({
    status: z.enum(INVOICE_FILTERS).optional(),
    customer: handle.optional().describe("Omit for everyone"),
    due_by: day.optional(),
    page,
  }),
  async run({ shop }, args) {
    const list = await listInvoices(shop, args, toolPage(args.page));
    const onlyRepeatsDue = list.invoices.every(({ total, due }) => total.value === due.value);
    return listOutput(list, "invoices", onlyRepeatsDue ? ["date", "total"] : ["date"]);
  },
});
