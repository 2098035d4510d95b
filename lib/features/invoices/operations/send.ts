import type { Attempt, Operation, Outcome, PreparedPlan } from "@/lib/engine/operation";
import { ifFound } from "@/lib/paypal/errors";
import { isOpen, isOwed } from "@/lib/paypal/invoice-reply";
import { formatMoney, toAmount } from "@/lib/shared/money";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { addDays, dayOf, formatDay } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { doubtsAbout, madeBy } from "../history";
import { drawTerms, partyTo, type ShownInvoice, shown, statusWords, whyChanged } from "../terms";
import { invoiceDone, readBack, refuseChangedResend } from "./outcome";

type Plan = {
  invoice: ShownInvoice;
  /** It becomes payable by its link, and nobody is emailed. */
  share?: true;
};

/** Given by a tool that has just written the invoice, whose figures are then the caller's and not PayPal's. */
export type Evidence = Omit<PreparedPlan<Plan>, "plan" | "heldPlan">;

/** The last two were shared by their link and never emailed. */
export const canBeSent = ({ status }: Invoice) => ["DRAFT", "UNPAID", "SHARED"].includes(status);

export async function planSending(
  shop: Shop,
  invoice: Invoice,
  evidence: Evidence = { recordAmounts: [invoice.total] },
): Promise<PreparedPlan<Plan>> {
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
}

export async function planSharing(shop: Shop, invoice: Invoice): Promise<PreparedPlan<Plan>> {
  const { id, number, status, invoiceDate = "" } = invoice;
  if (status !== "DRAFT")
    fail("wrong_status", `Invoice ${number} is ${statusWords(invoice)}, so it cannot be shared.`);
  // A draft of ours has PayPal's own today, which can be our tomorrow.
  const latest = addDays(dayOf(shop.now(), shop.timeZone), (await madeBy(shop, id)) ? 1 : 0);
  if (invoiceDate > latest) {
    fail(
      "invalid_date",
      `Invoice ${number} is dated ${formatDay(invoiceDate)}, and PayPal would email it on that day. Share it then, or change its date in PayPal.`,
    );
  }
  return {
    plan: { invoice: shown(invoice), share: true },
    party: partyTo(invoice),
    recordAmounts: [invoice.total],
    warnings: await doubtsAbout(shop, id),
  };
}

export const sendInvoice: Operation<Plan> = {
  kind: "invoice_send",
  waits: () => true,
  whyStale: whyChanged,
  redraw: async (shop, { invoice, share }) =>
    (share ? planSharing : planSending)(shop, await shop.paypal.invoices.get(invoice.id)),
  // PayPal refuses to send an invoice twice.
  resendable: true,

  card({ invoice, share }) {
    const { lines, table } = drawTerms(invoice);
    const dated = invoice.invoiceDate ? `, dated ${formatDay(invoice.invoiceDate)}` : "";
    return {
      summary: share
        ? `Get a link for ${nameOf(invoice.customer)} to pay an invoice for ${formatMoney(invoice.total)}`
        : `Send ${nameOf(invoice.customer)} an invoice for ${formatMoney(invoice.total)}`,
      direction: "in",
      amount: toAmount(invoice.total),
      counterparty: nameOf(invoice.customer),
      lines: [
        { label: "Invoice", value: invoice.number + dated },
        ...linesOf({ Email: share && "None is sent. You pass the link on" }),
        ...lines,
        ...linesOf(invoice.customerDetails ?? {}),
      ],
      table,
    };
  },

  async send(attempt, plan) {
    const { invoice } = plan;
    await refuseChangedResend(attempt, plan);
    if (!plan.share) return email(attempt, invoice);
    await attempt.write.shareInvoice(invoice.id);
    const current = await readBack(attempt.shop, invoice.id);
    return shared(current && current.status !== "DRAFT" ? current : { ...invoice, status: "UNPAID" });
  },

  async lookUp({ shop }, { invoice, share }) {
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    if (!current) return undefined;
    if (share) return current.status === "DRAFT" ? undefined : shared(current);
    const wentOut =
      current.status === "SENT" ||
      current.status === "SCHEDULED" ||
      current.lastSentAt !== invoice.lastSentAt;
    return wentOut ? sent(current) : undefined;
  },

  lookFor: ({ invoice }) =>
    `Under Invoicing, open invoice ${invoice.number} and see whether it has been sent.`,

  async stillRepeats({ shop }, { invoice, share }) {
    // It can still be emailed, and to share it again only gives its link.
    if (share) return false;
    const current = await ifFound(shop.paypal.invoices.get(invoice.id));
    return current !== undefined && isOpen(current);
  },
};

export async function email({ shop, write }: Attempt, invoice: ShownInvoice): Promise<Outcome> {
  await write.sendInvoice(invoice.id);
  const current = await readBack(shop, invoice.id);
  return sent(current && current.status !== invoice.status ? current : { ...invoice, status: "SENT" });
}

function shared(invoice: ShownInvoice): Outcome {
  if (invoice.status === "SCHEDULED" || invoice.status === "SENT") return sent(invoice);
  return invoiceDone(
    invoice,
    `Invoice ${invoice.number}, for ${formatMoney(invoice.total)}, can now be paid by its link. No email was sent.`,
  );
}

export function sent(invoice: ShownInvoice): Outcome {
  const to = nameAndEmail(invoice.customer);
  const message =
    invoice.status === "SCHEDULED" && invoice.invoiceDate
      ? `Invoice ${invoice.number} is scheduled. PayPal emails it to ${to} on its date, ${formatDay(invoice.invoiceDate)}.`
      : `Sent invoice ${invoice.number}, for ${formatMoney(invoice.total)}, to ${to}.`;
  return invoiceDone(invoice, message);
}
