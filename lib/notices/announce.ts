import { and, asc, eq, exists, gt, isNotNull, isNull, lte, notExists, or, type SQL, sql } from "drizzle-orm";
import { actions, approvals, notices, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { showAction } from "../engine/view";
import type { Action } from "../shared/action";
import { MINUTE_MS, SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { log } from "../system/log";
import { networkFetch } from "../system/network";
import type { WebhookSettings } from "./message";
import { messageOf, type NoticeEvent } from "./message";

// Notices are found from the actions that wait, so proposing writes nothing for them and cannot be held up.

const DEADLINE_MS = 10 * SECOND_MS;
// Longer than an attempt. If its server dies, another takes over after this.
const CLAIM_MS = 30 * SECOND_MS;
const LONGEST_PAUSE_MS = 5 * MINUTE_MS;

/** What is announced, by the name under which its delivery is recorded. */
const OCCASIONS: { key: string; event: NoticeEvent; holds(q: Queries, now: number): SQL | undefined }[] = [
  {
    key: "action.handed_over",
    event: "action.handed_over",
    holds: (q) => and(eq(requests.status, "unknown"), exists(handedOverRows(q))),
  },
  {
    key: "action.pending",
    event: "action.pending",
    holds: (q, now) => and(waiting(now), notExists(approvalsGiven(q))),
  },
  {
    key: "action.pending:2",
    event: "action.pending",
    holds: (q, now) => and(waiting(now), exists(approvalsGiven(q))),
  },
];

type Occasion = (typeof OCCASIONS)[number];

const waiting = (now: number) => and(eq(requests.status, "pending"), gt(requests.expiresAt, now));

const approvalsGiven = (q: Queries) =>
  q.select({ at: approvals.at }).from(approvals).where(eq(approvals.requestId, requests.id));

const handedOverRows = (q: Queries) =>
  q
    .select({ id: actions.id })
    .from(actions)
    .where(
      and(eq(actions.requestId, requests.id), eq(actions.status, "unknown"), isNotNull(actions.handedOverAt)),
    );

type Failure = { why: string; pauseMs?: number };

/** The worker's round: announces, oldest first, whatever waits for a person and has not been announced. */
export async function announceWaiting(shop: Shop, webhook: WebhookSettings, signal: AbortSignal) {
  const startedAt = shop.now();
  for (const occasion of OCCASIONS) {
    while (!signal.aborted) {
      const action = await firstDue(shop, occasion, startedAt);
      if (!action) break;
      const attempts = await claim(shop, occasion.key, action.action_id);
      if (!attempts) continue;
      const failure = await send(shop, webhook, occasion, action);
      await record(shop, occasion.key, action.action_id, attempts, failure);
      // A receiver that asks for a pause is not sent the rest of the queue in the same breath.
      if (failure?.pauseMs) return;
    }
  }
}

async function firstDue(shop: Shop, { key, holds }: Occasion, dueBy: number): Promise<Action | undefined> {
  const due = or(isNull(notices.actionId), lte(notices.retryAt, dueBy));
  return shop.store.read(async (q) => {
    const [first] = await q
      .select({ id: requests.id })
      .from(requests)
      .leftJoin(notices, and(eq(notices.actionId, requests.id), eq(notices.event, key)))
      .where(and(eq(requests.account, shop.account), holds(q, shop.now()), due))
      .orderBy(asc(requests.seq))
      .limit(1);
    return first && showAction(q, shop, first.id);
  });
}

/** The attempt's number, unless another server got there first. */
async function claim({ store, account, now }: Shop, event: string, id: string) {
  const retryAt = now() + CLAIM_MS;
  const [claimed] = await store.tx((q) =>
    q
      .insert(notices)
      .values({ account, actionId: id, event, attempts: 1, retryAt })
      .onConflictDoUpdate({
        target: [notices.actionId, notices.event],
        set: { attempts: sql`${notices.attempts} + 1`, retryAt },
        setWhere: lte(notices.retryAt, now()),
      })
      .returning({ attempts: notices.attempts }),
  );
  return claimed?.attempts;
}

async function send(
  shop: Shop,
  webhook: WebhookSettings,
  { key, event }: Occasion,
  action: Action,
): Promise<Failure | undefined> {
  const notice = { id: `${action.action_id}:${key}`, event, mode: shop.mode, action };
  // A stop does not cut an attempt short, or it would be announced again after the restart.
  const signal = AbortSignal.timeout(DEADLINE_MS);
  const request = new Request(webhook.url, { ...messageOf(webhook, notice, shop.now()), signal });
  try {
    const { ok, status, headers, body } = await networkFetch(request);
    await body?.cancel().catch(() => {});
    return ok
      ? undefined
      : { why: `HTTP ${status}`, pauseMs: Number(headers.get("retry-after")) * SECOND_MS };
  } catch (error) {
    const { code, cause } = error as { code?: string; cause?: { code?: string } };
    return { why: request.signal.aborted ? "no answer in time" : (code ?? cause?.code ?? "no connection") };
  }
}

async function record(shop: Shop, event: string, id: string, attempts: number, failure?: Failure) {
  const pauseMs = Math.min(Math.max(2 ** attempts * SECOND_MS, failure?.pauseMs || 0), LONGEST_PAUSE_MS);
  if (failure) log.warn("The webhook was not delivered", { action_id: id, attempts, why: failure.why });
  // A late failure must not undo what another server has since delivered.
  const open = and(eq(notices.actionId, id), eq(notices.event, event), isNotNull(notices.retryAt));
  const retryAt = failure ? Math.round(shop.now() + pauseMs) : null;
  await shop.store.tx((q) => q.update(notices).set({ retryAt }).where(open));
}
