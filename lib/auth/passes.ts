import { and, eq, gt, lte } from "drizzle-orm";
import { passes } from "@/db/schema";
import type { Queries } from "@/db/store";
import { DAY_MS, MINUTE_MS } from "../time";
import { hashToken, newToken } from "./tokens";

type Kind = typeof passes.$inferSelect.kind;

export const PASS_LIFE_MS: Record<Kind, number> = { cookie: 30 * DAY_MS, code: 5 * MINUTE_MS };

/** A random stand-in for a key, so that the key itself is never in a cookie or on a screen. */
export async function issuePass(q: Queries, kind: Kind, keyHash: string, now: number): Promise<string> {
  const token = newToken();
  await q.delete(passes).where(lte(passes.expiresAt, now));
  await q
    .insert(passes)
    .values({ hash: hashToken(token), kind, keyHash, expiresAt: now + PASS_LIFE_MS[kind] });
  return token;
}

/** The hash of the key that a pass stands for. */
export async function readPass(q: Queries, kind: Kind, token: string, now: number) {
  const [pass] = await q
    .select({ keyHash: passes.keyHash })
    .from(passes)
    .where(isGood(kind, token, now));
  return pass?.keyHash;
}

/** Reads a pass and ends it in one statement, so that only one of two who race gets it. */
export async function spendPass(q: Queries, kind: Kind, token: string, now: number) {
  const [pass] = await q
    .delete(passes)
    .where(isGood(kind, token, now))
    .returning({ keyHash: passes.keyHash });
  return pass?.keyHash;
}

function isGood(kind: Kind, token: string, now: number) {
  return and(eq(passes.hash, hashToken(token)), eq(passes.kind, kind), gt(passes.expiresAt, now));
}
