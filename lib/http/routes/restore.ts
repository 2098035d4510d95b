import { z } from "zod";
import { resumeSending, reviewRestore } from "../../features/restore/review";
import { route } from "../route";

export const restoreRoutes = [
  route({
    method: "GET",
    path: "/api/restore",
    role: "owner",
    summary:
      "While sending is paused after a restore, what PayPal did since the backup. Else `review` is null.",
    statuses: { 503: "PayPal cannot be read." },
    handle: async ({ shop }) => ({ review: (await reviewRestore(shop)) ?? null }),
  }),
  route({
    method: "POST",
    path: "/api/restore/resume",
    role: "owner",
    summary: "Counts what PayPal did since the backup toward caps and deals, and resumes sending.",
    body: z.strictObject({
      acknowledge: z.array(z.literal("incomplete")).optional(),
      revoke_keys: z
        .array(z.string().max(200))
        .max(1000)
        .optional()
        .describe("Names. Every other suspended key works again"),
    }),
    statuses: {
      404: "No key has a name in `revoke_keys`. Nothing is changed.",
      409: "Sending is not paused, or PayPal's reporting falls short and that was not acknowledged.",
      503: "PayPal cannot be read. Sending stays paused.",
    },
    async handle({ shop, caller, body }) {
      await resumeSending(shop, caller, body.acknowledge, body.revoke_keys);
      return { paused: false };
    },
  }),
];
