import { z } from "zod";
import { intent, type Proposed } from "@/lib/engine/intent";
import { defineTool, type ToolContext } from "@/lib/engine/tool";
import { atArgument } from "@/lib/shared/argument-faults";
import { fail } from "@/lib/shared/problem";
import { type Day, dayOf, daysBetween } from "@/lib/shared/time";
import { checkedTotals, inheriting, readDiscount, readShipping, unsigned } from "@/lib/shared/typed-invoice";
import { parseCurrency, parseMoney } from "@/lib/shared/typed-money";
import type { Shop } from "@/lib/shop";
import { readOnce } from "@/lib/shop/shared-reads";
import { flag, repeat } from "../common/arguments";
import { nameOf } from "../common/card-words";
import { readRecurrence, timingArguments } from "../schedules/arguments";
import { askForSeries } from "../schedules/ask";
import type { Recurrence } from "../schedules/calendar";
import {
  type Asked,
  type Content,
  contentArguments,
  readDueDate,
  readItems,
  readNote,
  readPartPayments,
  withPrices,
} from "./content";
import { correctedTo, otherCardsWaiting, sentAsShown } from "./history";
import { createInvoice, nextNumber } from "./operations/create";
import { invoiceResult, readBack } from "./operations/outcome";
import { canBeSent, type Evidence } from "./operations/send";
import { originsOfTerms } from "./origins";
import { findRecipient } from "./recipient";
import { sendingOf } from "./sending";
import { differences, type Terms } from "./terms";

const NOT_PARKED =
  "Its sending has not been asked for. Make the same call again in a moment: it makes no second draft.";

export const invoiceCreate = defineTool({
  name: "invoice_create",
  title: "Create an invoice",
  description:
    "Write an invoice, only when told to invoice or bill a customer. Give customer, and amount or items. Leave out every other argument that was not asked for. To correct one, use invoice_update.",
  examples: [
    {
      say: "Invoice {client} $1,340 due in 14 days",
      args: { customer: "{client}", amount: "1340", due_in_days: 14, send: true },
    },
    {
      say: "Bill desk@juniper.example 730 euros for a logo",
      args: {
        customer: "desk@juniper.example",
        amount: "730",
        currency: "EUR",
        description: "a logo",
        send: true,
      },
    },
    {
      say: "Draft an invoice to {client} for 12 candles at $13.25 with 7% tax, 5% off and $11.60 shipping",
      args: {
        customer: "{client}",
        items: [{ name: "candle", quantity: "12", unit_price: "13.25" }],
        tax_percent: "7",
        discount: "5%",
        shipping: "11.60",
      },
    },
    {
      say: 'Bill a new client, {client} (desk@juniper.example), $865 under PO-31, payable in parts by 9 May 2025. Copy cfo@juniper.example and add "Thank you"',
      args: {
        customer: "{client}",
        email: "desk@juniper.example",
        amount: "865",
        reference: "PO-31",
        allow_partial: true,
        due_date: "2025-05-09",
        cc: ["cfo@juniper.example"],
        note: "Thank you",
        send: true,
      },
    },
    {
      say: "Bill {client} 3 vases from the catalog and a $37.40 permit, untaxed, less a $21.30 credit, with 7% tax and a 35% deposit",
      args: {
        customer: "{client}",
        items: [
          { name: "vase", quantity: "3" },
          { name: "permit", unit_price: "37.40", taxable: false },
          { name: "credit", unit_price: "-21.30" },
        ],
        tax_percent: "7",
        minimum_payment: "35%",
        send: true,
      },
    },
    {
      say: "Invoice {client} a recurring $1,160 retainer every month from 1 April 2025, 9 times",
      args: {
        customer: "{client}",
        amount: "1160",
        description: "retainer",
        every: "month",
        start_date: "2025-04-01",
        times: 9,
      },
    },
  ],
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
    ...timingArguments,
    repeat,
  }),

  async prepare({ shop, cause }, args) {
    const when = readRecurrence(shop, args);
    if (when) refuseUnrepeatable(when, args);
    const invoiceDate = when?.start ?? dayOf(shop.now(), shop.timeZone);
    const priced = await withPrices(shop, args);
    const content = readTerms(priced, currencyOf(shop, args, priced), invoiceDate);
    const { customer, isNew, warnings } = await findRecipient(shop, args);
    const evidence = {
      party: { name: nameOf(customer), email: customer.email, isNew },
      ...originsOfTerms(content),
    };
    const terms = { ...content, customer };
    if (when) {
      const { dueDate, ...invoice } = terms;
      const bill = { kind: "invoice", invoice, dueInDays: daysBetween(invoiceDate, dueDate) } as const;
      return askForSeries(shop, bill, when, { evidence: { ...evidence, warnings }, repeat: args.repeat });
    }

    return intent({
      operation: createInvoice,
      target: customer.email,
      amount: content.total,
      reference: args.reference,
      repeat: args.repeat,
      sendsSame: (earlier) => readsTheSame(earlier, { terms, invoiceDate }),
      async draft() {
        const twins = args.reference ? [] : await correctedTo(shop, customer.email, content.total);
        const [number, letterhead] = await Promise.all([
          nextNumber(shop),
          readOnce(shop, "letterhead", () => shop.paypal.invoices.letterhead()),
        ]);
        const plan = { terms, number, invoiceDate, letterhead };
        const heldPlan = args.send ? ({ ...plan, send: true } as const) : undefined;
        return { plan, heldPlan, ...evidence, warnings: [...warnings, ...twins] };
      },
      next: (made) => afterDraft({ shop, cause }, made, args.send ? evidence : undefined),
    });
  },
});

function refuseUnrepeatable(
  { every }: Recurrence,
  { due_date, send }: { due_date?: Day; send?: boolean },
): void {
  if (every && due_date)
    fail("invalid_arguments", 'A recurring invoice cannot have one "due_date". Give "due_in_days".');
  if (send === false)
    fail(
      "invalid_arguments",
      'A scheduled invoice is sent on its day, and cannot be a draft. Leave out "send".',
    );
}

type Dated = { terms: Terms & { dueDate: Day }; invoiceDate: Day };

/** "Due in 30 days" is the same order when it is tried again after midnight. */
function readsTheSame(earlier: Dated, { terms, invoiceDate }: Dated): boolean {
  const sameWait =
    daysBetween(earlier.invoiceDate, earlier.terms.dueDate) === daysBetween(invoiceDate, terms.dueDate);
  const dueDate = sameWait ? earlier.terms.dueDate : terms.dueDate;
  // The match has its address and its reference, however each was written.
  const { customer, reference } = earlier.terms;
  return differences(earlier.terms, { ...terms, dueDate, customer, reference }).every(
    ([, before, after]) => before.toLowerCase() === after.toLowerCase(),
  );
}

/** The invoice as it now stands and, given the `evidence` for it, its sending. */
async function afterDraft({ shop, cause }: ToolContext, { action, repeated }: Proposed, evidence?: Evidence) {
  const { status, paypal_id: id, result } = action;
  if (status === "failed" || status === "pending" || !(evidence || repeated)) return {};
  const invoice = status === "succeeded" && id ? await readBack(shop, id) : undefined;
  if (!invoice) return evidence ? { result: { ...result, notice: NOT_PARKED } } : {};
  const asItStands = { result: invoiceResult(invoice) };
  // If it was sent some other way, the draft is all that there is to repeat.
  if (!evidence || !(canBeSent(invoice) || (await sentAsShown(shop, invoice)))) return asItStands;
  const warnings = await otherCardsWaiting(shop, cause, invoice);
  return { ...asItStands, intent: sendingOf(shop, invoice, { ...evidence, warnings }) };
}

function readTerms(args: Content, code: string, today: Day) {
  const lines =
    readItems(args, code) ??
    fail("invalid_arguments", 'Say what the invoice is for: give "amount" or "items".');
  const parts = {
    items: inheriting(lines, [], args.tax_percent),
    discount: args.discount === undefined ? undefined : readDiscount(args.discount, code),
    shipping: args.shipping === undefined ? undefined : readShipping(args.shipping, code),
  };
  const sums = checkedTotals(parts, code);
  return {
    ...parts,
    ...sums,
    dueDate: readDueDate(args, today, today) ?? today,
    reference: args.reference,
    note: readNote(args),
    cc: args.cc ?? [],
    ...readPartPayments(args, sums.total),
  };
}

/** The `currency` argument, else the sign on a price, else the catalog's if no price was typed, else the shop's own. */
function currencyOf(shop: Shop, asked: Asked, priced: Content): string {
  const { currency } = asked;
  if (currency) return atArgument("currency", () => parseCurrency(currency));
  const pricesOf = ({ amount, items = [] }: Asked) =>
    [
      { path: "amount", price: amount },
      ...items.map((item, position) => ({ path: `items.${position}.unit_price`, price: item.unit_price })),
    ].flatMap(({ path, price }) => (price ? { path, price: unsigned(price) } : []));
  const typed = pricesOf(asked);
  const signed = (typed.length > 0 ? typed : pricesOf(priced)).find(({ price }) => /[^\d.,\s]/.test(price));
  if (!signed) return shop.currency;
  const read = () => parseMoney(signed.price, { fallback: shop.currency }, { allowZero: true });
  return atArgument(signed.path, read).currency;
}
