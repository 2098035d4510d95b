import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { defineTool } from "@/lib/engine/tool";
import { handle, repeat } from "../common/arguments";
import { sendingOf } from "./sending";

export const invoiceSend = defineTool({
  name: "invoice_send",
  title: "Send an invoice",
  description: "Email an existing draft invoice (id or number) to its customer, after Confirm.",
  examples: [{ say: "Send invoice {draft}", args: { invoice: "{draft}" } }],
  effect: "waits",
  input: z.strictObject({ invoice: handle, repeat }),
  async prepare({ shop }, args) {
    return { ...sendingOf(shop, await findInvoice(shop, args.invoice)), repeat: args.repeat };
  },
});
