import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { foldReference } from "@/lib/shared/names";
import { flag, repeat } from "../common/arguments";
import { isSameSale } from "../common/sale";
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
  async prepare({ shop, cause }, args) {
    const { sale } = await readSale(shop, args);
    const { save = false } = args;
    const returnUrl = `${shop.url}/api/checkout/return`;
    const cancelUrl = `${shop.url}/api/checkout/cancel`;
    return intent({
      operation: checkoutLink,
      // Two buyers can want the same thing, so only a reference or a retried reply makes two links one.
      target: sale.reference ? foldReference(sale.reference) : (cause.chat?.retryKey ?? null),
      amount: sale.amount,
      repeat: args.repeat,
      sendsSame: (earlier) => isSameSale(earlier.sale, sale) && earlier.save === save,
      draft: async () => ({ plan: { sale, save, returnUrl, cancelUrl } }),
    });
  },
});
