import { z } from "zod";
import { accountSummary as summarise } from "@/lib/books/answers/summary";
import { defineTool } from "@/lib/engine/tool";
import { day } from "../common/arguments";

export const accountSummary = defineTool({
  name: "account_summary",
  title: "Sum up the account",
  description:
    "Balances, and exact sales, refunds, fees and net for any dates (default: this month), with links to the month-end statement and CSV.",
  effect: "reads",
  outsideText: {},
  input: z.strictObject({ from: day.optional(), to: day.optional() }),
  async run({ shop }, args) {
    const result = await summarise(shop, args);
    // The series is for the chart.
    return { result, modelResult: { ...result, step: undefined, series: undefined } };
  },
});
