import { and, asc, eq, gt, isNotNull, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { actions, notices } from "@/db/schema";
import { type ActionRow, loadAction } from "../engine/row";
import { toAction } from "../engine/view";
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

const WAITING: Record<NoticeEvent, (now: number) => SQL | undefined> = {
  "action.handed_over": () => and(eq(actions.status, "unknown"), isNotNull(actions.handedOverAt)),
  "action.pending": (now) => and(eq(actions.status, "pending"), gt(actions.expiresAt, now)),
};

type Failure = { why: string; pauseMs?: number };

/** The worker's round: announces, oldest first, whatever waits for a person and has not been announced. */
export async function announceWaiting(shop: Shop, webhook: WebhookSettings, signal: AbortSignal) {
  const startedAt = shop.now();
  for (const event of Object.keys(WAITING) as NoticeEvent[]) {
    while (!signal.aborted) {
      const row = await firstDue(shop, event, startedAt);
      if (!row) break;
      const attempts = await claim(shop, event, row);
      if (!attempts) continue;
      const failure = await send(shop, webhook, event, row);
      await record(shop, event, row, attempts, failure);
      // A receiver that asks for a pause is not sent the rest of the queue in the same breath.
      if (failure?.pauseMs) return;
    }
  }
}

async function firstDue(shop: Shop, event: NoticeEvent, dueBy: number): Promise<ActionRow | undefined> {
  const due = or(isNull(notices.actionId), lte(notices.retryAt, dueBy));
  return shop.store.read(async (q) => {
    const [first] = await q
      .select({ id: actions.id })
      .from(actions)
      .leftJoin(notices, and(eq(notices.actionId, actions.id), eq(notices.event, event)))
      .where(and(eq(actions.account, shop.account), WAITING[event](shop.now()), due))
      .orderBy(asc(actions.seq))
      .limit(1);
    return first && loadAction(q, shop, first.id);
  });
}

/** The attempt's number, unless another server got there first. */
async function claim({ store, account, now }: Shop, event: NoticeEvent, { id }: ActionRow) {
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
  event: NoticeEvent,
  row: ActionRow,
): Promise<Failure | undefined> {
  const notice = { id: `${row.id}:${event}`, event, mode: shop.mode, action: toAction(shop, row) };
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

async function record(
  shop: Shop,
  event: NoticeEvent,
  { id }: ActionRow,
  attempts: number,
  failure?: Failure,
) {
  const pauseMs = Math.min(Math.max(2 ** attempts * SECOND_MS, failure?.pauseMs || 0), LONGEST_PAUSE_MS);
  if (failure) log.warn("The webhook was not delivered", { action_id: id, attempts, why: failure.why });
  // A late failure must not undo what another server has since delivered.
  const open = and(eq(notices.actionId, id), eq(notices.event, event), isNotNull(notices.retryAt));
  const retryAt = failure ? Math.round(shop.now() + pauseMs) : null;
  await shop.store.tx((q) => q.update(notices).set({ retryAt }).where(open));
}
