import { createHmac, randomUUID } from "node:crypto";
import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { z } from "zod";
import { stamp } from "../calendar";
import { find } from "../errors";
import { toValue } from "../money";
import type { EventSubject, World } from "../world";
import { disputeView } from "./disputes";
import { invoiceView } from "./invoice-view";
import { orderView } from "./order-view";
import { authorizationView, captureView, refundView } from "./payments";
import { batchView, payoutItemView } from "./payouts";
import { API_ORIGIN, bodyOf, ok, routesUnder } from "./route";
import { subscriptionView } from "./subscriptions";

/** The id of the one webhook that a simulated account has. */
export const WEBHOOK_ID = "8SM1U4T0R5W2H7K9D";

export type Delivery = { body: string; headers: Record<string, string> };
export type WebhookEvent = Delivery & { id: string; type: string; resourceId: string };

const RESOURCES: Record<EventSubject, (world: World, id: string) => object> = {
  invoices: (world, id) => ({ invoice: invoiceView(world, find(world.state.invoices, id)) }),
  capture: ({ state }, id) => captureView(find(state.captures, id)),
  refund: ({ state }, id) => refundView(find(state.refunds, id)),
  authorization: (world, id) => authorizationView(world, find(world.state.authorizations, id)),
  "checkout-order": (world, id) => orderView(world, find(world.state.orders, id)),
  payouts: (world, id) => batchView(world, find(world.state.batches, id)),
  payouts_item: ({ state }, id) => payoutItemView(find(state.payouts, id)),
  subscription: (world, id) => subscriptionView(world, find(world.state.subscriptions, id)),
  dispute: (world, id) => disputeView(world, find(world.state.disputes, id)),
  sale({ state }, id) {
    const { minor, currency, subscriptionId } = find(state.captures, id);
    const amount = { total: toValue(minor, currency), currency };
    return { id, state: "completed", amount, billing_agreement_id: subscriptionId };
  },
};

/** It stands in for PayPal's RSA signature: it covers the same things, and keeps no secret. */
function signature({ state }: World, id: string, time: string, webhookId: string, body: string): string {
  const hmac = createHmac("sha256", state.merchant.id).update([id, time, webhookId, body].join("|"));
  // PayPal's specification has it begin with a letter or a digit.
  return hmac.digest("base64").replace(/^\W/, "A");
}

export function sign(world: World, body: string): Delivery {
  const [id, time] = [randomUUID(), stamp(world.now)];
  const headers = {
    "content-type": "application/json",
    "paypal-auth-algo": "SHA256withRSA",
    "paypal-cert-url": `${API_ORIGIN}/v1/notifications/certs/CERT-simulator`,
    "paypal-transmission-id": id,
    "paypal-transmission-time": time,
    "paypal-transmission-sig": signature(world, id, time, WEBHOOK_ID, body),
  };
  return { body, headers };
}

export function eventOf(world: World, type: string, subject: EventSubject, resourceId: string): WebhookEvent {
  const id = `WH-${randomUUID().toUpperCase()}`;
  const body = JSON.stringify({
    id,
    event_version: "1.0",
    create_time: stamp(world.now),
    resource_type: subject,
    event_type: type,
    resource: RESOURCES[subject](world, resourceId),
  });
  return { id, type, resourceId, ...sign(world, body) };
}

const verification = z.object({
  auth_algo: z.string(),
  cert_url: z.url(),
  transmission_id: z.string(),
  transmission_sig: z.string(),
  transmission_time: z.string(),
  webhook_id: z.string(),
  webhook_event: z.looseObject({}),
});

const route = routesUnder("/v1/notifications");

export const verifyRoute = route("webhook.verify", "POST /verify-webhook-signature", "read", (call) => {
  const given = bodyOf(call, verification);
  // The event is cut from the request as it was written, so one that was serialised again fails.
  const tree = parseTree(call.text);
  const { offset = 0, length = 0 } = (tree && findNodeAtLocation(tree, ["webhook_event"])) ?? {};
  const event = call.text.slice(offset, offset + length);
  const expected = signature(
    call.world,
    given.transmission_id,
    given.transmission_time,
    given.webhook_id,
    event,
  );
  return ok({ verification_status: expected === given.transmission_sig ? "SUCCESS" : "FAILURE" });
});
