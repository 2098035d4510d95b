import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { ProblemError } from "@/lib/shared/problem";
import { MIGRATIONS_TABLE, upgradeStatements } from "./migrations";
import { inUse, type Opening, type Queries, type Store, storageError, takeTurn } from "./store";

const CONNECT_TIMEOUT_MS = 5000;
// A rush queues for the pool's connections. That is a busy database, and not a lost one.
const QUEUE_TIMEOUT_MS = 120_000;
// A server that dies holding an account's lock must not stop the others for long.
const IDLE_TRANSACTION_MS = 15_000;
const QUERY_TIMEOUT_MS = 60_000;
// Any fixed numbers. Servers that start together take turns to migrate, and a restore works alone.
const MIGRATION_LOCK = 8931;
const PRESENCE_LOCK = 8932;

// Money and times are safe integers, and their sums come back as NUMERIC.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** The pool has one limit for queueing and for connecting, so each client is given its own. */
class PromptClient extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_TIMEOUT_MS });
  }
}

/** Opens, and brings up to date, the PostgreSQL database at `url`. */
export async function openPostgres(url: string, { exclusive = false }: Opening = {}): Promise<Store> {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: QUEUE_TIMEOUT_MS,
    Client: PromptClient,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
    query_timeout: QUERY_TIMEOUT_MS,
    onConnect: (client) => announce(client, exclusive),
    // The lock belongs to a connection, so there is one, and it is kept.
    ...(exclusive && { max: 1, idleTimeoutMillis: 0 }),
  });
  // A lost connection fails the query that needs it. Unheard, the event would end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));

  try {
    await transaction(pool, migrate);
  } catch (error) {
    await pool.end();
    throw error;
  }
  const pooled = queriesOn(pool);
  return {
    dialect: "postgres",
    read: (work) => takeTurn(async () => work(pooled)),
    tx: (work) => takeTurn(() => transaction(pool, (client) => work(queriesOn(client)))),
    snapshot: (work) =>
      takeTurn(() =>
        transaction(
          pool,
          (client) => work(queriesOn(client)),
          "begin isolation level repeatable read read only",
        ),
      ),
    analyze: async () => void (await pool.query("analyze").catch(unavailable)),
    close: () => pool.end(),
  };
}

// Prepared queries are kept by their `q`, so a connection always has the same one.
const known = new WeakMap<object, Queries>();

/** The tables are declared once, in SQLite's terms; PostgreSQL's dialect writes its own SQL for them. */
function queriesOn(client: pg.Pool | pg.PoolClient): Queries {
  const q = known.get(client) ?? (drizzle(client) as unknown as Queries);
  known.set(client, q);
  return q;
}

async function transaction<T>(
  pool: pg.Pool,
  work: (client: pg.PoolClient) => PromiseLike<T>,
  begin = "begin",
): Promise<T> {
  const client = await pool.connect().catch(unavailable);
  let broken = false;
  try {
    await client.query(begin).catch(unavailable);
    const result = await work(client);
    await client.query("commit").catch(unavailable);
    return result;
  } catch (error) {
    await client.query("rollback").catch(() => {
      broken = true;
    });
    throw error;
  } finally {
    client.release(broken);
  }
}

/** Every connection holds a lock for as long as it lives, which shows who is using these tables. */
async function announce(client: pg.ClientBase, exclusive: boolean): Promise<void> {
  const lock = exclusive ? "pg_try_advisory_lock" : "pg_try_advisory_lock_shared";
  const { rows } = await client.query(
    `select ${lock}(${PRESENCE_LOCK}, oid::int) as held from pg_namespace where nspname = current_schema()`,
  );
  if (rows[0]?.held === false) throw exclusive ? inUse() : new Error("a restore is under way");
}

async function migrate(client: pg.PoolClient): Promise<void> {
  const run = (sql: string) => client.query(sql).catch(unavailable);
  await run(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await run(MIGRATIONS_TABLE);
  const { rows } = await run("select step from migrations");
  for (const statement of upgradeStatements("postgres", rows.length)) await run(statement);
}

function unavailable(cause: unknown): never {
  throw cause instanceof ProblemError ? cause : storageError(cause);
}
