import { and, eq, gt } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { accounts, auditLog } from "@/db/schema";
import { hashEntry, withLock } from "@/lib/audit/chain";
import { readCheckpoints, saveCheckpoint } from "@/lib/audit/checkpoint";
import { entriesAfter, exportLines } from "@/lib/audit/read";
import { searchEntries } from "@/lib/audit/search";
import { verifyAll } from "@/lib/audit/verify";
import { scratchFolder, testStore } from "../support/store";

async function chainOf(length) {
  const log = { store: await testStore(), account: "shop", secret: "secret", now: () => 0 };
  const folder = scratchFolder();
  const append = (summary, event = "action.proposed") =>
    withLock(log, (tx) => tx.log({ event, actor: "Ana", summary }));
  await Promise.all(Array.from({ length }, (_, index) => append(`Refund $${index}`)));
  await saveCheckpoint(log, folder);
  return {
    log,
    folder,
    append,
    verify: async (secret = log.secret) =>
      (await verifyAll({ ...log, secret }, await readCheckpoints(folder)))[0],
  };
}

const entry = (seq) => eq(auditLog.seq, seq);
const edit = (seq, change) => (q) => q.update(auditLog).set(change).where(entry(seq));

/** Removes the entries after `seq` and winds the head back, as someone who holds the database would. */
const cutAfter = (seq) => async (q) => {
  await q.delete(auditLog).where(gt(auditLog.seq, seq));
  const [last] = await q.select().from(auditLog).where(entry(seq));
  await q.update(accounts).set({ auditSeq: seq, auditHash: last.hash });
};

test("entries written at once form one chain", async () => {
  const { verify } = await chainOf(30);
  expect(await verify()).toEqual({ account: "shop", intact: true, entries: 30, checkpoint: 30 });
});

test.each([
  ["an edited summary", edit(3, { summary: "Refund $900" }), 3],
  ["an edited actor", edit(3, { actor: "Ben" }), 3],
  ["an edited time", edit(3, { at: "2020-01-01T00:00:00.000Z" }), 3],
  ["an edited event", edit(3, { event: "action.cancelled" }), 3],
  ["edited details", edit(3, { details: '{"a":1}' }), 3],
  ["an entry given to another action", edit(3, { actionId: "act_1" }), 3],
  ["a removed entry", (q) => q.delete(auditLog).where(entry(2)), 2],
  ["a removed first entry", (q) => q.delete(auditLog).where(entry(1)), 1],
  [
    "two entries swapped",
    async (q) => {
      for (const [from, seq] of [
        [2, 99],
        [3, 2],
        [99, 3],
      ])
        await edit(from, { seq })(q);
    },
    2,
  ],
  ["a cut tail, with the head wound back", cutAfter(3), 4],
  ["an emptied database", async (q) => [await q.delete(auditLog), await q.delete(accounts)], 1],
  [
    "an edit that is hashed again without the secret",
    async (q) => {
      const [[before], [last]] = [
        await q.select().from(auditLog).where(entry(4)),
        await q.select().from(auditLog).where(entry(5)),
      ];
      const forged = { ...last, summary: "Nothing happened" };
      await edit(5, { ...forged, hash: hashEntry("a guess", before.hash, forged) })(q);
    },
    5,
  ],
])("%s shows", async (_case, tamper, first_bad) => {
  const { log, verify } = await chainOf(5);
  await log.store.tx(tamper);
  expect(await verify()).toMatchObject({ intact: false, first_bad });
});

test("a chain holds only under its own secret", async () => {
  const { verify } = await chainOf(2);
  expect(await verify("another")).toMatchObject({ intact: false, first_bad: 1 });
});

test("a cut still shows after the server has written past it", async () => {
  const { log, folder, append, verify } = await chainOf(5);
  await log.store.tx(cutAfter(3));
  for (const summary of ["one", "two", "three"]) await append(summary);
  await expect(saveCheckpoint(log, folder)).rejects.toMatchObject({ code: "audit_broken" });
  expect(await verify()).toMatchObject({ intact: false, first_bad: 5 });
});

test("text that a database would alter is cleaned before it is hashed", async () => {
  const { log, append, verify } = await chainOf(0);
  await append("nul \u0000, half a pair \ud83d, a reversal \u202e, and 🎉");
  expect(await verify()).toMatchObject({ intact: true, entries: 1 });
  expect((await entriesAfter(log, 0))[0].summary).toBe("nul , half a pair \ufffd, a reversal , and 🎉");
});

test("each account has a chain of its own", async () => {
  const { log, folder } = await chainOf(2);
  await withLock({ ...log, account: "other" }, (tx) =>
    tx.log({ event: "policy.changed", actor: "Ben", summary: "x" }),
  );
  await log.store.tx((q) => q.delete(auditLog).where(and(eq(auditLog.account, "shop"), entry(1))));
  expect(
    (await verifyAll(log, await readCheckpoints(folder))).map(({ account, intact }) => [account, intact]),
  ).toEqual([
    ["other", true],
    ["shop", false],
  ]);
});

describe("reading the log", () => {
  test("a search takes its words as text, in any case and order", async () => {
    const { log, append } = await chainOf(3);
    await append("Took 10% off for Émile", "policy.changed");
    const found = async (query) => (await searchEntries(log, query)).entries.map(({ seq }) => seq);
    expect(await found({ text: "ÉMILE took" })).toEqual([4]);
    expect(await found({ text: "%" })).toEqual([4]);
    expect(await found({ text: "_" })).toEqual([]);
    expect(await found({ event: "action" })).toEqual([3, 2, 1]);
  });

  test("pages and the export each hold every entry once", async () => {
    const { log } = await chainOf(60);
    const first = await searchEntries(log, {});
    const second = await searchEntries(log, { before: first.next });
    const lines = [];
    for await (const line of exportLines(log)) lines.unshift(JSON.parse(line));
    expect([first.entries.length, second.entries.length, second.next]).toEqual([50, 10, null]);
    expect(lines).toEqual([...first.entries, ...second.entries]);
  });
});
