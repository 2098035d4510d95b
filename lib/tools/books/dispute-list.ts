import { z } from "zod";
import { DISPUTE_FILTERS, listDisputes } from "../../books/answers/disputes";
import { page } from "../arguments";
import { defineTool } from "../tool";
import { listOutput, toolPage } from "./brief";

export const disputeList = defineTool({
  name: "dispute_list",
  title: "List disputes",
  description: "List open disputes and chargebacks, nearest deadline first.",
  effect: "reads",
  input: z.strictObject({ status: z.enum(DISPUTE_FILTERS).optional(), page }),
  run: async ({ shop }, args) =>
    listOutput(await listDisputes(shop, args, toolPage(args.page)), "disputes", ["opened_at"]),
});
