import { z } from "zod";
import { addTracker, trackerId } from "../account/tracking";
import { stamp } from "../calendar";
import { find, notFound } from "../errors";
import type { Capture, Tracker } from "../state";
import { bodyOf, link, NO_CONTENT, ok, param, routesUnder } from "./route";

// The older tracking API, which goes by transaction. The Orders API shows the same parcels.
const BASE = "/v1/shipping";
const route = routesUnder(BASE);

const parcel = z.object({
  transaction_id: z.string(),
  tracking_number: z.string().min(1).max(64),
  new_tracking_number: z.string().min(1).max(64).optional(),
  status: z.enum(["SHIPPED", "ON_HOLD", "DELIVERED", "CANCELLED", "LOCAL_PICKUP"]).default("SHIPPED"),
  // Unlike the Orders API, this one knows GLS only by country.
  carrier: z
    .string()
    .refine((code) => code !== "GLS")
    .optional(),
});

const identifier = (capture: Capture, tracker: Tracker) => ({
  transaction_id: capture.id,
  tracking_number: tracker.number,
  links: [link("replace", `${BASE}/trackers/${encodeURIComponent(trackerId(capture, tracker))}`, "PUT")],
});

export const trackingRoutes = [
  route("tracker.add", "POST /trackers-batch", "write", (call) => {
    const { captures } = call.world.state;
    const { trackers } = bodyOf(call, z.object({ trackers: z.tuple([parcel]) }));
    const [{ transaction_id, tracking_number: number, status, carrier = "OTHER" }] = trackers;
    const capture = find(captures, transaction_id);
    const tracker = addTracker(call.world, capture, { number, carrier, status });
    return ok({ tracker_identifiers: [identifier(capture, tracker)], errors: [] });
  }),
  route("tracker.list", "GET /trackers", "read", (call) => {
    const capture = find(call.world.state.captures, param(call, "transaction_id") ?? "");
    const trackers = (capture.trackers ?? []).map((tracker) => ({
      ...identifier(capture, tracker),
      status: tracker.status,
      carrier: tracker.carrier,
      last_updated_time: stamp(tracker.at),
    }));
    return ok({ trackers });
  }),
  route("tracker.update", "PUT /trackers/{id}", "write", (call) => {
    const { transaction_id, new_tracking_number, status, carrier } = bodyOf(call, parcel);
    const capture = find(call.world.state.captures, transaction_id);
    const tracker = capture.trackers?.find((each) => trackerId(capture, each) === call.id);
    if (!tracker) throw notFound();
    const [number, at] = [new_tracking_number ?? tracker.number, call.world.now];
    Object.assign(tracker, { status, number, at, carrier: carrier ?? tracker.carrier });
    return NO_CONTENT;
  }),
];
