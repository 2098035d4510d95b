import { z } from "zod";
import { invoiceDetail } from "@/lib/books/answers/invoices";
import { defineTool } from "@/lib/engine/tool";
import { handle } from "../common/arguments";
import { briefOf } from "../common/model-result";

export const invoiceStatus = defineTool({
  name: "invoice_status",
  title: "Show an invoice",
  description: "One invoice (id or number): items, payments, pay_url.",
  examples: [
    { say: "Show invoice {invoice}", args: { invoice: "{invoice}" } },
    { say: "Has invoice {invoice} been settled, or is some left?", args: { invoice: "{invoice}" } },
  ],
  effect: "reads",
  outsideText: { by: ["customer", "email"], ids: ["id", "number"] },
  input: z.strictObject({ invoice: handle }),
  async run({ shop }, { invoice }) {
    const result = await invoiceDetail(shop, invoice);
    return { result, modelResult: briefOf(result) };
  },
});
