import { addInterval } from "../calendar";
import { find, unprocessable } from "../errors";
import { percentOf } from "../money";
import type { BillingCycle, Party, Plan, Product, Subscription } from "../state";
import { randomText, schedule, type World } from "../world";
import { receive } from "./captures";
import { CODES } from "./ledger";

export function createProduct(world: World, fields: Omit<Product, "id" | "at"> & { id?: string }): Product {
  const { id = `PROD-${randomText(world, 17)}` } = fields;
  if (id in world.state.products) {
    throw unprocessable("DUPLICATE_RESOURCE_IDENTIFIER", "Another product has this id.", "/id");
  }
  const product = { ...fields, id, at: world.now };
  world.state.products[id] = product;
  return product;
}

export function createPlan(world: World, fields: Omit<Plan, "id" | "at">): Plan {
  find(world.state.products, fields.productId);
  const plan = { id: `P-${randomText(world, 24)}`, ...fields, at: world.now };
  world.state.plans[plan.id] = plan;
  return plan;
}

export const planOf = ({ state }: World, { ownPlan, planId }: Subscription) =>
  ownPlan ?? find(state.plans, planId);

type NewSubscription = Pick<Subscription, "planId" | "subscriber" | "customId" | "returnUrl" | "cancelUrl">;

export function createSubscription(world: World, fields: NewSubscription): Subscription {
  const { state, now } = world;
  if (find(state.plans, fields.planId).status !== "ACTIVE") {
    throw unprocessable("PLAN_STATUS_INVALID", "The plan is not active.");
  }
  const id = `I-${randomText(world, 12)}`;
  const fresh = { status: "APPROVAL_PENDING", cyclesBilled: 0, at: now, updatedAt: now } as const;
  const subscription = { id, ...fresh, ...fields };
  state.subscriptions[id] = subscription;
  world.emit("BILLING.SUBSCRIPTION.CREATED", "subscription", id);
  return subscription;
}

const MOVES = {
  approve: { from: ["APPROVAL_PENDING"], to: "ACTIVE", event: "ACTIVATED" },
  activate: { from: ["SUSPENDED"], to: "ACTIVE", event: "ACTIVATED" },
  suspend: { from: ["ACTIVE"], to: "SUSPENDED", event: "SUSPENDED" },
  cancel: { from: ["ACTIVE", "SUSPENDED"], to: "CANCELLED", event: "CANCELLED" },
  expire: { from: ["ACTIVE"], to: "EXPIRED", event: "EXPIRED" },
} as const;

export function moveSubscription(
  world: World,
  subscription: Subscription,
  move: keyof typeof MOVES,
  note?: string,
) {
  const { from, to, event } = MOVES[move];
  if (!from.some((status) => status === subscription.status)) {
    throw unprocessable("SUBSCRIPTION_STATUS_INVALID", `The subscription is ${subscription.status}.`);
  }
  Object.assign(subscription, { status: to, statusNote: note, updatedAt: world.now });
  if (to === "CANCELLED" || to === "EXPIRED") subscription.nextBillingAt = undefined;
  world.emit(`BILLING.SUBSCRIPTION.${event}`, "subscription", subscription.id);
}

/** The buyer agrees, and pays for the first cycle at once. */
export function approveSubscription(world: World, subscription: Subscription, buyer?: Party): void {
  moveSubscription(world, subscription, "approve");
  subscription.subscriber = buyer ?? subscription.subscriber;
  const plan = planOf(world, subscription);
  charge(world, subscription, plan, plan.setupFee ?? 0);
  billSubscription(world, subscription.id);
}

function cycleAfter({ cycles }: Plan, billed: number): BillingCycle | undefined {
  let passed = 0;
  return cycles.find(({ times }) => {
    passed += times;
    return times === 0 || billed < passed;
  });
}

function charge(
  world: World,
  subscription: Subscription,
  { currency, tax: rate }: Plan,
  price: number,
): void {
  if (price === 0) return;
  const tax = rate && !rate.inclusive ? percentOf(price, rate.percent) : undefined;
  const minor = price + (tax ?? 0);
  const { id: subscriptionId, subscriber: payer, customId } = subscription;
  subscription.lastPayment = { minor, at: world.now };
  subscription.updatedAt = world.now;
  receive(world, CODES.subscription, { minor, currency, tax, payer, subscriptionId, customId }, "COMPLETED");
}

/** A suspended subscription keeps its dates and skips the payment. */
export function billSubscription(world: World, id: string): void {
  const subscription = find(world.state.subscriptions, id);
  const active = subscription.status === "ACTIVE";
  if (!active && subscription.status !== "SUSPENDED") return;
  const plan = planOf(world, subscription);
  const cycle = cycleAfter(plan, subscription.cyclesBilled);
  if (!cycle) {
    if (active) moveSubscription(world, subscription, "expire");
    return;
  }
  subscription.nextBillingAt = addInterval(world.now, cycle.interval);
  schedule(world, "bill_subscription", id, subscription.nextBillingAt);
  if (!active) return;
  subscription.cyclesBilled += 1;
  charge(world, subscription, plan, cycle.minor);
}
