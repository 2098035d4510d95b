import { join } from "node:path";
import Database from "better-sqlite3";
import { eq, sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { accounts, policies } from "@/db/schema";
import { openSqlite } from "@/db/sqlite";
import { scratchFolder, testStore } from "../support/store";

const account = (id, auditSeq = 0) => ({ id, auditSeq, auditHash: "" });
const ids = async (store) => (await store.read((q) => q.select().from(accounts))).map(({ id }) => id);

test("a transaction that fails leaves nothing, and the next one runs", async () => {
  const store = await testStore();
  const failing = store.tx(async (q) => {
    await q.insert(accounts).values(account("lost"));
    throw new Error("halfway");
  });
  await expect(failing).rejects.toThrow("halfway");
  await store.tx((q) => q.insert(accounts).values(account("kept")));
  expect(await ids(store)).toEqual(["kept"]);
});

test("a read never sees half of a transaction", async () => {
  const store = await testStore();
  let during;
  const outside = new Promise((resolve) => {
    during = resolve;
  }).then(() => ids(store));
  await store.tx(async (q) => {
    await q.insert(accounts).values(account("first"));
    during();
    await new Promise((resolve) => setTimeout(resolve, 30));
    await q.insert(accounts).values(account("second"));
  });
  expect([0, 2]).toContain((await outside).length);
});

test("entering the store from its own work is an error, and not a deadlock", async () => {
  const store = await testStore();
  await expect(store.tx(() => ids(store))).rejects.toThrow("inside its own work");
});

test("large integers, their sums and JSON come back as they went in", async () => {
  const store = await testStore();
  const addressedAt = { "zoë@shop.example": Number.MAX_SAFE_INTEGER };
  await store.tx(async (q) => {
    await q.insert(accounts).values([account("a", 2 ** 50), account("b", 1)]);
    await q.insert(policies).values({ account: "a", document: "{}", addressedAt });
  });
  const [sum] = await store.read((q) => q.select({ total: sql`sum(${accounts.auditSeq})` }).from(accounts));
  const [policy] = await store.read((q) => q.select().from(policies).where(eq(policies.account, "a")));
  expect([sum.total, policy.addressedAt]).toEqual([2 ** 50 + 1, addressedAt]);
});

test("a driver's failure is storage_unavailable, without the query's values", async () => {
  const store = await testStore();
  const twice = store.tx((q) =>
    q.insert(accounts).values([account("private-value"), account("private-value")]),
  );
  await expect(twice).rejects.toMatchObject({
    code: "storage_unavailable",
    message: expect.not.stringContaining("private-value"),
  });
});

describe("a SQLite file", () => {
  test("opens again with what it held", async () => {
    const path = join(scratchFolder(), "paypilot.db");
    const first = openSqlite(path);
    await first.tx((q) => q.insert(accounts).values(account("kept")));
    await first.close();
    const second = openSqlite(path);
    expect(await ids(second)).toEqual(["kept"]);
    await second.close();
  });

  test("written by a newer PayPilot is refused", async () => {
    const path = join(scratchFolder(), "paypilot.db");
    await openSqlite(path).close();
    new Database(path).exec("insert into migrations values (999)").close();
    expect(() => openSqlite(path)).toThrow(expect.objectContaining({ code: "database_too_new" }));
  });
});
