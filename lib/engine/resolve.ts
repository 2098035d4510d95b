import type { Queries } from "@/db/store";
import { withLock } from "../audit/chain";
import type { Action } from "../shared/action";
import { type Caller, requireRole } from "../shared/caller";
import { fail } from "../shared/problem";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { accepted } from "./record";
import { loadRequest, rowsOf } from "./request";
import { type ActionRow, endedUnspent, findAction, transition, UNSETTLED } from "./row";
import { canResolve } from "./timing";
import { showAction } from "./view";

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
    const row = (await findAction(tx.q, shop, id)) ?? (await onlyUnknownRow(tx.q, shop, id));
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
    await transition(tx, row, {
      from: ["unknown"],
      set: { ...state, reason, outcome: message },
      entry: {
        event: "action.resolved",
        actor: caller.name,
        summary: `${row.card.summary}: ${message} Note: ${reason}`,
        details: { outcome },
      },
    });
    return showAction(tx.q, shop, id);
  });
}

/** A batch's id will do while there is no doubt which of its rows is meant. */
async function onlyUnknownRow(q: Queries, shop: Shop, id: string): Promise<ActionRow> {
  const rows = await rowsOf(q, await loadRequest(q, shop, id));
  const [only, ...others] = rows.filter(({ status }) => UNSETTLED.includes(status));
  if (!only) fail("already_decided", "No row of this batch has an unknown outcome.");
  if (others.length === 0) return only;
  fail(
    "ambiguous",
    `${others.length + 1} rows of this batch are unsettled. Record each by its own action_id.`,
  );
}
