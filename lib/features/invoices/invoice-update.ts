import { z } from "zod";
import { findInvoice } from "@/lib/books/find-invoice";
import { TRUST } from "@/lib/engine/cause";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { isOpen } from "@/lib/paypal/invoice-reply";
import type { Caller } from "@/lib/shared/caller";
import { fail } from "@/lib/shared/problem";
import { dayOf } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { handle, repeat } from "../common/arguments";
import { nameOf } from "../common/card-words";
import { contentArguments, withPrices } from "./content";
import { planEdit } from "./edit";
import { madeBy } from "./history";
import { updateInvoice } from "./operations/update";
import { originsOfTerms } from "./origins";
import { findRecipient } from "./recipient";
import { differences, partyTo, type ShownInvoice, shown, statusWords, type Terms } from "./terms";

export const invoiceUpdate = defineTool({
  name: "invoice_update",
  title: "Change an invoice",
  description:
    "Correct an invoice: give only what changes (items replaces all). Its waiting card is replaced.",
  examples: [
    { say: "Change invoice {draft} to be due in 21 days", args: { invoice: "{draft}", due_in_days: 21 } },
    { say: "Change invoice {draft} to $465", args: { invoice: "{draft}", amount: "465" } },
    {
      say: "Give them until 9 May 2025 on invoice {invoice}",
      args: { invoice: "{invoice}", due_date: "2025-05-09" },
    },
    { say: "Take the note off invoice {draft}", args: { invoice: "{draft}", remove: ["note"] } },
  ],
  effect: "waits",
  input: z.strictObject({
    invoice: handle,
    ...contentArguments,
    remove: z
      .array(z.enum(["note", "reference"]))
      .max(2)
      .optional(),
    repeat,
  }),

  async prepare({ shop, cause }, { invoice: typed, repeat: _, ...args }) {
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
    const content = { ...(await withPrices(shop, args, invoice.items)), remove: args.remove };
    const { changes, after } = planEdit(invoice, content, { customer: recipient?.customer, today });
    if (!isDraft && differences(invoice, after).length === 0)
      fail("nothing_to_change", `${subject} already reads so.`);
    const evidence = {
      party:
        recipient && recipient.customer.email !== invoice.customer.email?.toLowerCase()
          ? { ...recipient.customer, name: nameOf(recipient.customer), isNew: recipient.isNew }
          : partyTo(invoice),
      ...originsOfTerms(after, invoice),
    };

    const plan = { invoice: shown(invoice), changes, after };
    const heldBack =
      isDraft && TRUST[cause.channel].model ? await whyNotAModels(shop, cause.caller, plan) : undefined;
    return intent({
      operation: updateInvoice,
      target: null,
      amount: null,
      draft: async () => ({ plan, ...evidence, heldBack, warnings: recipient?.warnings }),
    });
  },
});

/** A model changes at once only its own key's drafts, and never whom they go to. */
async function whyNotAModels(shop: Shop, caller: Caller, plan: { invoice: ShownInvoice; after: Terms }) {
  const recipients = ({ customer, cc }: Terms) => [customer.email, ...cc.toSorted()].join(" ").toLowerCase();
  if (recipients(plan.invoice) !== recipients(plan.after)) return "it changes who receives the invoice";
  return (await madeBy(shop, plan.invoice.id)) === caller.id ? undefined : "someone else made the draft";
}
