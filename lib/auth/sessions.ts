import { and, eq, gt, lte } from "drizzle-orm";
import { sessions } from "@/db/schema";
import type { Queries } from "@/db/store";
import { DAY_MS, MINUTE_MS } from "../shared/time";
import { hashToken, newToken } from "./tokens";

type Kind = typeof sessions.$inferSelect.kind;

export const SESSION_LIFE_MS: Record<Kind, number> = { cookie: 30 * DAY_MS, code: 5 * MINUTE_MS };

/** A random stand-in for a key, so that the key itself is never in a cookie or on a screen. */
export async function issueSession(q: Queries, kind: Kind, keyHash: string, now: number): Promise<string> {
  const token = newToken();
  await q.delete(sessions).where(lte(sessions.expiresAt, now));
  await q
    .insert(sessions)
    .values({ hash: hashToken(token), kind, keyHash, expiresAt: now + SESSION_LIFE_MS[kind] });
  return token;
}

/** The hash of the key that a session stands for. */
export async function readSession(q: Queries, kind: Kind, token: string, now: number) {
  const [session] = await q
    .select({ keyHash: sessions.keyHash })
    .from(sessions)
    .where(isGood(kind, token, now));
  return session?.keyHash;
}

/** Reads a session and ends it in one statement, so that only one of two who race gets it. */
export async function spendSession(q: Queries, kind: Kind, token: string, now: number) {
  const [session] = await q
    .delete(sessions)
    .where(isGood(kind, token, now))
    .returning({ keyHash: sessions.keyHash });
  return session?.keyHash;
}

function isGood(kind: Kind, token: string, now: number) {
  return and(eq(sessions.hash, hashToken(token)), eq(sessions.kind, kind), gt(sessions.expiresAt, now));
}
