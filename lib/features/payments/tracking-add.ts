import { z } from "zod";
import { readTracking, storedTracking, type Tracked, withNumber } from "@/lib/books/pull/tracking";
import { intent } from "@/lib/engine/intent";
import { defineTool } from "@/lib/engine/tool";
import { describeParcel, sameCarrier } from "@/lib/paypal/carriers";
import { failAt } from "@/lib/shared/argument-faults";
import type { Shop } from "@/lib/shop";
import { flag, handle, repeat } from "../common/arguments";
import { carrier, trackingNumber } from "../common/parcel-arguments";
import { partyOf } from "../common/party";
import { addTracking, replaceTracking } from "./operations/tracking";
import { latestWarnings, whichPayment } from "./which-payment";

export const trackingAdd = defineTool({
  name: "tracking_add",
  title: "Add a tracking number",
  description:
    "Add a parcel's tracking number. Give payment (id or reference), invoice, or customer (their latest payment). notify emails the buyer; replaces is a wrong number. For a dispute use dispute_respond.",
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
    {
      say: "{customer}'s DHL number 4410982276 was mistyped: correct it to 4410982267 and email them",
      args: {
        customer: "{customer}",
        carrier: "DHL",
        number: "4410982267",
        replaces: "4410982276",
        notify: true,
      },
    },
  ],
  effect: "writes",
  input: z.strictObject({
    payment: handle.optional(),
    invoice: handle.optional(),
    customer: handle.optional(),
    carrier,
    number: trackingNumber,
    notify: flag.optional(),
    replaces: trackingNumber.optional(),
    repeat,
  }),
  async prepare({ shop }, args) {
    const found = await whichPayment(shop, args);
    const { capture, customer, orderId, at, latest } = found;
    const payment = { id: capture.id, orderId, amount: capture.amount, at };
    const parcel = { carrier: args.carrier, number: args.number };
    const { notify, replaces } = args;
    const call = {
      target: `${capture.id} ${parcel.number.toUpperCase()}`,
      amount: null,
      repeat: args.repeat,
    };
    const plan = { payment, customer, parcel, latest, notify };
    const origins = {
      party: partyOf(customer, capture.id, capture.reference, orderId, found.invoice?.number),
      tracking: parcel.number,
      warnings: latestWarnings(shop, found),
    };
    const sendsSame = (earlier: Pick<typeof plan, "parcel"> & { notify?: boolean }) =>
      sameCarrier(earlier.parcel.carrier, parcel.carrier) && (earlier.notify || !notify);

    if (replaces && replaces.toUpperCase() !== parcel.number.toUpperCase()) {
      return intent({
        ...call,
        operation: replaceTracking,
        sendsSame: (earlier) => sendsSame(earlier) && withNumber([earlier.old], replaces) !== undefined,
        draft: async () => ({ ...origins, plan: { ...plan, old: await toCorrect(shop, payment, replaces) } }),
      });
    }
    return intent({
      ...call,
      // Another carrier for a number is no second try at adding it.
      target: replaces ? `${call.target} as ${parcel.carrier.toUpperCase()}` : call.target,
      operation: addTracking,
      sendsSame,
      async draft() {
        const had = replaces ? await toCorrect(shop, payment, replaces) : await toEmail(shop, plan);
        if (had && !notify && sameCarrier(had.carrier ?? parcel.carrier, parcel.carrier))
          failAt("number", "nothing_to_do", `The payment has ${describeParcel(had)} already.`);
        return {
          ...origins,
          plan: { ...plan, had, parcel: { ...parcel, number: had?.number ?? parcel.number } },
        };
      },
    });
  },
});

async function toCorrect(shop: Shop, payment: Tracked, typed: string) {
  const trackers = await readTracking(shop, payment);
  const found = withNumber(trackers, typed);
  if (found?.number) return { ...found, number: found.number };
  const has = trackers?.map(describeParcel).filter(Boolean).join(", ") || "none";
  const message = trackers
    ? `Payment ${payment.id} has no tracking number ${typed} to correct. It has ${has}.`
    : `PayPal does not show this app the tracking of payment ${payment.id}. Correct it in PayPal.`;
  failAt("replaces", "not_found", message);
}

/** The tracker that is there already, if the buyer is to be told of it. A list's rows go by the books alone. */
async function toEmail(shop: Shop, plan: { payment: Tracked; parcel: { number: string }; notify?: boolean }) {
  if (!plan.notify) return undefined;
  const { payment, parcel } = plan;
  const trackers = await (shop.sharedReads ? storedTracking(shop, payment.id) : readTracking(shop, payment));
  return withNumber(trackers, parcel.number);
}
