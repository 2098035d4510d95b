import { eq } from "drizzle-orm";
import { describe, expect, test } from "vitest";
import { actions } from "@/db/schema";
import { askAgain } from "@/lib/engine/ask-again";
import { cancel } from "@/lib/engine/cancel";
import { sendQueued } from "@/lib/engine/queue";
import { savePolicy } from "@/lib/policy/source";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { payRun, RUN, refusedWith, vendors, warningsOn } from "../support/pay-run";
import { APPROVER, OWNER } from "../support/shop";
import { simulatedShop } from "../support/simulated-shop";

describe("a batch", () => {
  test("waits whatever the limit, leaves out what the policy refuses, and pays the rest once", async () => {
    const { ask, run, confirm, work, ends, moved } = await payRun({
      payout: { max_per_24h: { USD: "99" }, auto_approve_up_to: { USD: "99" } },
    });
    const batch = await ask([...RUN, "Eve 500"]);
    await work(MINUTE_MS);
    expect(batch.action.batch).toMatchObject({ count: 3, left_out: 1, totals: [{ value: "60.00" }] });
    await refusedWith(confirm(batch), "needs_acknowledgement");
    await refusedWith(ask(["Ana 21", "Ben 19"]), "over_daily_cap");
    expect(moved()).toEqual([]);
    expect(await run(batch)).toMatchObject({ status: "succeeded", outcome: "3 paid, 1 left out." });
    expect([await ends(batch), moved()]).toEqual([
      ["succeeded", "succeeded", "succeeded", "unknown_vendor"],
      [10, 20, 30],
    ]);
  });

  test("waits though it has no warning, and its queued rows keep their share of the daily cap", async () => {
    const { ask, confirm } = await payRun({
      payout: { max_per_24h: { USD: "99" }, auto_approve_up_to: { USD: "99" } },
    });
    const batch = await ask(RUN);
    expect(batch.action).toMatchObject({ status: "pending", warnings: [] });
    await confirm(batch);
    await refusedWith(ask(["Ana 40"]), "over_daily_cap");
  });

  test("a row in flight at a Stop does not go back into the queue when PayPal turns it away", async () => {
    const { shop, sim, ask, confirm, work, moved } = await payRun();
    // One more than are sent at once.
    const batch = await ask(Array.from({ length: 9 }, (_, index) => `Ana ${index + 1}`));
    await confirm(batch);
    const held = [];
    const intercept = (request, pass) =>
      request.url.endsWith("/payouts")
        ? new Promise((go) => held.push(go)).then(() => pass(request))
        : pass(request);
    const round = sendQueued(simulatedShop(shop.store, sim, { intercept }));
    await expect.poll(() => held).toHaveLength(8);
    await cancel(shop, APPROVER, batch.action.action_id);
    sim.faults.add({ on: "payout.create", kind: "status", status: 429, times: 8 });
    for (const go of held) go();
    await round;
    await work(MINUTE_MS);
    expect(moved()).toEqual([]);
  });

  test("a row taken off its card makes it stale", async () => {
    const { shop, ask, confirm } = await payRun();
    const batch = await ask(RUN);
    await shop.store.tx((q) => q.update(actions).set({ status: "left_out" }).where(eq(actions.rowNumber, 2)));
    await refusedWith(confirm(batch), "stale");
  });

  test("needs two approvers for its total", async () => {
    const { ask, confirm, work, moved } = await payRun({ approvals: { two_approvers_above: { USD: "59" } } });
    const batch = await ask(RUN);
    await confirm(batch);
    await work();
    expect(moved()).toEqual([]);
    await confirm(batch, [], OWNER);
    await work();
    expect(moved()).toEqual([10, 20, 30]);
  });

  test("two servers, a 429 and a lost reply fail no row and pay none twice", async () => {
    const { shop, sim, ask, confirm, work, reload, moved } = await payRun();
    const batch = await ask(RUN);
    sim.faults.add({ on: "payout.create", kind: "status", status: 429, times: 4 });
    sim.faults.add({ on: "payout.create", kind: "lose_reply" });
    await confirm(batch);
    await Promise.all([sendQueued(shop), sendQueued({ ...shop })]);
    expect((await reload(batch)).status).toBe("executing");
    for (let round = 0; round < 5; round++) await work(MINUTE_MS);
    expect([(await reload(batch)).status, moved()]).toEqual(["succeeded", [10, 20, 30]]);
  });

  test.each([
    ["Stop", ({ shop }, { action }) => cancel(shop, APPROVER, action.action_id)],
    ["a day", ({ advance }) => advance(DAY_MS)],
  ])("%s ends the rows that were never sent", async (_, interrupt) => {
    const rig = await payRun();
    const batch = await rig.ask(RUN);
    rig.sim.faults.add({ on: "payout.create", kind: "status", status: 429, skip: 1, times: 2 });
    await rig.confirm(batch);
    await rig.work();
    await interrupt(rig, batch);
    await rig.work(MINUTE_MS);
    expect([(await rig.reload(batch)).outcome, rig.moved().length]).toEqual(["1 paid, 2 stopped.", 1]);
  });

  test("a row whose vendor's address changes, or that is edited in the database, after the Confirm is not sent", async () => {
    const { shop, ask, confirm, work, ends, moved } = await payRun();
    const batch = await ask(RUN);
    await confirm(batch);
    await savePolicy(shop, OWNER, {
      version: 1,
      vendors: [{ name: "Ana", email: "new@vendor.example" }, ...vendors.slice(1)],
    });
    const plan = { vendor: vendors[1], amount: { minor: 90000, currency: "USD" } };
    await shop.store.tx((q) => q.update(actions).set({ plan }).where(eq(actions.rowNumber, 2)));
    await work();
    expect([await ends(batch), moved()]).toEqual([["payee_mismatch", "stale", "submitted"], [30]]);
  });

  test("a row slipped into its card makes it stale", async () => {
    const { shop, ask, confirm } = await payRun({ payout: { max_per_payment: { USD: "25" } } });
    const batch = await ask(RUN);
    await shop.store.tx((q) => q.update(actions).set({ status: "pending" }));
    await refusedWith(confirm(batch, ["rows_left_out"]), "stale");
  });

  test("once expired, it is drawn again without what was paid meanwhile", async () => {
    const { shop, ask, run, work, ends } = await payRun();
    const old = await ask(RUN);
    await work(HOUR_MS);
    await run(await ask(["Ben 20"]));
    expect(await ends(await askAgain(shop, APPROVER, old.action.action_id))).toEqual([
      "pending",
      "already_done",
      "pending",
    ]);
  });
});

describe("the same list again", () => {
  test("sends only what failed, and of two equal rows only the one that did", async () => {
    const { sim, ask, run, ends, moved } = await payRun();
    const list = ["Ana 10", "Ana 10", "Ben 20 B-7"];
    const first = await ask(list);
    expect(warningsOn(first)).toEqual(["possible_duplicate"]);
    await refusedWith(ask(list), "nothing_to_do");
    sim.faults.add({ on: "payout.create", kind: "status", status: 422 });
    expect(await run(first)).toMatchObject({ status: "failed", outcome: "2 paid, 1 failed." });
    const second = await ask(list);
    expect(await ends(second)).toEqual(["already_done", "pending", "already_done"]);
    await run(second);
    expect(moved()).toEqual([10, 10, 20]);
  });

  test.each([
    [{}, 24 * DAY_MS, {}, "nothing_to_do"],
    [{}, 26 * DAY_MS, {}, []],
    [{}, HOUR_MS, { repeat: true }, "nothing_to_do"],
    [{}, 2 * DAY_MS, { repeat: true }, ["possible_duplicate"]],
    [{ period: "2026-06-12" }, HOUR_MS, { period: "2026-06-19" }, []],
    [{ period: "2026-06" }, 400 * DAY_MS, { period: "2026-06" }, "nothing_to_do"],
    [{}, 7 * DAY_MS, { period: "2026-06" }, "nothing_to_do"],
  ])("%j, and %i ms later %j: %j", async (first, later, second, expected) => {
    const { ask, run, advance } = await payRun();
    await run(await ask(RUN, first));
    advance(later);
    expect(await ask(RUN, second).then(warningsOn, ({ code }) => code)).toEqual(expected);
  });

  test("counts equal rows one for one, so a third goes where two have gone", async () => {
    const { ask, run, ends } = await payRun();
    await run(await ask(["Ana 10", "Ana 10"]));
    expect(await ends(await ask(["Ana 10", "Ana 10", "Ana 10"]))).toEqual([
      "already_done",
      "already_done",
      "pending",
    ]);
  });

  test("a deal does not hide that its row equals one without, also from a program", async () => {
    const { ask, run } = await payRun();
    await run(await ask(["Ana 10"]));
    expect(warningsOn(await ask(["Ana 10 B-1"], {}, "http"))).toEqual(["possible_duplicate"]);
    expect(warningsOn(await ask(["Ben 20 B-2", "Ben 20"]))).toEqual(["possible_duplicate"]);
    expect(warningsOn(await ask(["Cleo 30 B-3", "Cleo 30 B-4"], {}, "http"))).toEqual([]);
  });

  test("a deal that stands twice in it goes once", async () => {
    const { ask, ends } = await payRun();
    expect(await ends(await ask(["Ana 10 INV-1", "Ana 15 inv1", "Ben 10 INV-1"]))).toEqual([
      "pending",
      "already_done",
      "pending",
    ]);
  });
});
