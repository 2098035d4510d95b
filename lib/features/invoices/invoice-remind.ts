import { createHash } from "node:crypto";
import { z } from "zod";
import { findInvoice, overdueInvoices } from "@/lib/books/find-invoice";
import { defineTool } from "@/lib/engine/tool";
import { isOwed } from "@/lib/paypal/invoice-reply";
import type { ErrorCode } from "@/lib/shared/error-codes";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { flag, handle, repeat, text } from "../common/arguments";
import { lastReminders } from "./history";
import { debtOf, remindedWithinADay, remindInvoices } from "./operations/remind";
import { partyTo, statusWords, stillDue } from "./terms";

// As many as a person can look over, and as one Confirm can send while they wait.
const MAX_ON_A_CARD = 100;
const REASONS_SHOWN = 10;

const input = z.strictObject({
  invoice: handle.optional(),
  invoices: z.array(handle).max(MAX_ON_A_CARD).optional(),
  overdue: flag.optional().describe("Chase every overdue invoice"),
  note: text(4000).optional(),
  repeat,
});

export const invoiceRemind = defineTool({
  name: "invoice_remind",
  title: "Send a reminder",
  description:
    "Email a reminder of a sent invoice: give invoice, invoices or overdue. One goes at once; several, or a note, wait for Confirm.",
  effect: "waits",
  input,

  async run({ shop, propose }, args) {
    const { note } = args;
    const today = dayOf(shop.now(), shop.timeZone);
    const named = [args.invoice ?? [], args.invoices ?? []].flat();
    // Beside a named invoice, `overdue` only describes it: the narrower reading emails fewer people.
    const everyOverdue = named.length === 0 && args.overdue;
    const asked = everyOverdue ? await overdueInvoices(shop) : await invoicesNamed(shop, named);
    if (asked.length === 0)
      return { result: { reminded: 0, not_reminded: 0, reminders: [], notice: "No invoice is overdue." } };

    const alone = everyOverdue || asked.length > 1 ? undefined : asked[0];
    const reminders = await lastReminders(shop);
    const isRecent = ({ id }: Invoice) => remindedWithinADay(shop, reminders.get(id));
    // A second in one day is for a person to confirm, and for one invoice at a time.
    const mayRemindAgain = alone !== undefined && (args.repeat === true || note !== undefined);
    const objection = (invoice: Invoice) => objectionTo(invoice, isRecent(invoice) && !mayRemindAgain);
    const due = asked.filter((invoice) => !objection(invoice));
    const chosen = due.slice(0, MAX_ON_A_CARD);

    return propose({
      operation: remindInvoices,
      target: targetOf(chosen.length > 0 ? chosen : asked),
      amount: null,
      description: note,
      repeat: args.repeat,
      async draft() {
        const objections = asked.flatMap((invoice) => objection(invoice) ?? []);
        const leftOut = shortened(objections.map(({ message }) => message));
        if (chosen.length === 0) fail(objections[0]?.code ?? "wrong_status", leftOut.join(" "));
        if (due.length > chosen.length)
          leftOut.push(
            `${due.length - chosen.length} more do not fit on one card: ask again after this one.`,
          );
        const again = alone !== undefined && isRecent(alone);
        const debts = chosen.map((invoice) => debtOf(invoice, reminders.get(invoice.id)));
        const message = "This invoice has already had a reminder in the last 24 hours.";
        return {
          plan: { debts, note, today, leftOut, plain: alone !== undefined && !note && !again },
          party: alone && partyTo(alone),
          recordAmounts: chosen.map(stillDue),
          warnings: again ? [{ code: "already_reminded", message }] : [],
        };
      },
    });
  },
});

async function invoicesNamed(shop: Shop, named: string[]): Promise<Invoice[]> {
  if (named.length === 0) {
    fail(
      "invalid_arguments",
      'Give either "invoice" or "invoices", or "overdue": true for every overdue one.',
    );
  }
  const found = new Map<string, Invoice>();
  for (const typed of named) {
    const invoice = await findInvoice(shop, typed);
    found.set(invoice.id, invoice);
  }
  return [...found.values()];
}

function objectionTo(invoice: Invoice, tooSoon: boolean) {
  const object = (code: ErrorCode, why: string) => ({ code, message: `Invoice ${invoice.number} ${why}.` });
  if (invoice.status === "DRAFT")
    return object("wrong_status", "is a draft: send it first, with invoice_send");
  if (!isOwed(invoice)) return object("wrong_status", `is ${statusWords(invoice)}`);
  if (!invoice.customer.email) return object("email_needed", "has no email address");
  return tooSoon ? object("already_reminded", "has had a reminder in the last 24 hours") : undefined;
}

/** The same invoices are the same target, in whatever order or words they were asked for. */
function targetOf(invoices: Invoice[]): string {
  const ids = invoices.map(({ id }) => id).sort();
  return ids.length > 1 ? createHash("sha256").update(ids.join()).digest("hex") : ids.join();
}

function shortened(reasons: string[]): string[] {
  const more = reasons.length - REASONS_SHOWN;
  return more > 0
    ? [...reasons.slice(0, REASONS_SHOWN), `${more} more are left out for such reasons.`]
    : reasons;
}
