import { and, eq, inArray } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Locked } from "../audit/chain";
import type { Caller } from "../shared/caller";
import { fail } from "../shared/problem";
import type { Shop } from "../shop";
import { withdraw } from "./cancel";
import { loadRequest, type RequestRow } from "./request";
import { isLive, ofKind, UNSETTLED } from "./row";

type Displaced = { kind: string; target: string } | undefined;

/** The waiting cards that an edit would make untrue. Fails if one of them is already on its way. */
export async function findDisplaced(q: Queries, shop: Shop, displaced: Displaced): Promise<RequestRow[]> {
  if (!displaced) return [];
  const rows = await q
    .select({ requestId: actions.requestId, status: actions.status, card: actions.card })
    .from(actions)
    .where(
      and(
        ofKind(shop, displaced.kind),
        eq(actions.target, displaced.target),
        inArray(actions.status, ["pending", ...UNSETTLED]),
        isLive(shop.now()),
      ),
    );
  const waiting: RequestRow[] = [];
  for (const { requestId, status, card } of rows) {
    if (status !== "pending")
      fail("being_sent", `This is under way as it stands: ${card.summary}. Ask again once it has ended.`);
    waiting.push(await loadRequest(q, shop, requestId));
  }
  return waiting;
}

/** In the transaction that releases the edit, so that no Confirm in between sends what its card did not show. */
export async function withdrawDisplaced(
  tx: Locked,
  shop: Shop,
  caller: Caller,
  displaced: Displaced,
): Promise<string[]> {
  const waiting = await findDisplaced(tx.q, shop, displaced);
  const reason = "The draft is being changed, so this card no longer shows it.";
  for (const request of waiting) await withdraw(tx, request, { by: caller.name, at: shop.now(), reason });
  return waiting.map(({ id }) => id);
}
