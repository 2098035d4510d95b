import { and, asc, desc, eq, gt, inArray, isNull, min, ne, notExists, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { accounts, actions, requests } from "@/db/schema";
import type { Queries } from "@/db/store";
import { withLock } from "@/lib/audit/chain";
import { loadRequest } from "@/lib/engine/request";
import { type Caller, requireRole } from "@/lib/shared/caller";
import { fail } from "@/lib/shared/problem";
import { DAY_MS, iso } from "@/lib/shared/time";
import type { Shop } from "@/lib/shop";
import { type Found, item } from "./source";

const FAILURE_LISTED_MS = 30 * DAY_MS;

const { id, card, createdAt, expiresAt, requestedBy, batch } = requests;

export async function waitingCards(shop: Shop): Promise<Found> {
  const found = await shop.store.read((q) =>
    q
      .select({ id, card, createdAt, expiresAt, requestedBy })
      .from(requests)
      .where(
        and(eq(requests.account, shop.account), eq(requests.status, "pending"), gt(expiresAt, shop.now())),
      )
      .orderBy(asc(expiresAt), asc(requests.seq)),
  );
  const items = found.map((request) =>
    item(shop, {
      kind: "approval",
      ...about(request),
      note: `Waits for a Confirm. Asked by ${request.requestedBy}`,
      since: iso(request.createdAt),
    }),
  );
  return { items };
}

export async function unknownOutcomes(shop: Shop): Promise<Found> {
  const found = await shop.store.read((q) =>
    q
      .select({ id, card, createdAt })
      .from(requests)
      .where(and(eq(requests.account, shop.account), eq(requests.status, "unknown")))
      .orderBy(asc(requests.seq)),
  );
  const note = "It is not known yet whether PayPal did this. Do not send it again";
  return {
    items: found.map((request) =>
      item(shop, { kind: "unknown", ...about(request), note, since: iso(request.createdAt) }),
    ),
  };
}

/** What was approved and did not go, until it is asked for again or dismissed. Newest first. */
export async function failures(shop: Shop): Promise<Found> {
  const found = await shop.store.read((q) => selectFailures(q, shop));
  const items = found.map((request) => {
    const why = request.batch
      ? `${request.rows} of its ${request.batch.count} rows did not go`
      : `Failed: ${request.error?.message.replace(/\.$/, "")}`;
    return item(shop, { kind: "failed", ...about(request), note: why, since: iso(request.endedAt) });
  });
  return { items };
}

async function selectFailures(q: Queries, shop: Shop, only?: string) {
  const later = alias(actions, "later");
  const askedAgain = q
    .select({ id: later.id })
    .from(later)
    .where(
      and(
        eq(later.account, actions.account),
        eq(later.kind, actions.kind),
        eq(later.target, actions.target),
        gt(later.seq, actions.seq),
        sql`coalesce(${later.amountMinor}, 0) = coalesce(${actions.amountMinor}, 0)`,
        ...(["currency", "deal", "period"] as const).map(
          (column) => sql`coalesce(${later[column]}, '') = coalesce(${actions[column]}, '')`,
        ),
        // A card that only waits may yet expire, and another failure has its own item.
        inArray(later.status, ["queued", "executing", "unknown", "submitted", "succeeded", "failed"]),
      ),
    );
  const unsent = q
    .select({
      requestId: actions.requestId,
      rows: sql<number>`count(*)`.mapWith(Number).as("unsent_rows"),
      endedAt: min(actions.endedAt).as("first_ended_at"),
    })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        only ? eq(actions.requestId, only) : undefined,
        inArray(actions.status, ["failed", "cancelled", "expired"]),
        or(eq(actions.status, "failed"), ne(actions.id, actions.requestId)),
        gt(actions.endedAt, shop.now() - FAILURE_LISTED_MS),
        notExists(askedAgain),
      ),
    )
    .groupBy(actions.requestId)
    .as("unsent");
  const found = await q
    .select({ id, card, batch, rows: unsent.rows, endedAt: unsent.endedAt, error: actions.error })
    .from(unsent)
    .innerJoin(requests, eq(requests.id, unsent.requestId))
    .leftJoin(actions, eq(actions.id, requests.id))
    .where(
      and(
        // A batch with an unclaimed payout stays `submitted`, though other rows of it failed.
        inArray(requests.status, ["failed", "submitted", "unknown"]),
        // Whoever made a draft or a link was told at once.
        ne(requests.approval, "none"),
        // It is listed with its series, where it can be sent or skipped.
        ne(requests.channel, "schedule"),
        isNull(requests.dismissedAt),
      ),
    )
    .orderBy(desc(requests.seq));
  return found.map((row) => ({ ...row, endedAt: Number(row.endedAt) }));
}

/** A person says that a failure needs nothing more, as when the vendor was paid another way. */
export function dismissFailure(shop: Shop, caller: Caller, actionId: string): Promise<void> {
  requireRole(caller, "approver");
  return withLock(shop, async (tx) => {
    const request = await loadRequest(tx.q, shop, actionId);
    if (request.dismissedAt !== null) return;
    if ((await selectFailures(tx.q, shop, actionId)).length === 0)
      fail("already_decided", "This is not among the failures that need attention.");
    await tx.q.update(requests).set({ dismissedAt: shop.now() }).where(eq(requests.id, actionId));
    await tx.log({
      event: "action.dismissed",
      actor: caller.name,
      actionId,
      summary: `${request.card.summary}: ${caller.name} took its failure off the list of what needs attention.`,
    });
  });
}

export async function restoreToReview(shop: Shop): Promise<Found> {
  const [account] = await shop.store.read((q) =>
    q.select({ since: accounts.pausedSince }).from(accounts).where(eq(accounts.id, shop.account)),
  );
  if (!account?.since) return { items: [] };
  const title = "A backup was restored";
  const note = "Nothing is sent until the owner has reviewed it";
  return { items: [item(shop, { kind: "restore", id: "restore", title, note, path: "/restore" })] };
}

function about(request: Pick<typeof requests.$inferSelect, "id" | "card">) {
  return {
    id: request.id,
    title: request.card.summary,
    counterparty: request.card.counterparty,
    path: `/approvals/${request.id}`,
  };
}
