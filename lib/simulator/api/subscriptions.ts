import { z } from "zod";
import { emailField } from "../account/invoice-document";
import { createSubscription, moveSubscription, planOf } from "../account/subscriptions";
import { stamp } from "../calendar";
import { find } from "../errors";
import { wireMoney } from "../money";
import type { Subscription } from "../state";
import type { World } from "../world";
import { returnAddresses } from "./order-request";
import { splitName } from "./people";
import { patched, patchRequest } from "./plan-patch";
import { BILLING_KEY_LIFE_MS, BILLING_PAGES, planView } from "./plans";
import {
  asPreferred,
  bodyOf,
  type Call,
  link,
  NO_CONTENT,
  ok,
  once,
  pageLink,
  pageOf,
  param,
  routesUnder,
} from "./route";

const BASE = "/v1/billing/subscriptions";
const route = routesUnder(BASE, "subscriptions");

export function subscriptionView(world: World, subscription: Subscription) {
  const { id, status, subscriber, lastPayment: last } = subscription;
  const { currency } = planOf(world, subscription);
  const pending = status === "APPROVAL_PENDING";
  const billing_info = {
    outstanding_balance: wireMoney(0, currency),
    last_payment: last && { amount: wireMoney(last.minor, currency), time: stamp(last.at) },
    next_billing_time: status === "ACTIVE" ? stamp(subscription.nextBillingAt) : undefined,
    failed_payments_count: 0,
  };
  return {
    id,
    status,
    status_change_note: subscription.statusNote,
    plan_id: subscription.planId,
    custom_id: subscription.customId,
    quantity: "1",
    subscriber: { name: splitName(subscriber.name), email_address: subscriber.email },
    billing_info: pending ? undefined : billing_info,
    start_time: stamp(subscription.at),
    create_time: stamp(subscription.at),
    update_time: pending ? undefined : stamp(subscription.updatedAt),
    links: [
      ...(pending ? [pageLink("approve", `${world.pagesUrl}/subscribe/${id}`)] : []),
      link("self", `${BASE}/${id}`),
    ],
  };
}

const namePart = z.string().max(140).optional();

const subscriptionRequest = z.object({
  plan_id: z.string(),
  custom_id: z.string().min(1).max(127).optional(),
  subscriber: z
    .object({
      email_address: emailField.optional(),
      name: z.object({ given_name: namePart, surname: namePart }).optional(),
    })
    .optional(),
  application_context: returnAddresses,
});

function makeSubscription(call: Call): Subscription {
  const { plan_id, custom_id, subscriber, application_context: context } = bodyOf(call, subscriptionRequest);
  const name = [subscriber?.name?.given_name, subscriber?.name?.surname].filter(Boolean).join(" ");
  return createSubscription(call.world, {
    planId: plan_id,
    customId: custom_id,
    subscriber: { name: name || undefined, email: subscriber?.email_address },
    returnUrl: context?.return_url,
    cancelUrl: context?.cancel_url,
  });
}

const moveRoute = <const Move extends "cancel" | "suspend" | "activate">(move: Move) =>
  route(`subscription.${move}`, `POST /{id}/${move}`, "write", (call) => {
    const { reason } = bodyOf(call, z.object({ reason: z.string().min(1).max(128) }));
    moveSubscription(call.world, find(call.world.state.subscriptions, call.id), move, reason);
    return NO_CONTENT;
  });

export const subscriptionRoutes = [
  route("subscription.create", "POST", "write", (call) => {
    const { id, status } = once(call, BILLING_KEY_LIFE_MS, () => makeSubscription(call));
    const view = subscriptionView(call.world, find(call.world.state.subscriptions, id));
    return { status, body: asPreferred(call, view) };
  }),
  route("subscription.get", "GET /{id}", "read", (call) => {
    const { world } = call;
    const subscription = find(world.state.subscriptions, call.id);
    const withPlan = param(call, "fields")?.split(",").includes("plan");
    const { id, status, create_time, links, ...terms } = planView(planOf(world, subscription));
    return ok({ ...subscriptionView(world, subscription), plan: withPlan ? terms : undefined });
  }),
  route("subscription.list", "GET", "read", (call) => {
    const [plans, statuses] = ["plan_ids", "statuses"].map((name) => param(call, name)?.split(","));
    const all = Object.values(call.world.state.subscriptions).filter(
      ({ planId, status }) => (plans?.includes(planId) ?? true) && (statuses?.includes(status) ?? true),
    );
    const { items, footer } = pageOf(call, all, BILLING_PAGES);
    // This list has no totals, even when they are asked for.
    return ok({
      subscriptions: items.map((each) => subscriptionView(call.world, each)),
      links: footer.links,
    });
  }),
  route("subscription.update", "PATCH /{id}", "write", (call) => {
    const subscription = find(call.world.state.subscriptions, call.id);
    const changed = { ...subscription, updatedAt: call.world.now };
    for (const { path, value } of bodyOf(call, patchRequest)) {
      if (path === "/custom_id") changed.customId = bodyOf({ json: value }, z.string().min(1).max(127));
      else
        changed.ownPlan = patched(planOf(call.world, changed), { path: path.replace(/^\/plan/, ""), value });
    }
    Object.assign(subscription, changed);
    return NO_CONTENT;
  }),
  moveRoute("cancel"),
  moveRoute("suspend"),
  moveRoute("activate"),
];
