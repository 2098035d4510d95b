import { expireDue } from "@/lib/engine/cancel";
import { sendQueued } from "@/lib/engine/queue";
import { reconcileDue } from "@/lib/engine/reconcile";
import { captureApprovedLinks } from "@/lib/features/checkout/capture-links";
import { OPERATIONS } from "@/lib/features/operations";
import { runSchedules } from "@/lib/features/schedules/run";
import { createPayPal } from "@/lib/paypal/client";

export const OWNER = { id: "owner", name: "Olivia", role: "owner" } as const;
export const APPROVER = { id: "approver", name: "Arun", role: "approver" } as const;
export const AGENT = { id: "agent", name: "Buying agent", role: "agent" } as const;

/** A shop as a server would have it, but on the simulator's clock and with no waiting between retries. */
export function simulatedShop(
  store,
  sim,
  { deadlineMs = 10_000, intercept = (request, pass) => pass(request), ...overrides } = {},
) {
  const { now } = sim;
  const fetch = (request) => intercept(request, sim.fetch);
  const app = { baseUrl: "https://paypal.invalid", clientId: "id", clientSecret: "secret" };
  return {
    account: "simulator",
    mode: "simulator" as const,
    store,
    paypal: createPayPal({ ...app, fetch, now, deadlineMs, sleep: async () => {} }),
    now,
    secret: "a secret for tests",
    currency: "USD",
    timeZone: sim.settings.timeZone,
    url: "http://127.0.0.1:8931",
    operations: OPERATIONS,
    actionTtlMs: 600_000,
    ...overrides,
  };
}

/** One round of the worker's jobs on actions. */
export async function workOnce(shop) {
  await expireDue(shop);
  await runSchedules(shop);
  await sendQueued(shop);
  await reconcileDue(shop);
  await captureApprovedLinks(shop);
}
