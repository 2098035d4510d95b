import type { Operation, Outcome } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { isOpen } from "@/lib/paypal/invoice-reply";
import { formatMoney, toAmount } from "@/lib/shared/money";
import { formatDay } from "@/lib/shared/time";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { drawTerms, type ShownInvoice, whyChanged } from "../terms";
import { invoiceDone, readBack, refuseChangedResend } from "./outcome";

type Plan = { invoice: ShownInvoice };

export const sendInvoice: Operation<Plan> = {
  kind: "invoice_send",
  waits: () => true,
  whyStale: whyChanged,
  // PayPal refuses to send an invoice twice.
  resendable: true,

  card({ invoice }) {
    const { lines, table } = drawTerms(invoice);
    const dated = invoice.invoiceDate ? `, dated ${formatDay(invoice.invoiceDate)}` : "";
    return {
      summary: `Send ${nameOf(invoice.customer)} an invoice for ${formatMoney(invoice.total)}`,
      direction: "in",
      amount: toAmount(invoice.total),
      counterparty: nameOf(invoice.customer),
      lines: [
        { label: "Invoice", value: invoice.number + dated },
        ...lines,
        ...linesOf(invoice.customerDetails ?? {}),
      ],
      table,
    };
  },

  async send(attempt, plan) {
    const { invoice } = plan;
    await refuseChangedResend(attempt, plan);
    await attempt.write.sendInvoice(invoice.id);
    const current = await readBack(attempt.shop, invoice.id);
    return sent(current && current.status !== invoice.status ? current : { ...invoice, status: "SENT" });
  },

  async lookUp({ shop }, { invoice }) {
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    if (!current) return undefined;
    const wentOut =
      current.status === "SENT" ||
      current.status === "SCHEDULED" ||
      current.lastSentAt !== invoice.lastSentAt;
    return wentOut ? sent(current) : undefined;
  },

  lookFor: ({ invoice }) =>
    `Under Invoicing, open invoice ${invoice.number} and see whether it has been sent.`,

  async stillRepeats({ shop }, { invoice }) {
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    return current !== undefined && isOpen(current);
  },
};

function sent(invoice: ShownInvoice): Outcome {
  const to = nameAndEmail(invoice.customer);
  const message =
    invoice.status === "SCHEDULED" && invoice.invoiceDate
      ? `Invoice ${invoice.number} is scheduled. PayPal emails it to ${to} on its date, ${formatDay(invoice.invoiceDate)}.`
      : `Sent invoice ${invoice.number}, for ${formatMoney(invoice.total)}, to ${to}.`;
  return invoiceDone(invoice, message);
}
