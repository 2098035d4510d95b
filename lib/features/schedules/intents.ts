import { readInvoice } from "@/lib/books/pull/invoices";
import { type Intent, intent } from "@/lib/engine/intent";
import { fail } from "@/lib/shared/problem";
import { addDays, dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { lastReminders } from "../invoices/history";
import { createInvoice } from "../invoices/operations/create";
import { objectionTo, planReminder, remindInvoice } from "../invoices/operations/remind";
import { payout } from "../payouts/operations/payout";
import type { Task } from "./terms";

/** The tool whose work an occurrence does. */
export const TOOL_OF: Record<Task["kind"], string> = {
  invoice: "invoice_create",
  payout: "payout_send",
  reminder: "invoice_remind",
};

/** One occurrence as the write that a single call would have asked for today. */
export function intentOf(shop: Shop, task: Task): Intent {
  switch (task.kind) {
    case "payout": {
      const { vendor, amount, deal, memo } = task;
      return intent({
        operation: payout,
        target: vendor.email,
        amount,
        reference: deal,
        draft: async () => ({ plan: { vendor, amount, deal, memo } }),
      });
    }
    case "invoice": {
      const { invoice, dueInDays } = task;
      return intent({
        operation: createInvoice,
        target: invoice.customer.email,
        amount: invoice.total,
        reference: invoice.reference,
        async draft() {
          const { invoices } = shop.paypal;
          const [number, letterhead] = await Promise.all([invoices.nextNumber(), invoices.letterhead()]);
          // One that goes late still gives its customer the whole time to pay.
          const invoiceDate = dayOf(shop.now(), shop.timeZone);
          const terms = { ...invoice, dueDate: addDays(invoiceDate, dueInDays) };
          return { plan: { terms, number, invoiceDate, letterhead, send: true as const } };
        },
      });
    }
    case "reminder": {
      const { invoiceId, number, note } = task;
      return intent({
        operation: remindInvoice,
        target: invoiceId,
        amount: null,
        async draft() {
          const invoice =
            (await readInvoice(shop, invoiceId)) ?? fail("not_found", `Invoice ${number} has been deleted.`);
          const objection = objectionTo(invoice);
          if (objection) fail(objection.code, objection.message);
          return planReminder(shop, invoice, note, (await lastReminders(shop, [invoiceId])).get(invoiceId));
        },
      });
    }
  }
}
