import { and, asc, desc, eq, gt, lt, type SQL, sql } from "drizzle-orm";
import { accounts, auditLog } from "@/db/schema";
import type { Store } from "@/db/store";
import type { Shop } from "../shop";
import type { StoredEntry } from "./chain";

type Log = Pick<Shop, "store" | "account">;

/** An entry as the API and the export give it. `details` is the JSON text that was hashed. */
export type AuditEntry = Omit<StoredEntry, "actionId"> & { action_id: string | null };

export type AuditPage = { entries: AuditEntry[]; next: number | null };

export type AuditQuery = { text?: string; event?: string; actionId?: string; before?: number };

const PAGE_SIZE = 50;
const BATCH_SIZE = 1000;

function toAuditEntry({ actionId, ...entry }: StoredEntry): AuditEntry {
  return { ...entry, action_id: actionId };
}

/** Newest first. `event` is a whole name, or its subject ("policy"). Every word of `text` must appear. */
export async function searchEntries({ store, account }: Log, query: AuditQuery): Promise<AuditPage> {
  const { actor, summary, details, actionId, event } = auditLog;
  const searched = sql`${actor} || ' ' || ${summary} || ' ' || ${details} || ' ' || coalesce(${actionId}, '')`;
  const words = query.text?.split(/\s+/).filter(Boolean) ?? [];
  const rows = await store.read((q) =>
    q
      .select()
      .from(auditLog)
      .where(
        and(
          eq(auditLog.account, account),
          query.before ? lt(auditLog.seq, query.before) : undefined,
          query.actionId ? eq(actionId, query.actionId) : undefined,
          query.event ? like(sql`${event}`, `${literal(query.event)}%`) : undefined,
          ...words.map((word) => like(searched, `%${literal(word)}%`)),
        ),
      )
      .orderBy(desc(auditLog.seq))
      .limit(PAGE_SIZE + 1),
  );
  const entries = rows.slice(0, PAGE_SIZE).map(toAuditEntry);
  return { entries, next: rows.length > PAGE_SIZE ? (entries.at(-1)?.seq ?? null) : null };
}

const literal = (text: string) => text.replace(/[!%_]/g, "!$&");

// SQLite lowers only ASCII, so the pattern is lowered no further than that.
function like(text: SQL, pattern: string): SQL {
  return sql`lower(${text}) like ${pattern.replace(/[A-Z]/g, (letter) => letter.toLowerCase())} escape '!'`;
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
