import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { foldReference } from "@/lib/shared/names";
import { flag, repeat } from "../common/arguments";
import { isSameSale, originsOfSale } from "../common/sale";
import { readSale, saleArguments } from "../common/sale-arguments";
import { checkoutLink, returnUrlsOf } from "./operations/link";

export const checkoutLinkCreate = defineTool({
  name: "checkout_link_create",
  title: "Make a checkout link",
  description:
    "Make a payment link for one buyer, for amount or items. Needs no customer; emails and charges nobody.",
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
  ],
  effect: "writes",
  input: z.strictObject({
    ...saleArguments,
    save: flag.optional().describe("Save their method for later charges"),
    repeat,
  }),
  async prepare({ shop, cause }, args) {
    const sale = await readSale(shop, args);
    const { save = false } = args;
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
