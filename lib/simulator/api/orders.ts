import { z } from "zod";
import { chargeMethod, completeOrder, createOrder, findOrder } from "../account/orders";
import { addTracker, emailTracker, findTracker } from "../account/tracking";
import { HOUR } from "../calendar";
import { find, invalid, Refusal, unprocessable } from "../errors";
import type { Order } from "../state";
import { orderRequest, purchaseOf } from "./order-request";
import { orderView } from "./order-view";
import { asPreferred, bodyOf, type Call, NO_CONTENT, ok, once, type Reply, routesUnder } from "./route";

const route = routesUnder("/v2/checkout/orders");
const KEY_LIFE_MS = 6 * HOUR;
const MAX_KEY_LENGTH = 108;

function ownOrder({ world, id }: Call): Order {
  const order = findOrder(world, id);
  if (!order.foreign) return order;
  throw new Refusal(403, [{ issue: "PERMISSION_DENIED", description: "This app may not use this order." }]);
}

function makeOrder(call: Call): Order {
  const { world } = call;
  const request = bodyOf(call, orderRequest);
  const purchase = purchaseOf(request);
  const { paypal, card } = request.payment_source ?? {};
  const vaultId = (card ?? paypal)?.vault_id;
  const saves = paypal?.attributes?.vault ? true : undefined;
  if ((vaultId || saves) && world.state.lacks.includes("vault")) {
    throw unprocessable("NOT_ENABLED_TO_VAULT_PAYMENT_SOURCE", "This account may not save payment methods.");
  }
  if (vaultId === undefined) {
    const { return_url: returnUrl, cancel_url: cancelUrl } =
      paypal?.experience_context ?? request.application_context ?? {};
    const status = paypal ? "PAYER_ACTION_REQUIRED" : "CREATED";
    return createOrder(world, { ...purchase, status, returnUrl, cancelUrl, saves });
  }
  if (!world.caller?.requestId) {
    throw invalid("PayPal-Request-Id", "A saved method needs a request id.", "PAYPAL_REQUEST_ID_REQUIRED");
  }
  const method = Object.values(world.state.methods).find(({ id }) => id === vaultId);
  if (!method || !method.card !== !card) throw unprocessable("INVALID_VAULT_ID", "No such saved method.");
  return chargeMethod(world, purchase, method);
}

/** An order that has moved money comes back in full, whatever the caller prefers. */
function orderOnce(call: Call, make: () => Order): Reply {
  if ((call.world.caller?.requestId?.length ?? 0) > MAX_KEY_LENGTH) {
    throw invalid("PayPal-Request-Id", "It is over 108 characters.", "INVALID_STRING_LENGTH");
  }
  const { id, status } = once(call, KEY_LIFE_MS, make);
  const view = orderView(call.world, findOrder(call.world, id));
  return { status, body: view.status === "COMPLETED" ? view : asPreferred(call, view) };
}

const complete = (intent: Order["intent"]) => (call: Call) =>
  orderOnce(call, () => {
    const order = ownOrder(call);
    completeOrder(call.world, order, intent);
    return order;
  });

const parcel = z
  .object({
    capture_id: z.string(),
    tracking_number: z.string().min(1).max(64),
    carrier: z.string().regex(/^[0-9A-Z_]{1,64}$/),
    carrier_name_other: z.string().min(1).max(64).optional(),
    notify_payer: z.boolean().default(false),
  })
  .refine(({ carrier, carrier_name_other }) => carrier !== "OTHER" || carrier_name_other, {
    path: ["carrier_name_other"],
  });

const trackerChange = z.union([
  z.object({ op: z.literal("replace"), path: z.literal("/status"), value: z.literal("CANCELLED") }),
  z.object({ op: z.enum(["add", "replace"]), path: z.literal("/notify_payer"), value: z.boolean() }),
]);

export const orderRoutes = [
  route("order.create", "POST", "money", (call) => orderOnce(call, () => makeOrder(call))),
  route("order.get", "GET /{id}", "read", (call) => ok(orderView(call.world, ownOrder(call)))),
  route("order.capture", "POST /{id}/capture", "money", complete("CAPTURE")),
  route("order.authorize", "POST /{id}/authorize", "money", complete("AUTHORIZE")),
  route("order.track", "POST /{id}/track", "write", (call) => {
    const {
      capture_id: captureId,
      tracking_number: number,
      carrier,
      carrier_name_other,
      notify_payer,
    } = bodyOf(call, parcel);
    const order = ownOrder(call);
    if (!order.captureIds.includes(captureId)) {
      throw unprocessable("CAPTURE_ID_NOT_FOUND", "The order has no such capture.");
    }
    const capture = find(call.world.state.captures, captureId);
    const tracker = addTracker(call.world, capture, {
      number,
      carrier: carrier_name_other ?? carrier,
      status: "SHIPPED",
    });
    if (notify_payer) emailTracker(call.world, capture, tracker);
    return { status: 201, body: { ...orderView(call.world, order), payer: undefined } };
  }),
  route("order.tracker", "PATCH /{id}/trackers/{part}", "write", (call) => {
    const changes = bodyOf(call, z.array(trackerChange).min(1));
    const captures = ownOrder(call).captureIds.map((id) => find(call.world.state.captures, id));
    const { capture, tracker } = findTracker(captures, call.part);
    for (const { path, value } of changes) {
      if (path === "/status") Object.assign(tracker, { status: value, at: call.world.now });
      else if (value) emailTracker(call.world, capture, tracker);
    }
    return NO_CONTENT;
  }),
];
