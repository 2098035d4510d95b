import { rmSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { eq, inArray, isNull, sql } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { prepared } from "@/db/prepared";
import { accounts, bookParts, policies } from "@/db/schema";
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

test("of transactions that arrive together, only those that fail are undone", async () => {
  const store = await testStore();
  const adding = (id, fails) =>
    store.tx(async (q) => {
      await q.insert(accounts).values(account(id));
      if (fails) await fails(q);
      return id;
    });
  const ended = await Promise.allSettled([
    adding("first"),
    adding("thrown", () => Promise.reject(new Error("halfway"))),
    adding("twice", (q) => q.insert(accounts).values(account("twice"))),
    adding("nested", () => ids(store)),
    adding("last"),
  ]);
  expect(ended).toMatchObject([
    { value: "first" },
    { reason: { message: "halfway" } },
    { reason: { code: "storage_unavailable" } },
    { reason: { message: expect.stringContaining("inside its own work") } },
    { value: "last" },
  ]);
  expect((await ids(store)).sort()).toEqual(["first", "last"]);
});

test("a prepared query takes new values each time, and tells null from absent", async () => {
  const store = await testStore();
  const update = prepared((q, { parts, set }) =>
    q.update(bookParts).set(set).where(inArray(bookParts.part, parts)),
  );
  const error = { code: "down", message: "Down." };
  await store.tx(async (q) => {
    await q.insert(bookParts).values(["a", "b", "c"].map((part) => ({ account: "x", part, progress: {} })));
    await update(q, { parts: ["a", "b", "c"], set: { error, syncedAt: 1 } });
    await update(q, { parts: ["a"], set: { error: undefined, syncedAt: 2 } });
    await update(q, { parts: ["b"], set: { error: undefined, syncedAt: 3 } });
    await update(q, { parts: ["c"], set: { error: null, syncedAt: 4 } });
  });
  const rows = (wanted) =>
    store.read((q) => q.select().from(bookParts).where(wanted).orderBy(bookParts.part));
  expect(await rows()).toMatchObject([{ error, syncedAt: 2 }, { error, syncedAt: 3 }, { syncedAt: 4 }]);
  expect(await rows(isNull(bookParts.error))).toMatchObject([{ part: "c" }]);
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

  test("that was deleted takes no more writes, since they would be lost", async () => {
    const path = join(scratchFolder(), "paypilot.db");
    const store = openSqlite(path);
    rmSync(path);
    const write = store.tx((q) => q.insert(accounts).values(account("lost")));
    await expect(write).rejects.toMatchObject({ code: "storage_unavailable" });
    await store.close();
  });

  test("written by a newer PayPilot is refused", async () => {
    const path = join(scratchFolder(), "paypilot.db");
    await openSqlite(path).close();
    new Database(path).exec("insert into migrations values (999)").close();
    expect(() => openSqlite(path)).toThrow(expect.objectContaining({ code: "database_too_new" }));
  });
});
