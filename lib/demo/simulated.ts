import { setImmediate as letOthersRun } from "node:timers/promises";
import { createPayPal, type PayPal } from "../paypal/client";
import { type Clock, SECOND_MS } from "../shared/time";
import type { Fetch } from "../system/network";

/** A visitor should see a payment at once, and a payout end while they watch. */
export const DEMO_PACE = { reportingLagMs: 0, payoutDelayMs: 5 * SECOND_MS };

/** The real client, whose every request goes to a simulator's `fetch` and none to the network. */
export function simulatedClient(fetch: Fetch, now: Clock): PayPal {
  const app = { baseUrl: "https://paypal.invalid", clientId: "simulated", clientSecret: "simulated" };
  // A simulator answers without waiting, so a long batch would otherwise keep the server from everyone else.
  return createPayPal({ ...app, fetch: (request) => letOthersRun().then(() => fetch(request)), now });
}
