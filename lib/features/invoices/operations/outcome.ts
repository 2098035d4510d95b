import type { Attempt, AttemptContext, Outcome } from "@/lib/engine/operation";
import { PayPalError } from "@/lib/paypal/errors";
import { STATUS_MEANINGS } from "@/lib/shared/invoice-status";
import { toAmount } from "@/lib/shared/money";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { type ShownInvoice, stillDue, whyChanged } from "../terms";

/** Success, with the invoice as it now stands for a result. */
export function invoiceDone(
  invoice: ShownInvoice,
  message: string,
  extra: Record<string, unknown> = {},
): Outcome {
  return {
    status: "succeeded",
    message,
    paypalId: invoice.id,
    changed: [{ kind: "invoice", id: invoice.id }],
    result: { ...invoiceResult(invoice), ...extra },
  };
}

export function invoiceResult(invoice: ShownInvoice) {
  const cancelled = STATUS_MEANINGS[invoice.status].state === "cancelled";
  return {
    invoice_id: invoice.id,
    number: invoice.number,
    status: invoice.status.toLowerCase(),
    customer: invoice.customer.name ?? null,
    email: invoice.customer.email ?? null,
    total: toAmount(invoice.total),
    due: toAmount(cancelled ? { ...invoice.total, minor: 0 } : stillDue(invoice)),
    due_date: invoice.dueDate ?? null,
    pay_url: cancelled || invoice.status === "DRAFT" ? null : (invoice.payUrl ?? null),
  };
}

/** Reads an invoice after a write that PayPal has answered, which a failed read must not put in doubt. */
export async function readBack(shop: Shop, id: string): Promise<Invoice | undefined> {
  try {
    return await shop.paypal.invoices.get(id);
  } catch (error) {
    if (error instanceof PayPalError) return undefined;
    throw error;
  }
}

/** Invoices take no request id, so we write it where only the merchant looks, and know our work by it. */
export function tagOf({ requestId }: AttemptContext): string {
  return `PayPilot ${requestId}`;
}

/** A request names only the invoice. Resent after an edit, it would act on something that nobody approved. */
export async function refuseChangedResend(attempt: Attempt, plan: { invoice: ShownInvoice }): Promise<void> {
  const change = attempt.first ? undefined : await whyChanged(attempt.shop, plan);
  if (change) fail("stale", change);
}
