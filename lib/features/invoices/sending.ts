import { type Intent, intent } from "@/lib/engine/intent";
import type { Invoice } from "@/lib/shared/paypal-records";
import type { Shop } from "@/lib/shop";
import { type Evidence, planSending, planSharing, sendInvoice } from "./operations/send";
import { differences } from "./terms";

/** Asks for an invoice to be emailed, whichever tool wants it. */
export function sendingOf(shop: Shop, invoice: Invoice, evidence?: Evidence): Intent {
  return intent({
    operation: sendInvoice,
    target: invoice.id,
    amount: invoice.total,
    sendsSame: (earlier) => !earlier.share && differences(earlier.invoice, invoice).length === 0,
    draft: () => planSending(shop, invoice, evidence),
  });
}

/** Asks for a draft to become payable by its link alone. */
export function sharingOf(shop: Shop, invoice: Invoice): Intent {
  return intent({
    operation: sendInvoice,
    target: invoice.id,
    amount: invoice.total,
    sendsSame: (earlier) => earlier.share === true && differences(earlier.invoice, invoice).length === 0,
    draft: () => planSharing(shop, invoice),
  });
}
