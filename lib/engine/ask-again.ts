import type { Caller } from "../shared/caller";
import { toMoney } from "../shared/money";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { staleness } from "./confirm";
import { operationOf } from "./operation";
import type { Origin } from "./origin";
import { type Proposed, propose } from "./propose";
import { loggingRefusals } from "./refusals";
import { loadAction } from "./row";
import { statusOf } from "./view";

/** A new card for the very plan of one that expired. It passes every check afresh, and always waits. */
export async function askAgain(shop: Shop, caller: Caller, id: string): Promise<Proposed> {
  const row = await shop.store.read((q) => loadAction(q, shop, id));
  const status = statusOf(row, shop.now());
  if (status !== "expired")
    fail("not_expired", `Only an expired card can be asked for again. This one is ${status}.`);
  const origin: Origin = { caller, channel: "page" };
  const intent = {
    operation: operationOf(shop, row.kind),
    target: row.target,
    amount: row.card.amount && toMoney(row.card.amount),
    // A reference that a model made up gains no standing from being asked for again.
    reference: row.channel === "http" || row.deal ? (row.reference ?? undefined) : undefined,
    description: row.description ?? undefined,
    async draft() {
      const stale = await staleness(shop, row);
      if (stale) fail(stale.code, stale.message);
      const warnings = row.warnings.filter((warning) => warning.must_acknowledge);
      return { plan: row.plan, tookRest: row.tookRest, warnings };
    },
  };
  return loggingRefusals(shop, origin, row.tool, () =>
    propose(shop, origin, row.tool, intent, "it was asked for again"),
  );
}
