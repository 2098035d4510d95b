import type { RowStatus } from "@/db/schema";
import { searchEntries } from "../audit/search";
import { type ActionRow, findAction } from "../engine/row";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import type { Simulator } from "../simulator";

/** How far the guided tour has got. It is read from the audit log and the simulator, never kept. */
export type Tour = {
  confirmed: boolean;
  swap_refused: boolean;
  /** The latest action whose reply was lost: how often PayPal was asked, and how often it moved money. */
  lost_reply?: { status: RowStatus; requests: number; movements: number };
};

export async function tourOf(shop: Shop, simulator: () => Simulator): Promise<Tour> {
  const latest = async (event: string, text?: string) =>
    (await searchEntries(shop, { event, text })).entries[0];
  const lostId = (await latest("action.unknown"))?.action_id;
  const lost = lostId ? await shop.store.read((q) => findAction(q, shop, lostId)) : undefined;
  return {
    confirmed: Boolean(await latest("action.confirmed")),
    swap_refused: Boolean(await latest("action.refused", "payee_mismatch")),
    lost_reply: lost && {
      status: lost.status,
      requests: lost.attempts,
      movements: timesPaid(simulator(), lost),
    },
  };
}

/** By payee, amount and time rather than by request id, so that a second payment under any id would show. */
function timesPaid({ movements }: Simulator, { payee, amountMinor, claimedAt, endedAt }: ActionRow): number {
  // The simulator keeps whole seconds.
  const meanwhile = (at: number) => at > (claimedAt ?? at) - SECOND_MS && at <= (endedAt ?? at);
  return movements().filter(
    ({ email, minor, at }) => email === payee && minor === amountMinor && meanwhile(at),
  ).length;
}

/** The simulator will make the next payout, and then cut the connection in place of its answer. */
export function loseNextPayoutReply({ faults }: Simulator): void {
  if (faults.pending().length === 0) faults.add({ on: "payout.create", kind: "lose_reply" });
}
