import { z } from "zod";
import { defineTool } from "@/lib/engine/tool";
import type { ScheduleList } from "@/lib/shared/schedule";
import { iso } from "@/lib/shared/time";
import { page } from "../common/arguments";
import { briefOf } from "../common/model-result";
import { listOpen, listSchedules } from "./views";

const PAGE_SIZE = 15;
const UNSENT_SHOWN = 10;

export const scheduleList = defineTool({
  name: "schedule_list",
  title: "List schedules",
  description: "List recurring and later invoices and payouts, and automatic chasing.",
  examples: [
    { say: "What is scheduled?", args: {} },
    { say: "Show the second page of my recurring invoices and standing orders", args: { page: 2 } },
  ],
  effect: "reads",
  outsideText: { by: ["counterparty"] },
  input: z.strictObject({ page }),
  async run({ shop }, args) {
    const { schedules, count, next } = await listSchedules(shop, args.page, PAGE_SIZE);
    const open = await listOpen(shop);
    const unsent = open.slice(0, UNSENT_SHOWN);
    const result: ScheduleList = {
      count,
      schedules,
      next_page: next,
      unsent_count: open.length,
      unsent,
      as_of: iso(shop.now()),
    };
    const lean = schedules.map(({ url, kind, amount, ...rest }) => rest);
    return { result, modelResult: briefOf({ ...result, schedules: lean }) };
  },
});
