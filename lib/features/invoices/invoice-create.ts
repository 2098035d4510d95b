import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import { fail, ProblemError } from "@/lib/shared/problem";
import { type Day, dayOf } from "@/lib/shared/time";
import { parseCurrency, parseMoney } from "@/lib/shared/typed-money";
import type { Shop } from "@/lib/shop";
import { flag, repeat } from "../common/arguments";
import { nameOf } from "../common/card-words";
import {
  type Content,
  checkedTotals,
  contentArguments,
  readDiscount,
  readDueDate,
  readExtra,
  readItems,
  readNote,
  withTax,
} from "./content";
import { correctedTo, otherCardsWaiting } from "./history";
import { createInvoice } from "./operations/create";
import { invoiceResult, readBack } from "./operations/outcome";
import { findRecipient } from "./recipient";
import { sendingOf } from "./sending";

const NOT_PARKED =
  "Its sending has not been asked for. Make the same call again in a moment: it makes no second draft.";

export const invoiceCreate = defineTool({
  name: "invoice_create",
  title: "Create an invoice",
  description:
    "Write an invoice, only when told to invoice or bill a customer. Give customer, and amount or items. Leave out every other argument that was not asked for. To correct one, use invoice_update.",
  effect: "waits",
  input: z.strictObject({
    ...contentArguments,
    customer: contentArguments.customer.describe("Name or email"),
    email: contentArguments.email.describe("Only for someone new"),
    amount: contentArguments.amount.describe("Before tax"),
    due_in_days: contentArguments.due_in_days.describe("Omit for due on receipt"),
    due_date: contentArguments.due_date.describe("Only if a date was named; never with due_in_days"),
    discount: contentArguments.discount.describe("10% or an amount"),
    send: flag.optional().describe("Also email it, after Confirm. Set it unless asked only to draft"),
    repeat,
  }),

  async run({ shop, origin, propose }, args) {
    const invoiceDate = dayOf(shop.now(), shop.timeZone);
    const content = readTerms(shop, args, invoiceDate);
    const { customer, isNew, warnings } = await findRecipient(shop, args);
    const evidence = {
      party: { name: nameOf(customer), email: customer.email, isNew },
      items: content.items,
    };

    const made = await propose({
      operation: createInvoice,
      target: customer.email,
      amount: content.total,
      reference: args.reference,
      description: args.description,
      repeat: args.repeat,
      async draft() {
        const { invoices } = shop.paypal;
        const twins = args.reference ? [] : await correctedTo(shop, customer.email, content.total);
        const [number, letterhead] = await Promise.all([invoices.nextNumber(), invoices.letterhead()]);
        return {
          plan: { terms: { ...content, customer }, number, invoiceDate, letterhead },
          ...evidence,
          warnings: [...warnings, ...twins],
        };
      },
    });
    const { status, paypal_id: id, result } = made.action;
    if (status === "failed" || !(args.send || made.repeated)) return made;

    const invoice = status === "succeeded" && id ? await readBack(shop, id) : undefined;
    if (!invoice) return args.send ? { ...made, result: { ...result, notice: NOT_PARKED } } : made;
    const asItStands = { result: invoiceResult(invoice) };
    if (!args.send) return { ...made, ...asItStands };
    const rivals = await otherCardsWaiting(shop, origin, invoice);
    const sending = await propose(sendingOf(shop, invoice, { ...evidence, warnings: rivals })).catch(
      (error) => {
        // It was sent from PayPal's own pages, so the draft is all that there is to repeat.
        if (error instanceof ProblemError && error.code === "wrong_status") return made;
        throw error;
      },
    );
    return { ...sending, ...asItStands };
  },
});

function readTerms(shop: Shop, args: Content, today: Day) {
  const code = currencyOf(shop, args);
  const lines =
    readItems(args, code) ??
    fail("invalid_arguments", 'Say what the invoice is for: give "amount" or "items".');
  const parts = {
    items: withTax(lines, args.tax_percent),
    discount: args.discount === undefined ? undefined : readDiscount(args.discount, code),
    shipping: args.shipping === undefined ? undefined : readExtra(args.shipping, code),
  };
  return {
    ...parts,
    ...checkedTotals(parts, code),
    dueDate: readDueDate(args, today, today) ?? today,
    reference: args.reference,
    note: readNote(args),
    cc: args.cc ?? [],
    allowPartial: args.allow_partial ?? false,
  };
}

/** The `currency` argument, else what the sign on a price says, else the shop's own. */
function currencyOf(shop: Shop, { currency, amount, items = [] }: Content): string {
  if (currency) return parseCurrency(currency);
  const signed = [amount, ...items.map((item) => item.unit_price)].find((price) =>
    /[^\d.,\s]/.test(price ?? ""),
  );
  return signed
    ? parseMoney(signed, { fallback: shop.currency }, { allowZero: true }).currency
    : shop.currency;
}
