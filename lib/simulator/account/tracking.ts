import { notFound, unprocessable } from "../errors";
import type { Capture, Tracker } from "../state";
import type { World } from "../world";

export const trackerId = (capture: Capture, { number }: Tracker) => `${capture.id}-${number}`;

export function findTracker(captures: Capture[], id: string): { capture: Capture; tracker: Tracker } {
  for (const capture of captures) {
    const tracker = capture.trackers?.find((each) => trackerId(capture, each) === id);
    if (tracker) return { capture, tracker };
  }
  throw notFound();
}

/** A parcel that is added twice is there once. */
export function addTracker({ now }: World, capture: Capture, parcel: Omit<Tracker, "at">): Tracker {
  if (capture.status === "PENDING" || capture.status === "DECLINED") {
    throw unprocessable("CAPTURE_STATUS_NOT_VALID", "The capture is not completed.");
  }
  const tracker = { ...parcel, at: now };
  capture.trackers = [...(capture.trackers ?? []).filter(({ number }) => number !== parcel.number), tracker];
  return tracker;
}

export function emailTracker({ state, now }: World, { payer }: Capture, { carrier, number }: Tracker): void {
  if (payer.email)
    state.emails.push({ kind: "tracking", to: payer.email, note: `${carrier} ${number}`, at: now });
}
