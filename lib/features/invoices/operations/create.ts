import type { Attempt, AttemptContext, Operation, Outcome } from "@/lib/engine/operation";
import { ifFound, PayPalError } from "@/lib/paypal/errors";
import { isOpen } from "@/lib/paypal/invoice-reply";
import type { Letterhead } from "@/lib/paypal/invoice-request";
import { countedUp } from "@/lib/paypal/invoices";
import type { ErrorCode } from "@/lib/shared/error-codes";
import { formatMoney, sameMoney, toAmount } from "@/lib/shared/money";
import type { Invoice } from "@/lib/shared/paypal-records";
import { type Day, dayOf, daysBetween } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { readOnce } from "@/lib/shop/shared-reads";
import { batchCard } from "../../common/batch-card";
import { nameOf } from "../../common/card-words";
import { differences, drawTerms, type ShownInvoice, type Terms } from "../terms";
import { invoiceDone, readBack, tagOf } from "./outcome";
import { email, sent } from "./send";

type Plan = {
  terms: Terms & { customer: { email: string }; dueDate: Day };
  /** Chosen before the first attempt, so that every attempt asks for the same one. */
  number: string;
  /** The shop's today. PayPal dates the invoice by its own. */
  invoiceDate: Day;
  letterhead: Letterhead;
  /** It is also emailed, where one card approves both. */
  send?: true;
};

const AS_APPROVED = ["Total", "To", "Copy to"];

// Each try lost means that another invoice was made in the same moment.
const MAX_NUMBERS_TRIED = 25;

/** Makes a draft. PayPal takes each number once, which is all that keeps a resend from making a second. */
export const createInvoice: Operation<Plan> = {
  kind: "invoice_create",
  waits: ({ send }) => send === true,
  resendable: true,

  card: ({ terms, send }) => ({
    summary: send
      ? `Send ${nameOf(terms.customer)} an invoice for ${formatMoney(terms.total)}`
      : `Draft an invoice of ${formatMoney(terms.total)} to ${nameOf(terms.customer)}`,
    direction: send ? "in" : "none",
    amount: toAmount(terms.total),
    counterparty: nameOf(terms.customer),
    ...drawTerms(terms),
  }),

  batch: {
    done: "sent",
    recurs: true,
    card: (plans, shop) =>
      batchCard(
        plans.map(({ terms }) => ({ amount: terms.total, party: nameOf(terms.customer) })),
        shop,
        {
          direction: "in",
          parties: "customers",
          summary: (total, whom) => `Send invoices for ${total} to ${whom}`,
        },
      ),
    arrange(plans) {
      let last: string | undefined;
      return plans.map((plan) => {
        last = last === undefined ? plan.number : countedUp(last);
        return { ...plan, number: last };
      });
    },
  },

  async redraw(shop, plan) {
    const invoiceDate = dayOf(shop.now(), shop.timeZone);
    const { dueDate } = plan.terms;
    // PayPal refuses an invoice that is due before its own date.
    const terms = { ...plan.terms, dueDate: daysBetween(invoiceDate, dueDate) < 0 ? invoiceDate : dueDate };
    return { plan: { ...plan, terms, invoiceDate, number: await nextNumber(shop) } };
  },

  async send(attempt, plan) {
    const invoice = await makeDraft(attempt, plan);
    if (!plan.send) return drafted(invoice);
    if (invoice.status !== "DRAFT") return sent(invoice);
    const unsent = (code: ErrorCode, why: string): Outcome => {
      const message = `Invoice ${invoice.number} was drafted, and not sent. ${why}`;
      return { ...drafted(invoice), status: "failed", error: { code, message } };
    };
    // PayPal may round another way, and before a resend somebody may have edited the draft.
    const [change] = differences(plan.terms, invoice).filter(([label]) => AS_APPROVED.includes(label));
    if (change)
      return unsent("stale", `${change[0]} is ${change[2]} at PayPal, and was ${change[1]} on the card.`);
    try {
      return await email(attempt, invoice);
    } catch (error) {
      const refused = attempt.first && error instanceof PayPalError && error.code === "paypal_refused";
      if (!refused) throw error;
      return unsent(error.code, error.message);
    }
  },

  async lookUp(trace, plan) {
    const invoice = await findDraft(trace, plan);
    if (!plan.send) return invoice && drafted(invoice);
    // Search lags, so only the invoice itself says whether it has gone out.
    const current = invoice && (await trace.shop.paypal.invoices.get(invoice.id));
    return current && current.status !== "DRAFT" ? sent(current) : undefined;
  },

  lookFor: ({ terms, number, send }) =>
    `Under Invoicing, look for ${send ? "a sent invoice" : "a draft"} of ${formatMoney(terms.total)} to ${terms.customer.email}, numbered ${number} or soon after.`,

  async stillRepeats({ shop, paypalId }, { terms }) {
    if (!paypalId) return true;
    const invoice = await ifFound(shop.paypal.invoices.get(paypalId));
    if (!invoice || !isOpen(invoice)) return false;
    // Edited to another sum or person, it is no longer what was asked for. A rounded cent is no edit.
    const sameSum = sameMoney(invoice.total, terms.total) || prices(invoice) === prices(terms);
    return sameSum && invoice.customer.email?.toLowerCase() === terms.customer.email;
  },
};

export function nextNumber(shop: Shop): Promise<string> {
  return readOnce(shop, "invoice number", () => shop.paypal.invoices.nextNumber());
}

async function makeDraft(attempt: Attempt, plan: Plan): Promise<ShownInvoice> {
  let number = attempt.notes.number ?? plan.number;
  const refused: string[] = [];
  for (;;) {
    try {
      return await draftAs(number, attempt, plan);
    } catch (error) {
      // Found now, the draft can still have its sending parked by the call that asked for it.
      const lost = error instanceof PayPalError && error.effect === "unknown";
      const landed = lost && (await findDraft(attempt, plan).catch(() => undefined));
      if (landed) return landed;
      const taken = error instanceof PayPalError && error.issue === "DUPLICATE_INVOICE_NUMBER";
      if (!taken || refused.push(number) === MAX_NUMBERS_TRIED) throw error;
      const holder = await attempt.shop.paypal.invoices.findByNumber(number);
      if (holder && isOurs(holder, attempt)) return holder;
      // Search lags. Until it shows who has the number, that may be our own earlier attempt.
      if (!holder && !attempt.first) throw error;
    }
    number = await attempt.shop.paypal.invoices.nextNumber(refused);
    await attempt.remember({ number });
  }
}

async function draftAs(
  number: string,
  attempt: Attempt,
  { terms, invoiceDate, letterhead }: Plan,
): Promise<ShownInvoice> {
  const { tax, total, dueDate, ...content } = terms;
  const id = await attempt.write.createInvoice({
    ...content,
    number,
    letterhead,
    currency: total.currency,
    dueDate: dueDate === invoiceDate ? null : dueDate,
    memo: tagOf(attempt),
  });
  const asPlanned = { ...terms, id, number, status: "DRAFT", paid: { ...total, minor: 0 } } as const;
  const made = await readBack(attempt.shop, id);
  // Where PayPal's day is behind ours, "on receipt" is our yesterday, and the invoice would start out overdue.
  if (made?.dueDate && made.dueDate < dueDate) {
    try {
      await attempt.write.updateInvoice(id, { dueDate }, { notify: false });
      return { ...made, dueDate };
    } catch (error) {
      if (!(error instanceof PayPalError)) throw error;
    }
  }
  return made ?? asPlanned;
}

async function findDraft(trace: AttemptContext, plan: Plan): Promise<ShownInvoice | undefined> {
  const holder = await trace.shop.paypal.invoices.findByNumber(trace.notes.number ?? plan.number);
  return holder && isOurs(holder, trace) ? holder : undefined;
}

function isOurs(invoice: Invoice, trace: AttemptContext): boolean {
  return invoice.memo?.includes(tagOf(trace)) ?? false;
}

function prices(terms: Terms): string {
  const lines = terms.items.map(({ quantity, unitPrice, tax }) => [
    Number(quantity),
    unitPrice,
    Number(tax?.percent ?? 0),
  ]);
  return JSON.stringify([lines, terms.discount, terms.shipping?.minor ?? 0]);
}

function drafted(invoice: ShownInvoice): Outcome {
  const { number, total, customer } = invoice;
  return invoiceDone(invoice, `Drafted invoice ${number}, for ${formatMoney(total)} to ${nameOf(customer)}.`);
}
