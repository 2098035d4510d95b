import { and, between, eq, gt, lte } from "drizzle-orm";
import { sessions } from "@/db/schema";
import type { Queries } from "@/db/store";
import { CLOCK_SKEW_MS, DAY_MS, MINUTE_MS } from "../shared/time";
import { hashToken, newToken } from "./tokens";

type Kind = typeof sessions.$inferSelect.kind;

export const SESSION_LIFE_MS: Record<Kind, number> = {
  cookie: 30 * DAY_MS,
  code: 5 * MINUTE_MS,
  invitation: 7 * DAY_MS,
};

/** A random stand-in for a key, so that the key itself is never in a cookie or on a screen. */
export async function issueSession(q: Queries, kind: Kind, keyHash: string, now: number): Promise<string> {
  const token = newToken();
  await q.delete(sessions).where(lte(sessions.expiresAt, now));
  await q
    .insert(sessions)
    .values({ hash: hashToken(token), kind, keyHash, expiresAt: now + SESSION_LIFE_MS[kind] });
  return token;
}

/** A single-use code, in place of any of its kind that the key still had out. */
export async function issueLink(q: Queries, kind: Exclude<Kind, "cookie">, keyHash: string, now: number) {
  await q.delete(sessions).where(and(eq(sessions.kind, kind), eq(sessions.keyHash, keyHash)));
  return issueSession(q, kind, keyHash, now);
}

/** When each invitation that has not been taken up ends, by the hash of its key. */
export async function openInvitations(q: Queries, now: number): Promise<Map<string, number>> {
  const open = await q
    .select()
    .from(sessions)
    .where(and(eq(sessions.kind, "invitation"), gt(sessions.expiresAt, now)));
  return new Map(open.map(({ keyHash, expiresAt }) => [keyHash, expiresAt]));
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
  // Putting the clock back must not give a code's five minutes a day more.
  const inTime = between(sessions.expiresAt, now + 1, now + SESSION_LIFE_MS[kind] + CLOCK_SKEW_MS);
  return and(
    eq(sessions.hash, hashToken(token)),
    eq(sessions.kind, kind),
    kind === "code" ? inTime : gt(sessions.expiresAt, now),
  );
}
