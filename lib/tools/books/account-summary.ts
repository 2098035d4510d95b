import { z } from "zod";
import { accountSummary as summarise } from "../../books/answers/summary";
import { day } from "../arguments";
import { defineTool } from "../tool";

export const accountSummary = defineTool({
  name: "account_summary",
  title: "Sum up the account",
  description:
    "Balances, and exact sales, refunds, fees and net for any dates (default: this month), with links to the month-end statement and CSV.",
  effect: "reads",
  input: z.strictObject({ from: day.optional(), to: day.optional() }),
  async run({ shop }, args) {
    const result = await summarise(shop, args);
    // The series is for the chart.
    return { result, brief: { ...result, step: undefined, series: undefined } };
  },
});
