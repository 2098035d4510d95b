import Database from "better-sqlite3";

/**
 * Locks the file at `path`, making it if need be. Undefined if it is held. The system frees the lock when
 * its process ends, however that happens, and Node has no such lock but SQLite's.
 */
export function lockFile(path: string): { release(): void } | undefined {
  const db = new Database(path, { timeout: 0 });
  try {
    db.exec("begin exclusive");
    return { release: () => void db.close() };
  } catch (error) {
    db.close();
    if (error instanceof Database.SqliteError && error.code === "SQLITE_BUSY") return undefined;
    throw error;
  }
}
