import { find } from "../errors";
import type { Order, Party, PaymentLink } from "../state";
import { randomText, type World } from "../world";
import { completeOrder, createOrder } from "./orders";

export const findLink = ({ state }: World, id: string) => find(state.links ?? {}, id);

export function createLink(world: World, fields: Omit<PaymentLink, "id" | "at">): PaymentLink {
  const link = { id: `PLB-${randomText(world, 12)}`, at: world.now, ...fields };
  world.state.links = { ...world.state.links, [link.id]: link };
  return link;
}

/** PayPal takes the money itself. Nothing is known to lead from the payment back to its link, so nothing does. */
export function payLink(world: World, { name, minor, currency }: PaymentLink, payer: Party): Order {
  const items = [{ name, quantity: 1, unitMinor: minor }];
  const order = createOrder(world, {
    intent: "CAPTURE",
    status: "APPROVED",
    minor,
    currency,
    items,
    payer,
    foreign: true,
  });
  completeOrder(world, order, "CAPTURE");
  return order;
}
