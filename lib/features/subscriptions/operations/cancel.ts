import type { Operation, Outcome } from "@/lib/engine/operation";
import { isRunning, type Subscription } from "@/lib/paypal/subscriptions";
import { toAmount } from "@/lib/shared/money";
import { dateOf, linesOf, nameAndEmail, nameOf } from "../../common/card-words";
import { rateOf } from "./create";

type Plan = { subscription: Subscription; reason: string };

export function whyNotCancellable(subscription: Subscription): string | undefined {
  if (isRunning(subscription)) return undefined;
  const { status, subscriber } = subscription;
  const subject = `The subscription of ${nameOf(subscriber)}`;
  if (status === "CANCELLED") return `${subject} is already cancelled.`;
  if (status === "EXPIRED") return `${subject} has already ended.`;
  return `${subject} has not started, so nothing is billed. PayPal can cancel one only once it is active.`;
}

export const cancelSubscription: Operation<Plan> = {
  kind: "subscription_cancel",
  waits: () => true,
  // A subscription can be cancelled only once.
  resendable: true,

  card({ subscription, reason }, { timeZone }) {
    const { id, subscriber, plan, nextBillingAt } = subscription;
    const rate = plan?.price && plan.interval && rateOf(plan.price, plan.interval);
    return {
      summary: `Stop billing ${nameOf(subscriber)}${rate ? ` ${rate}` : ""}: cancel their subscription`,
      direction: "none",
      amount: plan?.price ? toAmount(plan.price) : null,
      counterparty: nameOf(subscriber),
      lines: linesOf({
        Subscriber: nameAndEmail(subscriber),
        Plan: plan?.name,
        "Subscription id": id,
        "Next payment was due": dateOf(nextBillingAt, timeZone),
        Reason: reason,
        Effect: "Nothing is refunded. To start again, the buyer must approve a new subscription",
      }),
    };
  },

  whyStale: async (shop, { subscription }) =>
    whyNotCancellable(await shop.paypal.subscriptions.get(subscription.id)),

  async send({ write }, { subscription, reason }) {
    await write.cancelSubscription(subscription.id, reason);
    return cancelled(subscription);
  },

  async lookUp({ shop }, { subscription }) {
    const { status } = await shop.paypal.subscriptions.get(subscription.id);
    return status === "CANCELLED" ? cancelled(subscription) : undefined;
  },

  lookFor: ({ subscription }) => `Under Subscriptions, see whether ${subscription.id} is cancelled.`,
};

function cancelled({ id, subscriber }: Subscription): Outcome {
  return {
    status: "succeeded",
    message: `Cancelled the subscription. ${nameOf(subscriber)} will not be billed again.`,
    paypalId: id,
    result: { subscription_id: id, status: "cancelled" },
    changed: [{ kind: "subscription", id }],
  };
}
