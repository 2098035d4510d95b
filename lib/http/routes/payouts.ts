import { z } from "zod";
import { takeBackPayout } from "../../features/payouts/take-back";
import { route } from "../route";
import { action } from "../shapes";

export const payoutRoutes = [
  route({
    method: "POST",
    path: "/api/actions/{id}/take-back",
    role: "approver",
    summary: "Takes back a payout that its vendor has not claimed. The payout then counts as failed.",
    reply: z.object({ action: action.describe("The payout"), take_back: action }),
    statuses: { 404: "There is no such action.", 409: "`not_unclaimed`" },
    handle: ({ shop, caller, channel, params }) => takeBackPayout(shop, caller, params.id, channel),
  }),
];
