import { z } from "zod";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { handle, repeat } from "../common/arguments";
import { carrier, trackingNumber } from "../common/parcel-arguments";
import { partyOf } from "../common/party";
import { addTracking } from "./operations/tracking";
import { latestWarnings, whichPayment } from "./which-payment";

export const trackingAdd = defineTool({
  name: "tracking_add",
  title: "Add a tracking number",
  description:
    "Add a parcel's tracking number. Give payment (id or reference), invoice, or customer (their latest payment). For a dispute use dispute_respond.",
  examples: [
    {
      say: "Add DHL tracking 4410982276 to {customer}'s last order",
      args: { customer: "{customer}", carrier: "DHL", number: "4410982276" },
    },
    {
      say: "8TK41977LM2206358 shipped with DPD as 0517730264",
      args: { payment: "8TK41977LM2206358", carrier: "DPD", number: "0517730264" },
    },
    {
      say: "Invoice {invoice} went out by DHL, waybill 4410982276",
      args: { invoice: "{invoice}", carrier: "DHL", number: "4410982276" },
    },
  ],
  effect: "writes",
  input: z.strictObject({
    payment: handle.optional(),
    invoice: handle.optional(),
    customer: handle.optional(),
    carrier,
    number: trackingNumber,
    repeat,
  }),
  async prepare({ shop }, args) {
    const found = await whichPayment(shop, args);
    const { capture, customer, orderId, at, latest } = found;
    const payment = { id: capture.id, orderId, amount: capture.amount, at };
    const parcel = { carrier: args.carrier, number: args.number };
    return intent({
      operation: addTracking,
      target: `${capture.id} ${parcel.number.toUpperCase()}`,
      amount: null,
      repeat: args.repeat,
      sendsSame: (earlier) => earlier.parcel.carrier === parcel.carrier,
      draft: async () => ({
        plan: { payment, customer, parcel, latest },
        party: partyOf(customer, capture.id, capture.reference, orderId, found.invoice?.number),
        tracking: parcel.number,
        warnings: latestWarnings(shop, found),
      }),
    });
  },
});
