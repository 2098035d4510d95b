import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { cancel } from "@/lib/engine/cancel";
import { waitingOn } from "@/lib/engine/queries";
import { defineTool, type ToolContext } from "@/lib/engine/tool";
import { isOpen } from "@/lib/paypal/invoice-reply";
import type { Invoice } from "@/lib/shared/paypal-records";
import { fail, ProblemError } from "@/lib/shared/problem";
import { dayOf } from "@/lib/shared/time";
import { handle, repeat } from "../common/arguments";
import { nameOf } from "../common/card-words";
import { contentArguments } from "./content";
import { planEdit } from "./edit";
import { beingSent } from "./history";
import { readBack } from "./operations/outcome";
import { sendInvoice } from "./operations/send";
import { updateInvoice } from "./operations/update";
import { findRecipient } from "./recipient";
import { canBeSent, sendingOf } from "./sending";
import { differences, partyTo, shown, statusWords } from "./terms";

const NOT_REPLACED = "The card for sending it was withdrawn. Ask for a new one with invoice_send.";

export const invoiceUpdate = defineTool({
  name: "invoice_update",
  title: "Change an invoice",
  description:
    "Correct an invoice: give only what changes (items replaces all). A draft changes at once and its waiting card is replaced; a sent one waits for Confirm.",
  effect: "waits",
  input: z.strictObject({ invoice: handle, ...contentArguments, repeat }),

  async run(context, { invoice: typed, repeat: _, ...args }) {
    const { shop, propose } = context;
    if (Object.keys(args).length === 0)
      fail("invalid_arguments", 'Say what changes, such as "amount" or "due_date".');
    const invoice = await findInvoice(shop, typed);
    const subject = `Invoice ${invoice.number}`;
    const isDraft = invoice.status === "DRAFT";
    if (!isOpen(invoice)) {
      fail("wrong_status", `${subject} is ${statusWords(invoice)}, so it can no longer be changed.`);
    }

    const named = args.customer ?? invoice.customer.name;
    const recipient =
      args.customer || args.email ? await findRecipient(shop, { ...args, customer: named }) : undefined;
    const today = dayOf(shop.now(), shop.timeZone);
    const { changes, after } = planEdit(invoice, args, { customer: recipient?.customer, today });
    if (!isDraft && differences(invoice, after).length === 0)
      fail("nothing_to_change", `${subject} already reads so.`);
    const evidence = {
      party: recipient
        ? { ...recipient.customer, name: nameOf(recipient.customer), isNew: recipient.isNew }
        : partyTo(invoice),
      items: after.items,
      recordAmounts: [invoice.total, ...invoice.items.map((item) => item.unitPrice)],
    };

    const hadCard = isDraft && (await withdrawSending(context, invoice));
    const { action } = await propose({
      operation: updateInvoice,
      target: null,
      amount: null,
      draft: async () => ({
        plan: { invoice: shown(invoice), changes, after },
        ...evidence,
        warnings: recipient?.warnings,
      }),
    });
    if (!hadCard) return { action };

    const current = action.status === "succeeded" ? await readBack(shop, invoice.id) : undefined;
    if (!current || !canBeSent(current))
      return { action, result: { ...action.result, notice: NOT_REPLACED } };
    return { ...(await propose(sendingOf(shop, current, evidence))), result: action.result };
  },
});

/**
 * Withdraws the cards that would send a draft, whoever asked for them. It comes before the edit, so
 * that a Confirm in between cannot send what its card did not show.
 */
async function withdrawSending({ shop, origin }: ToolContext, invoice: Invoice): Promise<boolean> {
  const cards = await waitingOn(shop, sendInvoice, invoice.id);
  const editor = { ...origin.caller, role: "approver" } as const;
  let withdrawn = false;
  let released = false;
  for (const { action_id } of cards) {
    try {
      await cancel(shop, editor, action_id, "The draft is being changed, so this card no longer shows it.");
      withdrawn = true;
    } catch (error) {
      if (!(error instanceof ProblemError) || !["expired", "already_decided"].includes(error.code))
        throw error;
      released ||= error.code === "already_decided" && error.details?.status !== "cancelled";
    }
  }
  if (released || (await beingSent(shop, invoice.id))) {
    fail(
      "being_sent",
      `Invoice ${invoice.number} is being sent as it stands. Ask again once that has ended.`,
    );
  }
  return withdrawn;
}
