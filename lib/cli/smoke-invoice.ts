import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { totalsOf } from "../features/invoices/terms";
import type { PayPal } from "../paypal/client";
import { ifFound, PayPalError } from "../paypal/errors";
import { isOwed } from "../paypal/invoice-reply";
import type { InvoiceDraft } from "../paypal/invoice-request";
import { formatMoney, sameMoney } from "../shared/money";
import type { Invoice } from "../shared/paypal-records";
import { addDays, type Day, SECOND_MS } from "../shared/time";
import { type Finding, failures, runSteps } from "./findings";

// A domain that is reserved for examples, so that no email can reach a person.
const CUSTOMER = { name: "PayPilot smoke test", email: "paypilot-smoke@example.com" };

// Search has been seen to show a new invoice only after 20 seconds.
const SEARCH_WAITS_MS = [1, 2, 4, 8, 15].map((seconds) => seconds * SECOND_MS);

/** Drafts, edits, sends, chases and cancels one invoice, and withdraws whatever a failure leaves. */
export async function* invoiceLife(paypal: PayPal, currency: string, today: Day): AsyncGenerator<Finding> {
  const { invoices, write } = paypal;
  const itemsOf = (quantity: string) => [
    {
      name: "Smoke test",
      quantity,
      unitPrice: { minor: 1999, currency },
      tax: { name: "Tax", percent: "8.25" },
    },
  ];
  const memo = `PayPilot smoke ${randomUUID()}`;
  const made: string[] = [];
  let draft: InvoiceDraft | undefined;
  let id = "";

  async function create(): Promise<string> {
    const [number, letterhead] = draft
      ? [draft.number, draft.letterhead]
      : [await invoices.nextNumber(), await invoices.letterhead()];
    const content = { customer: CUSTOMER, currency, items: itemsOf("3"), dueDate: addDays(today, 30), memo };
    draft = { ...content, number, letterhead };
    const created = await write.createInvoice(draft);
    made.push(created);
    return created;
  }

  async function reads(status: Invoice["status"], quantity: string): Promise<string> {
    const invoice = await invoices.get(id);
    const { total } = totalsOf({ items: itemsOf(quantity) }, currency);
    const words = `Invoice ${invoice.number} (${id}) is ${invoice.status}, for ${formatMoney(invoice.total)}`;
    if (invoice.status === status && sameMoney(invoice.total, total)) return `${words}.`;
    throw new Error(`${words}. It should be ${status}, for ${formatMoney(total)}.`);
  }

  yield* runSteps({
    async Draft() {
      id = await create();
      return reads("DRAFT", "3");
    },
    "Draft again": () => refused(create(), "DUPLICATE_INVOICE_NUMBER"),
    async "Find by number"() {
      for (const waitMs of [0, ...SEARCH_WAITS_MS]) {
        await pause(waitMs);
        if ((await invoices.findByNumber(draft?.number ?? ""))?.memo === memo)
          return "Search finds it, with its memo.";
      }
      throw new Error("Search does not find the draft with its memo, so a lost reply could not be settled.");
    },
    Update: () =>
      write.updateInvoice(id, { items: itemsOf("7.5") }, { notify: false }).then(() => reads("DRAFT", "7.5")),
    Send: () => write.sendInvoice(id).then(() => reads("SENT", "7.5")),
    "Send again": () => refused(write.sendInvoice(id)),
    Remind: () => write.remindInvoice(id).then(() => "PayPal takes the reminder."),
    Cancel: () => write.cancelInvoice(id).then(() => reads("CANCELLED", "7.5")),
  });

  if (!draft) return;
  try {
    // With its reply lost, a draft is known only by its number.
    const lost = made.length === 0 ? await invoices.findByNumber(draft.number) : undefined;
    for (const each of lost?.memo === memo ? [lost.id] : made) await withdraw(paypal, each);
    yield { level: "ok", subject: "Clean-up", message: "No draft or open invoice is left." };
  } catch (error) {
    yield* failures("Clean-up", error);
    yield {
      level: "warn",
      subject: "Clean-up",
      message: `Look for invoice ${draft.number} in the sandbox, and cancel it.`,
    };
  }
}

/** A resend is safe only because PayPal turns it down. */
async function refused(repeat: Promise<unknown>, issue?: string): Promise<string> {
  try {
    await repeat;
  } catch (error) {
    const asExpected =
      error instanceof PayPalError && error.code === "paypal_refused" && (!issue || error.issue === issue);
    if (asExpected) return `PayPal refuses the repeat with ${error.issue}.`;
    throw error;
  }
  throw new Error("PayPal accepted the repeat. PayPilot relies on its being refused.");
}

async function withdraw({ invoices, write }: PayPal, id: string): Promise<void> {
  const invoice = await ifFound(invoices.get(id));
  if (invoice?.status === "DRAFT" || invoice?.status === "SCHEDULED") await write.deleteInvoice(id);
  else if (invoice && isOwed(invoice)) await write.cancelInvoice(id);
}
