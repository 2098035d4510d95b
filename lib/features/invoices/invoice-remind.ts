import { z } from "zod";
import { findInvoice, overdueInvoices } from "@/lib/books/find-invoice";
import { intent } from "@/lib/engine/intent";
import { sourceWarnings } from "@/lib/engine/sources";
import { defineTool } from "@/lib/engine/tool";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import type { Shop } from "@/lib/shop";
import { flag, handle, repeat, text } from "../common/arguments";
import { nameOf } from "../common/card-words";
import { chaseArguments, readExcept, readSteps } from "../schedules/arguments";
import { askForChase } from "../schedules/ask";
import { isExcepted, readSnoozes, whileSnoozed } from "../schedules/steps";
import { lastReminders } from "./history";
import { objectionTo, planReminder, remindInvoice } from "./operations/remind";

// Each is looked up by itself. `overdue` has no such limit.
const MAX_NAMED = 100;

const input = z.strictObject({
  invoice: handle.optional(),
  invoices: z.array(handle).max(MAX_NAMED).optional(),
  overdue: flag.optional().describe("Chase every overdue invoice"),
  note: text(4000).optional(),
  after_days: chaseArguments.after_days.describe("For a standing rule: days past the due date"),
  except: chaseArguments.except.describe("Customers to leave out"),
  repeat,
});

export const invoiceRemind = defineTool({
  name: "invoice_remind",
  title: "Send a reminder",
  description:
    "Email a reminder of a sent invoice: give invoice, invoices or overdue. A single one goes at once.",
  examples: [
    { say: "Chase everyone overdue", args: { overdue: true } },
    { say: "Remind them to pay invoice {invoice}", args: { invoice: "{invoice}" } },
    {
      say: 'Follow up on {invoice} and 7298, saying "Our books close soon"',
      args: { invoices: ["{invoice}", "7298"], note: "Our books close soon" },
    },
    {
      say: "From now on, automatically remind people at 5 and 12 days late, never {client}",
      args: { after_days: [5, 12], except: ["{client}"] },
    },
  ],
  effect: "waits",
  input,

  async prepare({ shop, cause }, args) {
    const { note } = args;
    const named = [args.invoice ?? [], args.invoices ?? []].flat();
    const except = await readExcept(shop, args.except);
    if (args.after_days?.length) {
      if (named.length > 0)
        fail(
          "invalid_arguments",
          '"after_days" is a rule for every invoice, so it takes no "invoice". "except" leaves customers out.',
        );
      return askForChase(shop, { kind: "chase", afterDays: readSteps(args.after_days), except, note });
    }
    // Beside a named invoice, `overdue` only describes it: the narrower reading emails fewer people.
    const everyOverdue = named.length === 0 && (args.overdue ?? except.length > 0);
    const found = everyOverdue ? await overdueInvoices(shop) : await invoicesNamed(shop, named);
    const asked = found.filter(({ customer }) => !isExcepted(except, customer));
    if (asked.length === 0) {
      const notice =
        found.length > 0
          ? "Each of those invoices is to a customer who is left out."
          : "No invoice is overdue.";
      return { result: { reminded: 0, not_reminded: 0, reminders: [], notice } };
    }

    const reminders = await lastReminders(
      shop,
      asked.map(({ id }) => id),
    );
    const plan = (invoice: Invoice) => planReminder(shop, invoice, note, reminders.get(invoice.id));
    const alone = everyOverdue || found.length > 1 ? undefined : asked[0];
    if (!alone) {
      // An invoice that is named is meant, snoozed or not.
      const snoozed = everyOverdue ? await shop.store.read((q) => readSnoozes(q, shop)) : new Map();
      const rows = asked.map((invoice, index) => {
        const [row, error] = [index + 1, objectionTo(invoice) ?? whileSnoozed(shop, snoozed, invoice)];
        return error
          ? { row, counterparty: nameOf(invoice.customer), error }
          : { row, target: invoice.id, prepared: plan(invoice) };
      });
      // Code chose or looked up the invoices. The note, which they all share, is the model's.
      const [first] = rows.flatMap(({ prepared }) => prepared ?? []);
      const warnings =
        first && (await sourceWarnings(shop, cause, remindInvoice, { ...first, party: undefined }));
      return { operation: remindInvoice, rows, repeat: args.repeat, warnings };
    }

    return intent({
      operation: remindInvoice,
      target: alone.id,
      amount: null,
      repeat: args.repeat,
      sendsSame: (earlier) => earlier.note === note,
      async draft() {
        const objection = objectionTo(alone);
        return objection ? fail(objection.code, objection.message) : plan(alone);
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
