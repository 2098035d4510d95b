import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { handle, repeat } from "../common/arguments";
import { closeReusableLink, describeLink } from "./operations/reusable-link";
import { findLink } from "./reusable-links";

export const checkoutLinkClose = defineTool({
  name: "checkout_link_close",
  title: "Close a link",
  description: "Close a reusable link (id or item).",
  examples: [{ say: "Close the lantern link", args: { link: "lantern" } }],
  effect: "waits",
  input: z.strictObject({ link: handle, repeat }),
  async prepare({ shop }, args) {
    const link = await findLink(shop, args.link);
    return intent({
      operation: closeReusableLink,
      target: link.id,
      amount: null,
      repeat: args.repeat,
      async draft() {
        if (!link.active) fail("wrong_status", `The link for ${describeLink(link)} is already closed.`);
        return { plan: { link }, recordAmounts: link.price ? [link.price] : [] };
      },
    });
  },
});
