import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getTableName } from "drizzle-orm";
import pg from "pg";
import { inject, onTestFinished } from "vitest";
import { openPostgres } from "@/db/postgres";
import * as tables from "@/db/schema";
import { openSqlite } from "@/db/sqlite";

const serverUrl = process.env.TEST_DATABASE_URL;
const admin = new pg.Pool({ connectionString: serverUrl, max: 1, allowExitOnIdle: true });

/** An empty folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "paypilot-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** It lasts until the end of the run (postgres-run.ts). */
async function newSchema() {
  const schema = `${inject("schemaPrefix")}${randomUUID().replaceAll("-", "")}`;
  await admin.query(`create schema ${schema}`);
  return schema;
}

function urlOf(schema) {
  const url = new URL(serverUrl);
  url.searchParams.set("options", `-c search_path=${schema}`);
  return url.href;
}

/** The address of a PostgreSQL schema that has no tables yet. */
export async function scratchPostgres() {
  return urlOf(await newSchema());
}

// Migrating takes longer than most tests, so a worker empties its schemas and uses them again.
const emptied = [];

/** An empty database: PostgreSQL where the run has one, else SQLite. */
export async function testStore() {
  const schema = serverUrl && (emptied.pop() ?? (await newSchema()));
  const store = schema ? await openPostgres(urlOf(schema)) : openSqlite(":memory:");
  onTestFinished(async () => {
    await store.close().catch(() => {});
    if (!schema) return;
    const deletes = Object.values(tables).map((table) => `delete from ${schema}."${getTableName(table)}"`);
    await admin.query(deletes.join(";"));
    emptied.push(schema);
  });
  return store;
}
