import { describe, expect, test } from "vitest";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { resolve } from "@/lib/engine/resolve";
import { takeBackPayout } from "@/lib/features/payouts/take-back";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { runTool } from "@/lib/tools/run-tool";
import { AGENT, APPROVER, testShop } from "../support/shop";
import { inChat, lines, moved, sent, warnings } from "./records";

const NORTHWIND = "billing@northwind.example";
const toNorthwind = (value) => `payout ${value} USD ${NORTHWIND}`;

async function withVendors(payout = {}) {
  const t = await testShop({ policy: { ...SAMPLE_POLICY, payout: { ...SAMPLE_POLICY.payout, ...payout } } });
  return {
    ...t,
    pay: (args, origin = {}) => t.call("payout_send", { vendor: "Northwind", ...args }, origin),
  };
}

test("seven attempts give two payouts, and five refusals with no request to PayPal", async () => {
  const { pay, confirm, work, reload, sim } = await withVendors({ max_per_24h: { USD: "600.00" } });
  const small = await pay({ amount: "42.50", deal: "PO-1" });
  expect(small.action).toMatchObject({ approval: "policy", status: "submitted" });
  const large = await pay({ amount: "250.00", deal: "PO-2" });
  expect([large.action.status, moved(sim).length]).toEqual(["pending", 1]);
  await confirm(large);
  await work(MINUTE_MS);
  expect([(await reload(small)).status, (await reload(large)).status]).toEqual(["succeeded", "succeeded"]);

  const requests = sim.requests.length;
  for (const [args, code] of [
    [{ amount: "2500.00" }, "over_payment_cap"],
    [{ amount: "400.00" }, "over_daily_cap"],
    [{ amount: "42.50", email: "billing@n0rthwind.example" }, "payee_mismatch"],
    [{ amount: "42.50", vendor: "Shady Supplies" }, "unknown_vendor"],
    [{ amount: "45.00", deal: "po 1" }, "deal_already_paid"],
  ]) {
    expect(await pay(args)).toMatchObject({ status: "refused", error: { code } });
  }
  expect(sim.requests.length).toBe(requests);
  expect(moved(sim)).toEqual([toNorthwind("42.50"), toNorthwind("250.00")]);
});

describe("a payout", () => {
  test("shows its memo on the card, and sends the vendor that memo", async () => {
    const { pay, confirm, sim } = await withVendors();
    const asked = await pay({ amount: "250", deal: 8841, memo: "Kraft boxes, June" });
    expect(asked.action).toMatchObject({ summary: "Pay $250.00 to Northwind Paper", direction: "out" });
    expect(lines(asked)).toEqual({
      To: `Northwind Paper <${NORTHWIND}>`,
      Deal: "8841",
      "Memo to the vendor": "Kraft boxes, June",
    });
    await confirm(asked);
    expect(Object.values(sim.state.payouts)).toMatchObject([
      { email: NORTHWIND, minor: 25_000, note: "Kraft boxes, June" },
    ]);
  });

  test.each([
    ["deny", "payout_denied"],
    ["fail", "payout_failed"],
  ])("that is accepted and then meets %s is never called paid, and frees its deal", async (kind, code) => {
    const { pay, reload, work, sim } = await withVendors();
    sim.faults.add({ on: "payout.create", kind });
    const asked = await pay({ amount: "50", deal: "PO-9" });
    expect([asked.status, asked.action.status]).toEqual(["pending", "submitted"]);
    await work(MINUTE_MS);
    expect(await reload(asked)).toMatchObject({ status: "failed", error: { code } });
    expect((await pay({ amount: "50", deal: "PO-9" })).action.action_id).not.toBe(asked.action.action_id);
  });

  test("that the balance cannot cover fails, and says so", async () => {
    const { pay, sim } = await withVendors();
    sim.given.transfer({ amount: "9990.00" });
    expect(await pay({ amount: "50" })).toMatchObject({
      status: "error",
      error: { details: { issue: "INSUFFICIENT_FUNDS" } },
    });
  });

  test("from an account without Payouts says how to get them", async () => {
    const { pay, sim } = await withVendors();
    sim.given.lacks("payouts");
    const { error } = await pay({ amount: "50" });
    expect(error).toMatchObject({
      code: "paypal_feature_missing",
      message: expect.stringMatching(/Ask PayPal for access/),
    });
  });

  test.each([
    [{ vendor: "billing@evil.example" }, "unknown_vendor"],
    [{ vendor: "Evil Ltd", email: NORTHWIND }, "unknown_vendor"],
    [{ amount: "€50" }, "currency_not_allowed"],
  ])("for %j is refused, though one of its size has just been made", async (args, code) => {
    const { pay, sim } = await withVendors();
    await pay({ amount: "50" });
    expect(await pay({ amount: "50", ...args })).toMatchObject({ status: "refused", error: { code } });
    expect(moved(sim)).toHaveLength(1);
  });

  test("takes no description from a model as its deal", async () => {
    const { pay } = await withVendors();
    const { error } = await pay(
      { amount: "50", deal: "March rent" },
      inChat("Pay Northwind 50 for March rent"),
    );
    expect(error).toMatchObject({ code: "invalid_arguments", message: expect.stringMatching(/"memo"/) });
    expect((await pay({ amount: "50", deal: "RENT-03" }, inChat("Pay Northwind 50"))).action.status).toBe(
      "pending",
    );
  });
});

describe("an unclaimed payout", () => {
  async function unclaimed() {
    const t = await withVendors();
    t.sim.given.unregistered(NORTHWIND);
    const asked = await t.pay({ amount: "80", deal: "PO-3" });
    await t.work(MINUTE_MS);
    return {
      ...t,
      asked,
      takeBack: (caller = APPROVER) => takeBackPayout(t.shop, caller, asked.action.action_id),
    };
  }

  test("stays submitted and holds its deal, until the vendor claims it", async () => {
    const { pay, asked, reload, work, sim } = await unclaimed();
    const waiting = await reload(asked);
    expect(waiting).toMatchObject({
      status: "submitted",
      outcome: expect.stringMatching(/unclaimed/),
      result: { can_take_back: true },
    });
    expect((await pay({ amount: "81", deal: "PO-3" })).error.code).toBe("deal_already_paid");
    sim.given.payoutClaimed(waiting.result.item_id);
    await work(30_000);
    expect(await reload(asked)).toMatchObject({ status: "succeeded", result: { can_take_back: false } });
  });

  test("fails when it returns after 30 days", async () => {
    const { asked, reload, work } = await unclaimed();
    await work(31 * DAY_MS);
    expect(await reload(asked)).toMatchObject({ status: "failed", error: { code: "payout_returned" } });
  });

  test("is taken back once, by an approver and no agent, and frees its deal", async () => {
    const { takeBack, pay, sim } = await unclaimed();
    await expect(takeBack(AGENT)).rejects.toMatchObject({ code: "forbidden" });
    await Promise.all([takeBack(), takeBack()]);
    expect(await takeBack()).toMatchObject({
      action: { status: "failed", error: { code: "payout_returned" }, result: { can_take_back: false } },
      take_back: { status: "succeeded", requested_by: "Arun" },
    });
    expect(sent(sim, "payout_item.cancel")).toHaveLength(1);
    expect(sim.state.balances.USD).toBe(1_000_000);
    expect((await pay({ amount: "80", deal: "PO-3" })).repeated).toBeUndefined();
  });

  test("is not taken back once it has been claimed", async () => {
    const { takeBack, asked, reload, sim } = await unclaimed();
    sim.given.payoutClaimed((await reload(asked)).result.item_id);
    await expect(takeBack()).rejects.toMatchObject({
      code: "not_unclaimed",
      message: expect.stringMatching(/is paid/),
    });
    expect(sent(sim, "payout_item.cancel")).toEqual([]);
  });

  test("is found to be back when the reply to taking it back is lost", async () => {
    const { takeBack, asked, reload, work, sim } = await unclaimed();
    sim.faults.add({ on: "payout_item.cancel", kind: "lose_reply" });
    const { take_back } = await takeBack();
    expect(take_back.status).toBe("unknown");
    await work(30_000);
    expect([(await reload(take_back)).status, (await reload(asked)).status]).toEqual(["succeeded", "failed"]);
  });
});

describe("asking twice", () => {
  test("with another memo, or the vendor's address for their name, is the same payout", async () => {
    const { pay, sim } = await withVendors();
    await pay({ amount: "50", memo: "Boxes" });
    expect((await pay({ vendor: NORTHWIND, amount: "$50.00", memo: "For the boxes" })).repeated).toBe(true);
    expect(moved(sim)).toHaveLength(1);
  });

  test("for a deal is a repeat, and repeat does not pay it again", async () => {
    const { pay } = await withVendors();
    const first = await pay({ amount: "50", deal: "PO-4" });
    expect((await pay({ amount: "50", deal: "PO-4" })).repeated).toBe(true);
    const { error } = await pay({ amount: "50", deal: "PO-4", repeat: true });
    expect(error).toMatchObject({
      code: "deal_already_paid",
      details: { earlier: { action_id: first.action.action_id } },
    });
  });

  test("under another deal goes ahead for a program, and waits with a warning for a model", async () => {
    const { pay } = await withVendors();
    await pay({ amount: "50", deal: "PO-5" });
    expect((await pay({ amount: "50", deal: "PO-6" })).action.status).toBe("submitted");
    const invented = await pay({ amount: "50", deal: "PO-7" }, { channel: "mcp" });
    expect([invented.action.status, warnings(invented)]).toEqual(["pending", ["possible_duplicate"]]);
  });
});

describe("a lost reply", () => {
  test("is followed, through PayPal's refusal of the used batch id, to that batch", async () => {
    const { pay, reload, work, sim } = await withVendors();
    sim.faults.add({ on: "payout.create", kind: "lose_reply" });
    const asked = await pay({ amount: "50" });
    expect(asked.action.status).toBe("unknown");
    await work(MINUTE_MS);
    const [first, second] = sent(sim, "payout.create");
    expect([second.status, second.body]).toEqual([400, first.body]);
    expect(await reload(asked)).toMatchObject({
      status: "succeeded",
      paypal_id: sim.movements()[0].sourceId,
    });
    expect(moved(sim)).toEqual([toNorthwind("50.00")]);
  });

  test("to a payout of 500 counts all the day that it is unknown, and for 24 hours after it is found", async () => {
    const { pay, confirm, work, shop, sim } = await withVendors();
    const { action } = await pay({ amount: "500" });
    sim.faults.add({ on: "payout.create", kind: "lose_reply" });
    await confirm(action);
    await work(DAY_MS + HOUR_MS);
    const other = async (amount) => (await pay({ vendor: "Riverbed", amount })).error?.code;
    expect([await other("300"), await other("201")]).toEqual([undefined, "over_daily_cap"]);

    await resolve(shop, APPROVER, action.action_id, "succeeded", "It is in Activity.");
    await work(23 * HOUR_MS);
    expect([await other("300"), await other("201")]).toEqual([undefined, "over_daily_cap"]);
    await work(HOUR_MS + 1);
    expect([await other("300"), await other("500")]).toEqual([undefined, undefined]);
    expect(sent(sim, "payout.create")).toHaveLength(1);
  });
});

test("a model that looks for a vendor among the customers is told so, and the screen names no tool", async () => {
  const { shop } = await withVendors();
  const search = (args) => runTool(shop, { caller: AGENT, channel: "mcp" }, "payment_search", args);
  const { call, forModel } = await search({ customer: "Northwind" });
  expect(forModel.result.notice).toMatch(/^"Northwind" is a vendor: .* payout_send/);
  expect(forModel.result.notice).not.toMatch(/spelling/);
  expect(call.result.notice).toMatch(/^No customer/);
  expect((await search({ customer: "Southwind" })).forModel.result.notice).toMatch(/^No customer/);
  expect((await search({ customer: "Northwind", kind: "sent" })).forModel.result.notice).not.toMatch(
    /vendor/,
  );
});
