import { z } from "zod";
import { onlyOne } from "@/lib/books/ambiguous";
import { joinNotices } from "@/lib/books/answers/paging";
import { listPayments, PAYMENT_KINDS } from "@/lib/books/answers/payments";
import { noSuchCustomer } from "@/lib/books/customers";
import { defineTool } from "@/lib/engine/tool";
import { vendorsFitting } from "@/lib/policy/lookup";
import { currentPolicy } from "@/lib/policy/source";
import type { Shop } from "@/lib/shop";
import { searchLinks } from "../checkout/search-links";
import { amount, day, flag, handle, page } from "../common/arguments";
import { listOutput, toolPage } from "../common/model-result";
import { PAYMENT_TEXT } from "./payment-text";

export const paymentSearch = defineTool({
  name: "payment_search",
  title: "Search payments",
  description:
    "Only for questions about the past: find payments (by default, received), newest first. Totals cover all matches. text searches notes, items and references.",
  examples: [
    { say: "Show payments from {customer}", args: { customer: "{customer}" } },
    {
      say: "How many refunds did we give {period}?",
      args: { kind: "refund", from: "2025-03-01", to: "2025-03-31" },
    },
    { say: "Find the $57 sale that mentions a lantern", args: { amount: "57", text: "lantern" } },
    { say: "Which holds are open?", args: { kind: "hold" } },
    { say: "List my reusable links", args: { kind: "link" } },
    { say: "Which orders are still without tracking?", args: { untracked: true } },
  ],
  effect: "reads",
  outsideText: PAYMENT_TEXT,
  input: z.strictObject({
    kind: z.enum([...PAYMENT_KINDS, "link"]).optional(),
    customer: handle.optional().describe("Omit for everyone"),
    from: day.optional(),
    to: day.optional(),
    amount: amount.optional(),
    text: handle.optional(),
    untracked: flag.optional(),
    page,
  }),
  async run({ shop }, args) {
    const { kind } = args;
    if (kind === "link") return searchLinks(shop, args);
    const customer =
      args.kind === "sent" && args.customer ? await payeeOf(shop, args.customer) : args.customer;
    const list = await listPayments(shop, { ...args, kind, customer }, toolPage(args.page));
    const { result, modelResult } = listOutput(list, "payments", ["kind", "invoice_id", "unreported"]);
    const hint = customer && list.count === 0 && args.kind !== "sent" && (await vendorHint(shop, customer));
    if (!hint) return { result, modelResult };
    // Told to check the spelling as well, a model does that and drops the hint.
    const notice = joinNotices(hint, list.notice?.replace(noSuchCustomer(customer), "").trim());
    return { result, modelResult: { ...list, notice } };
  },
});

/** A model that looks for a vendor among the customers would report that there is nobody of that name. */
async function vendorHint(shop: Shop, typed: string): Promise<string | undefined> {
  if (vendorsFitting(await currentPolicy(shop), typed).length === 0) return undefined;
  return `"${typed}" is a vendor: kind "sent" lists what they were paid, and payout_send pays them.`;
}

/** PayPal knows a payout only by its address. The policy knows the vendor's name. */
async function payeeOf(shop: Shop, typed: string): Promise<string> {
  const vendors = vendorsFitting(await currentPolicy(shop), typed);
  return onlyOne(vendors, typed, "vendors", ({ name, email }) => `${name} (${email})`)?.email ?? typed;
}
