import { z } from "zod";
import { chainHead } from "../../audit/read";
import { fail } from "../../shared/problem";
import { openRoute } from "../route";

export const healthRoutes = [
  openRoute({
    method: "GET",
    path: "/api/health",
    summary: "Answers 200 while the server can reach its database. It asks neither PayPal nor the model.",
    reply: z.object({ status: z.literal("ok") }),
    statuses: { 503: "The database cannot be read, or the server is stopping." },
    async handle({ shop }) {
      // The driver's own words could name a host, and this caller has no key.
      await chainHead(shop).catch(() => fail("storage_unavailable", "The database cannot be read."));
      return { status: "ok" };
    },
  }),
];
