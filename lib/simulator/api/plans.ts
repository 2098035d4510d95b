import { z } from "zod";
import { createPlan, createProduct } from "../account/subscriptions";
import { HOUR, stamp } from "../calendar";
import { find, invalid, unprocessable } from "../errors";
import { decimal, type MoneyField, moneyField, toMinor, wireMoney } from "../money";
import type { Plan, Product } from "../state";
import { patched, patchRequest } from "./plan-patch";
import { bodyOf, type Call, link, NO_CONTENT, ok, once, pageOf, param, routesUnder, wantsAll } from "./route";

export const BILLING_KEY_LIFE_MS = 72 * HOUR;
export const BILLING_PAGES = { usual: 10, max: 20 };

const route = routesUnder("/v1", "subscriptions");
const MAX_INTERVAL = { DAY: 365, WEEK: 52, MONTH: 12, YEAR: 1 };
const name = z.string().min(1).max(127);

function productSummary({ id, name, description, at }: Product) {
  return {
    id,
    name,
    description,
    create_time: stamp(at),
    links: [link("self", `/v1/catalogs/products/${id}`)],
  };
}

const productView = (product: Product) => ({
  ...productSummary(product),
  type: product.type,
  category: product.category,
});

function planSummary({ id, productId, name, description, status, at }: Plan) {
  const links = [link("self", `/v1/billing/plans/${id}`)];
  return { id, product_id: productId, name, description, status, create_time: stamp(at), links };
}

export function planView(plan: Plan) {
  const money = (minor: number) => wireMoney(minor, plan.currency);
  return {
    ...planSummary(plan),
    billing_cycles: plan.cycles.map(({ tenure, interval, times, minor }, index) => ({
      tenure_type: tenure,
      sequence: index + 1,
      total_cycles: times,
      frequency: { interval_unit: interval.unit, interval_count: interval.count },
      pricing_scheme: { fixed_price: money(minor) },
    })),
    payment_preferences: { auto_bill_outstanding: true, setup_fee: money(plan.setupFee ?? 0) },
    taxes: plan.tax && { percentage: plan.tax.percent, inclusive: plan.tax.inclusive },
  };
}

const productRequest = z.object({
  id: z.string().min(6).max(50).optional(),
  name,
  type: z.enum(["PHYSICAL", "DIGITAL", "SERVICE"]).default("PHYSICAL"),
  description: z.string().min(1).max(256).optional(),
  category: z.string().optional(),
});

const cycle = z.object({
  tenure_type: z.enum(["TRIAL", "REGULAR"]),
  sequence: z.int().min(1).max(99),
  total_cycles: z.int().min(0).max(999).default(1),
  frequency: z
    .object({
      interval_unit: z.enum(["DAY", "WEEK", "MONTH", "YEAR"]),
      interval_count: z.int().min(1).default(1),
    })
    .refine(
      ({ interval_unit, interval_count }) => interval_count <= MAX_INTERVAL[interval_unit],
      "Over a year.",
    ),
  pricing_scheme: z.object({ fixed_price: moneyField.optional() }).optional(),
});

const planRequest = z.object({
  product_id: z.string(),
  name,
  description: name.optional(),
  status: z.enum(["CREATED", "ACTIVE", "INACTIVE"]).default("ACTIVE"),
  billing_cycles: z.array(cycle).min(1).max(12),
  payment_preferences: z.object({ setup_fee: moneyField.optional() }).optional(),
  taxes: z.object({ percentage: decimal.optional(), inclusive: z.boolean().default(true) }).optional(),
});

function makePlan(call: Call): Plan {
  const { product_id, billing_cycles, payment_preferences, taxes, ...labels } = bodyOf(call, planRequest);
  const regular = billing_cycles.find(({ tenure_type }) => tenure_type === "REGULAR");
  const currency = regular?.pricing_scheme?.fixed_price?.currency_code;
  if (!currency) throw invalid("/billing_cycles", "A plan needs a regular cycle with a fixed price.");
  const minorOf = (price: MoneyField = { currency_code: currency, value: "0" }) => {
    if (price.currency_code !== currency)
      throw unprocessable("CURRENCY_MISMATCH", "A plan has one currency.");
    if (price.value.startsWith("-")) throw invalid("/billing_cycles", "A price cannot be negative.");
    return toMinor(price.value, currency);
  };
  return createPlan(call.world, {
    ...labels,
    productId: product_id,
    currency,
    setupFee: minorOf(payment_preferences?.setup_fee),
    tax: taxes?.percentage ? { percent: taxes.percentage, inclusive: taxes.inclusive } : undefined,
    cycles: billing_cycles
      .toSorted((one, other) => one.sequence - other.sequence)
      .map(({ tenure_type, frequency, total_cycles, pricing_scheme }) => ({
        tenure: tenure_type,
        interval: { unit: frequency.interval_unit, count: frequency.interval_count },
        times: total_cycles,
        minor: minorOf(pricing_scheme?.fixed_price),
      })),
  });
}

export const planRoutes = [
  route("product.create", "POST /catalogs/products", "write", (call) => {
    const make = () => createProduct(call.world, bodyOf(call, productRequest));
    const { id, status } = once(call, BILLING_KEY_LIFE_MS, make);
    return {
      status,
      body: (wantsAll(call) ? productView : productSummary)(find(call.world.state.products, id)),
    };
  }),
  route("product.get", "GET /catalogs/products/{id}", "read", ({ world, id }) =>
    ok(productView(find(world.state.products, id))),
  ),
  route("product.list", "GET /catalogs/products", "read", (call) => {
    const { items, footer } = pageOf(call, Object.values(call.world.state.products), BILLING_PAGES);
    return ok({ products: items.map(productSummary), ...footer });
  }),
  route("plan.create", "POST /billing/plans", "write", (call) => {
    const { id, status } = once(call, BILLING_KEY_LIFE_MS, () => makePlan(call));
    return { status, body: (wantsAll(call) ? planView : planSummary)(find(call.world.state.plans, id)) };
  }),
  route("plan.get", "GET /billing/plans/{id}", "read", ({ world, id }) =>
    ok(planView(find(world.state.plans, id))),
  ),
  route("plan.update", "PATCH /billing/plans/{id}", "write", (call) => {
    const { plans } = call.world.state;
    plans[call.id] = bodyOf(call, patchRequest).reduce(patched, find(plans, call.id));
    return NO_CONTENT;
  }),
  route("plan.list", "GET /billing/plans", "read", (call) => {
    const product = param(call, "product_id");
    const plans = Object.values(call.world.state.plans).filter(
      (plan) => !product || plan.productId === product,
    );
    const { items, footer } = pageOf(call, plans, BILLING_PAGES);
    return ok({
      plans: items.map((plan) => (wantsAll(call) ? planView(plan) : planSummary(plan))),
      ...footer,
    });
  }),
];
