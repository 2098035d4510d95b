import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import { briefOf } from "../common/model-result";
import { listAttention } from "./list";

const MODEL_ITEMS_A_KIND = 3;

export const attentionList = defineTool({
  name: "attention_list",
  title: "List what needs a person",
  description: "All that needs a person now, such as approvals, failures and deadlines.",
  examples: [{ say: "What needs me today?", args: {} }],
  effect: "reads",
  outsideText: { by: ["counterparty"], ids: ["id"] },
  input: z.strictObject({}),
  async run({ shop }) {
    const result = await listAttention(shop);
    const { count, groups, unavailable, as_of } = result;
    const items = groups.flatMap((group) =>
      result.items
        .filter(({ kind }) => kind === group.kind)
        .slice(0, MODEL_ITEMS_A_KIND)
        .map(({ kind, id, summary, counterparty, amount }) => ({ kind, id, summary, counterparty, amount })),
    );
    const counts = Object.fromEntries(groups.map(({ kind, count }) => [kind, count]));
    const gaps = unavailable.length > 0 ? { unavailable } : {};
    return { result, modelResult: briefOf({ count, counts, items, ...gaps, as_of }) };
  },
});
