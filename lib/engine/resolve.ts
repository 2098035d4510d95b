import { withLock } from "../audit/chain";
import type { Action } from "../shared/action";
import { type Caller, requireRole } from "../shared/caller";
import { fail } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { accepted } from "./record";
import { endedUnspent, loadAction, transition, UNSETTLED } from "./row";
import { canResolve } from "./timing";
import { toAction } from "./view";

/** A person has looked in PayPal, and records how an unknown action ended. */
export async function resolve(
  shop: Shop,
  caller: Caller,
  id: string,
  outcome: "succeeded" | "failed",
  note: string,
): Promise<Action> {
  requireRole(caller, "approver");
  return withLock(shop, async (tx) => {
    const row = await loadAction(tx.q, shop, id);
    const now = shop.now();
    if (!UNSETTLED.includes(row.status)) {
      fail(
        "already_decided",
        `Only an action whose outcome is unknown can be recorded. This one is ${row.status}.`,
      );
    }
    if (!canResolve(shop, row, now)) {
      fail(
        "still_settling",
        "PayPilot is still settling this with PayPal, for up to an hour after its Confirm.",
      );
    }
    const reason = plainText(note);
    const message = `${caller.name} looked in PayPal and recorded that this ${outcome === "failed" ? "did not happen" : "happened"}.`;
    const state =
      outcome === "failed"
        ? { ...endedUnspent("failed", now), error: { code: "recorded_as_failed", message } as const }
        : accepted(row, "succeeded", now);
    const moved = await transition(tx, row, {
      from: ["unknown"],
      set: { ...state, reason, outcome: message },
      entry: {
        event: "action.resolved",
        actor: caller.name,
        summary: `${row.card.summary}: ${message} Note: ${reason}`,
        details: { outcome },
      },
    });
    return toAction(shop, moved ?? row);
  });
}
