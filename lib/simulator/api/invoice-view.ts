import { totalsOf } from "../account/invoice-document";
import { amountDue, isOwed, isUnsent } from "../account/invoices";
import { stamp } from "../calendar";
import { sumOf, wireMoney } from "../money";
import type { Invoice, InvoiceEntry } from "../state";
import type { World } from "../world";
import { link } from "./route";

export const invoicePath = (id: string) => `/v2/invoicing/invoices/${id}`;
export const invoicePage = ({ pagesUrl }: World, id: string) => `${pagesUrl}/invoice/${id}`;

function linksOf(invoice: Invoice) {
  const path = invoicePath(invoice.id);
  const post = (action: string) => link(action, `${path}/${action}`, "POST");
  const { status } = invoice;
  const unpaid = isOwed(invoice) && invoice.payments.length === 0;
  return [
    link("self", path),
    ...(status === "DRAFT" ? [post("send")] : []),
    ...(isUnsent(invoice) ? [link("replace", path, "PUT"), link("delete", path, "DELETE")] : []),
    ...(unpaid ? [link("replace", path, "PUT"), post("cancel"), post("remind")] : []),
    ...(isUnsent(invoice) || isOwed(invoice) ? [link("record-payment", `${path}/payments`, "POST")] : []),
    ...(status === "PARTIALLY_PAID" ? [link("record-refund", `${path}/refunds`, "POST")] : []),
  ];
}

/** As a list or a search shows it: no items, terms, entries, pay link or time of change. */
export function invoiceSummary(invoice: Invoice) {
  const { id, status, document, payments, refunds } = invoice;
  const { currency_code, invoice_number, invoice_date, reference, note, memo, payment_term } =
    document.detail;
  const money = (minor: number) => wireMoney(minor, invoice.currency);
  const named = ({ business_name, name, email_address }: Record<string, unknown>) => ({
    business_name,
    name,
    email_address,
  });
  return {
    id,
    status,
    detail: {
      currency_code,
      invoice_number,
      invoice_date,
      reference,
      note,
      memo,
      payment_term: payment_term?.due_date && { due_date: payment_term.due_date },
      metadata: { create_time: stamp(invoice.at) },
    },
    invoicer: document.invoicer && { email_address: document.invoicer.email_address },
    primary_recipients: document.primary_recipients?.map(({ billing_info }) => ({
      billing_info: billing_info && named(billing_info),
    })),
    amount: money(invoice.minor),
    due_amount: money(amountDue(invoice)),
    payments: payments[0] && { paid_amount: money(sumOf(payments)) },
    refunds: refunds[0] && { refund_amount: money(sumOf(refunds)) },
    links: linksOf(invoice),
  };
}

export function invoiceView(world: World, invoice: Invoice) {
  const { document } = invoice;
  const summary = invoiceSummary(invoice);
  const totals = totalsOf(document);
  const given = document.amount?.breakdown;
  const money = (minor: number) => wireMoney(minor, invoice.currency);
  const entries = (kind: string, list: InvoiceEntry[]) =>
    list.map(({ id, minor, method, day, note }) => ({
      type: method === "PAYPAL" ? "PAYPAL" : "EXTERNAL",
      [kind === "refund" && method !== "PAYPAL" ? "recipient_transaction_id" : `${kind}_id`]: id,
      [`${kind}_date`]: day,
      method,
      note,
      amount: money(minor),
    }));
  const wholeDiscount = given?.discount?.invoice_discount;
  return {
    ...summary,
    detail: {
      ...document.detail,
      metadata: {
        create_time: stamp(invoice.at),
        last_update_time: stamp(invoice.updatedAt),
        first_sent_time: stamp(invoice.sentAt),
        last_sent_time: stamp(invoice.remindedAt.at(-1) ?? invoice.sentAt),
        cancel_time: stamp(invoice.cancelledAt),
        recipient_view_url: invoicePage(world, invoice.id),
      },
    },
    invoicer: document.invoicer,
    primary_recipients: document.primary_recipients,
    additional_recipients: document.additional_recipients,
    items: totals.lines.map(({ item, discount, tax }) => ({
      ...item,
      tax: item.tax && { ...item.tax, amount: money(tax) },
      discount: item.discount && { ...item.discount, amount: money(-discount) },
    })),
    configuration: { tax_calculated_after_discount: true, tax_inclusive: false, ...document.configuration },
    amount: {
      ...summary.amount,
      breakdown: {
        ...given,
        item_total: money(totals.itemTotal),
        discount: {
          invoice_discount: wholeDiscount && { ...wholeDiscount, amount: money(-totals.invoiceDiscount) },
          item_discount: money(-totals.itemDiscount),
        },
        tax_total: money(totals.tax),
      },
    },
    payments: summary.payments && { ...summary.payments, transactions: entries("payment", invoice.payments) },
    refunds: summary.refunds && { ...summary.refunds, transactions: entries("refund", invoice.refunds) },
  };
}
