import { EventEmitter, once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { eq } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { copyStore, isEmpty } from "@/db/copy";
import * as schema from "@/db/schema";
import { openSqlite } from "@/db/sqlite";
import { withLock } from "@/lib/audit/chain";
import { readCheckpoints, saveCheckpoint } from "@/lib/audit/checkpoint";
import { searchEntries } from "@/lib/audit/search";
import { verifyAll } from "@/lib/audit/verify";
import { addKey, listKeys, revokeKey } from "@/lib/auth/keys";
import { issueSession } from "@/lib/auth/sessions";
import { backUp } from "@/lib/backup/backup";
import { restore } from "@/lib/backup/restore";
import { openEvidence, saveEvidence } from "@/lib/features/disputes/evidence-files";
import { openStore } from "@/lib/server/storage";
import { testShop } from "../support/shop";
import { scratchFolder, testStore } from "../support/store";
import { emptyPlace, installation } from "./installation";

const SMALL = { vendor: "Glaze Works", amount: "10" };
const change = { by: "Test", at: 1 };
const now = Date.now();

const failsWith = (work, code) => expect(work).rejects.toMatchObject({ code });
const verify = async ({ shop, settings }) =>
  (await verifyAll(shop, await readCheckpoints(settings.dataDir)))[0];
const logOnce = (shop) => withLock(shop, (tx) => tx.log({ event: "test", actor: "Test", summary: "Zoë’s" }));

async function opened(settings) {
  const store = await openStore(settings);
  onTestFinished(() => store.close());
  return store;
}

async function everyRow(store) {
  const rows = {};
  for (const [name, table] of Object.entries(schema)) {
    rows[name] = (await store.read((q) => q.select().from(table))).map((row) => JSON.stringify(row)).sort();
  }
  return rows;
}

test("a copy has every row of every table, through SQLite and back", async () => {
  const { shop, call, confirm } = await testShop({ sample: true });
  await confirm(await call("refund_payment", { customer: "John" }));
  // More than one batch, under a key of two columns.
  await withLock(shop, async (tx) => {
    for (let n = 0; n < 450; n++) await tx.log({ event: "test", actor: "Test", summary: `${n}` });
  });
  await logOnce({ ...shop, account: "the second" });
  const [image, target] = [openSqlite(":memory:"), await testStore()];
  await logOnce({ ...shop, store: target, account: "replaced" });

  await copyStore(shop.store, image);
  await copyStore(image, target);
  const rows = await everyRow(shop.store);
  expect(rows.bookLedger.length).toBeGreaterThan(100);
  expect(await everyRow(target)).toEqual(rows);
});

test("a snapshot does not see what another process commits meanwhile, and does not hold it up", async () => {
  const { shop, settings } = await installation();
  const other = { ...shop, store: await opened(settings) };
  const begun = new EventEmitter();
  const written = once(begun, "read").then(() => logOnce(other));
  const [head, entries] = await shop.store.snapshot(async (q) => {
    const [{ auditSeq }] = await q.select().from(schema.accounts);
    begun.emit("read");
    await written;
    return [auditSeq, await q.select().from(schema.auditLog)];
  });
  expect([entries.length, await written]).toEqual([head, head + 1]);
});

test("a backup is private, leaves nothing else behind, and replaces no file", async () => {
  const it = await installation();
  const file = await it.backUp();
  const written = readFileSync(file);
  await failsWith(it.backUp(file), "file_exists");
  expect(readFileSync(file)).toEqual(written);
  expect([readdirSync(dirname(file)), statSync(file).mode & 0o077]).toEqual([["shop.backup"], 0]);
});

test("a restore refuses a database that is open, or that holds data it was not told to replace", async () => {
  const it = await installation();
  const file = await it.backUp();
  await it.send("payout_send", SMALL);
  const before = await everyRow(it.shop.store);
  await failsWith(restore(it.settings, file, { replace: true, now }), "database_in_use");
  await it.close();
  await failsWith(restore(it.settings, file, { replace: false, now }), "database_not_empty");
  await it.open();
  expect(await everyRow(it.shop.store)).toEqual(before);
});

test("what a restore replaces is kept as a backup, and the log says how far it had got", async () => {
  const it = await installation();
  const file = await it.backUp();
  await it.send("payout_send", SMALL);
  await saveCheckpoint(it.shop, it.settings.dataDir);
  const { entries: reached } = await verify(it);

  const { replaced } = await it.restore(file);
  expect((await verify(it)).intact).toBe(true);
  const { entries } = await searchEntries(it.shop, { event: "restore" });
  expect(entries[0].summary).toContain(`had reached entry ${reached}`);
  await it.restore(replaced);
  expect((await searchEntries(it.shop, { event: "action.auto_approved" })).entries).toHaveLength(1);
  expect((await verify(it)).intact).toBe(true);
});

test("a cut in the log still shows after a backup and a restore", async () => {
  const it = await installation();
  const { accounts, auditLog } = schema;
  const [head] = await it.shop.store.read((q) => q.select().from(accounts));
  const seq = await logOnce(it.shop);
  await saveCheckpoint(it.shop, it.settings.dataDir);
  await it.shop.store.tx(async (q) => {
    await q.delete(auditLog).where(eq(auditLog.seq, seq));
    await q.update(accounts).set(head);
  });
  const { verdicts } = await it.restore(await it.backUp(), { lost: true });
  expect([verdicts[0].intact, (await verify(it)).intact]).toEqual([false, false]);
});

test("a restore gives no access back", async () => {
  const it = await installation();
  const add = (q, name) => addKey(q, { name, role: "approver" }, change);
  await it.shop.store.tx(async (q) => {
    await issueSession(q, "cookie", (await add(q, "Stays")).row.hash, now);
    await add(q, "Left");
    await add(q, "Gone");
  });
  const file = await it.backUp();
  const successor = await it.shop.store.tx(async (q) => {
    for (const name of ["Left", "Gone"]) await revokeKey(q, name, change);
    return add(q, "Left");
  });
  expect((await it.restore(file)).keysInForce).toEqual(["Left", "Stays"]);
  const left = (await it.shop.store.read(listKeys)).filter(({ name }) => name === "Left");
  expect(left.filter(({ revokedAt }) => !revokedAt).map(({ hash }) => hash)).toEqual([successor.row.hash]);
  expect(left).toHaveLength(2);
  const gone = (await it.shop.store.read(listKeys)).find(({ name }) => name === "Gone");
  expect(gone.revokedAt).toBe(change.at);
  expect(await it.shop.store.read((q) => q.select().from(schema.sessions))).toEqual([]);
});

test("an account that had done nothing before the backup is paused too", async () => {
  const settings = { ...(await emptyPlace()), secret: "a shared secret" };
  const file = join(scratchFolder(), "new.backup");
  await backUp({ store: await opened(settings), secret: settings.secret, settings }, file, now);
  const target = { ...(await emptyPlace()), secret: settings.secret };
  await restore(target, file, { replace: false, now, account: "live:1" });
  const rows = await (await opened(target)).read((q) => q.select().from(schema.accounts));
  expect(rows).toMatchObject([{ id: "live:1", pausedSince: now }]);
});

describe("a restore changes nothing, given", () => {
  const edit = (from, to) => (bytes) => Buffer.from(bytes.toString("latin1").replace(from, to), "latin1");
  const flip = (bytes) => bytes.map((byte, at) => (at === bytes.length - 500 ? ~byte : byte));
  test.each([
    ["an empty file", () => "", /not a PayPilot backup/],
    ["a file that was cut short", (bytes) => bytes.subarray(0, -100), /damaged or cut short/],
    ["a flipped byte", flip, /damaged or cut short/],
    ["a later date written in", edit('"taken_at":"2026', '"taken_at":"2027'), /changed/],
    ["a later format", edit('backup":1', 'backup":2'), /newer PayPilot/],
    ["another secret", (bytes) => bytes, /another secret/, { secret: "not the one" }],
  ])("%s", async (_, spoil, message, settings = {}) => {
    const file = await (await installation()).backUp();
    writeFileSync(file, spoil(readFileSync(file)));
    const target = { ...(await emptyPlace()), ...settings };
    await expect(restore(target, file, { replace: true, now })).rejects.toThrow(message);
    expect(readdirSync(target.dataDir)).toEqual([]);
    expect(await isEmpty(await opened(target))).toBe(true);
  });
});

test("a secret from the settings is never written into a backup", async () => {
  const it = await installation({ secret: "from a secret store" });
  const file = await it.backUp();
  expect(readFileSync(file, "latin1")).not.toContain(it.shop.secret);
  const bare = await emptyPlace({ postgres: false });
  await expect(restore(bare, file, { replace: false, now })).rejects.toThrow("PAYPILOT_SECRET");
});

test("an evidence file comes back from a backup, byte for byte", async () => {
  const it = await installation();
  const bytes = Buffer.from("%PDF-\0\xff", "latin1");
  const file = await saveEvidence(it.shop, "a.pdf", bytes);
  await it.restore(await it.backUp(), { lost: true });
  expect(Buffer.from(await (await openEvidence(it.shop, file)).arrayBuffer())).toEqual(bytes);
});
