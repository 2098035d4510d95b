import type { Concern, WarningCode } from "../shared/action";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { operationOf, type PreparedPlan } from "./operation";
import type { ActionRow } from "./row";
import { isSealed } from "./seal";
import { staleness } from "./staleness";

/** These are about how a card was asked for, which drawing it again does not change. The rest are found afresh. */
const KEPT: WarningCode[] = [
  "from_outside_text",
  "not_from_you",
  "other_address",
  "may_not_be_latest",
  "total_mismatch",
];

export const kept = (concerns: Concern[] | null) =>
  (concerns ?? []).filter(({ code }) => KEPT.includes(code));

/** A stored row's plan for a new card, as PayPal's records stand now. Throws if it can no longer be done. */
export async function prepareAfresh(
  shop: Shop,
  row: ActionRow,
  warned: Concern[] | null,
): Promise<PreparedPlan<unknown>> {
  const operation = operationOf(shop, row.kind);
  const afresh = isSealed(shop, row) ? await operation.redraw?.(shop, row.plan) : undefined;
  const stale = afresh ? undefined : await staleness(shop, row);
  if (stale) fail(stale.code, stale.message);
  const prepared = afresh ?? { plan: row.plan, tookRest: row.tookRest };
  return { ...prepared, warnings: [...kept(warned), ...(prepared.warnings ?? [])] };
}
