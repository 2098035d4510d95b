import { z } from "zod";
import { sampleSheet } from "../../demo/sample-sheets";
import { losePayoutReply, tourOf } from "../../demo/tour";
import { overviewOf } from "../../features/schedules/views";
import type { Runtime } from "../../server/runtime";
import { BATCH_KINDS } from "../../shared/batches";
import { fail } from "../../shared/problem";
import { DAY_MS, iso } from "../../shared/time";
import { type Access, SHOP_COOKIE, SHOP_PATH, shopKeyOf } from "../access";
import { cookieHeaders } from "../cookie";
import { openRoute, route } from "../route";

const NOT_A_DEMO = { 404: "This server was not started by `paypilot demo`." };

// Longer than any shop lives, so that a visitor who comes back is told what became of theirs.
const COOKIE_LIFE_MS = 2 * DAY_MS;

export const demoRoutes = [
  openRoute({
    method: "POST",
    path: SHOP_PATH,
    summary: "Opens a private sample shop in the public demo, or resets the caller's, and sets a cookie.",
    reply: z.object({ key: z.string().describe("For a caller without cookies"), expires_at: z.string() }),
    statuses: { 404: "This is not a public demo.", 503: "`demo_full`" },
    async handle({ runtime: { visitors }, request, address }) {
      if (!visitors) fail("not_found", "This server has one shop. It is not a public demo.");
      const { key, visitor } = await visitors.open(shopKeyOf(request), address);
      const headers = cookieHeaders(request, key, COOKIE_LIFE_MS, SHOP_COOKIE);
      return Response.json({ key, expires_at: iso(visitor.expiresAt) }, { headers });
    },
  }),
  route({
    method: "GET",
    path: "/api/demo/tour",
    role: "viewer",
    summary: "Says what has come of the chat that a step of the demo's guided tour began.",
    query: z.object({ conversation_id: z.string().min(1).max(100) }),
    statuses: NOT_A_DEMO,
    handle: ({ runtime, shop, caller, visitor, query }) =>
      tourOf(shop, caller, query.conversation_id, demoSimulator(runtime, visitor)),
  }),
  route({
    method: "GET",
    path: "/api/demo/sheet",
    role: "viewer",
    summary: "Gives the demo's sample sheet for a kind of batch, as its name and its text.",
    query: z.object({ kind: z.enum(BATCH_KINDS) }),
    statuses: NOT_A_DEMO,
    handle: ({ runtime, shop, query }) =>
      runtime.demo
        ? sampleSheet(shop, query.kind)
        : fail("not_found", 'Only "paypilot demo" has sample sheets.'),
  }),
  route({
    method: "POST",
    path: "/api/demo/lose-reply",
    role: "owner",
    summary: "Has the demo's simulator make this payout, once it is confirmed, and lose its reply.",
    body: z.object({ action_id: z.string().min(1).max(200) }),
    statuses: NOT_A_DEMO,
    async handle({ runtime, shop, visitor, body }) {
      await losePayoutReply(shop, demoSimulator(runtime, visitor)(), body.action_id);
      return { armed: true };
    },
  }),
  route({
    method: "POST",
    path: "/api/demo/jump",
    role: "owner",
    summary: "Lets a month pass in the demo's shop, with its schedules run each morning.",
    reply: z.object({ now: z.string() }),
    statuses: NOT_A_DEMO,
    async handle({ runtime, shop, caller, visitor }) {
      const clock = visitor?.clock ?? (runtime.simulator && runtime.clock);
      if (!clock) fail("not_found", 'Only "paypilot demo" can jump ahead.');
      if (visitor) runtime.visitors?.admitWrites(visitor, (await overviewOf(shop)).upcoming.count);
      await clock.jumpMonth(shop, caller);
      return { now: iso(shop.now()) };
    },
  }),
];

function demoSimulator({ demo, simulator }: Runtime, visitor: Access["visitor"]) {
  if (visitor) return visitor.simulator;
  return demo && simulator ? () => simulator : fail("not_found", 'Only "paypilot demo" has a tour.');
}
