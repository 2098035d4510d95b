import { join } from "node:path";
import Database from "better-sqlite3";
import { getTableConfig, SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { openPostgres } from "@/db/postgres";
import * as schema from "@/db/schema";
import { openSqlite } from "@/db/sqlite";
import { scratchFolder, scratchPostgres } from "../support/store";

// Each schema is told as sorted lines in one wording, so that a difference reads as a diff.

const TYPES = { bigint: "integer" };

/** SQLite keeps a condition as it was written, and PostgreSQL adds casts and brackets. */
const bare = (sql) =>
  sql
    .replace(/::\w+|["`()]|\s+/g, (found) => (/\s/.test(found) ? " " : ""))
    .replace(/\b[a-z_]+\.(?=[a-z])/g, "")
    .replace(/'[^']*'|[A-Z]+/g, (part) => (part.startsWith("'") ? part : part.toLowerCase()))
    .trim();

/** SQLite stores true as 1, and PostgreSQL quotes a negative number. */
const literal = (sql) => ({ true: "1", false: "0" })[sql] ?? bare(sql).replace(/^'(-\d+)'$/, "$1");

const column = (table, name, type, notNull, fallback) =>
  `${table}.${name} ${TYPES[type] ?? type}${notNull ? " not null" : ""}` +
  (fallback === null ? "" : ` default ${literal(fallback)}`);

const key = (table, columns) => `${table} primary key (${columns})`;

const index = (table, name, unique, columns, where) =>
  `${table} ${unique ? "unique " : ""}index ${name} (${columns})${where ? ` where ${bare(where)}` : ""}`;

const reference = (table, from, target, to) => `${table} (${from}) references ${target} (${to})`;

function declared() {
  const names = (columns) => columns.map(({ name }) => name);
  const stored = (each) => {
    const value = each.mapToDriverValue(each.default);
    return typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : String(value);
  };
  return Object.values(schema)
    .map(getTableConfig)
    .flatMap(({ name, columns, primaryKeys, indexes, uniqueConstraints, foreignKeys }) => [
      ...columns.map((each) =>
        column(
          name,
          each.name,
          each.getSQLType(),
          each.notNull,
          each.default === undefined ? null : stored(each),
        ),
      ),
      key(name, names(primaryKeys[0]?.columns ?? columns.filter(({ primary }) => primary))),
      ...indexes.map(({ config: { where, ...each } }) =>
        index(
          name,
          each.name,
          each.unique,
          names(each.columns),
          where && new SQLiteSyncDialect().sqlToQuery(where).sql,
        ),
      ),
      ...columns
        .filter(({ isUnique }) => isUnique)
        .map((each) => index(name, each.uniqueName, true, [each.name])),
      ...uniqueConstraints.map((each) => index(name, each.getName(), true, names(each.columns))),
      ...foreignKeys
        .map((each) => each.reference())
        .map((each) =>
          reference(
            name,
            names(each.columns),
            getTableConfig(each.foreignTable).name,
            names(each.foreignColumns),
          ),
        ),
    ])
    .sort();
}

async function inSqlite(further = "") {
  const path = join(scratchFolder(), "paypilot.db");
  await openSqlite(path).close();
  const db = new Database(path).exec(further);
  onTestFinished(() => void db.close());
  const all = (sql, ...values) => db.prepare(sql).all(values);
  return all("select name from sqlite_schema where type = 'table' and name != 'migrations'")
    .flatMap(({ name: table }) => {
      const columns = all("select * from pragma_table_info(?) order by pk", table);
      const indexes = all(
        `select name, "unique", sql, (select group_concat(name) from pragma_index_info(list.name)) as columns
         from pragma_index_list(?) list join sqlite_schema using (name) where origin != 'pk'`,
        table,
      );
      const references = all(
        `select "table" as target, group_concat("from") as own, group_concat("to") as other
         from pragma_foreign_key_list(?) group by id`,
        table,
      );
      return [
        ...columns.map((each) =>
          column(table, each.name, each.type.toLowerCase(), each.notnull, each.dflt_value),
        ),
        key(
          table,
          columns.filter(({ pk }) => pk).map(({ name }) => name),
        ),
        ...indexes.map((each) =>
          index(table, each.name, each.unique, each.columns, each.sql?.split(/ where /i)[1]),
        ),
        ...references.map(({ own, target, other }) => reference(table, own, target, other)),
      ];
    })
    .sort();
}

async function inPostgres(further = "") {
  const url = await scratchPostgres();
  await (await openPostgres(url)).close();
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(further);
  const all = async (sql) => (await client.query(sql)).rows.filter(({ owner }) => owner !== "migrations");
  const columns = await all(
    `select table_name as owner, * from information_schema.columns where table_schema = current_schema()`,
  );
  const indexes = await all(
    `select indrelid::regclass::text as owner, relname, indisprimary, indisunique,
       pg_get_expr(indpred, indrelid) as condition,
       array(select pg_get_indexdef(indexrelid, n, true) from generate_series(1, indnatts) n) as columns
     from pg_index join pg_class on oid = indexrelid where relnamespace = current_schema()::regnamespace`,
  );
  const references = await all(
    `select conrelid::regclass::text as owner, pg_get_constraintdef(oid) as definition
     from pg_constraint where contype = 'f' and connamespace = current_schema()::regnamespace`,
  );
  return [
    ...columns.map((each) =>
      column(each.owner, each.column_name, each.data_type, each.is_nullable === "NO", each.column_default),
    ),
    ...indexes.map(({ owner, columns, ...each }) =>
      each.indisprimary
        ? key(owner, columns.map(bare))
        : index(owner, each.relname, each.indisunique, columns.map(bare), each.condition),
    ),
    ...references.map(({ owner, definition }) =>
      reference(owner, .../\((.+)\)REFERENCES(.+)\((.+)\)/.exec(definition.replace(/[" ]/g, "")).slice(1)),
    ),
  ].sort();
}

test("both migrated databases have the tables, columns, keys and indexes of db/schema", async () => {
  const wanted = declared();
  expect(wanted).toContain("audit_log primary key (account,seq)");
  expect(await inSqlite()).toEqual(wanted);
  expect(await inPostgres()).toEqual(wanted);
});

test("the comparison sees a default, a reference and an index that is unique and partial", async () => {
  const further = `alter table audit_log add mood text not null default 'Calm';
    alter table audit_log add shop text references accounts (id);
    create unique index one_mood on audit_log (seq, mood) where mood = 'Glad' and shop is not null`;
  const wanted = [
    ...declared(),
    "audit_log.mood text not null default 'Calm'",
    "audit_log.shop text",
    "audit_log (shop) references accounts (id)",
    "audit_log unique index one_mood (seq,mood) where mood = 'Glad' and shop is not null",
  ].sort();
  expect(await inSqlite(further)).toEqual(wanted);
  expect(await inPostgres(further)).toEqual(wanted);
});
