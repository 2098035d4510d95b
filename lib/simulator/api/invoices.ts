import { z } from "zod";
import { invoiceDocument } from "../account/invoice-document";
import {
  cancelInvoice,
  createInvoice,
  deleteInvoice,
  deletePayment,
  nextInvoiceNumber,
  recordPayment,
  recordRefund,
  remindInvoice,
  replaceInvoice,
  sendInvoice,
} from "../account/invoices";
import { find } from "../errors";
import { moneyField, positiveSum } from "../money";
import type { Invoice } from "../state";
import { invoiceFilter, matcherOf } from "./invoice-search";
import { invoicePage, invoicePath, invoiceSummary, invoiceView } from "./invoice-view";
import {
  bodyOf,
  type Call,
  link,
  NO_CONTENT,
  ok,
  pageLink,
  pageOf,
  param,
  routesUnder,
  wantsAll,
} from "./route";

const route = routesUnder("/v2/invoicing", "invoicing");

const notification = z.object({
  note: z.string().max(4000).optional(),
  send_to_recipient: z.boolean().default(true),
});

const offline = z
  .object({
    method: z.enum([
      "BANK_TRANSFER",
      "CASH",
      "CHECK",
      "CREDIT_CARD",
      "DEBIT_CARD",
      "PAYPAL",
      "WIRE_TRANSFER",
      "OTHER",
    ]),
    amount: moneyField.optional(),
    payment_date: z.iso.date().optional(),
    refund_date: z.iso.date().optional(),
    note: z.string().max(2000).optional(),
  })
  .transform(({ method, amount, payment_date, refund_date, note }) => ({
    method,
    note,
    amount: amount && positiveSum(amount),
    day: payment_date ?? refund_date,
  }));

const invoiceOf = ({ world, id }: Call) => find(world.state.invoices, id);

/** Unless the caller prefers a representation, a bare link, which has no id. */
const written = (call: Call, invoice: Invoice) =>
  wantsAll(call) ? invoiceView(call.world, invoice) : link("self", invoicePath(invoice.id));

function newestFirst(call: Call, matches: (invoice: Invoice) => boolean) {
  const all = Object.values(call.world.state.invoices).filter(matches).reverse();
  all.sort((one, other) => other.at - one.at);
  const { items, footer } = pageOf(call, all, { usual: 20, max: 100, pages: 1000 });
  return ok({ items: items[0] && items.map((invoice) => invoiceSummary(invoice)), ...footer });
}

// Invoicing ignores PayPal-Request-Id on every call.
export const invoiceRoutes = [
  route("invoice.create", "POST /invoices", "write", (call) => ({
    status: 201,
    body: written(call, createInvoice(call.world, bodyOf(call, invoiceDocument))),
  })),
  route("invoice.list", "GET /invoices", "read", (call) => newestFirst(call, () => true)),
  route("invoice.search", "POST /search-invoices", "read", (call) =>
    newestFirst(call, matcherOf(call.world, bodyOf(call, invoiceFilter))),
  ),
  route("invoice.get", "GET /invoices/{id}", "read", (call) => ok(invoiceView(call.world, invoiceOf(call)))),
  route("invoice.update", "PUT /invoices/{id}", "write", (call) => {
    const notify = param(call, "send_to_recipient") !== "false";
    replaceInvoice(call.world, invoiceOf(call), bodyOf(call, invoiceDocument), notify);
    return ok(written(call, invoiceOf(call)));
  }),
  route("invoice.delete", "DELETE /invoices/{id}", "write", (call) => {
    deleteInvoice(call.world, invoiceOf(call));
    return NO_CONTENT;
  }),
  route("invoice.send", "POST /invoices/{id}/send", "write", (call) => {
    const invoice = invoiceOf(call);
    sendInvoice(call.world, invoice, bodyOf(call, notification).send_to_recipient);
    const page = pageLink("payer-view", invoicePage(call.world, invoice.id));
    return { status: invoice.status === "SCHEDULED" ? 202 : 200, body: page };
  }),
  route("invoice.remind", "POST /invoices/{id}/remind", "write", (call) => {
    remindInvoice(call.world, invoiceOf(call), bodyOf(call, notification).note);
    return NO_CONTENT;
  }),
  route("invoice.cancel", "POST /invoices/{id}/cancel", "write", (call) => {
    const { send_to_recipient, note } = bodyOf(call, notification);
    cancelInvoice(call.world, invoiceOf(call), send_to_recipient, note);
    return NO_CONTENT;
  }),
  route("invoice.payment", "POST /invoices/{id}/payments", "write", (call) =>
    ok({ payment_id: recordPayment(call.world, invoiceOf(call), bodyOf(call, offline)).id }),
  ),
  route("invoice.delete_payment", "DELETE /invoices/{id}/payments/{part}", "write", (call) => {
    deletePayment(call.world, invoiceOf(call), call.part);
    return NO_CONTENT;
  }),
  route("invoice.refund", "POST /invoices/{id}/refunds", "write", (call) =>
    ok({ refund_id: recordRefund(call.world, invoiceOf(call), bodyOf(call, offline)).id }),
  ),
  route("invoice.next_number", "POST /generate-next-invoice-number", "read", ({ world }) =>
    ok({ invoice_number: nextInvoiceNumber(world.state) }),
  ),
  route("invoice.templates", "GET /templates", "read", ({ world }) => {
    const { name, email, currency, terms } = world.state.merchant;
    const template_info = {
      invoicer: { business_name: name, email_address: email },
      detail: { currency_code: currency, terms_and_conditions: terms },
    };
    return ok({
      templates: [{ id: "TEMP-19V05281TU309413B", name: "Standard", default_template: true, template_info }],
    });
  }),
];
