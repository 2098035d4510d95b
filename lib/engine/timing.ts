import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { operationOf } from "./operation";
import { type ActionRow, inBatch } from "./row";

/** The shortest time for which PayPal keeps a request id is six hours. We stay well inside it. */
const RESEND_WINDOW_MS = HOUR_MS;

/** Longer than any call's deadline: an attempt this old is no longer in flight. */
const IN_FLIGHT_MS = 2 * MINUTE_MS;

/** How long the worker leaves a live Confirm alone. Racing it would be harmless, only wasteful. */
export const HEAD_START_MS = 15 * SECOND_MS;

/** A lost reply is usually a blip, so the first look comes soon. */
export const FIRST_LOOK_MS = 2 * SECOND_MS;

export const LOOK_MS = 10 * SECOND_MS;

/** How long a payment counts toward the daily cap, and a finished action holds back its repeat. */
export const ROLLING_DAY_MS = DAY_MS;

/** An unanswered action counts toward the cap until somebody knows what became of it. */
export const UNTIL_SETTLED = Number.MAX_SAFE_INTEGER;

/** No look is put off for longer, so one that is further ahead was planned before the clock was put back. */
export const LONGEST_WAIT_MS = 5 * MINUTE_MS;

/** Once the clock has been put back, there is no telling how long ago it was. */
function sinceClaim({ claimedAt }: ActionRow, now: number): number {
  const elapsed = now - (claimedAt ?? now);
  return elapsed < -IN_FLIGHT_MS ? Number.POSITIVE_INFINITY : elapsed;
}

export function nextLook(row: ActionRow, now: number): number {
  const young = sinceClaim(row, now) < RESEND_WINDOW_MS + IN_FLIGHT_MS;
  if (!young) return now + LONGEST_WAIT_MS;
  // Polling is a cause of 429s, so each look at an accepted row of a batch waits as long again.
  const waited = inBatch(row) && row.acceptedAt !== null ? now - row.acceptedAt : 0;
  return now + Math.min(Math.max(LOOK_MS, waited), LONGEST_WAIT_MS);
}

export function mayResend(shop: Shop, row: ActionRow, now: number): boolean {
  return (
    operationOf(shop, row.kind).resendable &&
    row.handedOverAt === null &&
    sinceClaim(row, now) < RESEND_WINDOW_MS
  );
}

export function mayBeInFlight(row: ActionRow, now: number): boolean {
  return Math.abs(now - (row.attemptedAt ?? 0)) < IN_FLIGHT_MS;
}

/** A person's word must be the last: they record an outcome only when we will send nothing more. */
export function canResolve(shop: Shop, row: ActionRow, now: number): boolean {
  if (row.status !== "unknown") return false;
  return !operationOf(shop, row.kind).resendable || !(mayResend(shop, row, now) || mayBeInFlight(row, now));
}
