import { disputeRoutes } from "./disputes";
import { invoiceRoutes } from "./invoices";
import { linkRoutes } from "./links";
import { tokenRoute } from "./oauth";
import { orderRoutes } from "./orders";
import { paymentRoutes } from "./payments";
import { payoutRoutes } from "./payouts";
import { planRoutes } from "./plans";
import { reportingRoutes } from "./reporting";
import { subscriptionRoutes } from "./subscriptions";
import { trackingRoutes } from "./tracking";
import { vaultRoutes } from "./vault";
import { verifyRoute } from "./webhooks";

export const ROUTES = [
  tokenRoute,
  ...invoiceRoutes,
  ...paymentRoutes,
  ...reportingRoutes,
  ...orderRoutes,
  ...linkRoutes,
  ...trackingRoutes,
  ...vaultRoutes,
  ...payoutRoutes,
  ...planRoutes,
  ...subscriptionRoutes,
  ...disputeRoutes,
  verifyRoute,
];

export type CallName = (typeof ROUTES)[number]["name"];

const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replace(/\{(id|part)\}/g, "([^/]+)")}/?$`),
}));

export function matchRoute(method: string, path: string) {
  for (const { route, pattern } of PATTERNS) {
    const match = route.method === method && pattern.exec(path);
    if (match) return { route, id: unescaped(match[1] ?? ""), part: unescaped(match[2] ?? "") };
  }
  return undefined;
}

function unescaped(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
