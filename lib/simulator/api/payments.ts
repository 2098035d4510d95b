import { z } from "zod";
import { captureHold, voidHold } from "../account/orders";
import { refundCapture } from "../account/refunds";
import { DAY, stamp } from "../calendar";
import { find } from "../errors";
import { moneyField, positiveSum, wireMoney } from "../money";
import type { Authorization, Capture, Refund } from "../state";
import type { World } from "../world";
import { asPreferred, bodyOf, link, NO_CONTENT, ok, once, routesUnder, wantsAll } from "./route";

const BASE = "/v2/payments";
const KEY_LIFE_MS = 45 * DAY;
const route = routesUnder(BASE);

function common(record: Capture | Refund | Authorization) {
  return {
    id: record.id,
    status: record.status,
    amount: wireMoney(record.minor, record.currency),
    create_time: stamp(record.at),
    update_time: stamp(("updatedAt" in record && record.updatedAt) || record.at),
  };
}

const echeck = ({ status }: Capture | Refund) => (status === "PENDING" ? { reason: "ECHECK" } : undefined);

/** Only when it is read by itself does a payment or a hold name its order. */
export const withoutOrder = <View extends object>(view: View) => ({ ...view, supplementary_data: undefined });

export function captureView(capture: Capture) {
  const { id, minor, fee, orderId, authorizationId } = capture;
  const money = (amount: number) => wireMoney(amount, capture.currency);
  const cleared = capture.status !== "PENDING" && capture.status !== "DECLINED";
  const path = `${BASE}/captures/${id}`;
  return {
    ...common(capture),
    status_details: echeck(capture),
    // Of an invoice's payment, the invoice's id and not its number.
    invoice_id: capture.invoiceId ?? capture.reference,
    custom_id: capture.customId,
    final_capture: capture.final ?? true,
    seller_receivable_breakdown: cleared
      ? { gross_amount: money(minor), paypal_fee: money(fee), net_amount: money(minor - fee) }
      : undefined,
    supplementary_data: orderId && { related_ids: { order_id: orderId, authorization_id: authorizationId } },
    links: [
      link("self", path),
      link("refund", `${path}/refund`, "POST"),
      ...(orderId ? [link("up", `/v2/checkout/orders/${orderId}`)] : []),
    ],
  };
}

export function refundView(refund: Refund) {
  const money = (amount: number) => wireMoney(amount, refund.currency);
  return {
    ...common(refund),
    status_details: echeck(refund),
    invoice_id: refund.reference,
    custom_id: refund.customId,
    note_to_payer: refund.note,
    seller_payable_breakdown: {
      gross_amount: money(refund.minor),
      paypal_fee: money(0),
      net_amount: money(refund.minor),
      total_refunded_amount: money(refund.totalRefunded),
    },
    links: [link("self", `${BASE}/refunds/${refund.id}`), link("up", `${BASE}/captures/${refund.captureId}`)],
  };
}

export function authorizationView({ state }: World, hold: Authorization) {
  const order = find(state.orders, hold.orderId);
  const path = `${BASE}/authorizations/${hold.id}`;
  return {
    ...common(hold),
    status_details: hold.status === "PENDING" ? { reason: "PENDING_REVIEW" } : undefined,
    invoice_id: order.reference,
    custom_id: order.customId,
    expiration_time: stamp(hold.expiresAt),
    supplementary_data: { related_ids: { order_id: order.id } },
    links: [
      link("self", path),
      link("capture", `${path}/capture`, "POST"),
      link("void", `${path}/void`, "POST"),
    ],
  };
}

const part = z.object({
  amount: moneyField.optional(),
  invoice_id: z.string().min(1).max(127).optional(),
  custom_id: z.string().min(1).max(127).optional(),
  note_to_payer: z.string().min(1).max(255).optional(),
  final_capture: z.boolean().default(false),
});

export const paymentRoutes = [
  route("capture.get", "GET /captures/{id}", "read", ({ world, id }) =>
    ok(captureView(find(world.state.captures, id))),
  ),
  route("refund.get", "GET /refunds/{id}", "read", ({ world, id }) =>
    ok(refundView(find(world.state.refunds, id))),
  ),
  route("refund", "POST /captures/{id}/refund", "money", (call) => {
    const { world } = call;
    const { amount, invoice_id: reference, custom_id: customId, note_to_payer: note } = bodyOf(call, part);
    const capture = find(world.state.captures, call.id);
    const { id } = once(call, KEY_LIFE_MS, () =>
      refundCapture(world, capture, amount && positiveSum(amount), { reference, customId, note }),
    );
    return { status: 201, body: asPreferred(call, refundView(find(world.state.refunds, id))) };
  }),
  route("authorization.get", "GET /authorizations/{id}", "read", ({ world, id }) =>
    ok(authorizationView(world, find(world.state.authorizations, id))),
  ),
  route("authorization.capture", "POST /authorizations/{id}/capture", "money", (call) => {
    const { world } = call;
    const { amount, invoice_id: reference, final_capture: final } = bodyOf(call, part);
    const hold = find(world.state.authorizations, call.id);
    const { id } = once(call, KEY_LIFE_MS, () =>
      captureHold(world, hold, { amount: amount && positiveSum(amount), final, reference }),
    );
    return {
      status: 201,
      body: asPreferred(call, withoutOrder(captureView(find(world.state.captures, id)))),
    };
  }),
  route("authorization.void", "POST /authorizations/{id}/void", "money", (call) => {
    const { world } = call;
    const hold = find(world.state.authorizations, call.id);
    const { id } = once(call, KEY_LIFE_MS, () => {
      voidHold(world, hold);
      return hold;
    });
    return wantsAll(call)
      ? ok(withoutOrder(authorizationView(world, find(world.state.authorizations, id))))
      : NO_CONTENT;
  }),
];
