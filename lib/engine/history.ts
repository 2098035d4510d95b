import { and, desc, eq, gte, inArray } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Shop } from "../shop";
import { isLive, ofKind } from "./row";

type Filter = {
  /** One, or any of several. */
  target?: string | string[];
  paypalId?: string;
  conversationId?: string;
  /** Only those that were sent, or may have been, since then. */
  sentSince?: number;
};

/** What features may know of earlier actions: those of these kinds that have happened or still may, newest first. */
export function pastActions(shop: Shop, kinds: string[], filter: Filter) {
  const { target, paypalId, conversationId, sentSince } = filter;
  return shop.store.read((q) =>
    q
      .select({
        status: actions.status,
        target: actions.target,
        plan: actions.plan,
        amountMinor: actions.amountMinor,
        claimedAt: actions.claimedAt,
        endedAt: actions.endedAt,
        paypalId: actions.paypalId,
        result: actions.result,
        requesterId: requests.requesterId,
        approval: requests.approval,
        warnings: requests.warnings,
      })
      .from(actions)
      .innerJoin(requests, eq(requests.id, actions.requestId))
      .where(
        and(
          ofKind(shop, ...kinds),
          isLive(shop.now()),
          target === undefined ? undefined : inArray(actions.target, [target].flat()),
          paypalId === undefined ? undefined : eq(actions.paypalId, paypalId),
          conversationId === undefined ? undefined : eq(requests.conversationId, conversationId),
          sentSince === undefined ? undefined : gte(actions.claimedAt, sentSince),
        ),
      )
      .orderBy(desc(actions.seq)),
  );
}
