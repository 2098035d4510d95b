import { z } from "zod";
import { DISPUTE_FILTERS, listDisputes } from "@/lib/books/answers/disputes";
import { defineTool } from "@/lib/engine/tool";
import { page } from "../common/arguments";
import { listOutput, toolPage } from "../common/model-result";

export const disputeList = defineTool({
  name: "dispute_list",
  title: "List disputes",
  description: "List open disputes and chargebacks, nearest deadline first.",
  examples: [
    { say: "Any open disputes?", args: {} },
    { say: "List every chargeback, closed ones too", args: { status: "all" } },
  ],
  effect: "reads",
  outsideText: { by: ["customer", "email"], notes: ["message"], ids: ["id", "payment_id"] },
  input: z.strictObject({ status: z.enum(DISPUTE_FILTERS).optional(), page }),
  run: async ({ shop }, args) =>
    listOutput(await listDisputes(shop, args, toolPage(args.page)), "disputes", ["opened_at"]),
});
