// For drizzle-kit alone: the tables in ./schema, restated in PostgreSQL's terms so that it can write
// that dialect's migrations. It is CommonJS because drizzle-kit looks for tables among the exports.
import type * as Pg from "drizzle-orm/pg-core" with { "resolution-mode": "import" };
import type * as Sqlite from "drizzle-orm/sqlite-core" with { "resolution-mode": "import" };

const pg: typeof Pg = require("drizzle-orm/pg-core");
const sqlite: typeof Sqlite = require("drizzle-orm/sqlite-core");
const schema: typeof import("./schema") = require("./schema");

// Text sorts by code point, as it does in SQLite, whatever the server's locale.
const text = pg.customType<{ data: string }>({ dataType: () => 'text collate "C"' });

/** What is not restated must stop the generator, or the two databases would quietly differ. */
function refuse(where: string, features: Record<string, unknown>): void {
  const used = Object.keys(features).filter((name) => features[name]);
  if (used.length > 0)
    throw new Error(`${where} has ${used.join(" and ")}, which is not restated for PostgreSQL.`);
}

function columnLike(source: Sqlite.SQLiteColumn) {
  const type = source.getSQLType();
  refuse(`Column ${source.name}`, {
    [`the type ${type}`]: type !== "integer" && type !== "text",
    "a unique constraint": source.isUnique,
    "a generated value": source.generated,
    "a default that is an expression": source.default instanceof Object && "queryChunks" in source.default,
  });
  const column = type === "integer" ? pg.bigint(source.name, { mode: "number" }) : text(source.name);
  if (source.default !== undefined) column.default(source.mapToDriverValue(source.default) as never);
  if (source.primary) return column.primaryKey();
  return source.notNull ? column.notNull() : column;
}

function tableLike(source: Sqlite.SQLiteTable) {
  const { name, columns, indexes, primaryKeys, foreignKeys, uniqueConstraints, checks } =
    sqlite.getTableConfig(source);
  refuse(`Table ${name}`, {
    "a foreign key": foreignKeys.length,
    "a unique constraint": uniqueConstraints.length,
    "a check": checks.length,
    "an index with a condition": indexes.some(({ config }) => config.where),
    "an index on an expression": indexes.some(({ config }) =>
      config.columns.some((each) => !("name" in each)),
    ),
  });
  const mirrored = Object.fromEntries(columns.map((column) => [column.name, columnLike(column)]));
  return pg.pgTable(name, mirrored, (table) => {
    type Column = (typeof table)[string];
    const pick = (wanted: unknown[]) =>
      wanted.map((column) => table[(column as Sqlite.SQLiteColumn).name]) as [Column, ...Column[]];
    return [
      ...primaryKeys.map((key) => pg.primaryKey({ name: `${name}_key`, columns: pick(key.columns) })),
      ...indexes.map(({ config }) =>
        (config.unique ? pg.uniqueIndex : pg.index)(config.name).on(...pick(config.columns)),
      ),
    ];
  });
}

module.exports = Object.fromEntries(Object.entries(schema).map(([key, table]) => [key, tableLike(table)]));
