import { and, eq, gt, inArray } from "drizzle-orm";
import { actions, bookLedger } from "@/db/schema";
import type { Queries } from "@/db/store";
import { withLock } from "@/lib/audit/chain";
import { selectEntries } from "@/lib/books/copy/ledger";
import { isReturn } from "@/lib/books/event-codes";
import { type ActionRow, endedUnspent, transition } from "@/lib/engine/row";
import { PAYPILOT } from "@/lib/shared/caller";
import { DAY_MS } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { payout } from "../payouts/operations/payout";
import { followAgain } from "../schedules/occurrences";
import { wasRestoredWithin } from "./restored";

// Unclaimed money returns after 30 days. The rest is for a server that was off by then.
const WATCH_MS = 365 * DAY_MS;

const RETURNED = {
  code: "payout_returned",
  message: "The payout has returned to your balance. The vendor does not have the money.",
} as const;

/**
 * The worker's round. Reporting shows an unclaimed payout as paid, and does not name its batch, so only
 * the books can say that one which the review recovered has come back.
 */
export async function failReturnedPayouts(shop: Shop): Promise<void> {
  for (const row of await shop.store.read((q) => returnedPayouts(q, shop))) {
    await withLock(shop, async (tx) => {
      const failed = await transition(tx, row, {
        from: ["succeeded"],
        set: { ...endedUnspent("failed", shop.now()), error: RETURNED, outcome: RETURNED.message },
        entry: {
          event: "action.failed",
          actor: PAYPILOT.name,
          summary: `${row.card.summary}: failed. ${RETURNED.message}`,
          details: { paypal_id: row.paypalId, error: RETURNED },
        },
      });
      if (failed) await followAgain(tx, row);
    });
  }
}

async function returnedPayouts(q: Queries, shop: Shop): Promise<ActionRow[]> {
  if (!(await wasRestoredWithin(q, shop, WATCH_MS))) return [];
  const incoming = await selectEntries(q, shop, eq(bookLedger.kind, "sent"), gt(bookLedger.grossMinor, 0));
  const returned = new Map(
    incoming.flatMap(({ relatedId, grossMinor, counted, detail }) =>
      relatedId && counted && isReturn(detail.code ?? "") ? [[relatedId, grossMinor] as const] : [],
    ),
  );
  if (returned.size === 0) return [];
  // Only a recovered payout is known by its transaction. Any other has the id of its batch.
  const rows = await q
    .select()
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        eq(actions.kind, payout.kind),
        eq(actions.status, "succeeded"),
        inArray(actions.paypalId, [...returned.keys()]),
      ),
    );
  return rows.filter(
    ({ paypalId, amountMinor }) => (returned.get(paypalId ?? "") ?? 0) >= (amountMinor ?? 0),
  );
}
