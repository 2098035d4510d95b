import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { accounts, actions, auditLog } from "@/db/schema";
import { storageError } from "@/db/store";
import { chainHead, entriesAfter } from "@/lib/audit/read";
import { askAgain } from "@/lib/engine/ask-again";
import { cancel } from "@/lib/engine/cancel";
import { confirm as confirmIn } from "@/lib/engine/confirm";
import { savePolicy } from "@/lib/policy/source";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { AGENT, APPROVER, OWNER, testShop } from "../support/shop";
import { scratchFolder } from "../support/store";

const NO_CONFIRM_UP_TO_5 = { refund: { max_per_24h: { USD: "50" }, auto_approve_up_to: { USD: "5" } } };

/** A sale of 100.00, with a refund of 10.00 that the agent's key has asked for. */
async function parked(options) {
  const rig = await testShop(options);
  const sale = rig.sim.given.sale({ name: "John Reyes", email: "john@buyer.example", amount: "100.00" });
  const other = rig.sim.given.sale({ name: "Mia Chen", amount: "100.00" }).id;
  const ask = (more, caller = AGENT) =>
    rig.call("refund_payment", { payment: sale.id, amount: "10", ...more }, { caller });
  const card = await ask();
  const sent = () => rig.sim.requests.filter(({ call }) => call === "refund");
  return { ...rig, sale, other, ask, sent, card, id: card.action.action_id };
}

const refusedWith = (promise, code) => expect(promise).rejects.toMatchObject({ code });

describe("nothing moves unapproved", () => {
  test("a card waits through any number of the worker's rounds, and then expires", async () => {
    const { card, work, reload, confirm, sent } = await parked();
    await work(10 * MINUTE_MS - 1);
    expect((await reload(card)).status).toBe("pending");
    await work(1);
    await refusedWith(confirm(card), "expired");
    expect(sent()).toEqual([]);
  });

  test("a card is dead when its time is up, though no worker has run", async () => {
    const { card, advance, confirm } = await parked();
    advance(10 * MINUTE_MS);
    await refusedWith(confirm(card), "expired");
  });

  test("a key that may only ask cannot confirm, and a viewer cannot ask", async () => {
    const { card, confirm, ask, sent } = await parked();
    await refusedWith(confirm(card, [], AGENT), "forbidden");
    expect((await ask({ amount: "3" }, { ...AGENT, role: "viewer" })).error.code).toBe("forbidden");
    expect(sent()).toEqual([]);
  });

  test("a key that may not confirm cannot use Confirm to withdraw a card that has gone stale", async () => {
    const { card, confirm, reload, sim, sale } = await parked();
    sim.given.refund(sale.id, { amount: "100.00", daysAgo: 0 });
    await refusedWith(confirm(card, [], { ...AGENT, id: "another" }), "forbidden");
    expect((await reload(card)).status).toBe("pending");
  });

  test("an agent withdraws its own card and nobody else's", async () => {
    const { shop, id, card, confirm } = await parked();
    await refusedWith(cancel(shop, { ...AGENT, id: "another" }, id), "forbidden");
    expect(await cancel(shop, AGENT, id, "Wrong order")).toMatchObject({
      status: "cancelled",
      reason: "Wrong order",
    });
    await refusedWith(confirm(card), "already_decided");
  });

  test("a warning stops the limit from applying, and must be acknowledged", async () => {
    const { ask, other, confirm, sim } = await parked({ policy: NO_CONFIRM_UP_TO_5 });
    expect((await ask({ payment: other, amount: "2" })).action).toMatchObject({
      status: "succeeded",
      approval: "policy",
    });
    const second = await ask({ payment: other, amount: "2", repeat: true });
    await refusedWith(confirm(second), "needs_acknowledgement");
    expect(sim.movements()).toHaveLength(1);
    expect((await confirm(second, ["possible_duplicate"])).status).toBe("succeeded");
  });

  test("the owner can forbid approving one's own request", async () => {
    const { ask, confirm } = await parked({ policy: { approvals: { forbid_self_approval: true } } });
    const own = await ask({ amount: "4" }, APPROVER);
    await refusedWith(confirm(own, [], APPROVER), "self_approval");
    expect((await confirm(own, [], OWNER)).status).toBe("succeeded");
  });

  test("an action of one account is unknown to another", async () => {
    const { shop, id } = await parked();
    await refusedWith(confirmIn({ ...shop, account: "live" }, APPROVER, id), "not_found");
  });

  test("asking again for an expired card makes a new one, which waits whatever the limit", async () => {
    const { shop, id, advance, confirm, sim } = await parked();
    await refusedWith(askAgain(shop, APPROVER, id), "not_expired");
    advance(10 * MINUTE_MS);
    await savePolicy(shop, OWNER, {
      version: 1,
      refund: { max_per_24h: { USD: "50" }, auto_approve_up_to: { USD: "50" } },
    });
    const [again, twice] = [await askAgain(shop, APPROVER, id), await askAgain(shop, APPROVER, id)];
    expect([again.action.status, twice.action.action_id]).toEqual(["pending", again.action.action_id]);
    await confirm(again);
    expect(sim.movements().map(({ value }) => value)).toEqual(["10.00"]);
  });
});

describe("what was shown is what is sent", () => {
  async function editPlan({ shop, id }) {
    const [{ plan }] = await shop.store.read((q) => q.select().from(actions).where(eq(actions.id, id)));
    const edited = { ...plan, amount: { minor: 9000, currency: "USD" } };
    await shop.store.tx((q) => q.update(actions).set({ plan: edited }).where(eq(actions.id, id)));
  }

  test("a plan edited in the database is stale", async () => {
    const rig = await parked();
    await editPlan(rig);
    await refusedWith(rig.confirm(rig.card), "stale");
    expect([(await rig.reload(rig.card)).status, rig.sent()]).toEqual(["cancelled", []]);
  });

  test("a plan edited after its Confirm is not resent", async () => {
    const rig = await parked();
    rig.sim.faults.add({ on: "refund", kind: "disconnect" });
    await rig.confirm(rig.card);
    await editPlan(rig);
    await rig.work(3 * SECOND_MS);
    expect(rig.sim.movements()).toEqual([]);
  });

  test("a payment refunded at PayPal since the card was drawn is stale", async () => {
    const { sim, sale, card, confirm, sent } = await parked();
    sim.given.refund(sale.id, { amount: "95.00", daysAgo: 0 });
    await refusedWith(confirm(card), "stale");
    expect(sent()).toEqual([]);
  });
});

describe("it fails closed", () => {
  test("while PayPal cannot be read, the card stays", async () => {
    const { sim, card, confirm, sent } = await parked();
    sim.faults.add({ on: "read", kind: "status", status: 503, times: Infinity });
    await refusedWith(confirm(card), "paypal_unavailable");
    expect(sent()).toEqual([]);
    sim.faults.clear();
    expect((await confirm(card)).status).toBe("succeeded");
  });

  test("while the policy file cannot be read, nothing is parked or confirmed", async () => {
    const policyFile = join(scratchFolder(), "policy.json");
    writeFileSync(policyFile, '{ "version": 1 }');
    const { card, ask, confirm, reload, sent } = await parked({ policyFile });
    rmSync(policyFile);
    await refusedWith(confirm(card), "policy_unavailable");
    expect(await ask({ amount: "3" })).toMatchObject({
      status: "refused",
      error: { code: "policy_unavailable" },
    });
    expect([(await reload(card)).status, sent()]).toEqual(["pending", []]);
  });

  test("if the log cannot be written, PayPal is not asked", async () => {
    const { shop, card, other, ask, confirm, reload, sent } = await parked({ policy: NO_CONFIRM_UP_TO_5 });
    const [first] = await entriesAfter(shop, 0);
    const { seq } = await chainHead(shop);
    await shop.store.tx((q) => q.insert(auditLog).values({ ...first, seq: seq + 1 }));
    await refusedWith(confirm(card), "storage_unavailable");
    expect((await ask({ payment: other, amount: "3" })).error.code).toBe("storage_unavailable");
    expect([(await reload(card)).status, sent()]).toEqual(["pending", []]);
  });

  test("a database lost after PayPal was asked is no failure, and the receipt comes later", async () => {
    const { shop, sim, id, card, work, reload } = await parked();
    const tx = (job) =>
      sim.movements().length > 0 ? Promise.reject(storageError(new Error("disk full"))) : shop.store.tx(job);
    expect((await confirmIn({ ...shop, store: { ...shop.store, tx } }, APPROVER, id)).status).toBe(
      "executing",
    );
    await work(20 * SECOND_MS);
    expect([(await reload(card)).status, sim.movements().length]).toEqual(["succeeded", 1]);
  });

  test("while sending is paused, a card is not released and no limit applies", async () => {
    const { shop, card, other, ask, confirm, sent } = await parked({ policy: NO_CONFIRM_UP_TO_5 });
    await shop.store.tx((q) => q.update(accounts).set({ pausedSince: shop.now() }));
    await refusedWith(confirm(card), "sending_paused");
    expect([(await ask({ payment: other, amount: "3" })).action.status, sent()]).toEqual(["pending", []]);
  });
});

test("every decision is on the log, with who made it", async () => {
  const { shop, card, other, ask, confirm, work } = await parked({ policy: NO_CONFIRM_UP_TO_5 });
  await ask();
  await confirm(card);
  await ask({ amount: "60" });
  await ask({ payment: other, amount: "2" });
  await cancel(shop, APPROVER, (await ask({ amount: "11" })).action.action_id, "Too much");
  await ask({ amount: "12" });
  await work(10 * MINUTE_MS);
  const entries = await entriesAfter(shop, 0);
  expect(entries.map(({ event, actor }) => `${event} ${actor}`)).toEqual([
    "policy.changed Olivia",
    "action.proposed Buying agent",
    "action.repeated Buying agent",
    "action.confirmed Arun",
    "action.succeeded PayPilot",
    "action.refused Buying agent",
    "action.auto_approved Buying agent",
    "action.succeeded PayPilot",
    "action.proposed Buying agent",
    "action.cancelled Arun",
    "action.proposed Buying agent",
    "action.expired PayPilot",
  ]);
  expect(entries[5].summary).toMatch(/Refund \$60\.00 to John Reyes.*over the cap of \$50\.00/);
});
