import { and, asc, eq, inArray, isNotNull } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { approvals, keys } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { RequestRow } from "./request";

type ApprovalRow = typeof approvals.$inferSelect;

const insertApproval = prepared((q, { row }: Slots<{ row: ApprovalRow }>) => q.insert(approvals).values(row));

export async function addApproval(q: Queries, row: ApprovalRow): Promise<void> {
  await insertApproval(q, { row });
}

/** The ids of named keys that have been revoked. */
export async function revokedKeyIds(q: Queries): Promise<Set<string>> {
  const rows = await q.select({ id: keys.id }).from(keys).where(isNotNull(keys.revokedAt));
  return new Set(rows.map(({ id }) => id));
}

/** Every Confirm that these requests have had, in order, whether or not it has lapsed. */
export function approvalsOf(q: Queries, requestIds: string[]): PromiseLike<ApprovalRow[]> {
  return q
    .select()
    .from(approvals)
    .where(inArray(approvals.requestId, requestIds))
    .orderBy(asc(approvals.at));
}

/** The approvals of a waiting request that still stand. Those of revoked keys are dropped; the log has them. */
export async function standingApprovals(q: Queries, { id }: RequestRow): Promise<ApprovalRow[]> {
  const [given, revoked] = [await approvalsOf(q, [id]), await revokedKeyIds(q)];
  const lapsed = given.map(({ approverId }) => approverId).filter((approverId) => revoked.has(approverId));
  if (lapsed.length > 0) {
    await q.delete(approvals).where(and(eq(approvals.requestId, id), inArray(approvals.approverId, lapsed)));
  }
  return given.filter(({ approverId }) => !revoked.has(approverId));
}
