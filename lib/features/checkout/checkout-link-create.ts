import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { failAt } from "@/lib/shared/argument-faults";
import { foldName, foldReference } from "@/lib/shared/names";
import { flag, repeat } from "../common/arguments";
import { isSameSale, originsOfSale, type Sale } from "../common/sale";
import { readSale, saleArguments } from "../common/sale-arguments";
import { checkoutLink, returnUrlsOf } from "./operations/link";
import { createReusableLink, type Offer } from "./operations/reusable-link";

export const checkoutLinkCreate = defineTool({
  name: "checkout_link_create",
  title: "Make a checkout link",
  description: "Make a payment link for amount or items. Needs no customer; emails and charges nobody.",
  examples: [
    { say: "Make a payment link for $46", args: { amount: "46" } },
    {
      say: "A link to buy 3 candles at $13.25 apiece",
      args: { items: [{ name: "candle", quantity: "3", unit_price: "13.25" }] },
    },
    {
      say: "Get me a $57 lantern link under order L-62, and keep their card for next time",
      args: { amount: "57", description: "lantern", reference: "L-62", save: true },
    },
    {
      say: "I want one $57 lantern link that anybody can pay, again and again",
      args: { amount: "57", description: "lantern", reusable: true },
    },
  ],
  effect: "writes",
  input: z.strictObject({
    ...saleArguments,
    save: flag.optional().describe("Save their method for later charges"),
    reusable: flag.optional().describe("For many buyers"),
    repeat,
  }),
  async prepare({ shop, cause }, args) {
    const sale = await readSale(shop, args);
    const { save = false } = args;
    if (args.reusable) {
      const offer = offerOf(sale, save);
      return intent({
        operation: createReusableLink,
        // One link serves every buyer, so the same thing at the same price needs no second.
        target: foldName(offer.name) || offer.name,
        amount: offer.price,
        repeat: args.repeat,
        sendsSame: (earlier) => earlier.description === offer.description,
        draft: async () => ({ plan: offer, ...originsOfSale(sale) }),
      });
    }
    return intent({
      operation: checkoutLink,
      // Two buyers can want the same thing, so only a reference or a retried reply makes two links one.
      target: sale.reference ? foldReference(sale.reference) : (cause.chat?.retryKey ?? null),
      amount: sale.amount,
      repeat: args.repeat,
      sendsSame: (earlier) => isSameSale(earlier.sale, sale) && earlier.save === save,
      draft: async () => ({ plan: { sale, save, ...returnUrlsOf(shop) }, ...originsOfSale(sale) }),
    });
  },
});

/** What PayPal's reusable links cannot do is refused, never dropped. */
function offerOf({ amount: price, items = [], description, reference }: Sale, save: boolean): Offer {
  if (save) failAt("save", "invalid_arguments", "Only a link for one buyer can save their payment method.");
  if (reference)
    failAt(
      "reference",
      "invalid_arguments",
      "A reference is for one payment, so a reusable link takes none.",
    );
  const [item, ...others] = items;
  if (others.length > 0 || (item && item.quantity !== "1"))
    failAt(
      "items",
      "invalid_arguments",
      'A reusable link sells one of one thing. For a set, give its "amount" and a "description".',
    );
  return item ? { name: item.name, description, price } : { name: description ?? "Payment", price };
}
