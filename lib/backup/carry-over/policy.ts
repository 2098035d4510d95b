import { and, desc, eq } from "drizzle-orm";
import { auditLog, policies } from "@/db/schema";
import type { Store } from "@/db/store";
import { type ChainOwner, withLock } from "../../audit/chain";
import { describeChanges } from "../../policy/changes";
import { NO_POLICY, type Policy, policySchema } from "../../policy/document";
import { PAYPILOT } from "../../shared/caller";
import { foldName } from "../../shared/names";
import { hashAt, type Lineage, type Pair } from "./lineage";

/** Keeps the policy in force, unless the backup has a later edit of it. Returns how it differs from the backup's. */
export async function carryPolicy(pair: Pair, owner: ChainOwner, lineage: Lineage): Promise<string[]> {
  const { account } = owner;
  const [kept, backedUp] = [
    await storedPolicy(pair.present, account),
    await storedPolicy(pair.image, account),
  ];
  if (!kept || (backedUp && (await backupIsNewer(pair, account)))) return [];
  const before = backedUp?.policy ?? NO_POLICY;
  const afresh = lineage === "unrelated" ? backedUp : undefined;
  const policy = afresh ? filledIn(kept.policy, before) : kept.policy;
  const changes = describeChanges(before, policy);
  const addressedAt = { ...afresh?.addressedAt, ...kept.addressedAt };
  const row = { document: JSON.stringify(policy), addressedAt };
  await withLock({ ...owner, store: pair.image }, async ({ q, log }) => {
    await q
      .insert(policies)
      .values({ account, ...row })
      .onConflictDoUpdate({ target: policies.account, set: row });
    if (changes.length === 0) return;
    const summary = `The restore kept the edits of the policy since the backup: ${changes.join("; ")}.`;
    await log({ event: "policy.changed", actor: PAYPILOT.name, summary, details: { policy } });
  });
  return changes;
}

/** Undefined if there is none, or it no longer reads. */
async function storedPolicy(store: Store, account: string) {
  const [row] = await store.read((q) => q.select().from(policies).where(eq(policies.account, account)));
  try {
    return row && { policy: policySchema.parse(JSON.parse(row.document)), addressedAt: row.addressedAt };
  } catch {
    return undefined;
  }
}

async function backupIsNewer({ present, image }: Pair, account: string): Promise<boolean> {
  const [inForce, backedUp] = [await lastEdit(present, account), await lastEdit(image, account)];
  if (!inForce || !backedUp || inForce.seq >= backedUp.seq) return false;
  return (await hashAt(image, account, inForce.seq)) === inForce.hash;
}

async function lastEdit(store: Store, account: string) {
  const edits = and(eq(auditLog.account, account), eq(auditLog.event, "policy.changed"));
  return (
    await store.read((q) => q.select().from(auditLog).where(edits).orderBy(desc(auditLog.seq)).limit(1))
  )[0];
}

/** A database that was set up afresh never had the backup's vendors and limits, so it has not removed them. */
function filledIn(kept: Policy, backedUp: Policy): Policy {
  const together = <Entry extends { name: string }>(first: Entry[], second: Entry[]) => {
    const taken = new Set(first.map(({ name }) => foldName(name)));
    return [...first, ...second.filter(({ name }) => !taken.has(foldName(name)))];
  };
  return {
    ...backedUp,
    ...kept,
    vendors: together(kept.vendors, backedUp.vendors),
    catalog: together(kept.catalog, backedUp.catalog),
  };
}
