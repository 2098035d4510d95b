import { statSync } from "node:fs";
import { setImmediate as letOthersArrive, setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { drizzle } from "drizzle-orm/sqlite-proxy";
import { MIGRATIONS_TABLE, upgradeStatements } from "./migrations";
import { inUse, type Opening, type Store, storageError, takeTurn, type Work } from "./store";

// Another process (a backup, `keys add`) holds the write lock for moments. Longer means trouble.
const LOCK_WAIT_MS = 5000;
const CACHED_STATEMENTS = 300;

/** Opens, and brings up to date, the SQLite file at `path`, or ":memory:". */
export function openSqlite(path: string, { exclusive = false }: Opening = {}): Store {
  const db = connect(path, exclusive);
  const q = drizzle(runner(db));
  const opened = inodeOf(path);
  let queue: Promise<unknown> = Promise.resolve();

  // There is one connection, so a read must not run in the middle of another's transaction.
  function inQueue<T>(run: () => PromiseLike<T>): Promise<T> {
    const result = queue.then(run);
    queue = result.catch(() => {});
    return result;
  }
  const alone = <T>(run: () => PromiseLike<T>) => takeTurn(() => inQueue(run));

  async function transaction<T>(begin: string, work: Work<T>): Promise<T> {
    // SQLite would go on committing to a deleted file, and all of it would vanish with the process.
    if (inodeOf(path) !== opened) throw storageError(new Error("its file was deleted or replaced"));
    await execute(db, begin);
    try {
      const result = await work(q);
      await execute(db, "commit");
      return result;
    } finally {
      if (db.inTransaction) db.exec("rollback");
    }
  }

  // Waiting for the disk is most of a small write, so writes that arrive together share one commit.
  // Each is whole or absent by itself, and none hears how it went before that commit is on the disk.
  let group: { works: Work<unknown>[]; ended: Promise<PromiseSettledResult<unknown>[]> } | undefined;

  async function commitGroup(works: Work<unknown>[]) {
    await letOthersArrive();
    group = undefined;
    return transaction("begin immediate", async () => {
      const outcomes: PromiseSettledResult<unknown>[] = [];
      for (const work of works) outcomes.push(await inSavepoint(db, async () => work(q)));
      return outcomes;
    });
  }

  async function joinGroup<T>(work: Work<T>): Promise<T> {
    const works = group?.works ?? [];
    group ??= { works, ended: inQueue(() => commitGroup(works)) };
    const place = works.push(work) - 1;
    const outcome = (await group.ended)[place] as PromiseSettledResult<T>;
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  }

  return {
    dialect: "sqlite",
    read: (work) => alone(() => work(q)),
    tx: (work) => takeTurn(() => joinGroup(work)),
    snapshot: (work) => alone(() => transaction("begin", work)),
    analyze: () => alone(() => execute(db, "analyze")),
    close: () => alone(async () => void db.close()),
  };
}

async function inSavepoint<T>(
  db: Database.Database,
  run: () => Promise<T>,
): Promise<PromiseSettledResult<T>> {
  await execute(db, "savepoint work");
  const [outcome] = await Promise.allSettled([run()]);
  // On a full disk SQLite may have undone the whole group.
  if (outcome.status === "rejected" && !db.inTransaction) throw outcome.reason;
  await execute(db, outcome.status === "rejected" ? "rollback to work; release work" : "release work");
  return outcome;
}

function connect(path: string, exclusive: boolean): Database.Database {
  let db: Database.Database | undefined;
  try {
    db = new Database(path, { timeout: exclusive ? 0 : LOCK_WAIT_MS });
    if (exclusive) db.pragma("locking_mode = EXCLUSIVE");
    db.pragma("journal_mode = WAL");
    // A commit must outlive a power cut: it is our only memory that PayPal was asked.
    db.pragma("synchronous = FULL");
    // In pages. A sync's every commit passes the default of 1,000, and would then wait for the disk twice.
    db.pragma("wal_autocheckpoint = 10000");
    db.pragma("temp_store = MEMORY");
    db.pragma("analysis_limit = 1000");
    db.transaction(migrate).immediate(db);
    // SQLite's own wait would block the event loop; `execute` waits instead.
    db.pragma("busy_timeout = 0");
    return db;
  } catch (error) {
    db?.close();
    if (exclusive && isBusy(error)) throw inUse();
    throw error instanceof Database.SqliteError ? storageError(error) : error;
  }
}

function migrate(db: Database.Database): void {
  db.exec(MIGRATIONS_TABLE);
  const applied = db.prepare("select step from migrations").all().length;
  for (const statement of upgradeStatements("sqlite", applied)) db.exec(statement);
}

async function execute(db: Database.Database, sql: string): Promise<void> {
  const giveUpAt = performance.now() + LOCK_WAIT_MS;
  for (;;) {
    try {
      db.exec(sql);
      return;
    } catch (error) {
      if (!isBusy(error) || performance.now() > giveUpAt) throw storageError(error);
      await sleep(1 + Math.random() * 3);
    }
  }
}

function inodeOf(path: string): number | undefined {
  return path === ":memory:" ? undefined : statSync(path, { throwIfNoEntry: false })?.ino;
}

function isBusy(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
}

function runner(db: Database.Database) {
  const statements = new Map<string, Database.Statement>();
  return async (sql: string, params: unknown[]) => {
    let statement = statements.get(sql);
    if (!statement) {
      if (statements.size >= CACHED_STATEMENTS) statements.clear();
      statement = db.prepare(sql);
      statements.set(sql, statement);
    }
    if (statement.reader) return { rows: statement.raw().all(params) };
    statement.run(params);
    return { rows: [] };
  };
}
