import { awaitsBuyer } from "../account/orders";
import { refundsOf } from "../account/refunds";
import { trackerId } from "../account/tracking";
import { stamp } from "../calendar";
import { find } from "../errors";
import { wireMoney } from "../money";
import type { Order, SavedMethod } from "../state";
import type { World } from "../world";
import { authorizationView, captureView, refundView, withoutOrder } from "./payments";
import { accountIdOf, payerView, splitName } from "./people";
import { link, pageLink } from "./route";

export function sourceView({ owner, card }: Pick<SavedMethod, "owner" | "card">, attributes?: object) {
  if (card)
    return { card: { name: owner.name, brand: card.brand, last_digits: card.lastDigits, attributes } };
  const account_id = accountIdOf(owner);
  return { paypal: { name: splitName(owner.name), email_address: owner.email, account_id, attributes } };
}

function paymentSource({ state }: World, { payer, methodId, saves, status }: Order) {
  if (!payer) return status === "PAYER_ACTION_REQUIRED" ? { paypal: {} } : undefined;
  const method = state.methods[methodId ?? ""];
  const vault = method && { id: method.id, status: "VAULTED", customer: { id: method.customerId } };
  return sourceView(method ?? { owner: payer }, saves && vault ? { vault } : undefined);
}

function payments(world: World, order: Order) {
  const { state } = world;
  const captures = order.captureIds.map((id) => find(state.captures, id));
  const refunds = captures.flatMap((capture) => refundsOf(state, capture));
  const hold = state.authorizations[order.authorizationId ?? ""];
  return {
    authorizations: hold && [withoutOrder(authorizationView(world, hold))],
    captures: captures[0] && captures.map(captureView).map(withoutOrder),
    refunds: refunds[0] && refunds.map(refundView),
  };
}

function shipping({ state }: World, order: Order) {
  const trackers = order.captureIds
    .map((id) => find(state.captures, id))
    .flatMap((capture) =>
      (capture.trackers ?? []).map((parcel) => ({ id: trackerId(capture, parcel), status: parcel.status })),
    );
  return trackers[0] && { trackers };
}

export function orderView(world: World, order: Order) {
  const { id, status, intent } = order;
  const { merchant } = world.state;
  const money = (minor: number) => wireMoney(minor, order.currency);
  const path = `/v2/checkout/orders/${id}`;
  const step = intent.toLowerCase();
  const parts = Object.entries(order.breakdown ?? {}).map(([name, minor]) => [name, money(minor)]);
  return {
    id,
    intent,
    status,
    payment_source: paymentSource(world, order),
    payer: order.payer && payerView(order.payer),
    purchase_units: [
      {
        reference_id: "default",
        amount: { ...money(order.minor), breakdown: order.breakdown && Object.fromEntries(parts) },
        payee: { email_address: merchant.email, merchant_id: merchant.id },
        description: order.description,
        invoice_id: order.reference,
        custom_id: order.customId,
        items: order.items?.map(({ name, quantity, unitMinor }) => ({
          name,
          quantity: String(quantity),
          unit_amount: money(unitMinor),
        })),
        shipping: shipping(world, order),
        payments: status === "COMPLETED" ? payments(world, order) : undefined,
      },
    ],
    create_time: stamp(order.at),
    links: [
      link("self", path),
      ...(awaitsBuyer(order)
        ? [pageLink(status === "CREATED" ? "approve" : "payer-action", `${world.pagesUrl}/checkout/${id}`)]
        : []),
      ...(status === "COMPLETED" ? [] : [link(step, `${path}/${step}`, "POST")]),
    ],
  };
}
