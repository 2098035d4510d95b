import { createHmac } from "node:crypto";
import { eq } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { accounts, auditLog } from "@/db/schema";
import type { Queries } from "@/db/store";
import { plainText } from "../shared/text";
import { iso } from "../shared/time";
import type { Shop } from "../shop";

export type Entry = {
  /** Subject and verb: "action.confirmed", "policy.changed". */
  event: string;
  actor: string;
  /** What happened, to whom and why, as a sentence. */
  summary: string;
  actionId?: string;
  details?: Record<string, unknown>;
};

export type StoredEntry = typeof auditLog.$inferSelect;

export type ChainOwner = Pick<Shop, "account" | "secret" | "now">;

/** A transaction that holds an account's lock: until it commits, no other server writes to that account. */
export type Locked = {
  q: Queries;
  pausedSince: number | null;
  /** After a restore: PayPal may have done things that are not on record yet. */
  hasGap: boolean;
  /** Adds an entry to the chain and returns its sequence number. */
  log(entry: Entry): Promise<number>;
};

export const FIRST_LINK = "";

/** Each hash covers the one before it, and cannot be made without the secret. */
export function hashEntry(secret: string, previous: string, entry: Omit<StoredEntry, "hash">): string {
  const { account, seq, at, event, actor, actionId, summary, details } = entry;
  const fields = [previous, account, seq, at, event, actor, actionId, summary, details];
  return createHmac("sha256", secret).update(JSON.stringify(fields)).digest("hex");
}

// Writing the row is what takes the lock, so it is written even though nothing in it changes.
const lockHead = prepared((q, { id }: Slots<{ id: string }>) =>
  q
    .insert(accounts)
    .values({ id, auditSeq: 0, auditHash: FIRST_LINK })
    .onConflictDoUpdate({ target: accounts.id, set: { id } })
    .returning(),
);

const insertEntry = prepared((q, entry: Slots<StoredEntry>) => q.insert(auditLog).values(entry));

const moveHead = prepared((q, { id, ...head }: Slots<{ id: string; auditSeq: number; auditHash: string }>) =>
  q.update(accounts).set(head).where(eq(accounts.id, id)),
);

export async function lockAccount(q: Queries, { account, secret, now }: ChainOwner): Promise<Locked> {
  const [head] = await lockHead(q, { id: account });
  if (!head) throw new Error("An upsert returned no row.");
  let { auditSeq, auditHash } = head;

  async function log({ event, actor, summary, actionId, details = {} }: Entry): Promise<number> {
    auditSeq += 1;
    const entry = {
      account,
      seq: auditSeq,
      at: iso(now()),
      event,
      actor: plainText(actor),
      actionId: actionId ?? null,
      summary: plainText(summary),
      details: JSON.stringify(details),
    };
    auditHash = hashEntry(secret, auditHash, entry);
    await insertEntry(q, { ...entry, hash: auditHash });
    await moveHead(q, { id: account, auditSeq, auditHash });
    return auditSeq;
  }
  const hasGap = head.gapFrom !== null && (head.gapWarnsUntil === null || now() < head.gapWarnsUntil);
  return { q, pausedSince: head.pausedSince, hasGap, log };
}

/** Runs `work` in one transaction under the account's lock, so that a change and its entry commit together. */
export function withLock<T>(
  shop: ChainOwner & Pick<Shop, "store">,
  work: (tx: Locked) => Promise<T>,
): Promise<T> {
  return shop.store.tx(async (q) => work(await lockAccount(q, shop)));
}

/** Logs one entry in a transaction that is already open. */
export async function appendEntry(q: Queries, owner: ChainOwner, entry: Entry): Promise<number> {
  return (await lockAccount(q, owner)).log(entry);
}
