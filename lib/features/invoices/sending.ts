import type { Intent, PreparedPlan } from "@/lib/engine/operation";
import { isOwed } from "@/lib/paypal/invoice-reply";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { doubtsAbout } from "./history";
import { sendInvoice } from "./operations/send";
import { partyTo, type ShownInvoice, shown, statusWords } from "./terms";

type Plan = { invoice: ShownInvoice };

/** An UNPAID invoice was shared by its link and never emailed. */
export const canBeSent = ({ status }: Invoice) => status === "DRAFT" || status === "UNPAID";

/**
 * Asks for an invoice to be emailed, whichever tool wants it. A tool that has just written the invoice
 * gives `evidence`, since its figures are then the caller's and not yet PayPal's records.
 */
export function sendingOf(
  shop: Shop,
  invoice: Invoice,
  evidence: Omit<PreparedPlan<Plan>, "plan"> = { recordAmounts: [invoice.total] },
): Intent<Plan> {
  return {
    operation: sendInvoice,
    target: invoice.id,
    amount: invoice.total,
    async draft() {
      const subject = `Invoice ${invoice.number}`;
      if (!canBeSent(invoice)) {
        const instead = isOwed(invoice) ? " To email the customer again, use invoice_remind." : "";
        fail("wrong_status", `${subject} is ${statusWords(invoice)}, so it cannot be sent.${instead}`);
      }
      if (!invoice.customer.email) {
        fail("email_needed", `${subject} has no email address. Give it one with invoice_update.`);
      }
      const warnings = [...(await doubtsAbout(shop, invoice.id)), ...(evidence.warnings ?? [])];
      return { plan: { invoice: shown(invoice) }, party: partyTo(invoice), ...evidence, warnings };
    },
  };
}
