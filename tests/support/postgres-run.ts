import { randomBytes } from "node:crypto";
import pg from "pg";

/** Gives a run's schemas a name of their own, and drops them when it ends. */
export default function setup(project) {
  const prefix = `test_${randomBytes(4).toString("hex")}_`;
  project.provide("schemaPrefix", prefix);
  return async () => {
    const client = new pg.Client(process.env.TEST_DATABASE_URL);
    await client.connect();
    const { rows } = await client.query("select nspname from pg_namespace where nspname ^@ $1", [prefix]);
    for (const { nspname } of rows) await client.query(`drop schema ${nspname} cascade`);
    await client.end();
  };
}
