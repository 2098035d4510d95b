import { z } from "zod";
import type { Tracker } from "../shared/paypal-records";
import { carrierName, type Parcel, TRACKER_CODES, wireCarrier } from "./carriers";
import { PayPalError } from "./errors";
import type { Sender } from "./sender";
import { listOf, nothing, text } from "./wire";

// The older tracking API. It goes by payment, so it serves one that has no order, such as an invoice's.

const TRACKERS = "/v1/shipping/trackers";

export const trackerId = (captureId: string, number: string) => `${captureId}-${number}`;

const tracker = z.object({
  tracking_number: text,
  status: text,
  carrier: text,
  carrier_name_other: text,
  shipment_direction: text,
});

// PayPal's OpenAPI file describes this reply as one tracker, and not as a list.
const listReply = tracker.extend({ trackers: listOf(tracker) }).transform(({ trackers, ...sole }) =>
  (sole.status ? [sole] : trackers)
    .filter(({ shipment_direction }) => shipment_direction !== "RETURN")
    .map(
      (wire): Tracker => ({
        number: wire.tracking_number,
        carrier: carrierName(wire.carrier, wire.carrier_name_other),
        status: wire.status ?? "SHIPPED",
      }),
    ),
);

export function trackingReads({ read }: Sender) {
  return {
    /** What went to the buyer, cancelled trackers included. */
    list: (captureId: string) =>
      read({ noun: "payment", path: TRACKERS, query: { transaction_id: captureId }, reply: listReply }),
  };
}

const batchReply = z.object({ errors: listOf(z.object({ name: text, message: text, debug_id: text })) });

type Sent = Pick<Parcel, "number"> & { carrier?: string; status?: string; notify?: boolean };

function wireTracker(captureId: string, { carrier, number, status = "SHIPPED", notify = false }: Sent) {
  const named = carrier === undefined ? undefined : wireCarrier(carrier, TRACKER_CODES);
  return {
    transaction_id: captureId,
    tracking_number: number,
    status,
    carrier: named?.code,
    carrier_name_other: named?.otherName,
    notify_buyer: notify,
  };
}

export function trackingWrites({ write }: Sender) {
  return {
    async addPaymentTracking(captureId: string, parcel: Parcel & { notify?: boolean }): Promise<void> {
      const body = { trackers: [wireTracker(captureId, parcel)] };
      // A batch answers 200 even when it turns its tracker down.
      const [error] = (await write({ noun: "payment", path: `${TRACKERS}-batch`, body, reply: batchReply }))
        .errors;
      if (!error) return;
      const facts = { effect: "refused", issue: error.name, debugId: error.debug_id } as const;
      throw new PayPalError(
        "paypal_refused",
        `PayPal refused the tracking number. ${error.message ?? ""}`.trim(),
        facts,
      );
    },

    /** Anything but the number can change, five times at most. */
    updatePaymentTracking: (captureId: string, changed: Sent) =>
      write({
        noun: "tracking number",
        method: "PUT",
        path: `${TRACKERS}/${encodeURIComponent(trackerId(captureId, changed.number))}`,
        body: wireTracker(captureId, changed),
        reply: nothing,
      }),
  };
}
