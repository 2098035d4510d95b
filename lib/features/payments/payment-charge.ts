import { z } from "zod";
import { resolveCustomer } from "@/lib/books/customers";
import { savedMethodOf } from "@/lib/books/saved-methods";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { atArgument, failAt } from "@/lib/shared/argument-faults";
import { flag, handle, repeat } from "../common/arguments";
import { isSameSale, originsOfSale } from "../common/sale";
import { readSale, saleArguments } from "../common/sale-arguments";
import { charge, placeHold } from "./operations/charge";

export const paymentCharge = defineTool({
  name: "payment_charge",
  title: "Charge a saved payment method",
  description:
    "Charge a customer's saved payment method now, for amount or items. To place a hold instead, set hold to true. Only when told to charge or hold; never in place of an invoice or link.",
  examples: [
    {
      say: "Charge {regular} $53 for a repair",
      args: { customer: "{regular}", amount: "53", description: "a repair" },
    },
    {
      say: "Reserve a $235 deposit on {regular}'s card",
      args: { customer: "{regular}", amount: "235", hold: true },
    },
    {
      say: "Run {regular}'s stored card for 3 candles, order L-62",
      args: { customer: "{regular}", items: [{ name: "candle", quantity: "3" }], reference: "L-62" },
    },
  ],
  effect: "waits",
  input: z.strictObject({
    customer: handle,
    // Early, since a small model stops writing once it has a name and an amount, and would take the money.
    hold: flag.optional().describe("true places a hold: the money is reserved, not taken"),
    ...saleArguments,
    repeat,
  }),
  async prepare({ shop }, args) {
    const sale = await readSale(shop, args);
    const customer = await atArgument("customer", () => resolveCustomer(shop, args.customer));
    const { name, email } = customer;
    return intent({
      operation: args.hold ? placeHold : charge,
      target: customer.id,
      amount: sale.amount,
      reference: sale.reference,
      sendsSame: (earlier) => isSameSale(earlier.sale, sale),
      repeat: args.repeat,
      async draft() {
        const method = (await savedMethodOf(shop, customer)) ?? noSavedMethod(name);
        const plan = { sale, customer: { name, email }, method };
        return { plan, party: { name, email }, ...originsOfSale(sale) };
      },
    });
  },
});

function noSavedMethod(name: string): never {
  failAt(
    "customer",
    "no_saved_method",
    `${name} has no saved payment method. Ask whether to send an invoice (invoice_create) or a link (checkout_link_create, with "save" to allow charges later).`,
    `${name} has no saved payment method. Send them a link that saves one, or an invoice.`,
  );
}
