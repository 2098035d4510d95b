import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import type { OfflinePayment } from "@/lib/paypal/invoices";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import { formatDay } from "@/lib/shared/time";
import { nameAndEmail, nameOf } from "../../common/card-words";
import { type ShownInvoice, stillDue, whyChanged } from "../terms";
import { invoiceDone, tagOf } from "./outcome";

type Plan = { invoice: ShownInvoice; payment: Omit<OfflinePayment, "note"> };

const METHODS = { CASH: "Cash", CHECK: "Check", BANK_TRANSFER: "Bank transfer", OTHER: "Other" };

export const markInvoicePaid: Operation<Plan> = {
  kind: "invoice_mark_paid",
  waits: () => true,
  whyStale: whyChanged,
  // PayPal records the same payment twice if it is sent twice.
  resendable: false,

  card: (plan) => {
    const { invoice, payment } = plan;
    return {
      summary: `Record ${formatMoney(payment.amount)} from ${nameOf(invoice.customer)} as paid outside PayPal`,
      direction: "none",
      amount: toAmount(payment.amount),
      counterparty: nameOf(invoice.customer),
      lines: [
        { label: "Invoice", value: `${invoice.number}, for ${formatMoney(invoice.total)}` },
        { label: "From", value: nameAndEmail(invoice.customer) },
        { label: "Method", value: METHODS[payment.method] },
        { label: "Paid on", value: formatDay(payment.day) },
        { label: "Due after this", value: formatMoney(dueAfter(plan)) },
      ],
    };
  },

  async send(attempt, plan) {
    const id = await attempt.write.recordInvoicePayment(plan.invoice.id, {
      ...plan.payment,
      note: tagOf(attempt),
    });
    return recorded(plan, id);
  },

  async lookUp(trace, plan) {
    const current = await ifFound(trace.shop.paypal.invoices.get(plan.invoice.id));
    const ours = current?.payments.find((payment) => payment.note?.includes(tagOf(trace)));
    return ours && recorded(plan, ours.id);
  },

  lookFor: ({ invoice, payment }) =>
    `Under Invoicing, open invoice ${invoice.number} and look for a recorded payment of ${formatMoney(payment.amount)} on ${formatDay(payment.day)}.`,
};

function dueAfter({ invoice, payment }: Plan): Money {
  return { ...payment.amount, minor: stillDue(invoice).minor - payment.amount.minor };
}

function recorded(plan: Plan, paymentId: string | undefined): Outcome {
  const { invoice, payment } = plan;
  const left = dueAfter(plan);
  const paid = { ...invoice.paid, minor: invoice.paid.minor + payment.amount.minor };
  const rest = left.minor > 0 ? `${formatMoney(left)} is still due.` : "It is paid in full.";
  return invoiceDone(
    { ...invoice, paid, due: left, status: left.minor > 0 ? "PARTIALLY_PAID" : "MARKED_AS_PAID" },
    `Recorded ${formatMoney(payment.amount)} on invoice ${invoice.number}. ${rest}`,
    { payment_id: paymentId, amount: toAmount(payment.amount) },
  );
}
