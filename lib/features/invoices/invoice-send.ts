import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { defineTool } from "@/lib/engine/tool";
import { isOwed } from "@/lib/paypal/invoice-reply";
import { flag, handle, repeat } from "../common/arguments";
import { invoiceResult } from "./operations/outcome";
import { sendingOf, sharingOf } from "./sending";

export const invoiceSend = defineTool({
  name: "invoice_send",
  title: "Send an invoice",
  description: "Email a draft invoice to its customer, after Confirm. share: only get its pay_url.",
  examples: [
    { say: "Send invoice {draft}", args: { invoice: "{draft}" } },
    { say: "Give me a link for invoice {draft}, with no email", args: { invoice: "{draft}", share: true } },
  ],
  effect: "waits",
  input: z.strictObject({ invoice: handle, share: flag.optional(), repeat }),
  async prepare({ shop }, args) {
    const invoice = await findInvoice(shop, args.invoice);
    if (args.share && isOwed(invoice))
      return { result: { ...invoiceResult(invoice), notice: "It can be paid already. Nothing was sent." } };
    return { ...(args.share ? sharingOf : sendingOf)(shop, invoice), repeat: args.repeat };
  },
});
