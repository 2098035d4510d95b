import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import type { Interval } from "@/lib/paypal/subscriptions";
import { atArgument } from "@/lib/shared/argument-faults";
import { foldName } from "@/lib/shared/names";
import { parseMoney } from "@/lib/shared/typed-money";
import { amount, currency, email, handle, line, repeat } from "../common/arguments";
import { partyOf } from "../common/party";
import { findRecipient } from "../invoices/recipient";
import { createSubscription } from "./operations/create";

const interval = z.enum(["day", "week", "month", "quarter", "year"]);

const INTERVALS: Record<z.output<typeof interval>, Interval> = {
  day: { unit: "DAY", count: 1 },
  week: { unit: "WEEK", count: 1 },
  month: { unit: "MONTH", count: 1 },
  quarter: { unit: "MONTH", count: 3 },
  year: { unit: "YEAR", count: 1 },
};

/** "Monthly" is "month", and "annually" is "year". */
function asNoun(typed: unknown): unknown {
  if (typeof typed !== "string") return typed;
  return typed
    .trim()
    .toLowerCase()
    .replace(/ly$/, "")
    .replace(/^dai$/, "day")
    .replace(/^annual$/, "year");
}

export const subscriptionCreate = defineTool({
  name: "subscription_create",
  title: "Start a subscription",
  description:
    "Start a subscription: a link at which a customer approves automatic payments. Not a recurring invoice.",
  examples: [
    {
      say: "Subscribe {client} to $43 a month",
      args: { customer: "{client}", amount: "43", interval: "month" },
    },
    {
      say: "Enrol {subscriber}, kwame@birch.example, in the wine club for $165 yearly",
      args: {
        customer: "{subscriber}",
        email: "kwame@birch.example",
        amount: "165",
        interval: "year",
        description: "wine club",
      },
    },
  ],
  effect: "writes",
  input: z.strictObject({
    customer: handle,
    email: email.optional().describe("For someone new"),
    amount,
    interval: z.preprocess(asNoun, interval),
    currency: currency.optional(),
    // PayPal allows a plan's name 127 characters, and ours ends with its rate.
    description: line(80).optional(),
    repeat,
  }),
  async prepare({ shop }, args) {
    const price = atArgument("amount", () =>
      parseMoney(args.amount, { currency: args.currency, fallback: shop.currency }),
    );
    const { customer, isNew, warnings } = await atArgument("customer", () => findRecipient(shop, args));
    const plan = {
      customer,
      price,
      interval: INTERVALS[args.interval],
      name: args.description ?? "Subscription",
      returnUrl: `${shop.url}/api/checkout/subscribed`,
      cancelUrl: `${shop.url}/api/checkout/cancel`,
    };
    return intent({
      operation: createSubscription,
      // $20 a month and $20 a year are not the same amount.
      target: `${customer.email} ${args.interval}`,
      amount: price,
      sendsSame: (earlier) => foldName(earlier.name) === foldName(plan.name),
      repeat: args.repeat,
      draft: async () => ({
        plan,
        party: { ...partyOf(customer), isNew },
        notes: [args.description],
        warnings,
      }),
    });
  },
});
