import { z } from "zod";
import { addTracker, emailTracker, findTracker, trackerId } from "../account/tracking";
import { stamp } from "../calendar";
import { find } from "../errors";
import type { Capture, Tracker } from "../state";
import { bodyOf, link, NO_CONTENT, ok, param, routesUnder } from "./route";

// The older tracking API, which goes by transaction. The Orders API shows the same parcels.
const BASE = "/v1/shipping";
const route = routesUnder(BASE);

const parcel = z.object({
  transaction_id: z.string(),
  tracking_number: z.string().min(1).max(64),
  status: z.enum(["SHIPPED", "ON_HOLD", "DELIVERED", "CANCELLED", "LOCAL_PICKUP"]).default("SHIPPED"),
  // Unlike the Orders API, this one knows GLS only by country.
  carrier: z
    .string()
    .refine((code) => code !== "GLS")
    .optional(),
  carrier_name_other: z.string().min(1).max(64).optional(),
  notify_buyer: z.boolean().default(false),
});

const wireCarrier = ({ carrier }: Tracker) =>
  /^[0-9A-Z_]+$/.test(carrier) ? { carrier } : { carrier: "OTHER", carrier_name_other: carrier };

const identifier = (capture: Capture, tracker: Tracker) => ({
  transaction_id: capture.id,
  tracking_number: tracker.number,
  links: [link("replace", `${BASE}/trackers/${encodeURIComponent(trackerId(capture, tracker))}`, "PUT")],
});

export const trackingRoutes = [
  route("tracker.add", "POST /trackers-batch", "write", (call) => {
    const { captures } = call.world.state;
    const { trackers } = bodyOf(call, z.object({ trackers: z.tuple([parcel]) }));
    const [{ transaction_id, tracking_number: number, status, notify_buyer, ...named }] = trackers;
    const carrier = named.carrier_name_other ?? named.carrier ?? "OTHER";
    const capture = find(captures, transaction_id);
    const tracker = addTracker(call.world, capture, { number, carrier, status });
    if (notify_buyer) emailTracker(call.world, capture, tracker);
    return ok({ tracker_identifiers: [identifier(capture, tracker)], errors: [] });
  }),
  route("tracker.list", "GET /trackers", "read", (call) => {
    const capture = find(call.world.state.captures, param(call, "transaction_id") ?? "");
    const trackers = (capture.trackers ?? []).map((tracker) => ({
      ...identifier(capture, tracker),
      status: tracker.status,
      ...wireCarrier(tracker),
      last_updated_time: stamp(tracker.at),
    }));
    return ok({ trackers });
  }),
  route("tracker.update", "PUT /trackers/{id}", "write", (call) => {
    const { transaction_id, status, carrier, carrier_name_other, notify_buyer } = bodyOf(call, parcel);
    const { capture, tracker } = findTracker([find(call.world.state.captures, transaction_id)], call.id);
    const at = call.world.now;
    Object.assign(tracker, { status, at, carrier: carrier_name_other ?? carrier ?? tracker.carrier });
    if (notify_buyer) emailTracker(call.world, capture, tracker);
    return NO_CONTENT;
  }),
];
