import { and, count, desc, eq, gt, inArray, lt, type SQL } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Action, ActionStatus } from "../shared/action";
import type { Shop } from "../shop";
import { expireDue } from "./cancel";
import type { Operation } from "./operation";
import { loadAction } from "./row";
import { toAction } from "./view";

const PAGE_SIZE = 50;

export type ActionFilter = {
  status?: ActionStatus | ActionStatus[];
  conversationId?: string;
  /** The `next` of the page before. */
  before?: number;
  limit?: number;
};

export async function getAction(shop: Shop, id: string): Promise<Action> {
  return toAction(shop, await shop.store.read((q) => loadAction(q, shop, id)));
}

/** Those of `ids` that exist, in no order. */
export async function getActions(shop: Shop, ids: string[]): Promise<Action[]> {
  if (ids.length === 0) return [];
  return (await select(shop, inArray(actions.id, ids), ids.length)).map((row) => toAction(shop, row));
}

/** Newest first. */
export async function listActions(
  shop: Shop,
  filter: ActionFilter = {},
): Promise<{ actions: Action[]; next?: number }> {
  const { status, conversationId, before, limit = PAGE_SIZE } = filter;
  if (status) await expireDue(shop);
  const wanted = and(
    status ? inArray(actions.status, [status].flat()) : undefined,
    conversationId ? eq(actions.conversationId, conversationId) : undefined,
    before ? lt(actions.seq, before) : undefined,
  );
  const rows = await select(shop, wanted, limit + 1);
  const page = rows.slice(0, limit);
  return {
    actions: page.map((row) => toAction(shop, row)),
    next: rows.length > limit ? page.at(-1)?.seq : undefined,
  };
}

/** The cards that wait to do `operation` to `target`. */
export async function waitingOn(
  shop: Shop,
  operation: Pick<Operation<never>, "kind">,
  target: string,
): Promise<Action[]> {
  const same = and(eq(actions.kind, operation.kind), eq(actions.target, target));
  return (await select(shop, and(same, stillWaiting(shop)), PAGE_SIZE)).map((row) => toAction(shop, row));
}

/** How many actions need a person, or may come to. */
export function countOpen(shop: Shop): Promise<{ pending: number; unknown: number }> {
  return shop.store.read(async (q) => {
    const countOf = async (wanted: SQL | undefined) => {
      const [row] = await q
        .select({ total: count() })
        .from(actions)
        .where(and(eq(actions.account, shop.account), wanted));
      return row?.total ?? 0;
    };
    return {
      pending: await countOf(stillWaiting(shop)),
      unknown: await countOf(eq(actions.status, "unknown")),
    };
  });
}

function stillWaiting(shop: Shop): SQL | undefined {
  return and(eq(actions.status, "pending"), gt(actions.expiresAt, shop.now()));
}

function select(shop: Shop, wanted: SQL | undefined, limit: number) {
  return shop.store.read((q) =>
    q
      .select()
      .from(actions)
      .where(and(eq(actions.account, shop.account), wanted))
      .orderBy(desc(actions.seq))
      .limit(limit),
  );
}
