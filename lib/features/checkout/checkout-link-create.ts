import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import { foldReference } from "@/lib/shared/names";
import { flag, repeat } from "../common/arguments";
import { readSale, saleArguments } from "../common/sale-arguments";
import { checkoutLink } from "./operations/link";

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
