import { DAY, HOUR } from "../calendar";
import { find, notFound, unprocessable } from "../errors";
import { percentOf } from "../money";
import type { Authorization, Capture, Order, Party, SavedMethod, Sum } from "../state";
import { noteMovement, randomText, schedule, transactionId, type World } from "../world";
import { checkReferenceUnused, outcomeOf, receive } from "./captures";
import { CODES, post, settleRow } from "./ledger";

const LINK_LIFE_MS = 3 * HOUR;
const HOLD_LIFE_MS = 29 * DAY;
const MAX_CAPTURE_PERCENT = "115";

export type NewOrder = Omit<Order, "id" | "captureIds" | "at">;

export const awaitsBuyer = ({ status }: Order) => status === "CREATED" || status === "PAYER_ACTION_REQUIRED";

/** A link lasts three hours, and three more from its approval. After that PayPal has no such order. */
export function findOrder({ state, now }: World, id: string): Order {
  const order = find(state.orders, id);
  if (order.status !== "COMPLETED" && now > (order.approvedAt ?? order.at) + LINK_LIFE_MS) throw notFound();
  return order;
}

export function createOrder(world: World, fields: NewOrder): Order {
  const order = { id: transactionId(world), captureIds: [], at: world.now, ...fields };
  world.state.orders[order.id] = order;
  return order;
}

export function approveOrder(world: World, order: Order, payer: Party): void {
  if (!awaitsBuyer(order)) throw unprocessable("ORDER_ALREADY_APPROVED", "The order has been approved.");
  Object.assign(order, { status: "APPROVED", payer, approvedAt: world.now });
  world.emit("CHECKOUT.ORDER.APPROVED", "checkout-order", order.id);
}

export function saveMethod(world: World, owner: Party, traits: Partial<SavedMethod> = {}): SavedMethod {
  const earlier = Object.values(world.state.methods).find((method) => method.owner.email === owner.email);
  const customerId = earlier?.customerId ?? randomText(world, 10);
  const method = { id: randomText(world, 8).toLowerCase(), customerId, owner, ...traits };
  world.state.methods[method.id] = method;
  return method;
}

function methodOf({ state }: World, order: Order): SavedMethod | undefined {
  return order.methodId && !order.saves ? state.methods[order.methodId] : undefined;
}

function take(world: World, order: Order, part: Sum & Partial<Capture>): Capture {
  const method = methodOf(world, order);
  const code = method?.card || order.payer?.guest ? CODES.card : method ? CODES.savedWallet : CODES.checkout;
  const payment = { payer: order.payer ?? {}, orderId: order.id, customId: order.customId, ...part };
  const capture = receive(world, code, payment, method?.declines ? "DECLINED" : outcomeOf(world));
  order.captureIds.push(capture.id);
  if (capture.status !== "DECLINED") {
    const kind = method && !part.authorizationId ? "charge" : "capture";
    const sourceId = part.authorizationId ?? order.id;
    noteMovement(world, { ...capture, kind, sourceId, email: capture.payer.email });
  }
  return capture;
}

function reserve(world: World, order: Order): Authorization {
  const { minor, currency, id: orderId } = order;
  const declined = methodOf(world, order)?.declines || outcomeOf(world) === "DECLINED";
  const status = declined ? "DENIED" : outcomeOf(world) === "PENDING" ? "PENDING" : "CREATED";
  const id = transactionId(world);
  const times = { at: world.now, expiresAt: world.now + HOLD_LIFE_MS };
  const hold: Authorization = { id, status, minor, currency, orderId, captured: 0, ...times };
  world.state.authorizations[id] = hold;
  order.authorizationId = id;
  post(world, { id, code: CODES.authorization, status: declined ? "D" : "P", minor, currency });
  if (declined) return hold;
  schedule(world, "expire_hold", id, hold.expiresAt);
  noteMovement(world, { ...hold, kind: "hold", sourceId: orderId, email: order.payer?.email });
  world.emit("PAYMENT.AUTHORIZATION.CREATED", "authorization", id);
  return hold;
}

/** Takes or reserves an approved order's money. The order is COMPLETED even if that was declined. */
export function completeOrder(world: World, order: Order, intent: Order["intent"]): void {
  if (order.intent !== intent) {
    throw unprocessable("ACTION_DOES_NOT_MATCH_INTENT", `The order was made with intent ${order.intent}.`);
  }
  if (order.status === "COMPLETED") {
    const issue = intent === "CAPTURE" ? "ORDER_ALREADY_CAPTURED" : "ORDER_ALREADY_AUTHORIZED";
    throw unprocessable(issue, "The order has been completed.");
  }
  if (awaitsBuyer(order)) throw unprocessable("ORDER_NOT_APPROVED", "The buyer has not approved the order.");
  const { minor, currency, reference } = order;
  checkReferenceUnused(world.state.captures, reference);
  order.status = "COMPLETED";
  const { status } =
    intent === "CAPTURE"
      ? take(world, order, { minor, currency, reference, tax: order.breakdown?.tax_total })
      : reserve(world, order);
  if (order.saves && status !== "DECLINED" && status !== "DENIED") {
    order.methodId ??= saveMethod(world, order.payer ?? {}).id;
  }
}

/** A saved method needs no approval, so making the order is what moves the money. */
export function chargeMethod(world: World, fields: Omit<NewOrder, "status">, method: SavedMethod): Order {
  checkReferenceUnused(world.state.captures, fields.reference);
  const order = createOrder(world, {
    ...fields,
    status: "APPROVED",
    payer: method.owner,
    methodId: method.id,
  });
  completeOrder(world, order, order.intent);
  return order;
}

function checkHoldOpen({ status }: Authorization, issues: { CAPTURED: string; VOIDED: string }): void {
  const issue = {
    ...issues,
    EXPIRED: "AUTHORIZATION_EXPIRED",
    DENIED: "AUTHORIZATION_DENIED",
    CREATED: undefined,
    PENDING: undefined,
    PARTIALLY_CAPTURED: undefined,
  }[status];
  if (issue) throw unprocessable(issue, `The authorization is ${status.toLowerCase()}.`);
}

type HoldCapture = { amount?: Sum; final: boolean; reference?: string };

export function captureHold(world: World, hold: Authorization, part: HoldCapture): Capture {
  checkHoldOpen(hold, { CAPTURED: "AUTHORIZATION_ALREADY_CAPTURED", VOIDED: "AUTHORIZATION_VOIDED" });
  const { final, amount = { minor: hold.minor - hold.captured, currency: hold.currency } } = part;
  if (amount.currency !== hold.currency) {
    throw unprocessable("AUTH_CAPTURE_CURRENCY_MISMATCH", "The authorization is in another currency.");
  }
  if (hold.captured + amount.minor > percentOf(hold.minor, MAX_CAPTURE_PERCENT)) {
    throw unprocessable("MAX_CAPTURE_AMOUNT_EXCEEDED", "Captures may total 115% of the authorization.");
  }
  checkReferenceUnused(world.state.captures, part.reference);
  const order = find(world.state.orders, hold.orderId);
  const reference = part.reference ?? order.reference;
  const capture = take(world, order, { ...amount, final, reference, authorizationId: hold.id });
  if (capture.status === "DECLINED") return capture;
  hold.captured += amount.minor;
  hold.status = final || hold.captured >= hold.minor ? "CAPTURED" : "PARTIALLY_CAPTURED";
  hold.updatedAt = world.now;
  if (hold.status === "CAPTURED") settleRow(world, hold.id, "S");
  return capture;
}

function release(world: World, hold: Authorization, status: "VOIDED" | "EXPIRED"): void {
  Object.assign(hold, { status, updatedAt: world.now });
  settleRow(world, hold.id, hold.captured > 0 ? "S" : "D");
  world.emit("PAYMENT.AUTHORIZATION.VOIDED", "authorization", hold.id);
}

export function voidHold(world: World, hold: Authorization): void {
  checkHoldOpen(hold, { CAPTURED: "PREVIOUSLY_CAPTURED", VOIDED: "PREVIOUSLY_VOIDED" });
  release(world, hold, "VOIDED");
  const email = world.state.orders[hold.orderId]?.payer?.email;
  noteMovement(world, { ...hold, kind: "void", sourceId: hold.id, minor: hold.minor - hold.captured, email });
}

export function expireHold(world: World, id: string): void {
  const hold = find(world.state.authorizations, id);
  if (["CREATED", "PENDING", "PARTIALLY_CAPTURED"].includes(hold.status)) release(world, hold, "EXPIRED");
}
