import { type Faults, faultsOf } from "@/lib/shared/argument-faults";
import { type Parts, totalsOf } from "@/lib/shared/invoice-totals";
import type { Money } from "@/lib/shared/money";
import { ProblemError } from "@/lib/shared/problem";
import {
  checkedTotals,
  inheriting,
  readDiscount,
  readLine,
  readMinimum,
  readShipping,
} from "@/lib/shared/typed-invoice";
import { createArguments, type Draft } from "./draft";

type Figures = ReturnType<typeof totalsOf> & Parts & { minimum?: Money };

export type Preview = {
  /** Absent while any figure cannot be read, since a total without it would be wrong. */
  figures?: Figures;
  /** By argument, as a tool gives them. "" is for the invoice as a whole. */
  faults: Faults;
};

/** What the tool will make of a draft, by the code that it reads it with. `percent` is the rate that it is given. */
export function previewOf(draft: Draft, percent: string | undefined, before?: Parts): Preview {
  const { items: typed, discount, shipping, minimum_payment } = createArguments(draft);
  const { currency } = draft;
  const faults: Faults = {};
  function tried<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof ProblemError)) throw error;
      const named = faultsOf(error);
      Object.assign(faults, Object.keys(named).length > 0 ? named : { "": error.message });
      return undefined;
    }
  }

  if (typed.length === 0) faults["items.0.name"] = "Say what the invoice is for.";
  const lines = typed.flatMap((line, position) => {
    if (line.unit_price) return tried(() => readLine(line, position, currency)) ?? [];
    faults[`items.${position}.unit_price`] = "Give each line a price.";
    return [];
  });
  const parts = {
    items: tried(() => inheriting(lines, before?.items ?? [], percent)) ?? [],
    discount: discount ? tried(() => readDiscount(discount, currency)) : undefined,
    shipping: shipping ? tried(() => readShipping(shipping, currency)) : undefined,
    taxBasis: before?.taxBasis,
  };
  const sums = Object.keys(faults).length === 0 ? tried(() => checkedTotals(parts, currency)) : undefined;
  const minimum = sums && minimum_payment ? tried(() => readMinimum(minimum_payment, sums.total)) : undefined;
  for (const [position, { name }] of typed.entries())
    if (!name) faults[`items.${position}.name`] = "Say what this line is for.";
  return { figures: sums && { ...parts, ...totalsOf(parts, currency), minimum }, faults };
}
