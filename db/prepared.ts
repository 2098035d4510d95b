import { getTableColumns, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Queries } from "./store";

// Drizzle takes a placeholder in `set` too, but its types there allow only SQL.
type Slot<Value> = Value extends null | undefined ? Value : Placeholder & SQL;

type Group<Members> = { [Name in keyof Members]: Slot<Members[Name]> };

/** What stands for the values while a query is built. An object or an array is a group of values. */
export type Slots<Values> = {
  [Name in keyof Values]: NonNullable<Values[Name]> extends object ? Group<Values[Name]> : Slot<Values[Name]>;
};

type Statement<Result> = { execute(values: Record<string, unknown>): PromiseLike<Result> };

/**
 * A query that is built once, for the paths that every Confirm and every chat turn takes: Drizzle needs
 * longer to write a short query than the database to run it. Declare it at the top of a module, so that
 * all that varies has to come through `values`. It is built again for each pattern of absent values.
 */
export function prepared<Values extends object, Result>(
  build: (q: Queries, slots: Slots<Values>) => { prepare(): Statement<Result> },
): (q: Queries, values: Values) => Promise<Result> {
  const byConnection = new WeakMap<Queries, Map<string, Statement<Result>>>();
  return async (q, values) => {
    const given: Record<string, unknown> = {};
    let pattern = "";
    const slots = mapValues(values, (name, value) => {
      // A null is written into the query, since a JSON column would store a bound one as "null".
      const absent = value === null || value === undefined;
      pattern += absent ? `${name}=${value} ` : `${name} `;
      given[name] = value;
      return absent ? value : sql.placeholder(name);
    });
    const statements = byConnection.get(q) ?? new Map<string, Statement<Result>>();
    const statement = statements.get(pattern) ?? build(q, slots as Slots<Values>).prepare();
    byConnection.set(q, statements.set(pattern, statement));
    return statement.execute(given);
  };
}

/**
 * An insert of whole rows that is built once for each number of them, for a table that takes thousands:
 * Drizzle needs longer to write their values into a query than the database to store them.
 */
export function preparedInsert<Table extends SQLiteTable>(table: Table) {
  const columns = Object.entries(getTableColumns(table));
  const byConnection = new WeakMap<Queries, Map<number, Statement<unknown>>>();
  const slotsOf = (_: unknown, row: number) =>
    Object.fromEntries(
      columns.map(([name], n) => [name, sql`${sql.placeholder(`${row * columns.length + n}`)}`]),
    );
  return async (q: Queries, rows: Table["$inferSelect"][]): Promise<void> => {
    const statements = byConnection.get(q) ?? new Map<number, Statement<unknown>>();
    const statement =
      statements.get(rows.length) ?? q.insert<SQLiteTable>(table).values(rows.map(slotsOf)).prepare();
    byConnection.set(q, statements.set(rows.length, statement));
    const values: Record<number, unknown> = [];
    let slot = 0;
    for (const row of rows as Record<string, unknown>[]) {
      for (const [name, column] of columns)
        values[slot++] = row[name] === null ? null : column.mapToDriverValue(row[name]);
    }
    await statement.execute(values);
  };
}

function mapValues(values: object, change: (name: string, value: unknown) => unknown): object {
  const changed: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(values)) {
    const inGroup = (member: unknown, key: string | number) => change(`${name}.${key}`, member);
    if (Array.isArray(value)) changed[name] = value.map(inGroup);
    else if (typeof value !== "object" || value === null) changed[name] = change(name, value);
    else
      changed[name] = Object.fromEntries(
        Object.entries(value).map(([key, member]) => [key, inGroup(member, key)]),
      );
  }
  return changed;
}
