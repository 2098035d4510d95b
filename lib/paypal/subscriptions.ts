import { z } from "zod";
import type { Money } from "../shared/money";
import type { Person } from "../shared/paypal-records";
import type { Sender } from "./sender";
import {
  identifier,
  instant,
  links,
  linkTo,
  listOf,
  maybe,
  money,
  nothing,
  optionalMoney,
  personName,
  statusOf,
  text,
  wireMoney,
  wireName,
} from "./wire";

const PRODUCTS = { noun: "product", feature: "subscriptions", path: "/v1/catalogs/products" } as const;
const PLANS = { noun: "plan", feature: "subscriptions", path: "/v1/billing/plans" } as const;
const SUBSCRIPTIONS = {
  noun: "subscription",
  feature: "subscriptions",
  path: "/v1/billing/subscriptions",
} as const;
const PAGE_SIZE = 20;

const intervalUnit = z.enum(["DAY", "WEEK", "MONTH", "YEAR"]);
const status = statusOf(["APPROVAL_PENDING", "APPROVED", "ACTIVE", "SUSPENDED", "CANCELLED", "EXPIRED"]);

export type Interval = { unit: z.output<typeof intervalUnit>; count: number };

export type Product = { id: string; name?: string };

export type BillingPlan = {
  id: string;
  productId?: string;
  name?: string;
  active: boolean;
  /** Of the regular cycle. A list may leave both out, and a tiered plan has no one price. */
  price?: Money;
  interval?: Interval;
  /** One price for ever: no trial, set-up fee, tax or last cycle. */
  plain: boolean;
};

type PlanTerms = Omit<BillingPlan, "id" | "active">;

export type Subscription = {
  id: string;
  status: z.output<typeof status>;
  planId?: string;
  /** Only `get` asks for it. */
  plan?: PlanTerms;
  subscriber: Person;
  customId?: string;
  approveUrl?: string;
  lastPayment?: { amount: Money; at: number };
  nextBillingAt?: number;
  createdAt?: number;
  updatedAt?: number;
};

/** Started and not ended, which is when PayPal can cancel it. */
export function isRunning({ status }: Subscription): boolean {
  return status === "ACTIVE" || status === "SUSPENDED";
}

export function hasEnded({ status }: Subscription): boolean {
  return status === "CANCELLED" || status === "EXPIRED";
}

const productReply = z.object({ id: identifier, name: text });

const cycle = z.object({
  tenure_type: text,
  total_cycles: maybe(z.number()),
  frequency: maybe(z.object({ interval_unit: intervalUnit, interval_count: z.number().default(1) })),
  pricing_scheme: maybe(z.object({ fixed_price: optionalMoney })),
});

const planTerms = z.object({
  product_id: text,
  name: text,
  status: text,
  billing_cycles: listOf(cycle),
  payment_preferences: maybe(z.object({ setup_fee: optionalMoney })),
  taxes: maybe(z.object({ percentage: text })),
});

function termsOf(wire: z.output<typeof planTerms>): PlanTerms {
  const regular = wire.billing_cycles.find((each) => each.tenure_type === "REGULAR");
  const frequency = regular?.frequency;
  const extras = wire.payment_preferences?.setup_fee?.minor || Number(wire.taxes?.percentage ?? 0);
  return {
    productId: wire.product_id,
    name: wire.name,
    price: regular?.pricing_scheme?.fixed_price,
    interval: frequency && { unit: frequency.interval_unit, count: frequency.interval_count },
    plain: wire.billing_cycles.length === 1 && regular?.total_cycles === 0 && !extras,
  };
}

const planReply = planTerms
  .extend({ id: identifier })
  .transform((wire): BillingPlan => ({ id: wire.id, active: wire.status === "ACTIVE", ...termsOf(wire) }));

const subscriptionReply = z
  .object({
    id: identifier,
    status,
    plan_id: text,
    plan: maybe(planTerms.transform(termsOf)),
    custom_id: text,
    subscriber: maybe(z.object({ name: personName, email_address: text })),
    billing_info: maybe(
      z.object({
        last_payment: maybe(z.object({ amount: money, time: instant })),
        next_billing_time: maybe(instant),
      }),
    ),
    create_time: maybe(instant),
    update_time: maybe(instant),
    links,
  })
  .transform((wire): Subscription => {
    const last = wire.billing_info?.last_payment;
    return {
      id: wire.id,
      status: wire.status,
      planId: wire.plan_id,
      plan: wire.plan,
      subscriber: { name: wire.subscriber?.name, email: wire.subscriber?.email_address },
      customId: wire.custom_id,
      approveUrl: linkTo(wire.links, "approve"),
      lastPayment: last && { amount: last.amount, at: last.time },
      nextBillingAt: wire.billing_info?.next_billing_time,
      createdAt: wire.create_time,
      updatedAt: wire.update_time,
    };
  });

export function subscriptionReads({ read }: Sender) {
  type Collection = typeof PRODUCTS | typeof PLANS | typeof SUBSCRIPTIONS;

  function one<T>(collection: Collection, id: string, reply: z.ZodType<T>, query?: Record<string, string>) {
    return read({ ...collection, path: `${collection.path}/{id}`, id, query, reply });
  }

  async function every<T>(
    collection: Collection,
    each: z.ZodType<T>,
    filter?: Record<string, string>,
  ): Promise<T[]> {
    const key = `${collection.noun}s`;
    const reply = z
      .looseObject({ total_pages: maybe(z.number()) })
      .transform((body) => ({ pages: body.total_pages, items: body[key] }))
      .pipe(z.object({ pages: z.union([z.number(), z.undefined()]), items: listOf(each) as z.ZodType<T[]> }));
    const all: T[] = [];
    for (let page = 1; ; page++) {
      // The list of subscriptions has no totals to ask for.
      const totals = collection === SUBSCRIPTIONS ? undefined : true;
      const query = { ...filter, page, page_size: PAGE_SIZE, total_required: totals };
      const { items, pages } = await read({ ...collection, query, reply });
      all.push(...items);
      if (pages === undefined ? items.length < PAGE_SIZE : page >= pages) return all;
    }
  }

  return {
    get: (id: string) => one(SUBSCRIPTIONS, id, subscriptionReply, { fields: "plan" }),
    list: () => every(SUBSCRIPTIONS, subscriptionReply),
    getPlan: (id: string) => one(PLANS, id, planReply),
    listPlans: (productId: string) => every(PLANS, planReply, { product_id: productId }),
    getProduct: (id: string): Promise<Product> => one(PRODUCTS, id, productReply),
    listProducts: (): Promise<Product[]> => every(PRODUCTS, productReply),
  };
}

type NewPlan = { requestId: string; productId: string; name: string; price: Money; interval: Interval };

type NewSubscription = {
  requestId: string;
  planId: string;
  subscriber: Person;
  customId?: string;
  returnUrl: string;
  cancelUrl: string;
};

export function subscriptionWrites({ write }: Sender) {
  return {
    /** With an `id` of our own (6 to 50 characters), a second try is DUPLICATE_RESOURCE_IDENTIFIER. */
    createProduct: ({
      requestId,
      id,
      name,
    }: {
      requestId: string;
      id?: string;
      name: string;
    }): Promise<Product> =>
      write({ ...PRODUCTS, requestId, body: { id, name, type: "SERVICE" }, reply: productReply }),

    createPlan({ requestId, productId, name, price, interval }: NewPlan) {
      const forever = {
        tenure_type: "REGULAR",
        sequence: 1,
        total_cycles: 0,
        frequency: { interval_unit: interval.unit, interval_count: interval.count },
        pricing_scheme: { fixed_price: wireMoney(price) },
      };
      const body = {
        product_id: productId,
        name,
        status: "ACTIVE",
        billing_cycles: [forever],
        payment_preferences: { auto_bill_outstanding: true, payment_failure_threshold: 3 },
      };
      return write({ ...PLANS, requestId, body, reply: planReply });
    },

    /** Nothing is billed until the buyer approves at its `approveUrl`. */
    createSubscription({ requestId, planId, subscriber, customId, returnUrl, cancelUrl }: NewSubscription) {
      const body = {
        plan_id: planId,
        custom_id: customId,
        subscriber: {
          email_address: subscriber.email,
          name: subscriber.name ? wireName(subscriber.name) : undefined,
        },
        application_context: { user_action: "SUBSCRIBE_NOW", return_url: returnUrl, cancel_url: cancelUrl },
      };
      return write({ ...SUBSCRIPTIONS, requestId, body, reply: subscriptionReply });
    },

    cancelSubscription: (id: string, reason: string) =>
      write({
        ...SUBSCRIPTIONS,
        path: `${SUBSCRIPTIONS.path}/{id}/cancel`,
        id,
        body: { reason },
        reply: nothing,
      }),
  };
}
