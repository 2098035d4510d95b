import {
  and,
  asc,
  eq,
  exists,
  gt,
  isNotNull,
  isNull,
  lte,
  notExists,
  notInArray,
  or,
  type SQL,
} from "drizzle-orm";
import { actions, approvals, notices, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { showAction } from "../engine/view";
import type { Shop } from "../shop";
import { deliverOnce, recordedAs, retryIsDue } from "./deliver";
import type { CARD_EVENTS, Receiver } from "./notice";

// Notices are found from the actions that wait, so proposing writes nothing for them and cannot be held up.

type Occasion = {
  key: string;
  event: (typeof CARD_EVENTS)[number];
  holds(q: Queries, now: number, receiver: Receiver): SQL | undefined;
};

const OCCASIONS: Occasion[] = [
  {
    key: "action.handed_over",
    event: "action.handed_over",
    holds: (q) => and(eq(requests.status, "unknown"), exists(handedOverRows(q))),
  },
  {
    key: "action.pending",
    event: "action.pending",
    holds: (q, now, { patienceMs }) =>
      and(waiting(now), notExists(approvalsGiven(q)), patienceMs ? unwatched(now - patienceMs) : undefined),
  },
  {
    key: "action.pending:2",
    event: "action.pending",
    holds: (q, now) => and(waiting(now), exists(approvalsGiven(q))),
  },
];

const waiting = (now: number) => and(eq(requests.status, "pending"), gt(requests.expiresAt, now));

const unwatched = (drawnBy: number) =>
  or(notInArray(requests.channel, ["chat", "page"]), lte(requests.createdAt, drawnBy));

const approvalsGiven = (q: Queries) =>
  q.select({ at: approvals.at }).from(approvals).where(eq(approvals.requestId, requests.id));

const handedOverRows = (q: Queries) =>
  q
    .select({ id: actions.id })
    .from(actions)
    .where(
      and(eq(actions.requestId, requests.id), eq(actions.status, "unknown"), isNotNull(actions.handedOverAt)),
    );

/** The worker's round: announces, oldest first, each card that waits for a person and has not been announced. */
export async function announceCards(shop: Shop, receiver: Receiver, signal: AbortSignal): Promise<void> {
  const startedAt = shop.now();
  for (const occasion of OCCASIONS) {
    const { key, event } = occasion;
    while (!signal.aborted) {
      const action = await firstDue(shop, receiver, occasion, startedAt);
      if (!action) break;
      const news = { subject: action.action_id, key, content: async () => ({ event, action }) };
      if ((await deliverOnce(shop, receiver, news)) === "pause") return;
    }
  }
}

function firstDue(shop: Shop, receiver: Receiver, { key, holds }: Occasion, dueBy: number) {
  const due = or(isNull(notices.subject), retryIsDue(shop.now(), dueBy));
  return shop.store.read(async (q) => {
    const [first] = await q
      .select({ id: requests.id })
      .from(requests)
      .leftJoin(notices, and(eq(notices.subject, requests.id), eq(notices.event, recordedAs(receiver, key))))
      .where(and(eq(requests.account, shop.account), holds(q, shop.now(), receiver), due))
      .orderBy(asc(requests.seq))
      .limit(1);
    return first && showAction(q, shop, first.id);
  });
}
