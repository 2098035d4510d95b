import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { formatMoney, type Money, toAmount } from "@/lib/shared/money";
import type { Invoice, InvoiceEntry } from "@/lib/shared/paypal-records";
import { formatDay } from "@/lib/shared/time";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { type ShownInvoice, stillDue, whyChanged } from "../terms";
import { methodWords } from "./mark-paid";
import { invoiceDone, readBack, refuseChangedResend } from "./outcome";

export type RecordedPayment = InvoiceEntry & { id: string };

type Plan = {
  invoice: ShownInvoice;
  payment: RecordedPayment;
  /** The ids of all that were recorded on it then. */
  among: string[];
};

export function recordedOn({ payments }: Invoice): RecordedPayment[] {
  return payments.flatMap(({ id, ...entry }) => (id && entry.offline ? { id, ...entry } : []));
}

/** Whether a payment has been recorded since the plan was made, which another undoing would then mean. */
export function recordedSince({ among }: Plan, invoice: Invoice): boolean {
  return recordedOn(invoice).some(({ id }) => !among.includes(id));
}

export const undoInvoicePayment: Operation<Plan> = {
  kind: "invoice_undo_payment",
  waits: () => true,
  // It names one record, which can be deleted only once.
  resendable: true,

  async whyStale(shop, plan) {
    const current = await ifFound(shop.paypal.invoices.get(plan.invoice.id));
    if (current && isGone(plan, current)) return `Invoice ${plan.invoice.number} no longer has that payment.`;
    return whyChanged(shop, plan);
  },

  card(plan) {
    const { invoice, payment } = plan;
    return {
      summary: `Remove the recorded payment of ${formatMoney(payment.amount)} from ${nameOf(invoice.customer)}`,
      direction: "none",
      amount: toAmount(payment.amount),
      counterparty: nameOf(invoice.customer),
      lines: linesOf({
        Invoice: `${invoice.number}, for ${formatMoney(invoice.total)}`,
        From: nameAndEmail(invoice.customer),
        Method: methodWords(payment.method),
        "Paid on": payment.day && formatDay(payment.day),
        "Due after this": formatMoney(dueAfter(plan)),
        Effect: "Only the record goes. No money moves",
      }),
    };
  },

  async send(attempt, plan) {
    const { invoice, payment } = plan;
    await refuseChangedResend(attempt, plan);
    await attempt.write.deleteInvoicePayment(invoice.id, payment.id);
    const paid = { ...invoice.paid, minor: invoice.paid.minor - payment.amount.minor };
    const status = paid.minor > 0 ? "PARTIALLY_PAID" : "UNPAID";
    const current = await readBack(attempt.shop, invoice.id);
    return removed(plan, current ?? { ...invoice, paid, status, due: dueAfter(plan) });
  },

  async lookUp({ shop }, plan) {
    const current = await ifFound(shop.paypal.invoices.get(plan.invoice.id));
    return current && isGone(plan, current) ? removed(plan, current) : undefined;
  },

  lookFor: ({ invoice, payment }) =>
    `Under Invoicing, open invoice ${invoice.number} and see whether its recorded payment of ${formatMoney(payment.amount)} is gone.`,

  async stillRepeats({ shop }, plan) {
    const current = await ifFound(shop.paypal.invoices.get(plan.invoice.id));
    return !current || !recordedSince(plan, current);
  },
};

function isGone({ payment }: Plan, { payments }: Invoice): boolean {
  return payments.every(({ id }) => id !== payment.id);
}

function dueAfter({ invoice, payment }: Plan): Money {
  return { ...payment.amount, minor: stillDue(invoice).minor + payment.amount.minor };
}

function removed({ payment }: Plan, invoice: ShownInvoice): Outcome {
  return invoiceDone(
    invoice,
    `Removed the recorded payment of ${formatMoney(payment.amount)} from invoice ${invoice.number}. ${formatMoney(stillDue(invoice))} is due.`,
    { payment_id: payment.id, amount: toAmount(payment.amount) },
  );
}
