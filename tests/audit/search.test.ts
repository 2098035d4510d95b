import { expect, test } from "vitest";
import { accounts, auditLog } from "@/db/schema";
import { FIRST_LINK, hashEntry, withLock } from "@/lib/audit/chain";
import { BATCH_SIZE } from "@/lib/audit/read";
import { searchEntries } from "@/lib/audit/search";
import { verifyChain } from "@/lib/audit/verify";
import { batches } from "@/lib/books/lists";
import { testShop } from "../support/shop";
import { FULL_SIZE } from "../support/size";
import { testStore } from "../support/store";

const emptyLog = async () => ({ store: await testStore(), account: "shop", secret: "secret", now: () => 0 });

test("a search finds what the page shows, however it is typed", async () => {
  const log = await emptyLog();
  for (const summary of ["Paid Émile O’Hara $2,000.00.", "Paid Emil $20,000.00.", "Paid Ben $20.00 (a.*)."])
    await withLock(log, (tx) => tx.log({ event: "action.succeeded", actor: "Ana", summary }));
  const wanted = {
    Emile: [1],
    "o'hara": [1],
    $2000: [1],
    "$2,000.00": [1],
    $20: [3],
    "(a.*)": [3],
    "entry 2": [2],
    "Entry 9": [],
    "#3": [3],
  };
  for (const [text, numbers] of Object.entries(wanted))
    expect(
      (await searchEntries(log, { text })).entries.map(({ seq }) => seq),
      text,
    ).toEqual(numbers);
});

test("a deal finds its outcome, a failed one too, and no other deal's", async () => {
  const vendors = [{ name: "Northwind Paper", email: "billing@northwind.example" }];
  const { shop, call, confirm } = await testShop({ policy: { vendors } });
  const pay = async (deal, amount) => {
    const asked = await call("payout_send", { vendor: "Northwind", amount, deal });
    return confirm(
      asked,
      asked.action.warnings.map(({ code }) => code),
    );
  };
  await pay("PO-78", "10");
  await pay("PO-77", "15000");
  for (const text of ["PO-77", "deal po77"]) {
    const { entries } = await searchEntries(shop, { text });
    expect(entries.map(({ event }) => event)).toEqual([
      "action.failed",
      "action.confirmed",
      "action.proposed",
    ]);
  }
});

const LENGTH = FULL_SIZE ? 200_000 : 5000;

test(`other work gets its turns while ${LENGTH} entries are verified or searched`, async () => {
  const log = await emptyLog();
  let hash = FIRST_LINK;
  const entries = Array.from({ length: LENGTH }, (_, n) => {
    const entry = {
      account: "shop",
      seq: n + 1,
      at: "2026-06-15T16:00:00.000Z",
      event: "action.proposed",
      actor: "Ana",
      actionId: null,
      summary: n % 70 === 0 ? "A rare one" : "Another",
      details: "{}",
    };
    hash = hashEntry(log.secret, hash, entry);
    return { ...entry, hash };
  });
  await log.store.tx(async (q) => {
    for (const batch of batches(entries)) await q.insert(auditLog).values(batch);
    await q.insert(accounts).values({ id: "shop", auditSeq: LENGTH, auditHash: hash });
  });

  async function turnsDuring(work) {
    let turns = 0;
    let next = setImmediate(function count() {
      turns += 1;
      next = setImmediate(count);
    });
    const result = await work().finally(() => clearImmediate(next));
    expect(turns).toBeGreaterThanOrEqual(LENGTH / BATCH_SIZE - 1);
    return result;
  }
  expect(await turnsDuring(() => verifyChain(log))).toMatchObject({ intact: true, entries: LENGTH });
  for (const query of [{ text: "nowhere" }, { event: "policy" }])
    expect(await turnsDuring(() => searchEntries(log, query))).toEqual({ entries: [], next: null });

  const first = await searchEntries(log, { text: "rare", before: 5001 });
  const second = await searchEntries(log, { text: "rare", before: first.next });
  expect([first.entries.length, second.entries.length, second.next]).toEqual([50, 22, null]);
});
