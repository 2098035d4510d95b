import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import { handle, repeat } from "../common/arguments";

export const actionCancel = defineTool({
  name: "action_cancel",
  title: "Withdraw a request",
  description: "Withdraw your own pending action, as to correct it. Undoes nothing at PayPal.",
  examples: [{ say: "Never mind, withdraw the waiting card act_7c1e", args: { action_id: "act_7c1e" } }],
  effect: "writes",
  input: z.strictObject({ action_id: handle, repeat }),
  prepare: async (_, { action_id }) => ({ withdraw: action_id }),
});
