import { expect, test } from "vitest";
import { verifyChain } from "@/lib/audit/verify";
import { createKeyring } from "@/lib/auth/keyring";
import { addKey, revokeKey } from "@/lib/auth/keys";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { reportPolicy } from "@/lib/engine/policy-report";
import { getAction, listRows } from "@/lib/engine/queries";
import { resolve } from "@/lib/engine/resolve";
import { captureLink } from "@/lib/features/checkout/capture-links";
import { closeGap, resumeSending, reviewRestore } from "@/lib/features/restore/review";
import { savePolicy } from "@/lib/policy/source";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { OWNER } from "../support/shop";
import { installation } from "./installation";

const cap = { max_per_24h: { USD: "1000.00" } };
const policy = { ...SAMPLE_POLICY, catalog: [], refund: cap, charge: cap };
const BILL = { vendor: "Northwind Paper", amount: "400", deal: "INV-1001" };
const SMALL = { vendor: "Glaze Works", amount: "10" };

const used = async ({ shop }) =>
  Object.fromEntries((await reportPolicy(shop)).caps.map(({ kind, used }) => [kind, used.value]));
const failsWith = (work, code) => expect(work).rejects.toMatchObject({ code });

/** Backs up, does `meanwhile`, loses the database and restores it. */
async function forget(it, meanwhile) {
  const file = await it.backUp();
  await meanwhile();
  await it.work(MINUTE_MS);
  await it.restore(file, { lost: true });
}

test("a deal that was paid after the backup is not paid again", async () => {
  const it = await installation({ policy });
  await forget(it, () => it.send("payout_send", BILL));

  const again = await it.call("payout_send", BILL);
  await failsWith(it.confirm(again, ["after_restore"]), "sending_paused");
  expect(await reviewRestore(it.shop)).toMatchObject({
    complete: true,
    counted: [{ counts_as: "payout", deal: "INV-1001", amount: { value: "-400.00" } }],
    others: [],
  });

  await resumeSending(it.shop, OWNER);
  await failsWith(it.confirm(again, ["after_restore"]), "deal_already_paid");
  expect(await it.call("payout_send", BILL)).toMatchObject({
    repeated: true,
    action: { status: "succeeded" },
  });
  expect((await used(it)).payout).toBe("400.00");
  it.sim.advance(2 * DAY_MS);
  expect((await used(it)).payout).toBe("0.00");
  expect((await it.call("payout_send", { ...BILL, deal: "inv 1001" })).error.code).toBe("deal_already_paid");
  expect(it.sim.movements()).toHaveLength(1);
  expect((await verifyChain(it.shop)).intact).toBe(true);
  await failsWith(resumeSending(it.shop, OWNER), "already_decided");
});

test("refunds, charges and holds count once each, beside what the backup knew", async () => {
  const it = await installation({ policy });
  it.sim.given.savedMethod({ name: "Maria Santos" });
  const sale = it.sim.given.sale({ name: "John Reyes", amount: "100" });
  await it.send("refund_payment", { payment: sale.id, amount: "1" });
  await forget(it, async () => {
    await it.send("refund_payment", { payment: sale.id, amount: "20" });
    await it.send("payment_charge", { customer: "Maria", amount: "60" });
    const hold = await it.send("payment_charge", { customer: "Maria", amount: "7", hold: true });
    await it.send("hold_capture", { hold: hold.result.hold_id });
    it.sim.given.sale({ name: "A passer-by", amount: "33", at: it.sim.now() });
  });

  const { counted, others } = await reviewRestore(it.shop);
  expect(counted.map(({ amount }) => amount.value).sort()).toEqual(["-20.00", "60.00", "7.00"]);
  expect(others).toContainEqual(expect.objectContaining({ counterparty: "A passer-by", kind: "sale" }));
  await resumeSending(it.shop, OWNER);
  await closeGap(it.shop);
  expect(await used(it)).toEqual({ refund: "21.00", charge: "67.00", payout: "0.00" });
  expect((await it.call("refund_payment", { payment: sale.id, amount: "20" })).repeated).toBe(true);
  expect((await it.call("payment_charge", { customer: "Maria", amount: "60" })).repeated).toBe(true);
});

test("every waiting card expires, and one that was confirmed after the backup gets its receipt", async () => {
  const it = await installation({ policy });
  const [paid, left] = [
    await it.call("payout_send", BILL),
    await it.call("payout_send", { ...SMALL, amount: "200" }),
  ];
  await forget(it, () => it.confirm(paid));
  const statuses = () =>
    Promise.all([paid, left].map(async ({ action }) => (await getAction(it.shop, action.action_id)).status));

  expect(await statuses()).toEqual(["expired", "expired"]);
  await resumeSending(it.shop, OWNER);
  expect(await statuses()).toEqual(["succeeded", "expired"]);
  expect((await used(it)).payout).toBe("400.00");
});

test("what was unanswered at the backup is never sent again, since it may have been paid another way", async () => {
  const it = await installation({ policy });
  it.sim.faults.add({ on: "money", kind: "status", times: Infinity });
  const { action_id } = await it.send("payout_send", BILL);
  it.sim.faults.clear();
  await it.restore(await it.backUp());
  await resumeSending(it.shop, OWNER);
  await it.work(5 * MINUTE_MS);
  expect(it.sim.movements()).toEqual([]);
  expect((await resolve(it.shop, OWNER, action_id, "failed", "Not in PayPal")).status).toBe("failed");
});

test("while reporting lags, nothing goes without a Confirm, and what it shows later is counted", async () => {
  const it = await installation({ policy, simulator: { reportingLagMs: 3 * HOUR_MS } });
  await forget(it, () => it.send("payout_send", BILL));

  const review = await reviewRestore(it.shop);
  expect(review).toMatchObject({ complete: false, counted: [] });
  expect(Date.parse(review.reported_until)).toBe(it.sim.now() - 3 * HOUR_MS);
  await failsWith(resumeSending(it.shop, OWNER), "needs_acknowledgement");
  await resumeSending(it.shop, OWNER, ["incomplete"]);
  await closeGap(it.shop);
  const early = await it.call("payout_send", SMALL);
  expect(early.action).toMatchObject({ status: "pending", warnings: [{ code: "after_restore" }] });
  await failsWith(it.confirm(early), "needs_acknowledgement");
  await it.confirm(early, ["after_restore"]);

  await it.work(4 * HOUR_MS);
  await closeGap(it.shop);
  expect((await used(it)).payout).toBe("410.00");
  expect((await it.call("payout_send", { ...BILL, amount: "399" })).error.code).toBe("deal_already_paid");
  expect((await it.call("payout_send", { ...SMALL, amount: "11" })).action.approval).toBe("policy");
});

test("a payment that PayPal shows as pending is not called paid, and is followed to its end", async () => {
  const it = await installation({ policy });
  it.sim.given.savedMethod({ name: "Maria Santos" });
  it.sim.faults.add({ on: "money", kind: "pend" });
  let paymentId = "";
  await forget(it, async () => {
    paymentId = (await it.send("payment_charge", { customer: "Maria", amount: "60" })).paypal_id;
  });
  await resumeSending(it.shop, OWNER);
  const { action } = await it.call("payment_charge", { customer: "Maria", amount: "60" });
  expect([action.status, (await used(it)).charge]).toEqual(["unknown", "60.00"]);
  it.sim.given.paymentCleared(paymentId);
  await it.work(MINUTE_MS);
  expect((await getAction(it.shop, action.action_id)).status).toBe("succeeded");
});

test("a payout that came back frees its deal", async () => {
  const it = await installation({ policy });
  it.sim.given.unregistered("billing@northwind.example");
  await forget(it, async () => {
    await it.send("payout_send", BILL);
    await it.work(31 * DAY_MS);
  });
  await resumeSending(it.shop, OWNER);
  expect((await it.call("payout_send", BILL)).action.status).toBe("pending");
});

test("a backup taken before an earlier restore was reviewed still answers for the first", async () => {
  const it = await installation({ policy });
  await forget(it, () => it.send("payout_send", BILL));
  it.sim.advance(HOUR_MS);
  await it.restore(await it.backUp());
  expect((await reviewRestore(it.shop)).counted).toHaveLength(1);
});

test("PayPal being down keeps the pause, and an account that has no list resumes on the owner's word", async () => {
  const it = await installation({ policy });
  await it.restore(await it.backUp());
  it.sim.faults.add({ on: "read", kind: "status", times: Infinity });
  await failsWith(resumeSending(it.shop, OWNER, ["incomplete"]), "paypal_unavailable");
  it.sim.faults.clear();

  it.sim.given.lacks("reporting");
  expect(await reviewRestore(it.shop)).toMatchObject({ complete: false, reported_until: undefined });
  await failsWith(resumeSending(it.shop, OWNER), "needs_acknowledgement");
  await resumeSending(it.shop, OWNER, ["incomplete"]);
  expect((await it.call("payout_send", SMALL)).action.approval).toBe("policy");
});

const REFUSED = { on: "read", kind: "status", status: 403 };

test.each([
  ["after the owner has resumed", false],
  ["as the owner resumes", true],
])("a brief 403 from reporting %s does not end the watch", async (_, atResume) => {
  const it = await installation({ policy, simulator: { reportingLagMs: 3 * HOUR_MS } });
  await forget(it, () => it.send("payout_send", BILL));
  if (atResume) it.sim.faults.add(REFUSED);
  await resumeSending(it.shop, OWNER, ["incomplete"]);
  if (!atResume) it.sim.faults.add(REFUSED);
  await closeGap(it.shop);
  expect(it.sim.faults.pending()).toEqual([]);
  expect((await it.call("payout_send", SMALL)).action.warnings).toMatchObject([{ code: "after_restore" }]);

  await it.work(4 * HOUR_MS);
  await closeGap(it.shop);
  expect((await it.call("payout_send", { ...BILL, amount: "399" })).error.code).toBe("deal_already_paid");
});

test("if reporting is gone for good, payments stop waiting for it after a day, and its return still counts", async () => {
  const it = await installation({ policy, simulator: { reportingLagMs: 3 * HOUR_MS } });
  await forget(it, () => it.send("payout_send", BILL));
  await resumeSending(it.shop, OWNER, ["incomplete"]);
  it.sim.faults.add({ ...REFUSED, times: Infinity });
  await closeGap(it.shop);
  await it.work(DAY_MS);
  await closeGap(it.shop);
  it.sim.faults.clear();
  expect((await it.call("payout_send", SMALL)).action.approval).toBe("policy");
  await closeGap(it.shop);
  expect((await it.call("payout_send", { ...BILL, amount: "399" })).error.code).toBe("deal_already_paid");
});

test.each([
  ["before the payout, in an edit that is lost", true],
  ["after the restore", false],
])("a deal stays paid when its vendor gets a new address %s", async (_, editIsLost) => {
  const it = await installation({ policy });
  const email = "pay@new-bank.example";
  const vendors = policy.vendors.map((each) => (each.name === BILL.vendor ? { ...each, email } : each));
  const readdress = () => savePolicy(it.shop, OWNER, { ...policy, version: 1, vendors });
  const again = async (vendor) =>
    (await it.call("payout_send", { ...BILL, vendor, amount: "399" })).error?.code;
  await forget(it, async () => {
    if (editIsLost) await readdress();
    const card = await it.call("payout_send", BILL);
    await it.confirm(card, ["new_payee"]);
  });
  expect((await reviewRestore(it.shop)).counted[0].unlisted_address).toBe(editIsLost ? email : undefined);
  await resumeSending(it.shop, OWNER);
  expect(await again(BILL.vendor)).toBe("deal_already_paid");
  await readdress();
  expect([await again(BILL.vendor), await again(SMALL.vendor)]).toEqual(["deal_already_paid", undefined]);
});

test("the backup's keys are suspended until the owner's review, which can revoke them", async () => {
  const it = await installation({ policy });
  const change = { by: "Test", at: 1 };
  const add = async (name, role) => (await it.shop.store.tx((q) => addKey(q, { name, role }, change))).key;
  const [stays, left] = [await add("Stays", "owner"), await add("Left", "approver")];
  await forget(it, () => it.shop.store.tx((q) => revokeKey(q, "Left", change)));
  const keyring = createKeyring({}, it.shop.store, it.shop.secret, it.shop.now);
  const opens = (key) =>
    keyring.byKey(key, "127.0.0.1").then(
      (holder) => holder?.caller.name,
      ({ message }) => message,
    );

  for (const key of [stays, left]) expect(await opens(key)).toMatch(/suspended.*paypilot sign-in/);
  expect([await keyring.owner(), await keyring.byName("Stays"), await keyring.isKeyless()]).toEqual([
    undefined,
    undefined,
    false,
  ]);
  expect((await reviewRestore(it.shop)).suspended_keys.map(({ name }) => name)).toEqual(["Left", "Stays"]);
  await failsWith(resumeSending(it.shop, OWNER, [], ["Lefty"]), "not_found");
  expect(await opens(left)).toMatch(/suspended/);
  await resumeSending(it.shop, OWNER, [], ["Left"]);
  expect([await opens(stays), await opens(left)]).toEqual(["Stays", undefined]);
});

test("queued rows are cancelled, and those that had gone meanwhile get their receipts", async () => {
  const it = await installation({ policy });
  const list = ["10", "20 B-2", "30"];
  const batch = await it.batch(policy.vendors[0], list);
  await it.confirm(batch);
  const file = await it.backUp();
  it.sim.faults.add({ on: "payout.create", kind: "status", status: 429, skip: 2, times: Infinity });
  await it.work(0);
  it.sim.faults.clear();
  it.sim.advance(MINUTE_MS);
  await it.restore(file, { lost: true });
  await resumeSending(it.shop, OWNER);
  await it.work(MINUTE_MS);

  expect(it.sim.movements()).toHaveLength(2);
  const { rows } = await listRows(it.shop, batch.action.action_id);
  expect(rows.map(({ status }) => status).sort()).toEqual(["cancelled", "succeeded", "succeeded"]);
  expect((await it.batch(policy.vendors[0], list)).action.batch).toMatchObject({ count: 1, left_out: 2 });
});

test("a link that the backup lacks is collected once, when sending resumes, and no stranger's order is", async () => {
  const it = await installation({ policy });
  let orderId = "";
  await forget(it, async () => {
    orderId = (await it.send("checkout_link_create", { amount: "45" })).paypal_id;
  });
  const purchase = { requestId: "another app's", amount: { minor: 900, currency: "USD" } };
  const urls = { returnUrl: "https://other.example/", cancelUrl: "https://other.example/" };
  const strangers = (await it.shop.paypal.write.createCheckout({ ...purchase, ...urls })).id;
  for (const id of [orderId, strangers]) it.sim.given.orderApproved(id, { name: "Ana Reyes" });

  expect(await Promise.all([orderId, orderId, strangers].map((id) => captureLink(it.shop, id)))).toEqual([
    "collecting",
    "collecting",
    undefined,
  ]);
  expect(it.sim.movements()).toEqual([]);
  await resumeSending(it.shop, OWNER);
  await it.work(MINUTE_MS);
  await closeGap(it.shop);
  expect(await captureLink(it.shop, orderId)).toBe("paid");
  expect([it.sim.movements().map(({ value }) => value), (await used(it)).charge]).toEqual([
    ["45.00"],
    "0.00",
  ]);
});
