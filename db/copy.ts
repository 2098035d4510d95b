import { AsyncResource } from "node:async_hooks";
import { getTableColumns, sql } from "drizzle-orm";
import { getTableConfig, type SQLiteTable } from "drizzle-orm/sqlite-core";
import * as schema from "./schema";
import type { Queries, Store } from "./store";

const TABLES: SQLiteTable[] = Object.values(schema);

// SQLite takes 32,766 values in a statement, and our widest table has about forty columns.
const BATCH_ROWS = 400;

/** Makes `target` hold what `source` held at one moment, in one transaction. Either may be of either kind. */
export function copyStore(source: Store, target: Store): Promise<void> {
  // Bound here, since a store refuses to be entered from inside any store's work.
  const write = AsyncResource.bind((from: Queries) =>
    target.tx(async (to) => {
      for (const table of TABLES) {
        await to.delete(table);
        for await (const rows of batchesOf(from, table)) await to.insert(table).values(rows);
      }
    }),
  );
  return source.snapshot(write);
}

export function isEmpty(store: Store): Promise<boolean> {
  return store.read(async (q) => {
    for (const table of TABLES) if ((await q.select().from(table).limit(1)).length > 0) return false;
    return true;
  });
}

async function* batchesOf(q: Queries, table: SQLiteTable) {
  const inKey = getTableConfig(table).primaryKeys[0]?.columns.map(({ name }) => name) ?? [];
  const columns = Object.entries(getTableColumns(table));
  const key = columns
    .filter(([, { primary, name }]) => primary || inKey.includes(name))
    .sort(([, a], [, b]) => inKey.indexOf(a.name) - inKey.indexOf(b.name));
  const order = key.map(([, column]) => column);
  let last: Record<string, unknown> | undefined;
  for (;;) {
    const after = last && sql`${order} > ${key.map(([field]) => last?.[field])}`;
    const rows = await q
      .select()
      .from(table)
      .where(after)
      .orderBy(...order)
      .limit(BATCH_ROWS);
    last = rows.at(-1);
    if (!last) return;
    yield rows;
  }
}
