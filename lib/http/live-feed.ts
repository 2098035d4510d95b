import { setTimeout as sleep } from "node:timers/promises";
import { chainHead, entriesAfter } from "../audit/read";
import { booksVersion } from "../books/transaction";
import type { Shop } from "../shop";
import type { LiveEvent } from "./replies";

const POLL_MS = 250;

type Listener = (event: LiveEvent) => void;
type Position = { seq: number; books: number };
type Feed = { listeners: Set<Listener>; position: Promise<Position>; writes?: () => number };

/** One reader for each shop that has listeners. It reads the database, so it hears every server. */
const feeds = new WeakMap<Shop, Feed>();

/**
 * Tells `listener` of all that happens after its `ready` event, until `closed`. Where this server alone
 * writes to the shop, `writes` counts its transactions, and the database is read only after one.
 */
export async function listenTo(
  shop: Shop,
  listener: Listener,
  closed: AbortSignal,
  writes?: () => number,
): Promise<void> {
  const { listeners, position } = feeds.get(shop) ?? startFeed(shop, writes);
  listeners.add(listener);
  closed.addEventListener("abort", () => listeners.delete(listener));
  listener({ seq: (await position).seq, event: "ready" });
}

function startFeed(shop: Shop, writes: Feed["writes"]): Feed {
  const feed = { listeners: new Set<Listener>(), position: positionOf(shop), writes };
  feeds.set(shop, feed);
  // Each listener hears of a failure to start from `position`.
  poll(shop, feed).catch(() => feeds.delete(shop));
  return feed;
}

async function poll(shop: Shop, { listeners, position, writes }: Feed): Promise<void> {
  const told = await position;
  let seen: number | undefined;
  for (await sleep(POLL_MS); listeners.size > 0; await sleep(POLL_MS)) {
    const written = writes?.();
    if (writes && written === seen) continue;
    // While the database is away there is no news, and the position keeps until it is back.
    const events = await advance(shop, told).catch(() => undefined);
    if (events?.length === 0) seen = written;
    for (const event of events ?? []) {
      for (const listener of listeners) listener(event);
    }
  }
  feeds.delete(shop);
}

async function positionOf(shop: Shop): Promise<Position> {
  return { seq: (await chainHead(shop))?.seq ?? 0, books: await booksVersion(shop) };
}

async function advance(shop: Shop, told: Position): Promise<LiveEvent[]> {
  const books = await booksVersion(shop);
  const entries = await entriesAfter(shop, told.seq);
  const events = entries.map(({ seq, event, actionId }) => ({
    seq,
    event,
    action_id: actionId ?? undefined,
  }));
  const seq = entries.at(-1)?.seq ?? told.seq;
  const changed = books === told.books ? [] : [{ seq, event: "books" }];
  Object.assign(told, { seq, books });
  return [...events, ...changed];
}
