import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { STATUS_MEANINGS } from "@/lib/shared/invoice-status";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail, ProblemError } from "@/lib/shared/problem";
import { handle, repeat } from "../common/arguments";
import { deletedLately } from "./history";
import { cancelInvoice, isUnsent } from "./operations/cancel";
import { partyTo, shown, statusWords } from "./terms";

export const invoiceCancel = defineTool({
  name: "invoice_cancel",
  title: "Cancel an invoice",
  description: "Cancel an unpaid invoice, or delete a draft. For a paid one use refund_payment.",
  examples: [
    { say: "Cancel invoice {invoice}", args: { invoice: "{invoice}" } },
    { say: "Delete draft {draft}, it was a mistake", args: { invoice: "{draft}" } },
  ],
  effect: "waits",
  input: z.strictObject({ invoice: handle, repeat }),

  async prepare({ shop }, args) {
    const call = { operation: cancelInvoice, amount: null, repeat: args.repeat };
    let invoice: Invoice;
    try {
      invoice = await findInvoice(shop, args.invoice);
    } catch (error) {
      // Asking twice to delete a draft is a repeat, though PayPal no longer knows of the draft.
      const gone = error instanceof ProblemError && error.code === "not_found";
      const target = gone && (await deletedLately(shop, args.invoice));
      if (!target) throw error;
      return intent({ ...call, target, draft: () => Promise.reject(error) });
    }
    return intent({ ...call, target: invoice.id, draft: async () => draftFor(invoice) });
  },
});

function draftFor(invoice: Invoice) {
  if (!isUnsent(invoice) && STATUS_MEANINGS[invoice.status].standing !== "unpaid") {
    const instead =
      invoice.paid.minor > invoice.refunded.minor ? " To give the money back, use refund_payment." : "";
    const standing = `Invoice ${invoice.number} is already ${statusWords(invoice)}`;
    fail("wrong_status", `${standing}, so it cannot be cancelled.${instead}`);
  }
  return { plan: { invoice: shown(invoice) }, party: partyTo(invoice), recordAmounts: [invoice.total] };
}
