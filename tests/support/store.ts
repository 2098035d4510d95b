import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { onTestFinished } from "vitest";
import { openPostgres } from "@/db/postgres";
import { openSqlite } from "@/db/sqlite";

const serverUrl = process.env.TEST_DATABASE_URL;

/** An empty folder that lasts as long as the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "paypilot-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The address of an empty PostgreSQL schema that lasts as long as the test. */
export async function scratchPostgres() {
  const schema = `test_${randomUUID().replaceAll("-", "")}`;
  await administer(`create schema ${schema}`);
  onTestFinished(() => administer(`drop schema ${schema} cascade`));
  const url = new URL(serverUrl);
  url.searchParams.set("options", `-c search_path=${schema}`);
  return url.href;
}

async function administer(statement) {
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** An empty database: PostgreSQL where the run has one, else SQLite. */
export async function testStore() {
  const store = serverUrl ? await openPostgres(await scratchPostgres()) : openSqlite(":memory:");
  onTestFinished(() => store.close().catch(() => {}));
  return store;
}
