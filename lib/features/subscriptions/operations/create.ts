import type { Attempt, Operation, Outcome } from "@/lib/engine/operation";
import { ifFound, PayPalError } from "@/lib/paypal/errors";
import { type BillingPlan, hasEnded, type Interval } from "@/lib/paypal/subscriptions";
import { formatMoney, type Money, sameMoney, toAmount } from "@/lib/shared/money";
import type { Person } from "@/lib/shared/paypal-records";
import { fail } from "@/lib/shared/problem";
import { linesOf, nameAndEmail, nameOf } from "../../common/card-words";

type Plan = {
  customer: Person;
  price: Money;
  interval: Interval;
  /** The product, as the buyer sees it. */
  name: string;
  returnUrl: string;
  cancelUrl: string;
};

/** "$20.00 a month", "$55.00 every 3 months" */
export function rateOf(price: Money, { unit, count }: Interval): string {
  const period = unit.toLowerCase();
  return `${formatMoney(price)} ${count === 1 ? `a ${period}` : `every ${count} ${period}s`}`;
}

export const createSubscription: Operation<Plan> = {
  kind: "subscription_create",
  waits: () => false,
  resendable: true,

  card: ({ customer, price, interval, name }) => ({
    summary: `Make a link for ${nameOf(customer)} to subscribe, paying you ${rateOf(price, interval)}`,
    direction: "in",
    amount: toAmount(price),
    counterparty: nameOf(customer),
    lines: linesOf({ Subscriber: nameAndEmail(customer), For: name, Price: rateOf(price, interval) }),
  }),

  async send(attempt, plan) {
    try {
      return await subscribe(attempt, plan);
    } catch (error) {
      // A product or plan may have been made by now, yet neither is a subscription, and both are reused.
      if (!attempt.first || !(error instanceof PayPalError) || error.effect === "unknown") throw error;
      return { status: "failed", error: error.toProblem() };
    }
  },

  // Sending again is what returns the subscription and its link.
  lookUp: async () => undefined,

  lookFor: () =>
    "Nobody has been given this link, so nobody can be billed. Record it as failed, and ask for another.",

  async stillRepeats({ shop, paypalId }) {
    const subscription = paypalId ? await ifFound(shop.paypal.subscriptions.get(paypalId)) : undefined;
    return subscription !== undefined && !hasEnded(subscription);
  },
};

async function subscribe(attempt: Attempt, plan: Plan): Promise<Outcome> {
  const { customer, price, interval, returnUrl, cancelUrl } = plan;
  const { requestId, notes } = attempt;
  // Remembered, so that a resend is the very same request.
  const planId = notes.planId ?? (await billingPlanFor(attempt, plan));
  await attempt.remember({ planId });
  const request = { requestId, customId: requestId, planId, subscriber: customer, returnUrl, cancelUrl };
  const { id, approveUrl } = await attempt.write.createSubscription(request);
  if (!approveUrl) fail("paypal_unavailable", `PayPal made subscription ${id} and gave no link to it.`);
  return {
    status: "succeeded",
    message: `Give ${nameOf(customer)} the link. Nothing is billed until they approve ${rateOf(price, interval)} at PayPal.`,
    paypalId: id,
    result: { url: approveUrl, subscription_id: id, plan_id: planId, status: "awaiting_approval" },
    changed: [{ kind: "subscription", id }],
  };
}

/** A plan with exactly these terms, made only if the account has none. */
async function billingPlanFor({ shop, write, requestId }: Attempt, plan: Plan): Promise<string> {
  const { name, price, interval } = plan;
  const { subscriptions } = shop.paypal;
  const known = (await subscriptions.listProducts()).find((product) => product.name === name);
  for (const listed of known ? await subscriptions.listPlans(known.id) : []) {
    if (!listed.active) continue;
    // A list may leave the terms out.
    if (hasTerms(listed.price ? listed : await subscriptions.getPlan(listed.id), plan)) return listed.id;
  }
  const product = known ?? (await write.createProduct({ requestId: `${requestId}-product`, name }));
  const terms = { productId: product.id, name: `${name}, ${rateOf(price, interval)}`, price, interval };
  return (await write.createPlan({ ...terms, requestId: `${requestId}-plan` })).id;
}

function hasTerms({ plain, price, interval }: BillingPlan, wanted: Plan): boolean {
  const sameInterval = interval?.unit === wanted.interval.unit && interval.count === wanted.interval.count;
  return plain && sameInterval && price !== undefined && sameMoney(price, wanted.price);
}
