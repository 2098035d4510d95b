import {
  and,
  asc,
  count,
  desc,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  notInArray,
  or,
  type SQL,
} from "drizzle-orm";
import { actions, type RowStatus, requests } from "@/db/schema";
import {
  type Action,
  type ActionStatus,
  type BatchRow,
  type BatchRows,
  matchesSearch,
  ROWS_A_PAGE,
  type RowFilter,
} from "../shared/action";
import type { Shop } from "../shop";
import { expireDue } from "./cancel";
import { loadRequest } from "./request";
import { type ActionRow, findAction } from "./row";
import { showAction, showRequests, toBatchRow } from "./view";

const PAGE_SIZE = 50;

export type ActionFilter = {
  status?: ActionStatus | ActionStatus[];
  conversationId?: string;
  /** Without the cards that others replaced before they ran. */
  only?: "batches";
  /** The `next` of the page before. */
  before?: number;
  /** The first to expire come first, and there is no next page. */
  order?: "newest" | "expiry";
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
  const { status, conversationId, only, before, order, limit = PAGE_SIZE } = filter;
  if (status) await expireDue(shop);
  const wanted = and(
    status ? inArray(requests.status, [status].flat()) : undefined,
    conversationId ? eq(requests.conversationId, conversationId) : undefined,
    only &&
      and(
        isNotNull(requests.batch),
        or(isNull(requests.replacedBy), notInArray(requests.status, ["cancelled", "expired"])),
      ),
    before ? lt(requests.seq, before) : undefined,
  );
  if (order !== "expiry") return select(shop, wanted, limit);
  // Only a waiting card can run out, so each status is kept together.
  const byExpiry = [asc(requests.status), asc(requests.expiresAt), asc(requests.seq)];
  return { actions: (await select(shop, wanted, limit, byExpiry)).actions };
}

const STATUSES: Record<RowFilter, RowStatus[] | undefined> = {
  flagged: undefined,
  left_out: ["left_out"],
  failed: ["failed", "cancelled"],
  unsettled: ["unknown", "submitted"],
};

type Wanted = { page?: number; only?: RowFilter; search?: string };

/** A request's rows in their order, from page 1. */
export function listRows(
  shop: Shop,
  id: string,
  { page = 1, only, search }: Wanted = {},
): Promise<BatchRows> {
  const [from, to] = [(page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE];
  const paged = (rows: BatchRow[], total: number) => ({
    rows,
    total,
    next: total > to ? page + 1 : undefined,
  });
  return shop.store.read(async (q) => {
    const request = await loadRequest(q, shop, id);
    const statuses = only && STATUSES[only];
    const wanted = and(eq(actions.requestId, id), statuses && inArray(actions.status, statuses));
    const inOrder = q.select().from(actions).where(wanted).orderBy(asc(actions.rowNumber));
    const show = (row: ActionRow) => toBatchRow(shop, request, row);
    if (!search && only !== "flagged") {
      const [all] = await q.select({ total: count() }).from(actions).where(wanted);
      return paged((await inOrder.limit(ROWS_A_PAGE).offset(from)).map(show), all?.total ?? 0);
    }
    const found = (await inOrder)
      .map(show)
      .filter((row) => only !== "flagged" || row.differs || row.warnings.length > 0)
      .filter(matchesSearch(search));
    return paged(found.slice(from, to), found.length);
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

function select(shop: Shop, wanted: SQL | undefined, limit: number, order = [desc(requests.seq)]) {
  return shop.store.read(async (q) => {
    const found = await q
      .select()
      .from(requests)
      .where(and(eq(requests.account, shop.account), wanted))
      .orderBy(...order)
      .limit(limit + 1);
    const page = found.slice(0, limit);
    return {
      actions: await showRequests(q, shop, page),
      next: found.length > limit ? page.at(-1)?.seq : undefined,
    };
  });
}
