import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import type { OfflinePayment } from "@/lib/paypal/invoices";
import { formatMoney, type Money, sameMoney, toAmount } from "@/lib/shared/money";
import type { InvoiceEntry } from "@/lib/shared/paypal-records";
import { formatDay } from "@/lib/shared/time";
import { nameAndEmail, nameOf } from "../../common/card-words";
import { type ShownInvoice, stillDue, whyChanged } from "../terms";
import { invoiceDone, tagOf } from "./outcome";

type Plan = { invoice: ShownInvoice; payment: Omit<OfflinePayment, "note"> };

/** "BANK_TRANSFER" gives "Bank transfer". */
export function methodWords(method = "OTHER"): string {
  return method.charAt(0) + method.slice(1).toLowerCase().replaceAll("_", " ");
}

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
        { label: "Method", value: methodWords(payment.method) },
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

  // One that has been removed can be recorded afresh.
  async stillRepeats(trace, { invoice, payment }) {
    const current = await ifFound(trace.shop.paypal.invoices.get(invoice.id));
    const isIt = ({ offline, note, amount, day = payment.day }: InvoiceEntry) =>
      note?.includes(tagOf(trace)) || (offline && day === payment.day && sameMoney(amount, payment.amount));
    return !current || current.payments.some(isIt);
  },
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
