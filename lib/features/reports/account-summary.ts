import { z } from "zod";
import { accountSummary as summarise } from "@/lib/books/answers/summary";
import { defineTool } from "@/lib/engine/tool";
import { day } from "../common/arguments";

export const accountSummary = defineTool({
  name: "account_summary",
  title: "Sum up the account",
  description:
    "Balances, and exact sales, refunds, fees and net for any dates (default: this month), with month-end links.",
  examples: [
    { say: "What's my balance?", args: {} },
    { say: "How were sales {period}?", args: { from: "2025-03-01", to: "2025-03-31" } },
  ],
  effect: "reads",
  outsideText: {},
  input: z.strictObject({ from: day.optional(), to: day.optional() }),
  async run({ shop }, args) {
    const result = await summarise(shop, args);
    // The series is for the chart.
    return { result, modelResult: { ...result, step: undefined, series: undefined } };
  },
});
