import { and, asc, count, desc, eq, gt, inArray, lt, type SQL } from "drizzle-orm";
import { actions, requests } from "@/db/schema";
import type { Action, ActionStatus, BatchRow } from "../shared/action";
import type { Shop } from "../shop";
import { expireDue } from "./cancel";
import { loadRequest } from "./request";
import { findAction } from "./row";
import { rowStatusOf, showAction, showRequests, unsettledOf } from "./view";

const PAGE_SIZE = 50;
const ROWS_A_PAGE = 100;

export type ActionFilter = {
  status?: ActionStatus | ActionStatus[];
  conversationId?: string;
  /** The `next` of the page before. */
  before?: number;
  limit?: number;
};

export function getAction(shop: Shop, id: string): Promise<Action> {
  return shop.store.read((q) => showAction(q, shop, id));
}

/** Those of `ids` that exist, in no order. */
export async function getActions(shop: Shop, ids: string[]): Promise<Action[]> {
  if (ids.length === 0) return [];
  const { actions: found } = await select(shop, inArray(requests.id, ids), ids.length);
  return shop.store.read(async (q) => {
    for (const id of ids.filter((id) => !found.some(({ action_id }) => action_id === id))) {
      if (await findAction(q, shop, id)) found.push(await showAction(q, shop, id));
    }
    return found;
  });
}

/** Newest first. */
export async function listActions(
  shop: Shop,
  filter: ActionFilter = {},
): Promise<{ actions: Action[]; next?: number }> {
  const { status, conversationId, before, limit = PAGE_SIZE } = filter;
  if (status) await expireDue(shop);
  const wanted = and(
    status ? inArray(requests.status, [status].flat()) : undefined,
    conversationId ? eq(requests.conversationId, conversationId) : undefined,
    before ? lt(requests.seq, before) : undefined,
  );
  return select(shop, wanted, limit);
}

/** A request's rows in their order, from page 1. */
export function listRows(shop: Shop, id: string, page = 1): Promise<{ rows: BatchRow[]; next?: number }> {
  return shop.store.read(async (q) => {
    const request = await loadRequest(q, shop, id);
    const found = await q
      .select()
      .from(actions)
      .where(eq(actions.requestId, id))
      .orderBy(asc(actions.rowNumber))
      .limit(ROWS_A_PAGE + 1)
      .offset((page - 1) * ROWS_A_PAGE);
    const rows = found.slice(0, ROWS_A_PAGE).map((row) => ({
      row: row.rowNumber,
      action_id: row.id,
      status: rowStatusOf(request, row.status, shop.now()),
      queued: row.status === "queued" || undefined,
      counterparty: row.card.counterparty,
      amount: row.card.amount,
      summary: row.card.summary,
      lines: row.card.lines,
      warnings: row.concerns ?? [],
      outcome: row.outcome ?? undefined,
      paypal_id: row.paypalId ?? undefined,
      unsettled: unsettledOf(shop, row),
      error: row.error ?? undefined,
    }));
    return { rows, next: found.length > ROWS_A_PAGE ? page + 1 : undefined };
  });
}

/** How many actions need a person, or may come to. */
export function countOpen(shop: Shop): Promise<{ pending: number; unknown: number }> {
  return shop.store.read(async (q) => {
    const countOf = async (wanted: SQL | undefined) => {
      const [row] = await q
        .select({ total: count() })
        .from(requests)
        .where(and(eq(requests.account, shop.account), wanted));
      return row?.total ?? 0;
    };
    return {
      pending: await countOf(and(eq(requests.status, "pending"), gt(requests.expiresAt, shop.now()))),
      unknown: await countOf(eq(requests.status, "unknown")),
    };
  });
}

function select(shop: Shop, wanted: SQL | undefined, limit: number) {
  return shop.store.read(async (q) => {
    const found = await q
      .select()
      .from(requests)
      .where(and(eq(requests.account, shop.account), wanted))
      .orderBy(desc(requests.seq))
      .limit(limit + 1);
    const page = found.slice(0, limit);
    return {
      actions: await showRequests(q, shop, page),
      next: found.length > limit ? page.at(-1)?.seq : undefined,
    };
  });
}
