import { setImmediate as letOthersRun } from "node:timers/promises";
import { and, desc, eq, inArray, lt } from "drizzle-orm";
import { actions, auditLog } from "@/db/schema";
import { foldLetters, foldReference } from "../shared/names";
import type { StoredEntry } from "./chain";
import { type AuditEntry, BATCH_SIZE, type Log, toAuditEntry } from "./read";

export type AuditPage = { entries: AuditEntry[]; next: number | null };

export type AuditQuery = { text?: string; event?: string; actionId?: string; before?: number };

const PAGE_SIZE = 50;

/**
 * Newest first. `event` is a whole name, or its subject ("policy"). Entries are matched here, a batch at a
 * time: SQLite folds no accents, and one query over a long log would hold the server.
 */
export async function searchEntries(log: Log, query: AuditQuery): Promise<AuditPage> {
  const { text = "", event = "", actionId } = query;
  const number = /^entry\s*#?(\d{1,15})\.?$/i.exec(text)?.[1];
  const hasText = number ? () => true : await matcherOf(log, text);
  const size = text || event ? BATCH_SIZE : PAGE_SIZE + 1;
  const found: StoredEntry[] = [];
  for (let { before } = query; ; ) {
    const batch = await log.store.read((q) =>
      q
        .select()
        .from(auditLog)
        .where(
          and(
            eq(auditLog.account, log.account),
            before === undefined ? undefined : lt(auditLog.seq, before),
            actionId ? eq(auditLog.actionId, actionId) : undefined,
            number ? eq(auditLog.seq, Number(number)) : undefined,
          ),
        )
        .orderBy(desc(auditLog.seq))
        .limit(size),
    );
    found.push(...batch.filter((entry) => entry.event.startsWith(event.toLowerCase()) && hasText(entry)));
    if (found.length > PAGE_SIZE || batch.length < size) break;
    before = batch.at(-1)?.seq;
    await letOthersRun();
  }
  const entries = found.slice(0, PAGE_SIZE).map(toAuditEntry);
  return { entries, next: found.length > PAGE_SIZE ? (entries.at(-1)?.seq ?? null) : null };
}

/** An entry matches if it has every word, or is about an action with that deal or reference. */
async function matcherOf(log: Log, text: string): Promise<(entry: StoredEntry) => boolean> {
  const words = fold(text).split(/\s+/).filter(Boolean).map(patternOf);
  if (words.length === 0) return () => true;
  const referred = await actionsWithReference(log, text);
  return ({ seq, event, actor, summary, details, actionId }) => {
    if (text === `${seq}` || text === `#${seq}`) return true;
    if (actionId && referred.has(actionId)) {
      // The rows of a batch share one id, so an entry about a row counts only for that row.
      const row = /"row_id":"([^"]+)"/.exec(details)?.[1];
      if (!row || referred.has(row)) return true;
    }
    const searched = fold(`${event} ${actor} ${summary} ${details} ${actionId ?? ""}`);
    return words.every((word) => word.test(searched));
  };
}

/** Without case, accents, apostrophes or thousands separators. */
function fold(text: string): string {
  return foldLetters(text).replace(/['’]|(?<=\d),(?=\d{3})/g, "");
}

/** A word is text, never a pattern. "$20" is not the start of "$2000". */
function patternOf(word: string): RegExp {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  return new RegExp(/^\p{Sc}\d+$/u.test(word) ? `${literal}(?!\\d)` : literal);
}

/** The ids of those rows and of their requests. */
async function actionsWithReference({ store, account }: Log, text: string): Promise<Set<string>> {
  const references = [text, text.replace(/^deal\s+/i, "")].map(foldReference);
  const rows = await store.read((q) =>
    q
      .select({ id: actions.id, requestId: actions.requestId })
      .from(actions)
      .where(and(eq(actions.account, account), inArray(actions.reference, references))),
  );
  return new Set(rows.flatMap(({ id, requestId }) => [id, requestId]));
}
