import { z } from "zod";
import { checkoutLink } from "../../actions/operations/checkout-link";
import { foldReference } from "../../names";
import { flag, repeat } from "../arguments";
import { readSale, saleArguments } from "../sale-arguments";
import { defineTool } from "../tool";

export const checkoutLinkCreate = defineTool({
  name: "checkout_link_create",
  title: "Make a checkout link",
  description:
    "Make a payment link for one buyer, for amount or items. Needs no customer; emails and charges nobody.",
  effect: "writes",
  input: z.strictObject({
    ...saleArguments,
    save: flag.optional().describe("Save their method for later charges"),
    repeat,
  }),
  async run({ shop, propose }, args) {
    const { sale } = await readSale(shop, args);
    const returnUrl = `${shop.url}/api/checkout/return`;
    const cancelUrl = `${shop.url}/api/checkout/cancel`;
    return propose({
      operation: checkoutLink,
      // Two buyers can want the same thing, so only a reference makes two links one.
      target: sale.reference ? foldReference(sale.reference) : null,
      amount: sale.amount,
      repeat: args.repeat,
      draft: async () => ({ plan: { sale, save: args.save ?? false, returnUrl, cancelUrl } }),
    });
  },
});
