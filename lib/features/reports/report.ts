import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import { answer } from "./answer";
import { reportForModel } from "./for-model";
import { reportArguments } from "./question";

export const report = defineTool({
  name: "report",
  title: "Report on the books",
  description:
    "Exact sums (default: this month), such as units sold, tax collected, who owed on a past date (to).",
  examples: [
    {
      say: "Show sales by item {period}",
      args: { of: "sales", by: "item", from: "2025-03-01", to: "2025-03-31" },
    },
    {
      say: "How many lanterns did I sell in 2024?",
      args: { of: "sales", item: "lanterns", from: "2024-01-01", to: "2024-12-31" },
    },
    {
      say: "Sales tax collected per quarter in 2024, against the year before",
      args: { of: "tax", by: "quarter", from: "2024-01-01", to: "2024-12-31", compare: "last_year" },
    },
    {
      say: "Total paid to each vendor in 2024",
      args: { of: "paid_out", by: "vendor", from: "2024-01-01", to: "2024-12-31" },
    },
    {
      say: "What did {client} owe at the end of 2024?",
      args: { of: "owed", customer: "{client}", to: "2024-12-31" },
    },
  ],
  effect: "reads",
  outsideText: { by: ["customer", "email"], other: ["key", "items", "vendor", "notice"] },
  input: z.strictObject(reportArguments),
  async run({ shop }, args) {
    const result = await answer(shop, args);
    return { result, modelResult: reportForModel(result) };
  },
});
