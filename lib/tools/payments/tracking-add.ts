import { z } from "zod";
import { addTracking } from "../../actions/operations/tracking";
import { fail } from "../../problem";
import { handle, repeat } from "../arguments";
import { carrier, trackingNumber } from "../parcel-arguments";
import { defineTool } from "../tool";
import { whichPayment } from "./which-payment";

export const trackingAdd = defineTool({
  name: "tracking_add",
  title: "Add a tracking number",
  description: "Add parcel tracking to a payment (id or reference) or a customer's latest. Not for disputes.",
  effect: "writes",
  input: z.strictObject({
    payment: handle.optional(),
    customer: handle.optional(),
    carrier,
    number: trackingNumber,
    repeat,
  }),
  async run({ shop, propose }, args) {
    if (!args.payment && !args.customer)
      fail("invalid_arguments", 'Say which payment: give "payment" or "customer".');
    const { capture, customer, orderId, at } = await whichPayment(shop, args);
    const parcel = { carrier: args.carrier, number: args.number };
    return propose({
      operation: addTracking,
      target: `${capture.id} ${parcel.number.toUpperCase()}`,
      amount: null,
      repeat: args.repeat,
      async draft() {
        if (!orderId) {
          const where = "In PayPal, open it under Activity and choose Add tracking.";
          fail(
            "no_order",
            `Payment ${capture.id} did not come through a checkout order, so PayPilot cannot track it. ${where}`,
          );
        }
        return {
          plan: { payment: { id: capture.id, orderId, amount: capture.amount, at }, customer, parcel },
        };
      },
    });
  },
});
