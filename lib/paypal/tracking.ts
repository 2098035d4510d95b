import { z } from "zod";
import { type Parcel, TRACKER_CODES, wireCarrier } from "./carriers";
import { PayPalError } from "./errors";
import type { Sender } from "./sender";
import { listOf, text } from "./wire";

// The older tracking API. It goes by payment, so it serves one that has no order, such as an invoice's.

const TRACKERS = "/v1/shipping/trackers";

export function trackingReads({ read }: Sender) {
  const reply = z
    .object({ trackers: listOf(z.object({ tracking_number: text })) })
    .transform(({ trackers }) => trackers.flatMap((tracker) => tracker.tracking_number ?? []));
  return {
    numbersOn: (captureId: string) =>
      read({ noun: "payment", path: TRACKERS, query: { transaction_id: captureId }, reply }),
  };
}

const batchReply = z.object({ errors: listOf(z.object({ name: text, message: text, debug_id: text })) });

export function trackingWrites({ write }: Sender) {
  return {
    async addPaymentTracking(captureId: string, { carrier, number }: Parcel): Promise<void> {
      const { code, otherName } = wireCarrier(carrier, TRACKER_CODES);
      const tracker = { transaction_id: captureId, tracking_number: number, status: "SHIPPED" };
      const body = { trackers: [{ ...tracker, carrier: code, carrier_name_other: otherName }] };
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
  };
}
