import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { PayPal } from "../paypal/client";
import { ifFound } from "../paypal/errors";
import { isOwed } from "../paypal/invoice-reply";
import type { InvoiceChanges, Letterhead } from "../paypal/invoice-request";
import { totalsOf } from "../shared/invoice-totals";
import { formatMoney, sameMoney } from "../shared/money";
import type { Invoice } from "../shared/paypal-records";
import { addDays, SECOND_MS } from "../shared/time";
import { type Finding, failures } from "./findings";
import { type Assumption, holds, refused, type Sandbox } from "./smoke-trial";

// A domain that is reserved for examples, so that no email can reach a person.
const CUSTOMER = { name: "PayPilot smoke test", email: "paypilot-smoke@example.com" };

const TAX = { name: "Tax", percent: "8.25" };

// Search has been seen to show a new invoice only after 20 seconds.
const SEARCH_WAITS_MS = [1, 2, 4, 8, 15].map((seconds) => seconds * SECOND_MS);

/** Drafts, edits, sends, chases and cancels one invoice, and shares a second. `cleanUp` withdraws whatever a failure leaves. */
export function invoiceLife({ paypal, currency, today }: Sandbox) {
  const { invoices, write } = paypal;
  const itemsOf = (quantity: string) => [
    {
      name: "Smoke test",
      quantity,
      unitPrice: { minor: 1999, currency },
      tax: TAX,
    },
  ];
  const deposit = { minor: 2000, currency };
  const memo = `PayPilot smoke ${randomUUID()}`;
  const made: string[] = [];
  let number = "";
  let letterhead: Letterhead | undefined;
  let id = "";
  let paymentId = "";

  async function takeNumber(): Promise<void> {
    id = "";
    number = await invoices.nextNumber();
    if (await invoices.findByNumber(number)) number = await invoices.nextNumber([number]);
  }

  async function create(more: InvoiceChanges = {}): Promise<string> {
    const content = { customer: CUSTOMER, currency, items: itemsOf("3"), dueDate: addDays(today, 30), memo };
    const created = await write.createInvoice({ ...content, ...more, number, letterhead });
    made.push(created);
    return created;
  }

  const update = (changes: InvoiceChanges) => write.updateInvoice(id, changes, { notify: false });

  async function reads(status: Invoice["status"], quantity?: string): Promise<string> {
    const invoice = await invoices.get(id);
    const { total } = quantity ? totalsOf({ items: itemsOf(quantity) }, currency) : invoice;
    const words = `Invoice ${invoice.number} (${id}) is ${invoice.status}, for ${formatMoney(invoice.total)}.`;
    if (invoice.status === status && sameMoney(invoice.total, total)) return words;
    throw new Error(`${words} It should be ${status}, for ${formatMoney(total)}.`);
  }

  const assumptions: Assumption[] = [
    {
      name: "Draft",
      claim: "A draft comes to our total, with tax.",
      async check() {
        letterhead = await invoices.letterhead();
        await takeNumber();
        id = await create();
        return reads("DRAFT", "3");
      },
    },
    {
      name: "Draft again",
      claim: "A used invoice number is refused.",
      needs: "Draft",
      check: () => refused(create(), "DUPLICATE_INVOICE_NUMBER"),
    },
    {
      name: "Find by number",
      claim: "Search finds a new draft, with its memo.",
      needs: "Draft",
      async check() {
        for (const waitMs of [0, ...SEARCH_WAITS_MS]) {
          await pause(waitMs);
          if ((await invoices.findByNumber(number))?.memo === memo) return "Search finds it, with its memo.";
        }
        throw new Error(
          "Search does not find the draft with its memo, so a lost reply could not be settled.",
        );
      },
    },
    {
      name: "Update",
      claim: "A changed draft comes to our total, with a fractional quantity.",
      needs: "Draft",
      check: () => update({ items: itemsOf("7.5") }).then(() => reads("DRAFT", "7.5")),
    },
    {
      name: "Update keeps",
      claim: "A change of note keeps the discount, the total and the customer.",
      needs: "Draft",
      async check() {
        await update({ discount: { amount: { minor: 500, currency } } });
        const before = await invoices.get(id);
        await update({ note: "Changed" });
        const after = await invoices.get(id);
        const kept = ({ total, discount, customer, items }: Invoice) =>
          JSON.stringify([total, discount, customer, items]);
        const seen = `It was for ${formatMoney(before.total)}, and is for ${formatMoney(after.total)}.`;
        return holds(
          after.discount !== undefined && after.note === "Changed" && kept(before) === kept(after),
          seen,
        );
      },
    },
    {
      name: "Send",
      claim: "An invoice that we leave undated is sent, and not scheduled.",
      needs: "Draft",
      check: () => write.sendInvoice(id).then(() => reads("SENT")),
    },
    {
      name: "Send again",
      claim: "A second sending is refused.",
      needs: "Send",
      check: () => refused(write.sendInvoice(id)),
    },
    {
      name: "Remind",
      claim: "A sent invoice takes a reminder.",
      needs: "Send",
      check: () => write.remindInvoice(id).then(() => "PayPal takes the reminder."),
    },
    {
      name: "Early due date",
      claim: "A due date before the invoice's own date is refused.",
      needs: "Send",
      harmless: true,
      check: () => refused(update({ dueDate: addDays(today, -5) })),
    },
    {
      name: "Cancel",
      claim: "A sent invoice can be cancelled.",
      needs: "Send",
      check: () => write.cancelInvoice(id).then(() => reads("CANCELLED")),
    },
    {
      name: "Credit line",
      claim: "A draft with a taxed credit, an untaxed line and a discount comes to our total.",
      needs: "Cancel",
      async check() {
        const extra = (name: string, minor: number) => ({
          name,
          quantity: "1",
          unitPrice: { minor, currency },
        });
        const items = [...itemsOf("3"), extra("Untaxed", 700), { ...extra("Credit", -1050), tax: TAX }];
        const parts = { items, discount: { percent: "10" } };
        await takeNumber();
        id = await create({ ...parts, allowPartial: true, minimumPayment: deposit });
        const [{ total }, ours] = [await invoices.get(id), totalsOf(parts, currency).total];
        return holds(
          sameMoney(total, ours),
          `PayPal's total is ${formatMoney(total)}, and ours ${formatMoney(ours)}.`,
        );
      },
    },
    {
      name: "Minimum payment",
      claim: "A minimum payment is kept, also through a change.",
      needs: "Credit line",
      async check() {
        await update({ note: "Changed" });
        const { minimumPayment: kept } = await invoices.get(id);
        return holds(
          !!kept && sameMoney(kept, deposit),
          `The minimum is ${kept ? formatMoney(kept) : "gone"}.`,
        );
      },
    },
    {
      name: "Share",
      claim: "A draft that is sent to nobody is owed, has a link to pay, and is not SENT.",
      needs: "Credit line",
      async check() {
        await write.shareInvoice(id);
        const { status, payUrl } = await invoices.get(id);
        return holds(
          ["UNPAID", "SHARED"].includes(status) && !!payUrl,
          `It is ${status}, with ${payUrl ?? "no link"}.`,
        );
      },
    },
    {
      name: "Send shared",
      claim: "A shared invoice can still be emailed.",
      needs: "Share",
      check: () => write.sendInvoice(id).then(() => reads("SENT")),
    },
    {
      name: "Undo payment",
      claim: "With its recorded payment deleted, an invoice is owed in full again.",
      needs: "Share",
      async check() {
        const { total } = await invoices.get(id);
        await write.recordInvoicePayment(id, { amount: total, method: "CASH", day: today, note: memo });
        // By the id that a read gives, as the tool does it.
        paymentId = (await invoices.get(id)).payments[0]?.id ?? "";
        holds(paymentId !== "", "The invoice does not show the recorded payment with an id.");
        await write.deleteInvoicePayment(id, paymentId);
        const after = await invoices.get(id);
        const owed = isOwed(after) && after.payments.length === 0 && sameMoney(after.due, total);
        return holds(owed, `It is ${after.status}, with ${formatMoney(after.due)} due.`);
      },
    },
    {
      name: "Undo again",
      claim: "A payment that is gone cannot be deleted again.",
      needs: "Undo payment",
      harmless: true,
      async check() {
        const accepted = await ifFound(write.deleteInvoicePayment(id, paymentId).then(() => true));
        return holds(!accepted, accepted ? "PayPal accepted it." : "PayPal does not find it.");
      },
    },
  ];

  async function* cleanUp(): AsyncGenerator<Finding> {
    if (!number) return;
    try {
      // With its reply lost, a draft is known only by its number.
      const lost = id ? undefined : await invoices.findByNumber(number);
      for (const each of new Set(lost?.memo === memo ? [...made, lost.id] : made))
        await withdraw(paypal, each);
      yield { level: "ok", subject: "Clean-up", message: "No draft or open invoice is left." };
    } catch (error) {
      yield* failures("Clean-up", error);
      yield {
        level: "warn",
        subject: "Clean-up",
        message: `Look for invoice ${number} in the sandbox, and cancel it.`,
      };
    }
  }

  return { assumptions, cleanUp };
}

async function withdraw({ invoices, write }: PayPal, id: string): Promise<void> {
  for (const payment of (await ifFound(invoices.get(id)))?.payments ?? [])
    if (payment.id && payment.offline) await write.deleteInvoicePayment(id, payment.id);
  const invoice = await ifFound(invoices.get(id));
  if (invoice?.status === "DRAFT" || invoice?.status === "SCHEDULED") await write.deleteInvoice(id);
  else if (invoice && isOwed(invoice)) await write.cancelInvoice(id);
}
