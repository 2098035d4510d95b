import { z } from "zod";
import { findSubscription } from "@/lib/books/find-record";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { fail } from "@/lib/shared/problem";
import { handle, line, repeat } from "../common/arguments";
import { partyOf } from "../common/party";
import { cancelSubscription, whyNotCancellable } from "./operations/cancel";

export const subscriptionCancel = defineTool({
  name: "subscription_cancel",
  title: "Cancel a subscription",
  description: "Stop a subscription (id or customer). Refunds nothing.",
  examples: [
    { say: "Cancel {subscriber}'s subscription", args: { subscription: "{subscriber}" } },
    {
      say: "End membership I-7RW20KD5X3MB because the club closed",
      args: { subscription: "I-7RW20KD5X3MB", reason: "The club closed" },
    },
  ],
  effect: "waits",
  input: z.strictObject({ subscription: handle, reason: line(128).optional(), repeat }),
  async prepare({ shop }, args) {
    const subscription = await findSubscription(shop, args.subscription);
    const { reason = "Cancelled by the seller" } = args;
    return intent({
      operation: cancelSubscription,
      target: subscription.id,
      amount: null,
      repeat: args.repeat,
      sendsSame: (earlier) => earlier.reason === reason,
      async draft() {
        const why = whyNotCancellable(subscription);
        if (why) fail("wrong_status", why);
        const price = subscription.plan?.price;
        return {
          plan: { subscription, reason },
          party: partyOf(subscription.subscriber, subscription.id),
          recordAmounts: price ? [price] : [],
          notes: [args.reason],
        };
      },
    });
  },
});
