import { drizzle } from "drizzle-orm/node-postgres";
import pg from "pg";
import { MIGRATIONS_TABLE, upgradeStatements } from "./migrations";
import { type Queries, type Store, storageError, takeTurn } from "./store";

const CONNECT_TIMEOUT_MS = 5000;
// A server that dies holding an account's lock must not stop the others for long.
const IDLE_TRANSACTION_MS = 15_000;
const QUERY_TIMEOUT_MS = 60_000;
// Any fixed number: servers that start together take turns to migrate.
const MIGRATION_LOCK = 8931;

// Money and times are safe integers, and their sums come back as NUMERIC.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);
pg.types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** Opens, and brings up to date, the PostgreSQL database at `url`. */
export async function openPostgres(url: string): Promise<Store> {
  const pool = new pg.Pool({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    idle_in_transaction_session_timeout: IDLE_TRANSACTION_MS,
    query_timeout: QUERY_TIMEOUT_MS,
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
    analyze: async () => void (await pool.query("analyze").catch(unavailable)),
    close: () => pool.end(),
  };
}

/** The tables are declared once, in SQLite's terms; PostgreSQL's dialect writes its own SQL for them. */
function queriesOn(client: pg.Pool | pg.PoolClient): Queries {
  return drizzle(client) as unknown as Queries;
}

async function transaction<T>(pool: pg.Pool, work: (client: pg.PoolClient) => PromiseLike<T>): Promise<T> {
  const client = await pool.connect().catch(unavailable);
  let broken = false;
  try {
    await client.query("begin").catch(unavailable);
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

async function migrate(client: pg.PoolClient): Promise<void> {
  const run = (sql: string) => client.query(sql).catch(unavailable);
  await run(`select pg_advisory_xact_lock(${MIGRATION_LOCK})`);
  await run(MIGRATIONS_TABLE);
  const { rows } = await run("select step from migrations");
  for (const statement of upgradeStatements("postgres", rows.length)) await run(statement);
}

function unavailable(cause: unknown): never {
  throw storageError(cause);
}
