import { totalsOf } from "../account/invoice-document";
import { amountDue, isOwed, isUnsent, payInvoice, recipientOf } from "../account/invoices";
import { find, notFound, unprocessable } from "../errors";
import { sumOf, toMinor, toValue } from "../money";
import type { Invoice } from "../state";
import { today, type World } from "../world";
import { html } from "./html";
import { type BuyerPage, bill, facts, longDay, notice, price, type Tone } from "./layout";

function sentInvoice({ state }: World, id: string): Invoice {
  const invoice = find(state.invoices, id);
  if (isUnsent(invoice)) throw notFound();
  return invoice;
}

const partialTerms = ({ document }: Invoice) => document.configuration?.partial_payment;

function minimumOf(invoice: Invoice): number {
  const terms = partialTerms(invoice);
  return terms?.allow_partial_payment ? toMinor(terms.minimum_amount_due?.value ?? "0", invoice.currency) : 0;
}

function badgeOf(world: World, invoice: Invoice): [Tone, string] {
  if (invoice.status === "CANCELLED") return ["plain", "Cancelled"];
  if (invoice.status.includes("REFUNDED"))
    return ["plain", invoice.status.startsWith("PARTIALLY") ? "Partly refunded" : "Refunded"];
  if (!isOwed(invoice)) return ["good", "Paid"];
  const due = invoice.document.detail.payment_term?.due_date;
  if (due && due < today(world)) return ["bad", "Overdue"];
  return ["plain", invoice.status === "PARTIALLY_PAID" ? "Partly paid" : "Due"];
}

function closing(invoice: Invoice) {
  if (invoice.status === "CANCELLED")
    return notice("plain", "The seller cancelled this invoice. There is nothing to pay.");
  if (invoice.status.includes("REFUNDED")) {
    return notice("plain", `The seller refunded ${price(sumOf(invoice.refunds), invoice.currency)}.`);
  }
  if (!isOwed(invoice)) return notice("good", "This invoice is paid. Thank you.");
  const due = amountDue(invoice);
  const value = toValue(due, invoice.currency);
  const partial = partialTerms(invoice)?.allow_partial_payment;
  return html`<form method="post">
<input type="hidden" name="due" value="${value}">
${partial && html`<label>Amount to pay (${invoice.currency})<input name="amount" value="${value}" inputmode="decimal" required autocomplete="off"></label>`}
<button>${partial ? "Pay" : `Pay ${price(due, invoice.currency)}`}</button>
</form>`;
}

function chosenAmount(invoice: Invoice, typed: string | null): number {
  const [terms, due] = [partialTerms(invoice), amountDue(invoice)];
  if (typed === null || !terms?.allow_partial_payment) return due;
  const least = Math.min(due, minimumOf(invoice) || 1);
  const minor = /^\d{1,9}(\.\d+)?$/.test(typed.trim()) ? toMinor(typed.trim(), invoice.currency) : 0;
  if (minor >= least && minor <= due) return minor;
  const [from, to] = [least, due].map((each) => toValue(each, invoice.currency));
  throw unprocessable("INVALID_AMOUNT", `Enter an amount from ${from} to ${to}.`);
}

export const invoicePage: BuyerPage = {
  view(world, id) {
    const invoice = sentInvoice(world, id);
    const { currency } = invoice;
    const { detail, configuration } = invoice.document;
    const { name, email } = recipientOf(invoice);
    const totals = totalsOf(invoice.document);
    const paid = sumOf(invoice.payments);
    const items = totals.lines.map(({ item, minor }) => {
      const each = price(toMinor(item.unit_amount.value, currency), currency);
      return {
        name: item.name,
        minor,
        detail: [`${item.quantity} × ${each}`, item.description].filter(Boolean).join(" · "),
      };
    });
    const sums = {
      Discount: -totals.itemDiscount - totals.invoiceDiscount,
      Shipping: totals.shipping,
      Other: totals.custom,
      [configuration?.tax_inclusive ? "Tax included" : "Tax"]: totals.tax,
      Total: invoice.minor,
      ...(paid > 0 && { Paid: -paid, "Still due": amountDue(invoice) }),
    };
    const least = minimumOf(invoice);
    const dueDay = detail.payment_term?.due_date;
    const heading = facts({
      "Billed to": name ?? email,
      Issued: detail.invoice_date && longDay(detail.invoice_date),
      Due: dueDay && longDay(dueDay),
      Reference: detail.reference,
      "Minimum payment": least > 0 && isOwed(invoice) ? price(least, currency) : undefined,
    });
    const notes = [detail.note, detail.terms_and_conditions].map(
      (text) => text && html`<p class="note quiet">${text}</p>`,
    );
    return {
      title: `Invoice ${invoice.number}`,
      badge: badgeOf(world, invoice),
      figure: price(isOwed(invoice) ? amountDue(invoice) : invoice.minor, currency),
      content: html`${heading}${bill(currency, items, sums)}${notes}${closing(invoice)}`,
    };
  },

  submit(world, id, form) {
    const invoice = sentInvoice(world, id);
    if (!isOwed(invoice)) return undefined;
    // A second click, or a page from before the seller's edit, must not pay what the buyer did not see.
    const due = toValue(amountDue(invoice), invoice.currency);
    if ((form.get("due") ?? due) !== due) {
      throw unprocessable("INVOICE_CHANGED", "The amount due has changed. Check it before you pay.");
    }
    payInvoice(world, invoice, chosenAmount(invoice, form.get("amount")));
    return undefined;
  },
};
