import { createHash } from "node:crypto";
import { and, desc, eq, gt, inArray, lte } from "drizzle-orm";
import { type OutsideText, outsideTexts } from "@/db/schema";
import type { Caller } from "../shared/caller";
import { maskCardNumbersIn } from "../shared/card-numbers";
import { HOUR_MS } from "../shared/time";
import type { Shop } from "../shop";

// An MCP client has no conversation here, and any server may take its next call.

const KEPT_MS = HOUR_MS;
export const MOST_KEPT = 5000;

const ofKey = (shop: Shop, caller: Caller) =>
  and(eq(outsideTexts.account, shop.account), eq(outsideTexts.callerId, caller.id));

/** A text that is given again starts its hour again. Past the most that a key may have, the oldest go. */
export async function keepGiven(shop: Shop, caller: Caller, texts: OutsideText[]): Promise<void> {
  if (texts.length === 0) return;
  const givenAt = shop.now();
  const bodies = new Map(
    maskCardNumbersIn(texts).map((body) => [
      createHash("sha256").update(JSON.stringify(body)).digest("base64url"),
      body,
    ]),
  );
  // In one order, so that two servers cannot deadlock over the same rows.
  const rows = [...bodies]
    .map(([digest, body]) => ({ account: shop.account, callerId: caller.id, digest, body, givenAt }))
    .sort((a, b) => (a.digest < b.digest ? -1 : 1));
  const { account, callerId, digest } = outsideTexts;
  await shop.store.tx(async (q) => {
    await q
      .insert(outsideTexts)
      .values(rows)
      .onConflictDoUpdate({ target: [account, callerId, digest], set: { givenAt } });
    const surplus = q
      .select({ digest })
      .from(outsideTexts)
      .where(ofKey(shop, caller))
      .orderBy(desc(outsideTexts.givenAt))
      .limit(MOST_KEPT)
      .offset(MOST_KEPT);
    await q.delete(outsideTexts).where(and(ofKey(shop, caller), inArray(digest, surplus)));
  });
}

/** The last hour's, oldest first. With `MOST_KEPT` of them, there may have been more. */
export async function givenToKey(shop: Shop, caller: Caller): Promise<OutsideText[]> {
  const rows = await shop.store.read((q) =>
    q
      .select({ body: outsideTexts.body })
      .from(outsideTexts)
      .where(and(ofKey(shop, caller), gt(outsideTexts.givenAt, shop.now() - KEPT_MS)))
      .orderBy(outsideTexts.givenAt),
  );
  return rows.map(({ body }) => body);
}

export async function forgetGiven(shop: Shop): Promise<void> {
  const old = and(eq(outsideTexts.account, shop.account), lte(outsideTexts.givenAt, shop.now() - KEPT_MS));
  const [any] = await shop.store.read((q) =>
    q.select({ at: outsideTexts.givenAt }).from(outsideTexts).where(old).limit(1),
  );
  if (any) await shop.store.tx((q) => q.delete(outsideTexts).where(old));
}
