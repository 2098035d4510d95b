import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, asc, eq, gt } from "drizzle-orm";
import { accounts, auditLog } from "@/db/schema";
import type { Store } from "@/db/store";
import type { Shop } from "../shop";
import type { StoredEntry } from "./chain";

export type Log = Pick<Shop, "store" | "account">;

/** An entry as the API and the export give it. `details` is the JSON text that was hashed. */
export type AuditEntry = Omit<StoredEntry, "actionId"> & { action_id: string | null };

/** As many entries as are handled before other requests get their turn. */
export const BATCH_SIZE = 500;

export function toAuditEntry({ actionId, ...entry }: StoredEntry): AuditEntry {
  return { ...entry, action_id: actionId };
}

/** The entries that follow `seq`, oldest first, a batch at most. */
export function entriesAfter({ store, account }: Log, seq: number): Promise<StoredEntry[]> {
  return store.read((q) =>
    q
      .select()
      .from(auditLog)
      .where(and(eq(auditLog.account, account), gt(auditLog.seq, seq)))
      .orderBy(asc(auditLog.seq))
      .limit(BATCH_SIZE),
  );
}

/** A whole chain, oldest first, without holding it in memory. */
export async function* allEntries(log: Log): AsyncGenerator<StoredEntry> {
  // From below any real number, so that a row slipped in before the first is seen too.
  let after = Number.MIN_SAFE_INTEGER;
  for (;;) {
    const batch = await entriesAfter(log, after);
    yield* batch;
    const last = batch.at(-1);
    if (!last) return;
    after = last.seq;
    await letOthersRun();
  }
}

/** A chain as JSON Lines. */
export async function* exportLines(log: Log): AsyncGenerator<string> {
  for await (const entry of allEntries(log)) yield `${JSON.stringify(toAuditEntry(entry))}\n`;
}

/** The newest entry's number and hash, as the account's row has them. */
export async function chainHead({ store, account }: Log): Promise<{ seq: number; hash: string } | undefined> {
  const [head] = await store.read((q) =>
    q
      .select({ seq: accounts.auditSeq, hash: accounts.auditHash })
      .from(accounts)
      .where(eq(accounts.id, account)),
  );
  return head;
}

/** Every account that has a chain, or a trace of one. */
export async function chainAccounts(store: Store): Promise<string[]> {
  const rows = await store.read(async (q) => [
    ...(await q.select({ id: accounts.id }).from(accounts)),
    ...(await q.selectDistinct({ id: auditLog.account }).from(auditLog)),
  ]);
  return [...new Set(rows.map(({ id }) => id))].sort();
}
