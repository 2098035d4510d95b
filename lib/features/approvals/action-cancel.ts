import { z } from "zod";
import { cancel } from "@/lib/engine/cancel";
import { defineTool } from "@/lib/engine/tool";
import { handle, repeat } from "../common/arguments";

export const actionCancel = defineTool({
  name: "action_cancel",
  title: "Withdraw a request",
  description:
    "Withdraw your own pending action, as before asking with another amount. Undoes nothing at PayPal.",
  effect: "writes",
  input: z.strictObject({ action_id: handle, repeat }),
  async run({ shop, origin }, { action_id }) {
    // As an agent, whatever the key: a model must not be talked into cancelling other people's cards.
    const caller = { ...origin.caller, role: "agent" } as const;
    const { status, summary } = await cancel(shop, caller, action_id, "Withdrawn by whoever asked for it.");
    return { result: { action_id, status, summary } };
  },
});
