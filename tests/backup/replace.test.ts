import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { copyStore } from "@/db/copy";
import { actions, policies } from "@/db/schema";
import { searchEntries } from "@/lib/audit/search";
import { verifyChain } from "@/lib/audit/verify";
import { addKey } from "@/lib/auth/keys";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { askAgain } from "@/lib/engine/ask-again";
import { reportPolicy } from "@/lib/engine/policy-report";
import { getAction, listActions, listRows } from "@/lib/engine/queries";
import { closeGap, resumeSending, reviewRestore } from "@/lib/features/restore/review";
import { currentPolicy, savePolicy } from "@/lib/policy/source";
import { openStore } from "@/lib/server/storage";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { OWNER } from "../support/shop";
import { emptyPlace, installation } from "./installation";

const policy = { ...SAMPLE_POLICY, refund: { max_per_24h: { USD: "1000.00" } } };
const [northwind, ...otherVendors] = policy.vendors;
const moved = { ...northwind, email: "pay@new-bank.example" };
const BILL = { vendor: northwind.name, amount: "400", deal: "PO-1042" };
const LAGGING = { policy, simulator: { reportingLagMs: 3 * HOUR_MS } };

const readdress = (it) =>
  savePolicy(it.shop, OWNER, { ...policy, version: 1, vendors: [moved, ...otherVendors] });
const resume = (it) => resumeSending(it.shop, OWNER, ["incomplete"]);
const payAgain = async (it) => (await it.call("payout_send", { ...BILL, amount: "399" })).error?.code;
const used = async ({ shop }, wanted) =>
  (await reportPolicy(shop)).caps.find(({ kind }) => kind === wanted).used.value;
const statusOf = async (it, { action }) => (await getAction(it.shop, action.action_id)).status;
const addOwner = (it, name) =>
  it.shop.store.tx((q) => addKey(q, { name, role: "owner" }, { by: "Test", at: 1 }));

async function reported(it) {
  await it.work(4 * HOUR_MS);
  await closeGap(it.shop);
}

test("a deal paid since the backup, and the newer policy, are kept before PayPal has reported anything", async () => {
  const it = await installation(LAGGING);
  const file = await it.backUp();
  const paid = await it.send("payout_send", BILL);
  await readdress(it);
  expect(await it.restore(file)).toMatchObject({
    requests: 1,
    policyChanges: [expect.stringContaining(moved.email)],
  });
  await resume(it);

  expect(await payAgain(it)).toBe("deal_already_paid");
  const next = await it.call("payout_send", { vendor: northwind.name, amount: "5" });
  expect(JSON.stringify(next.action.lines)).toContain(moved.email);
  expect(next.action.warnings.map(({ code }) => code)).toEqual(["after_restore", "new_payee"]);
  await reported(it);
  expect(await getAction(it.shop, paid.action_id)).toMatchObject({
    status: "succeeded",
    approvals: { given: [OWNER.name] },
  });
  expect([await used(it, "payout"), it.sim.movements().length]).toEqual(["400.00", 1]);
  const { entries } = await searchEntries(it.shop, { actionId: paid.action_id });
  expect(entries.at(-1).summary).toContain("Olivia asked, Olivia decided");
  expect((await verifyChain(it.shop)).intact).toBe(true);
});

test("a card of the backup keeps its outcome or its successor, and one made since expires", async () => {
  const it = await installation(LAGGING);
  const old = await it.call("payout_send", { ...BILL, deal: "PO-1" });
  await it.work(HOUR_MS);
  const waiting = await it.call("payout_send", { ...BILL, amount: "200" });
  const file = await it.backUp();
  await it.confirm(waiting);
  await it.confirm(await askAgain(it.shop, OWNER, old.action.action_id));
  const since = await it.call("payout_send", { ...BILL, amount: "150", deal: "PO-3" });
  await it.work(MINUTE_MS);
  await it.restore(file);

  expect([await statusOf(it, waiting), await statusOf(it, since)]).toEqual(["succeeded", "expired"]);
  expect(await askAgain(it.shop, OWNER, old.action.action_id)).toMatchObject({
    repeated: true,
    action: { status: "succeeded" },
  });
});

test.each([
  ["before", true],
  ["after", false],
])("of a batch confirmed %s the backup, sent rows are kept and queued ones cancelled", async (_, before) => {
  const it = await installation(LAGGING);
  const earlier = before ? undefined : await it.backUp();
  const batch = await it.batch(northwind, ["10", "20", "30"]);
  await it.confirm(batch);
  const file = earlier ?? (await it.backUp());
  it.sim.faults.add({ on: "payout.create", kind: "status", status: 429, skip: 1, times: 2 });
  await it.work(0);
  await it.restore(file);
  await resume(it);
  await reported(it);

  expect((await getAction(it.shop, batch.action.action_id)).outcome).toBe("1 paid, 2 stopped.");
  expect(it.sim.movements()).toHaveLength(1);
});

test("the refund of an accepted dispute, which has no label, is not counted a second time", async () => {
  const it = await installation({ policy });
  const sale = it.sim.given.sale({ name: "John Reyes", amount: "100" });
  const dispute = it.sim.given.dispute(sale.id);
  const file = await it.backUp();
  await it.send("dispute_respond", { dispute: dispute.id, response: "accept" });
  await it.work(MINUTE_MS);
  await it.restore(file);
  expect((await reviewRestore(it.shop)).counted).toEqual([]);
  await resume(it);
  expect(await used(it, "refund")).toBe("100.00");
});

test("damage in the replaced database unlearns nothing that the backup knows", async () => {
  const it = await installation({ policy });
  const paid = await it.send("payout_send", BILL);
  await it.work(MINUTE_MS);
  const file = await it.backUp();
  await it.shop.store.tx(async (q) => {
    await q
      .update(actions)
      .set({ status: "failed", countsUntil: null })
      .where(eq(actions.id, paid.action_id));
    await q.update(policies).set({ document: "{" });
  });
  await it.restore(file);
  expect(await payAgain(it)).toBe("deal_already_paid");
});

test("a later backup over an earlier database brings its own policy, and suspends its keys", async () => {
  const it = await installation({ policy });
  await addOwner(it, "Olivia");
  const standby = { ...(await emptyPlace()), secret: it.shop.secret };
  const copy = await openStore(standby);
  await copyStore(it.shop.store, copy);
  await copy.close();
  await readdress(it);
  const file = await it.backUp();
  await it.close();
  it.settings = standby;
  expect((await it.restore(file)).suspendedKeys).toEqual(["Olivia"]);
  expect((await currentPolicy(it.shop)).vendors[0]).toEqual(moved);
});

test("over a database that was set up afresh after a loss, nothing of either is lost", async () => {
  const it = await installation(LAGGING);
  await addOwner(it, "Owner");
  await addOwner(it, "Olivia");
  const file = await it.backUp();
  await it.close();
  it.settings = await emptyPlace();
  await it.open();
  await addOwner(it, "Owner");
  await savePolicy(it.shop, OWNER, { version: 1, vendors: [moved] }, { trustAddresses: true });
  await it.send("payout_send", BILL);

  expect(await it.restore(file)).toMatchObject({ keysInForce: ["Owner"], suspendedKeys: ["Olivia"] });
  expect(await currentPolicy(it.shop)).toMatchObject({
    payout: policy.payout,
    vendors: [moved, ...otherVendors],
  });
  expect(await payAgain(it)).toBe("deal_already_paid");
});

test("a later backup over a database that was itself restored counts no payment twice", async () => {
  const it = await installation({ policy });
  const first = await it.backUp();
  const batch = await it.batch(northwind, ["10", "20"]);
  await it.confirm(batch);
  const second = await it.backUp();
  await it.work(0);
  await it.work(MINUTE_MS);
  await it.restore(first, { lost: true });
  await resume(it);
  const recovered = await it.backUp();

  for (const file of [second, recovered]) {
    await it.restore(file);
    await resume(it);
    expect([(await listActions(it.shop)).actions.length, await used(it, "payout")]).toEqual([1, "30.00"]);
    expect((await listRows(it.shop, batch.action.action_id)).rows).toMatchObject(
      Array(2).fill({ status: "succeeded" }),
    );
  }
});

test("a row that never went is not called paid for the recovered rows beside it", async () => {
  const it = await installation({ policy });
  const first = await it.backUp();
  const batch = await it.batch(northwind, ["10", "20"]);
  const second = await it.backUp();
  await it.confirm(batch);
  it.sim.faults.add({ on: "payout.create", kind: "status", status: 422 });
  await it.work(0);
  await it.work(MINUTE_MS);
  await it.restore(first, { lost: true });
  await resume(it);
  await it.restore(second);
  expect(await getAction(it.shop, batch.action.action_id)).toMatchObject({
    status: "failed",
    outcome: "1 paid, 1 stopped.",
  });
});
