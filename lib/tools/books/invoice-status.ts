import { z } from "zod";
import { invoiceDetail } from "../../books/answers/invoices";
import { handle } from "../arguments";
import { defineTool } from "../tool";
import { briefOf } from "./brief";

export const invoiceStatus = defineTool({
  name: "invoice_status",
  title: "Show an invoice",
  description: "Show one invoice, by id or number, with its items, payments and pay_url.",
  effect: "reads",
  input: z.strictObject({ invoice: handle }),
  async run({ shop }, { invoice }) {
    const result = await invoiceDetail(shop, invoice);
    return { result, brief: briefOf(result) };
  },
});
