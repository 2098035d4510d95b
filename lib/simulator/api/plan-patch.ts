import { z } from "zod";
import { invalid, unprocessable } from "../errors";
import { decimal, toMinor } from "../money";
import type { Plan } from "../state";
import { bodyOf } from "./route";

export const patchRequest = z.array(
  z.object({ op: z.enum(["add", "replace"]), path: z.string(), value: z.unknown() }),
);

const words = z.string().min(1).max(127);
const amount = z.object({ currency_code: z.string(), value: z.coerce.string().pipe(decimal.regex(/^[^-]/)) });
const PRICE_PATH = /^\/billing_cycles\/@sequence==(\d+)\/pricing_scheme\/fixed_price$/;

/** The plan with one field changed. A field that the simulator does not keep is refused, not ignored. */
export function patched(plan: Plan, { path, value }: { path: string; value?: unknown }): Plan {
  const read = <T>(schema: z.ZodType<T>) => bodyOf({ json: value }, schema);
  function minor(): number {
    const given = read(amount);
    if (given.currency_code !== plan.currency)
      throw unprocessable("CURRENCY_MISMATCH", "A plan has one currency.");
    return toMinor(given.value, plan.currency);
  }

  const tax = plan.tax ?? { percent: "0", inclusive: true };
  if (path === "/name") return { ...plan, name: read(words) };
  if (path === "/description") return { ...plan, description: read(words) };
  if (path === "/payment_preferences/setup_fee") return { ...plan, setupFee: minor() };
  if (path === "/taxes/percentage") return { ...plan, tax: { ...tax, percent: read(decimal) } };
  if (path === "/taxes/inclusive") return { ...plan, tax: { ...tax, inclusive: read(z.boolean()) } };
  const index = Number(PRICE_PATH.exec(path)?.[1]) - 1;
  const cycle = plan.cycles[index];
  if (!cycle) throw invalid(path, "The simulator cannot change this field.", "INVALID_PATCH_PATH");
  return { ...plan, cycles: plan.cycles.with(index, { ...cycle, minor: minor() }) };
}
