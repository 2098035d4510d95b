import { dayIn, hourOf } from "../calendar";
import { notFound, unprocessable } from "../errors";
import { scale, sumOf } from "../money";
import type { Capture, Email, Invoice, InvoiceEntry, Party, State, Sum } from "../state";
import { noteMovement, randomText, schedule, today, transactionId, type World } from "../world";
import { receive } from "./captures";
import { completed, type InvoiceDocument, totalsOf } from "./invoice-document";
import { CODES } from "./ledger";

const REMINDERS_A_DAY = 2;
const SCHEDULED_HOUR = 7;

const AWAITING_PAYMENT = ["SENT", "UNPAID", "SHARED", "PARTIALLY_PAID"];

/** A refund takes nothing off what is still due. */
export const isOwed = (invoice: Invoice) =>
  AWAITING_PAYMENT.includes(invoice.status) || (invoice.refunds.length > 0 && amountDue(invoice) > 0);
export const isUnsent = ({ status }: Invoice) => status === "DRAFT" || status === "SCHEDULED";
export const amountDue = (invoice: Invoice) => invoice.minor - sumOf(invoice.payments);

export function recipientOf({ document }: Invoice): Party {
  const { business_name, name, email_address } = document.primary_recipients?.[0]?.billing_info ?? {};
  const person = name?.full_name ?? [name?.given_name, name?.surname].filter(Boolean).join(" ");
  return { name: business_name ?? (person || undefined), email: email_address };
}

/** A number with its last digits counted up. */
function following(number: string): string {
  const [, head = number, digits = "0", tail = ""] = /^(.*?)(\d+)(\D*)$/s.exec(number) ?? [];
  return head + String(BigInt(digits) + 1n).padStart(digits.length, "0") + tail;
}

/** It follows the latest invoice's, whether or not an older one has it. */
export const nextInvoiceNumber = (state: State) => following(state.lastInvoiceNumber ?? "0000");

function freeInvoiceNumber(state: State): string {
  const taken = new Set(Object.values(state.invoices).map(({ number }) => number));
  let number = nextInvoiceNumber(state);
  while (taken.has(number)) number = following(number);
  return number;
}

function written(world: World, given: InvoiceDocument, number: string, ownId?: string) {
  if (Object.values(world.state.invoices).some((other) => other.number === number && other.id !== ownId)) {
    throw unprocessable("DUPLICATE_INVOICE_NUMBER", "Another invoice has this number.");
  }
  const document = completed(given, number, today(world));
  return { number, document, minor: totalsOf(document).total, currency: document.detail.currency_code };
}

function change(world: World, invoice: Invoice, event: string, changes: Partial<Invoice> = {}): void {
  Object.assign(invoice, changes, { updatedAt: world.now });
  world.emit(`INVOICING.INVOICE.${event}`, "invoices", invoice.id);
}

function email(world: World, invoice: Invoice, kind: Email["kind"], note?: string): void {
  const to = recipientOf(invoice).email;
  if (to && world.caller) world.state.emails.push({ kind, invoiceId: invoice.id, to, note, at: world.now });
}

export function createInvoice(world: World, document: InvoiceDocument): Invoice {
  const { state, now } = world;
  const content = written(world, document, document.detail.invoice_number || freeInvoiceNumber(state));
  const id = ["INV2", ...Array.from({ length: 4 }, () => randomText(world, 4))].join("-");
  const history = { payments: [], refunds: [], remindedAt: [], at: now, updatedAt: now };
  const invoice: Invoice = { id, status: "DRAFT", ...content, ...history };
  state.invoices[id] = invoice;
  state.lastInvoiceNumber = invoice.number;
  change(world, invoice, "CREATED");
  return invoice;
}

export function replaceInvoice(world: World, invoice: Invoice, document: InvoiceDocument, notify: boolean) {
  if (!isUnsent(invoice) && !isOwed(invoice)) {
    throw unprocessable("CANNOT_UPDATE_INVOICE", "A paid or cancelled invoice cannot be changed.");
  }
  const content = written(world, document, document.detail.invoice_number || invoice.number, invoice.id);
  const paid = sumOf(invoice.payments);
  if (paid > 0 && (content.minor <= paid || content.currency !== invoice.currency)) {
    throw unprocessable("CANNOT_UPDATE_INVOICE", "The total must stay above what has been paid.");
  }
  change(world, invoice, "UPDATED", content);
  if (notify && isOwed(invoice)) email(world, invoice, "update");
}

export function deleteInvoice({ state }: World, invoice: Invoice): void {
  if (!isUnsent(invoice)) {
    throw unprocessable("CANNOT_DELETE_INVOICE", "Only a draft or a scheduled invoice can be deleted.");
  }
  delete state.invoices[invoice.id];
}

export function sendInvoice(world: World, invoice: Invoice, notify: boolean): void {
  if (invoice.status === "SENT") throw unprocessable("INVOICE_ALREADY_SENT", "The invoice has been sent.");
  if (invoice.status !== "DRAFT" && invoice.status !== "UNPAID") {
    throw unprocessable("CANNOT_SEND_INVOICE", "Only a draft or an unpaid invoice can be sent.");
  }
  if (notify && !recipientOf(invoice).email) {
    throw unprocessable("CANT_SEND_INVOICE_WITHOUT_EMAIL", "The invoice has no recipient's address.");
  }
  const day = invoice.document.detail.invoice_date ?? today(world);
  if (day > today(world)) {
    schedule(world, "send_invoice", invoice.id, hourOf(day, SCHEDULED_HOUR, world.timeZone));
    change(world, invoice, "SCHEDULED", { status: "SCHEDULED" });
    return;
  }
  change(world, invoice, "UPDATED", { status: notify ? "SENT" : "UNPAID", sentAt: world.now });
  if (notify) email(world, invoice, "invoice");
}

export function sendScheduled(world: World, id: string): void {
  const invoice = world.state.invoices[id];
  if (invoice?.status !== "SCHEDULED") return;
  invoice.status = "DRAFT";
  // The email is the late effect of an API call, so it goes on record.
  sendInvoice({ ...world, caller: {} }, invoice, !!recipientOf(invoice).email);
}

export function remindInvoice(world: World, invoice: Invoice, note?: string): void {
  if (!AWAITING_PAYMENT.includes(invoice.status))
    throw unprocessable("CANNOT_REMIND_INVOICE", "The invoice is not awaiting payment.");
  const sentToday = invoice.remindedAt.filter((at) => dayIn(at, world.timeZone) === today(world));
  if (sentToday.length >= REMINDERS_A_DAY) {
    throw unprocessable("REMINDER_LIMIT_REACHED", "An invoice takes two reminders a day.");
  }
  invoice.remindedAt.push(world.now);
  invoice.updatedAt = world.now;
  email(world, invoice, "reminder", note);
}

export function cancelInvoice(world: World, invoice: Invoice, notify: boolean, note?: string): void {
  const { status } = invoice;
  if (status === "CANCELLED") throw unprocessable("INVOICE_CANCELED_ALREADY", "The invoice is cancelled.");
  if (status !== "SENT" && status !== "UNPAID" && status !== "SHARED") {
    const obstacle = status.split("_").at(-1) ?? status;
    const description = `A ${obstacle.toLowerCase()} invoice cannot be cancelled.`;
    throw unprocessable(`CANNOT_CANCEL_${obstacle}_INVOICE`, description);
  }
  change(world, invoice, "CANCELLED", { status: "CANCELLED", cancelledAt: world.now });
  if (notify) email(world, invoice, "cancellation", note);
}

function checkAmount(invoice: Invoice, { minor, currency }: Sum, limit: number, issue: string): void {
  if (currency !== invoice.currency)
    throw unprocessable("CURRENCY_MISMATCH", "The invoice's currency differs.");
  if (minor > limit) throw unprocessable(issue, "The amount is more than the invoice allows.");
}

function checkPayable(invoice: Invoice, amount: Sum, open = isOwed(invoice)): void {
  if (!open) throw unprocessable("CANNOT_PROCESS_PAYMENTS", "The invoice is not awaiting payment.");
  checkAmount(invoice, amount, amountDue(invoice), "PAYMENT_AMOUNT_GREATER_THAN_AMOUNT_DUE");
}

function addPayment(world: World, invoice: Invoice, entry: InvoiceEntry): void {
  if (invoice.payments.length === 0) invoice.unpaidStatus = invoice.status;
  invoice.payments.push(entry);
  const settled = entry.method === "PAYPAL" ? "PAID" : "MARKED_AS_PAID";
  change(world, invoice, "PAID", { status: amountDue(invoice) > 0 ? "PARTIALLY_PAID" : settled });
}

/** The customer pays through PayPal. */
export function payInvoice(
  world: World,
  invoice: Invoice,
  minor = amountDue(invoice),
  note?: string,
): Capture {
  const { currency, id: invoiceId, number: reference } = invoice;
  checkPayable(invoice, { minor, currency });
  if (minor <= 0) throw unprocessable("CANNOT_BE_ZERO_OR_NEGATIVE", "There is nothing to pay.");
  const tax = scale(totalsOf(invoice.document).tax, [BigInt(minor), BigInt(invoice.minor)]) || undefined;
  const payment = { minor, currency, tax, note, invoiceId, reference, payer: recipientOf(invoice) };
  const capture = receive(world, CODES.invoice, payment, "COMPLETED");
  addPayment(world, invoice, { id: capture.id, minor, method: "PAYPAL", day: today(world) });
  return capture;
}

type Offline = { amount?: Sum; method: string; day?: string; note?: string };

function offlineEntry(world: World, minor: number, { method, day = today(world), note }: Offline) {
  return { id: `EXTR-${transactionId(world)}`, minor, method: method.replace("PAYPAL", "OTHER"), day, note };
}

export function recordPayment(world: World, invoice: Invoice, payment: Offline): InvoiceEntry {
  const { amount = { minor: amountDue(invoice), currency: invoice.currency } } = payment;
  checkPayable(invoice, amount, isOwed(invoice) || invoice.status === "DRAFT");
  const entry = offlineEntry(world, amount.minor, payment);
  addPayment(world, invoice, entry);
  const { email } = recipientOf(invoice);
  noteMovement(world, { kind: "offline_payment", id: entry.id, sourceId: invoice.id, ...amount, email });
  return entry;
}

export function deletePayment(world: World, invoice: Invoice, id: string): void {
  const payments = invoice.payments.filter((entry) => entry.id !== id || entry.method === "PAYPAL");
  if (payments.length === invoice.payments.length) throw notFound();
  if (sumOf(invoice.refunds) > sumOf(payments)) {
    throw unprocessable("CANNOT_DELETE_EXTERNAL_PAYMENT", "More would be refunded than was paid.");
  }
  const status = payments.length > 0 ? "PARTIALLY_PAID" : (invoice.unpaidStatus ?? "SENT");
  change(world, invoice, "UPDATED", { payments, status });
}

export function recordRefund(world: World, invoice: Invoice, refund: Offline): InvoiceEntry {
  const left = sumOf(invoice.payments) - sumOf(invoice.refunds);
  if (left === 0) throw unprocessable("CANNOT_PROCESS_REFUNDS", "The invoice has no payment to refund.");
  const { amount = { minor: left, currency: invoice.currency } } = refund;
  checkAmount(invoice, amount, left, "INVALID_REFUND_AMOUNT");
  const entry = offlineEntry(world, amount.minor, refund);
  addInvoiceRefund(world, invoice, entry);
  return entry;
}

export function addInvoiceRefund(world: World, invoice: Invoice, entry: InvoiceEntry): void {
  invoice.refunds.push(entry);
  const refunded = sumOf(invoice.refunds) < sumOf(invoice.payments) ? "PARTIALLY_REFUNDED" : "REFUNDED";
  // In recordings, a refund that is only recorded leaves a partly paid invoice as it was.
  const stays = entry.method !== "PAYPAL" && invoice.status === "PARTIALLY_PAID";
  change(world, invoice, "REFUNDED", { status: stays ? invoice.status : refunded });
}
