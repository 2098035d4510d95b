import { AsyncLocalStorage } from "node:async_hooks";
import { DrizzleQueryError } from "drizzle-orm";
import type { SqliteRemoteDatabase } from "drizzle-orm/sqlite-proxy";
import { ProblemError } from "@/lib/shared/problem";

/** The part of Drizzle that means the same on SQLite and on PostgreSQL. */
export type Queries = Pick<
  SqliteRemoteDatabase,
  "select" | "selectDistinct" | "insert" | "update" | "delete"
>;

export type Work<T> = (q: Queries) => PromiseLike<T>;

/**
 * The database. Work passed to `read` or `tx` uses only its `q`: it never enters the store again and
 * never waits on the network. A driver's failure comes out as `storage_unavailable`.
 */
export type Store = {
  dialect: "sqlite" | "postgres";
  read<T>(work: Work<T>): Promise<T>;
  /** Commits all of `work` or none of it. */
  tx<T>(work: Work<T>): Promise<T>;
  /** Reads the database as it stood at one moment, and holds up no other process. */
  snapshot<T>(work: Work<T>): Promise<T>;
  /** Renews the planner's statistics, after many rows have arrived. */
  analyze(): Promise<void>;
  close(): Promise<void>;
};

/** `exclusive` fails with `database_in_use` if another process has it open, and keeps all others out. */
export type Opening = { exclusive?: boolean };

export function inUse(): ProblemError {
  return new ProblemError(
    "database_in_use",
    "Another process has the database open. Stop every server first.",
  );
}

const turns = new AsyncLocalStorage<{ open: boolean }>();

/** Nested use would deadlock on SQLite's one connection and escape the transaction on PostgreSQL. */
export async function takeTurn<T>(run: () => Promise<T>): Promise<T> {
  if (turns.getStore()?.open) throw new Error("The store was entered from inside its own work; use `q`.");
  const turn = { open: true };
  try {
    return await turns.run(turn, run);
  } catch (error) {
    // Drizzle's own message holds the query's parameters, so only the driver's is kept.
    throw error instanceof DrizzleQueryError ? storageError(error.cause) : error;
  } finally {
    turn.open = false;
  }
}

export function storageError(cause: unknown): ProblemError {
  const reason = cause instanceof Error && cause.message ? ` (${cause.message})` : "";
  return new ProblemError(
    "storage_unavailable",
    `The database cannot be used${reason}. No new work is taken until it is back.`,
    { cause },
  );
}
