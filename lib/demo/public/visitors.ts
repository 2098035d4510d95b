import { setImmediate as yieldToRequests } from "node:timers/promises";
import type { Model } from "../../agent/model";
import { hashToken, newToken } from "../../auth/tokens";
import type { ErrorCode } from "../../shared/error-codes";
import { fail } from "../../shared/problem";
import { CLOCK_SKEW_MS, DAY_MS, MINUTE_MS, SECOND_MS } from "../../shared/time";
import type { Shop } from "../../shop";
import { networkOf } from "../../system/network-of";
import { createRateLimit } from "../../system/rate-limit";
import { shopMaker, type VisitorShop } from "./visitor-shop";

type PublicDemoSettings = {
  maxShops: number;
  shopsPerAddress: number;
  shopLifeMs: number;
  modelMessagesPerDay: number;
};

const OPENINGS_PER_MINUTE = 20;
const REQUESTS_PER_MINUTE = 600;
const MODEL_MESSAGES = 20;
const STREAMS = 8;
// All that one shop may be sent. Even an empty request can write rows, so each counts for something.
const ROOM_BYTES = 1_000_000;
const LEAST_BYTES = 2000;
// Long enough for a lost reply to settle. Whatever falls due later is done when the visitor is back.
const BUSY_MS = 30 * SECOND_MS;

export type Visitor = VisitorShop & {
  network: string;
  expiresAt: number;
  seenAt: number;
  bytesLeft: number;
  streams: number;
  modelMessagesLeft: number;
};

export type Visitors = ReturnType<typeof createVisitors>;

function takeRoom(visitor: Visitor, bytes: number): void {
  if (bytes > visitor.bytesLeft) fail("shop_full", "This sample shop is full. Reset it to go on.");
  visitor.bytesLeft -= bytes;
}

type Models = { configured: Model | undefined; fallback: Model | undefined };

/** The public demo's shops, each reached by a random key. They live in one process, and end with it. */
export function createVisitors(base: Shop, limits: PublicDemoSettings, models: Models) {
  const { now } = base;
  const visitors = new Map<string, Visitor>();
  const makeShop = shopMaker(base);
  const openings = createRateLimit(OPENINGS_PER_MINUTE, now, "Too many shops were opened from this address.");
  const requests = createRateLimit(REQUESTS_PER_MINUTE, now, "This sample shop has had too many requests.");
  let today = { endsAt: 0, modelMessagesLeft: 0 };
  let opening: Promise<unknown> = Promise.resolve();

  const living = () => [...visitors.values()].filter(({ expiresAt }) => expiresAt > now());

  function find(key: string | undefined): Visitor | undefined {
    const visitor = key ? visitors.get(hashToken(key)) : undefined;
    return visitor && visitor.expiresAt > now() ? visitor : undefined;
  }

  function requireRoom(among: Visitor[], most: number, code: ErrorCode, why: string): void {
    if (among.length < most) return;
    const waitMs = among.reduce((first, { expiresAt }) => Math.min(first, expiresAt), Infinity) - now();
    fail(code, `${why} Try again in ${Math.ceil(waitMs / MINUTE_MS)} min.`, {
      retry_after_seconds: Math.ceil(waitMs / SECOND_MS),
    });
  }

  async function openNow(heldKey: string | undefined, network: string) {
    const before = find(heldKey);
    if (!before) {
      const neighbours = living().filter((visitor) => visitor.network === network);
      requireRoom(neighbours, limits.shopsPerAddress, "rate_limited", "Your address has all its shops open.");
      requireRoom(living(), limits.maxShops, "demo_full", "Every sample shop is in use.");
    }
    const key = (before && heldKey) || newToken();
    const visitor: Visitor = {
      ...(await makeShop()),
      network: before?.network ?? network,
      expiresAt: now() + limits.shopLifeMs,
      seenAt: now(),
      bytesLeft: ROOM_BYTES,
      streams: 0,
      modelMessagesLeft: before?.modelMessagesLeft ?? MODEL_MESSAGES,
    };
    visitor.shop.takeRoom = (bytes) => takeRoom(visitor, bytes);
    visitors.set(hashToken(key), visitor);
    await before?.close();
    return { key, visitor };
  }

  /** How many more of this visitor's messages the configured model will answer. */
  function modelAllowance(visitor: Visitor): number {
    if (now() >= today.endsAt || now() < today.endsAt - DAY_MS - CLOCK_SKEW_MS)
      today = { endsAt: now() + DAY_MS, modelMessagesLeft: limits.modelMessagesPerDay };
    return models.configured ? Math.min(visitor.modelMessagesLeft, today.modelMessagesLeft) : 0;
  }

  const modelFor = (visitor: Visitor) => (modelAllowance(visitor) > 0 ? models.configured : models.fallback);

  return {
    find,
    modelAllowance,
    modelFor,
    all: () => [...visitors.values()].map(({ shop }) => shop),
    /** Those that the worker looks after, each judged as its turn comes. The rest cost it nothing. */
    *busy(): Iterable<Shop> {
      for (const visitor of living()) if (now() - visitor.seenAt < BUSY_MS) yield visitor.shop;
    },

    /** A fresh shop, in place of the one that `heldKey` leads to. One at a time, so that the caps are exact. */
    open(heldKey: string | undefined, address: string) {
      const network = networkOf(address);
      openings.take(network);
      const opened = opening.then(() => openNow(heldKey, network));
      opening = opened.catch(() => {}).then(() => yieldToRequests());
      return opened;
    },

    /** Counts a request, with the size of its body if it could change anything. */
    admit(visitor: Visitor, bytes?: number): void {
      requests.take(visitor.shop.account);
      visitor.seenAt = now();
      if (bytes !== undefined) takeRoom(visitor, Math.max(bytes, LEAST_BYTES));
    },

    /** What a jump of the clock will write takes as much room as asking for each would. */
    admitWrites: (visitor: Visitor, count: number) => takeRoom(visitor, count * LEAST_BYTES),

    /** Counts an event stream, until the function returned is called. */
    admitStream(visitor: Visitor): () => void {
      if (visitor.streams >= STREAMS)
        fail("rate_limited", "This sample shop has too many event streams open.");
      visitor.streams += 1;
      return () => {
        visitor.streams -= 1;
      };
    },

    /** What answers the next message in this visitor's shop, which is counted if that is the configured model. */
    takeModel(shop: Shop): Model | undefined {
      const visitor = [...visitors.values()].find((each) => each.shop === shop);
      if (!visitor || modelAllowance(visitor) === 0) return models.fallback;
      visitor.modelMessagesLeft -= 1;
      today.modelMessagesLeft -= 1;
      return models.configured;
    },

    /** The worker's round: deletes the shops whose time is up, and packs the simulators not in use. */
    async tidy(): Promise<void> {
      for (const [hash, visitor] of visitors) {
        if (visitor.expiresAt > now()) visitor.packIfUnused();
        else {
          await visitor.close();
          // Its visitor may have reset it at the last moment.
          if (visitors.get(hash) === visitor) visitors.delete(hash);
          await yieldToRequests();
        }
      }
    },
  };
}
