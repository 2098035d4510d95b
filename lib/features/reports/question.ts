import { z } from "zod";
import { type Days, daysOr, spanOf, within } from "@/lib/books/answers/period";
import { fail } from "@/lib/shared/problem";
import { COMPARISONS, GROUPINGS, MEASURES, OFFERED } from "@/lib/shared/report";
import type { Shop } from "@/lib/shop";
import { day, handle } from "../common/arguments";

/** As the tool and the routes both take it. */
export const reportArguments = {
  of: z.enum(MEASURES),
  from: day.optional(),
  to: day.optional(),
  by: z.enum(GROUPINGS).optional(),
  item: handle.optional(),
  customer: handle.optional(),
  compare: z.enum(COMPARISONS).optional(),
};

export type Asked = z.output<z.ZodObject<typeof reportArguments>>;

export type Question = Omit<Asked, "from" | "to"> & Days;

const either = new Intl.ListFormat("en", { type: "disjunction" });

/** With its days filled in. Fails before anything is read if it makes no sense. */
export function checkedQuestion(shop: Shop, asked: Asked): Question {
  const { of, by, item } = asked;
  if (by && !OFFERED[of].includes(by))
    fail(
      "invalid_arguments",
      `A report of ${of} cannot go by ${by}. It can go by ${either.format(OFFERED[of])}.`,
    );
  if (item && !OFFERED[of].includes("item")) {
    const offered = MEASURES.filter((measure) => OFFERED[measure].includes("item"));
    fail(
      "invalid_arguments",
      `A report of ${of} has no items. "item" narrows one of ${either.format(offered)}.`,
    );
  }
  const { from, to } = daysOr(shop, asked);
  spanOf(shop, { from, to });
  return { ...asked, from: within(from), to: within(to) };
}
