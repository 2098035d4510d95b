import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { nameAndEmail, nameOf } from "../../common/card-words";
import { type ShownInvoice, whyChanged } from "../terms";
import { invoiceDone, refuseChangedResend } from "./outcome";

type Plan = { invoice: ShownInvoice };

/** PayPal deletes what the customer has never seen, and cancels the rest. */
export const isUnsent = ({ status }: ShownInvoice) => status === "DRAFT" || status === "SCHEDULED";

export const cancelInvoice: Operation<Plan> = {
  kind: "invoice_cancel",
  waits: () => true,
  whyStale: whyChanged,
  // An invoice can be cancelled or deleted only once.
  resendable: true,

  card({ invoice }) {
    const verb = isUnsent(invoice) ? "Delete unsent" : "Cancel";
    const effect = isUnsent(invoice)
      ? "It is removed, and no email is sent"
      : "It can no longer be paid, and PayPal tells the customer";
    return {
      summary: `${verb} invoice ${invoice.number}, for ${formatMoney(invoice.total)} to ${nameOf(invoice.customer)}`,
      direction: "none",
      amount: toAmount(invoice.total),
      counterparty: nameOf(invoice.customer),
      lines: [
        { label: "Invoice", value: invoice.number },
        { label: "To", value: nameAndEmail(invoice.customer) },
        { label: "Effect", value: effect },
      ],
    };
  },

  async send(attempt, plan) {
    const { invoice } = plan;
    await refuseChangedResend(attempt, plan);
    await (isUnsent(invoice)
      ? attempt.write.deleteInvoice(invoice.id)
      : attempt.write.cancelInvoice(invoice.id));
    return withdrawn(invoice);
  },

  async lookUp({ shop }, { invoice }) {
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    const landed = isUnsent(invoice) ? !current : current?.status === "CANCELLED";
    return landed ? withdrawn(invoice) : undefined;
  },

  lookFor: ({ invoice }) =>
    `Under Invoicing, see whether invoice ${invoice.number} is ${isUnsent(invoice) ? "gone" : "cancelled"}.`,
};

function withdrawn(invoice: ShownInvoice): Outcome {
  const cancelled = { ...invoice, status: "CANCELLED" } as const;
  return isUnsent(invoice)
    ? invoiceDone(cancelled, `Deleted unsent invoice ${invoice.number}.`, { status: "deleted" })
    : invoiceDone(cancelled, `Cancelled invoice ${invoice.number} to ${nameOf(invoice.customer)}.`);
}
