import { and, eq, gt, ne } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Locked } from "../audit/chain";
import type { Card, Concern } from "../shared/action";
import { PAYPILOT } from "../shared/caller";
import type { Shop } from "../shop";
import { changeWaiting, loadRequest } from "./request";
import { toWarnings } from "./requirement";
import type { NewRow } from "./store-request";

/**
 * "Make it $5" should replace the $10 card, but a model may leave that one waiting. So two cards of one
 * conversation for the same thing warn of each other. Returns the newcomer's side of that warning.
 */
export async function warnConflictingPending(
  tx: Locked,
  shop: Shop,
  conversationId: string | null,
  { kind, target, amountMinor, reference, card }: NewRow,
): Promise<Concern[]> {
  if (!conversationId || !target || !amountMinor) return [];
  const waiting = await tx.q
    .select({ id: requests.id, reference: actions.reference })
    .from(requests)
    .innerJoin(actions, eq(actions.id, requests.id))
    .where(
      and(
        eq(requests.conversationId, conversationId),
        eq(requests.account, shop.account),
        eq(requests.status, "pending"),
        gt(requests.expiresAt, shop.now()),
        eq(actions.kind, kind),
        eq(actions.target, target),
        ne(actions.amountMinor, amountMinor),
      ),
    );
  const concerns: Concern[] = [];
  for (const other of waiting) {
    if (reference && other.reference && reference !== other.reference) continue;
    const request = await loadRequest(tx.q, shop, other.id);
    const warning = warningAbout(card);
    await changeWaiting(tx, request, {
      set: { warnings: toWarnings([...request.warnings, warning]), askerMayConfirm: false },
      entry: {
        event: "action.warned",
        actor: PAYPILOT.name,
        summary: `${request.card.summary}. ${warning.message}`,
      },
    });
    concerns.push(warningAbout(request.card));
  }
  return concerns;
}

function warningAbout({ summary }: Card): Concern {
  const message = `This chat also asked for: ${summary}. Confirm both only if you want both.`;
  return { code: "other_card_waiting", message };
}
