import { expect, test } from "vitest";
import { verifyChain } from "@/lib/audit/verify";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { reportPolicy } from "@/lib/engine/policy-report";
import { getAction } from "@/lib/engine/queries";
import { resolve } from "@/lib/engine/resolve";
import { closeGap, resumeSending, reviewRestore } from "@/lib/features/restore/review";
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
