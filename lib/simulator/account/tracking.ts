import { unprocessable } from "../errors";
import type { Capture, Tracker } from "../state";
import type { World } from "../world";

export const trackerId = (capture: Capture, { number }: Tracker) => `${capture.id}-${number}`;

/** A parcel that is added twice is there once. */
export function addTracker({ now }: World, capture: Capture, parcel: Omit<Tracker, "at">): Tracker {
  if (capture.status === "PENDING" || capture.status === "DECLINED") {
    throw unprocessable("CAPTURE_STATUS_NOT_VALID", "The capture is not completed.");
  }
  const tracker = { ...parcel, at: now };
  capture.trackers = [...(capture.trackers ?? []).filter(({ number }) => number !== parcel.number), tracker];
  return tracker;
}
