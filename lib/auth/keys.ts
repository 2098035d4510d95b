import { randomUUID } from "node:crypto";
import { and, asc, eq, isNotNull, ne, or } from "drizzle-orm";
import { z } from "zod";
import { keys } from "@/db/schema";
import type { Queries } from "@/db/store";
import { appendEntry, lockAccount } from "../audit/chain";
import { PAYPILOT, ROLES } from "../shared/caller";
import { foldName } from "../shared/names";
import { fail } from "../shared/problem";
import { iso } from "../shared/time";
import { hashToken, newToken } from "./tokens";

export type NamedKey = typeof keys.$inferSelect;

/** What cards and the log call those who hold no named key. No named key may pass for one. */
export const BUILT_IN_NAMES = {
  apiKey: "API key",
  approverKey: "Approver key",
  keyless: "Merchant",
  terminal: "Command line",
};

const RESERVED = [...Object.values(BUILT_IN_NAMES), PAYPILOT.name].map(foldName);

export const newKey = z.strictObject({
  name: z
    .string()
    .trim()
    .max(60)
    .regex(/^[\p{L}\p{N}][\p{L}\p{N}\p{M} ._@'’()+-]*$/u, "use letters, digits, spaces and . _ - @ ' ( ) +"),
  role: z.enum(ROLES, `choose ${ROLES.join(", ")}`),
});

type Change = { by: string; at: number };

/** `byLink` is for a person who signs in by links alone, and whose key is thrown away unseen. */
type NewKey = z.infer<typeof newKey> & { byLink?: boolean };

/** The key that this returns is stored nowhere. */
export async function addKey(q: Queries, { name, role, byLink }: NewKey, { by, at }: Change) {
  const key = newToken();
  const row: NamedKey = {
    hash: hashToken(key),
    id: randomUUID(),
    name,
    liveName: foldName(name),
    role,
    hint: byLink ? "" : key.slice(-4),
    createdAt: at,
    createdBy: by,
    revokedAt: null,
    revokedBy: null,
    suspendedAt: null,
    logged: "nothing",
  };
  if (RESERVED.includes(foldName(name))) fail("name_taken", `PayPilot uses the name "${name}" itself.`);
  const [added] = await q.insert(keys).values(row).onConflictDoNothing().returning({ id: keys.id });
  if (!added) fail("name_taken", `There is already a key named "${name}". Revoke it, or use another name.`);
  return { key, row };
}

export async function revokeKey(q: Queries, name: string, { by, at }: Change): Promise<void> {
  const [revoked] = await q
    .update(keys)
    .set({ liveName: null, revokedAt: at, revokedBy: by })
    .where(eq(keys.liveName, foldName(name)))
    .returning({ id: keys.id });
  if (!revoked) fail("not_found", `No named key in force is called "${name}".`);
}

export function listKeys(q: Queries): PromiseLike<NamedKey[]> {
  return q.select().from(keys).orderBy(asc(keys.createdAt), asc(keys.name));
}

/** The keys that wait for the owner's review of a restore. */
export async function suspendedKeys(q: Queries): Promise<NamedKey[]> {
  return (await listKeys(q)).filter(
    ({ revokedAt, suspendedAt }) => revokedAt === null && suspendedAt !== null,
  );
}

export async function reinstateKeys(q: Queries): Promise<void> {
  await q.update(keys).set({ suspendedAt: null }).where(isNotNull(keys.suspendedAt));
}

export function unloggedKeys(q: Queries): PromiseLike<NamedKey[]> {
  return q
    .select()
    .from(keys)
    .where(or(eq(keys.logged, "nothing"), and(isNotNull(keys.revokedAt), ne(keys.logged, "revoked"))))
    .orderBy(asc(keys.createdAt));
}

/**
 * Writes to the audit log the changes that it has not been told. It is a step of its own because the
 * command line knows of no PayPal account, and leaves the telling to the server.
 */
export async function logKeyChanges(q: Queries, shop: Parameters<typeof appendEntry>[1]): Promise<void> {
  await lockAccount(q, shop);
  for (const { hash, name, role, logged, createdAt, createdBy, revokedAt, revokedBy } of await unloggedKeys(
    q,
  )) {
    const tell = (verb: "added" | "revoked", actor: string, at: number) =>
      appendEntry(q, shop, {
        event: `key.${verb}`,
        actor,
        summary: `${actor} ${verb} the ${role} key "${name}".`,
        details: { name, role, at: iso(at) },
      });
    if (logged === "nothing") await tell("added", createdBy, createdAt);
    if (revokedAt && revokedBy) await tell("revoked", revokedBy, revokedAt);
    await q
      .update(keys)
      .set({ logged: revokedAt ? "revoked" : "added" })
      .where(eq(keys.hash, hash));
  }
}
