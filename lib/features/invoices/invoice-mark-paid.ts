import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { isOwed } from "@/lib/paypal/invoice-reply";
import { atArgument, failAt } from "@/lib/shared/argument-faults";
import { formatMoney, sameMoney } from "@/lib/shared/money";
import { fail } from "@/lib/shared/problem";
import { dayOf, formatDay } from "@/lib/shared/time";
import { parseMoney } from "@/lib/shared/typed-money";
import { amountOrAll, day, flag, handle, repeat } from "../common/arguments";
import { markInvoicePaid } from "./operations/mark-paid";
import { partyTo, shown, statusWords, stillDue } from "./terms";
import { undoingOf } from "./undoing";

const METHODS = { cash: "CASH", check: "CHECK", bank_transfer: "BANK_TRANSFER", other: "OTHER" } as const;

const method = z.preprocess(
  (typed) =>
    typeof typed === "string"
      ? typed.trim().toLowerCase().replace(/[ -]/, "_").replace("cheque", "check")
      : typed,
  z.enum(["cash", "check", "bank_transfer", "other"]),
);

export const invoiceMarkPaid = defineTool({
  name: "invoice_mark_paid",
  title: "Record an offline payment",
  description:
    "Only when told that a customer paid an invoice outside PayPal: record it. Moves no money. Defaults: all that is due, today.",
  examples: [
    { say: "Mark invoice {invoice} paid by check", args: { invoice: "{invoice}", method: "check" } },
    {
      say: "They wired us $410 toward invoice {invoice} on 3 March 2025",
      args: { invoice: "{invoice}", amount: "410", method: "bank_transfer", date: "2025-03-03" },
    },
    {
      say: "Their check bounced: undo the payment on invoice {invoice}",
      args: { invoice: "{invoice}", undo: true },
    },
  ],
  effect: "waits",
  input: z.strictObject({
    invoice: handle,
    amount: amountOrAll,
    method: method.optional(),
    date: day.optional(),
    undo: flag.optional().describe("Remove the last one"),
    repeat,
  }),

  async prepare({ shop }, args) {
    const today = dayOf(shop.now(), shop.timeZone);
    const { date = today } = args;
    if (date > today)
      failAt(
        "date",
        "invalid_date",
        `${formatDay(date)} is still to come. Record a payment once it has been made.`,
      );
    const invoice = await findInvoice(shop, args.invoice);
    const { currency } = invoice.total;
    const typed = atArgument("amount", () =>
      args.amount === undefined ? undefined : parseMoney(args.amount, { currency, fallback: currency }),
    );
    if (args.undo) {
      const which = { amount: typed, method: args.method && METHODS[args.method], day: args.date };
      return { ...undoingOf(shop, invoice, which), repeat: args.repeat };
    }
    const paidBy = METHODS[args.method ?? "other"];

    return intent({
      operation: markInvoicePaid,
      target: `${invoice.id} ${date}`,
      amount: typed ?? "rest",
      repeat: args.repeat,
      sendsSame: (earlier) => earlier.payment.method === paidBy,
      async draft() {
        const subject = `Invoice ${invoice.number}`;
        const due = stillDue(invoice);
        if (!isOwed(invoice) && invoice.status !== "DRAFT") {
          fail("wrong_status", `${subject} is ${statusWords(invoice)}, so no payment can be recorded on it.`);
        }
        if (due.minor <= 0 || (typed && typed.minor > due.minor)) {
          failAt(
            "amount",
            "amount_exceeded",
            `${subject} has only ${formatMoney(due)} due. Record that much, or less.`,
          );
        }
        const payment = { amount: typed ?? due, method: paidBy, day: date };
        return {
          plan: { invoice: shown(invoice), payment },
          tookRest: sameMoney(payment.amount, due),
          party: partyTo(invoice),
          recordAmounts: [due],
        };
      },
    });
  },
});
