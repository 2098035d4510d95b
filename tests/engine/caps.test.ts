import { describe, expect, test } from "vitest";
import { accounts } from "@/db/schema";
import { entriesAfter } from "@/lib/audit/read";
import { cancel } from "@/lib/engine/cancel";
import { previewSpend, reportPolicy } from "@/lib/engine/policy-report";
import { resolve } from "@/lib/engine/resolve";
import { savePolicy } from "@/lib/policy/source";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { APPROVER, OWNER, testShop } from "../support/shop";

const northwind = { name: "Northwind Paper", email: "billing@northwind.example" };
const policy = {
  version: 1,
  payout: { max_per_24h: { USD: "1000.00" }, auto_approve_up_to: { USD: "100.00" } },
  vendors: [northwind],
};

async function payer() {
  const rig = await testShop({ policy });
  let deals = 0;
  return {
    ...rig,
    pay: (amount, more) =>
      rig.call("payout_send", { vendor: "Northwind", amount, deal: `B-${++deals}`, ...more }),
    used: async () => (await reportPolicy(rig.shop)).caps[0].used.value,
    change: (more) => savePolicy(rig.shop, OWNER, { ...policy, ...more }),
  };
}

describe("the daily cap", () => {
  test("holds against 30 payouts at once", async () => {
    const { pay, sim } = await payer();
    const calls = await Promise.all(Array.from({ length: 30 }, () => pay("90")));
    expect(calls.filter(({ error }) => error?.code === "over_daily_cap")).toHaveLength(19);
    expect(sim.movements()).toHaveLength(11);
  });

  test("counts what waits, until it is cancelled or expires", async () => {
    const { shop, pay, used, advance } = await payer();
    const first = await pay("600");
    await pay("400");
    expect((await pay("0.01")).error.code).toBe("over_daily_cap");
    await cancel(shop, APPROVER, first.action.action_id);
    expect(await used()).toBe("400.00");
    advance(10 * MINUTE_MS);
    expect(await used()).toBe("0.00");
  });

  test("counts a payout once, for 24 hours from its acceptance", async () => {
    const { pay, confirm, used, work } = await payer();
    expect((await confirm(await pay("1000"))).status).toBe("submitted");
    await work(HOUR_MS);
    await work(23 * HOUR_MS - 1);
    expect(await used()).toBe("1000.00");
    await work(1);
    expect(await used()).toBe("0.00");
  });

  test("counts an unknown payout all along, and for 24 hours after it is found", async () => {
    const { shop, sim, pay, confirm, used, work, advance, reload } = await payer();
    const card = await pay("500");
    sim.faults.add({ on: "payout.create", kind: "lose_reply" });
    await confirm(card);
    advance(2 * DAY_MS);
    expect([(await reload(card)).status, await used()]).toEqual(["unknown", "500.00"]);
    await work();
    await resolve(shop, APPROVER, card.action.action_id, "succeeded", "It is under Activity");
    advance(DAY_MS - 1);
    expect([(await reload(card)).status, await used()]).toEqual(["succeeded", "500.00"]);
  });

  test("gets back what failed", async () => {
    const { sim, pay, used, work } = await payer();
    sim.faults.add({ on: "payout.create", kind: "deny" });
    await pay("50");
    await work(MINUTE_MS);
    expect(await used()).toBe("0.00");
  });
});

describe("a change of policy", () => {
  test.each([
    [{ payout: { max_per_24h: { USD: "200.00" } } }, "over_daily_cap"],
    [{ vendors: [] }, "unknown_vendor"],
    [{ vendors: [{ ...northwind, email: "new@northwind.example" }] }, "payee_mismatch"],
  ])("to %j cancels a waiting card at its Confirm", async (more, code) => {
    const { sim, pay, change, confirm, reload } = await payer();
    const card = await pay("300");
    await change(more);
    await expect(confirm(card)).rejects.toMatchObject({ code });
    expect([(await reload(card)).status, sim.movements()]).toEqual(["cancelled", []]);
  });

  test("makes the first payout to a new address wait, and does not free a paid deal", async () => {
    const { pay, change, confirm, advance } = await payer();
    await pay("10", { deal: "INV-7" });
    advance(2 * DAY_MS);
    await change({ vendors: [{ ...northwind, email: "new@northwind.example" }] });
    expect((await pay("10", { deal: "inv 7" })).error.code).toBe("deal_already_paid");
    const first = await pay("20");
    expect(first.action).toMatchObject({ status: "pending", warnings: [{ code: "new_payee" }] });
    await confirm(first);
    expect((await pay("30")).action.approval).toBe("policy");
  });

  test("is the owner's alone, is logged in words, and cannot undo another's", async () => {
    const { shop, change } = await payer();
    const { revision } = await reportPolicy(shop);
    await expect(savePolicy(shop, APPROVER, policy)).rejects.toMatchObject({ code: "forbidden" });
    await change({ payout: { max_per_24h: { USD: "200.00" } } });
    expect((await entriesAfter(shop, 1))[0].summary).toContain(
      "cap per 24 hours in USD from $1,000.00 to $200.00",
    );
    await expect(savePolicy(shop, OWNER, policy, { revision })).rejects.toMatchObject({
      code: "policy_changed",
    });
  });

  test("can lengthen a card's life", async () => {
    const { pay, change, confirm, work } = await payer();
    await change({ approvals: { ttl_seconds: 7200 } });
    const card = await pay("300");
    await work(HOUR_MS);
    expect((await confirm(card)).status).toBe("submitted");
  });
});

test.each([
  [{ amount: "100" }, "automatic"],
  [{ amount: "101" }, "waits"],
  [{ amount: "1001" }, "refused"],
  [{ amount: "5", email: "thief@evil.example" }, "refused"],
])("the preview of %j is %s, as the real thing then is", async (trial, verdict) => {
  const { shop, pay, used } = await payer();
  const preview = await previewSpend(shop, { kind: "payout", vendor: "Northwind", ...trial });
  expect([preview.verdict, await used()]).toEqual([verdict, "0.00"]);
  const { action, error } = await pay(trial.amount, trial);
  expect(preview.rule).toBe(action?.rule ?? error.message);
});

test.each([
  ["paused after a restore", { pausedSince: 1 }, []],
  ["resumed, with PayPal yet to report", { gapFrom: 1, gapUntil: 2 }, ["after_restore"]],
])("%s, the preview of a small payout waits as the real thing does", async (_, state, codes) => {
  const { shop, pay } = await payer();
  await shop.store.tx((q) => q.update(accounts).set(state));
  const { verdict, rule, warnings } = await previewSpend(shop, {
    kind: "payout",
    vendor: "Northwind",
    amount: "5",
  });
  expect([verdict, warnings.map(({ code }) => code)]).toEqual(["waits", codes]);
  expect((await pay("5")).action).toMatchObject({ status: "pending", rule, warnings });
});
