import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { fail } from "@/lib/shared/problem";
import { packageRoot } from "@/lib/system/package-root";
import type { Store } from "./store";

export const MIGRATIONS_TABLE = "create table if not exists migrations (step integer primary key)";

/** The statements that bring a database which has had `applied` migrations up to date. */
export function upgradeStatements(dialect: Store["dialect"], applied: number): string[] {
  const steps = readMigrationFiles({ migrationsFolder: join(packageRoot, "db", "migrations", dialect) });
  if (applied > steps.length) {
    fail("database_too_new", "This database was written by a newer PayPilot. Upgrade PayPilot to open it.");
  }
  return steps.flatMap(({ sql }, step) =>
    step < applied ? [] : [...sql, `insert into migrations values (${step})`],
  );
}
