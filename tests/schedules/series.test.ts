import { describe, expect, test } from "vitest";
import { auditLog, schedules } from "@/db/schema";
import { addKey, revokeKey } from "@/lib/auth/keys";
import { askAgain } from "@/lib/engine/ask-again";
import { runSchedules } from "@/lib/features/schedules/run";
import { overviewOf } from "@/lib/features/schedules/views";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { AGENT, OWNER } from "../support/shop";
import { LANDLORD, linesOn, RENT, RETAINER, scheduling, warningsOn } from "./rig";

const WITHIN_LIMIT = { auto_approve_up_to: { USD: "5000" }, max_per_24h: { USD: "5000" } };

describe("the card of a series", () => {
  test("says all that it allows, and waits whatever the limit", async () => {
    const { call, confirm, listed, paid } = await scheduling({
      policy: { payout: { auto_approve_up_to: { USD: "500" }, max_per_24h: { USD: "500" } } },
    });
    const made = await call("payout_send", { ...RENT, start_date: "2026-08-31", memo: "Rent" });
    expect(made.action).toMatchObject({
      status: "pending",
      summary: "Pay $300.00 to Lena Ward every month, 6 times",
      amount: { value: "1800.00", currency: "USD" },
      warnings: [{ code: "standing_order", must_acknowledge: false }],
    });
    expect(linesOn(made)).toEqual({
      To: "Lena Ward <lena@landlord.example>",
      "Each time": "$300.00",
      When: "Every month on the 31st (or the last day of a shorter month), at 09:00 (UTC)",
      "Next dates": "Aug 31, 2026; Sep 30, 2026; Oct 31, 2026",
      Ends: "Jan 31, 2027, after 6 payouts",
      "At most": "$1,800.00 in all",
      "Memo to the vendor": "Rent",
    });
    expect(await listed()).toEqual([]);

    const { status, result } = await confirm(made);
    expect(status).toBe("succeeded");
    expect(result.next_dates).toEqual(["2026-08-31", "2026-09-30", "2026-10-31"]);
    expect(await listed()).toMatchObject([
      { schedule_id: result.schedule_id, status: "active", next_date: "2026-08-31" },
    ]);
    expect(paid()).toEqual([]);
  });

  test.each([
    ["payout_send", { ...RENT, start_date: "2026-06-14" }, "invalid_date", /in the past/],
    ["payout_send", { ...RENT, start_date: "2062-07-01" }, "invalid_date", /5 years/],
    ["payout_send", { ...RENT, start_date: "2027-02-30" }, "invalid_arguments", /not a real date/],
    ["payout_send", { ...RENT, times: undefined }, "invalid_arguments", /needs an end/],
    ["payout_send", { ...RENT, times: 61 }, "invalid_arguments", /at most 60/],
    ["payout_send", { ...RENT, every: "day" }, "invalid_arguments", /not offered: choose week, two_weeks/],
    ["payout_send", { ...RENT, every: undefined }, "invalid_arguments", /"times" needs "every"/],
    ["payout_send", { ...RENT, deal: "B-1" }, "invalid_arguments", /no "deal"/],
    ["payout_send", { ...RENT, vendor: "Stranger" }, "unknown_vendor", /not one of your vendors/],
    ["payout_send", { ...RENT, email: "lena@elsewhere.example" }, "payee_mismatch", /is paid at/],
    ["payout_send", { ...RENT, amount: "600" }, "over_daily_cap", /\$500.00/],
    ["invoice_create", { ...RETAINER, due_date: "2026-07-15" }, "invalid_arguments", /due_in_days/],
    ["invoice_create", { ...RETAINER, send: false }, "invalid_arguments", /cannot be a draft/],
  ])("%s refuses %j", async (tool, args, code, words) => {
    const { call, sim } = await scheduling({ policy: { payout: { max_per_24h: { USD: "500" } } } });
    expect((await call(tool, args)).error).toMatchObject({ code, message: expect.stringMatching(words) });
    expect(sim.state.invoices).toEqual({});
  });

  test("needs two approvers by its total, and meets the policy again at the Confirm", async () => {
    const rule = { approvals: { two_approvers_above: { USD: "1000" } } };
    const { call, confirm, listed, wakeOn, paid, setPolicy } = await scheduling({ policy: rule });
    const made = await call("payout_send", RENT);
    expect(await confirm(made)).toMatchObject({ status: "pending", approvals: { needed: 2 } });
    expect(await listed()).toEqual([]);
    await confirm(made, [], OWNER);
    await wakeOn("2026-07-01");
    expect(paid()).toEqual([300]);

    const other = await call("payout_send", { ...RENT, amount: "100", start_date: "2026-08-05" });
    await setPolicy({ payout: { max_per_payment: { USD: "50" } } });
    await expect(confirm(other)).rejects.toMatchObject({ code: "over_payment_cap" });
  });

  test("is one series however often it is asked for, and a later twin needs an acknowledgement", async () => {
    const { call, confirm, advance, listed, shop } = await scheduling();
    const first = await call("invoice_create", RETAINER);
    expect((await call("invoice_create", RETAINER)).repeated).toBe(true);
    advance(HOUR_MS);
    const again = await askAgain(shop, OWNER, first.action.action_id);
    expect(warningsOn(again)).toEqual(["standing_order"]);
    await confirm(again);
    expect((await call("invoice_create", RETAINER)).repeated).toBe(true);
    expect(await listed()).toHaveLength(1);
    advance(2 * DAY_MS);
    expect(warningsOn(await call("invoice_create", RETAINER))).toContain("possible_duplicate");
  });

  test("in the chat, the amount of one occurrence is what the merchant must have typed", async () => {
    const { call } = await scheduling({ policy: { payout: WITHIN_LIMIT } });
    const chat = { conversationId: "c", said: ["Pay Lena 300 a month for half a year"], read: [] };
    const made = await call("payout_send", RENT, { caller: AGENT, channel: "chat", chat });
    expect(warningsOn(made)).toEqual(["standing_order"]);
    expect(made.action.sources).toEqual({ amount: "merchant", counterparty: "merchant" });
    expect(made.action.asker_may_confirm).toBeUndefined();
  });
});

describe("an occurrence", () => {
  test("is due at 09:00 in the shop's zone, on either side of a change of the clocks", async () => {
    const start = Date.parse("2026-10-24T12:00:00Z");
    const { start: begin, work, paid, shop } = await scheduling({ timeZone: "America/New_York", start });
    await begin("payout_send", { ...RENT, every: "week", times: 2, start_date: "2026-10-25" });
    for (const [at, count] of [
      ["2026-10-25T13:00:00Z", 1],
      ["2026-11-01T14:00:00Z", 2],
    ]) {
      await work(Date.parse(at) - SECOND_MS - shop.now());
      expect(paid()).toHaveLength(count - 1);
      await work(SECOND_MS);
      expect(paid()).toHaveLength(count);
    }
  });

  test("goes once whoever runs it, is on the log, and is no duplicate of the last", async () => {
    const { start, shop, advance, runThrough, paid, listed, history, concerns } = await scheduling();
    const id = await start("payout_send", { ...RENT, every: "week", times: 3, start_date: "2026-06-16" });
    advance(DAY_MS);
    await Promise.all([runSchedules(shop), runSchedules({ ...shop }), runSchedules({ ...shop })]);
    expect(paid()).toEqual([300]);
    await runThrough("2026-07-10");
    expect(paid()).toEqual([300, 300, 300]);
    expect(await history(id)).toEqual(["2026-06-16 sent", "2026-06-23 sent", "2026-06-30 sent"]);
    expect(await listed()).toMatchObject([{ status: "ended", next_date: null }]);
    expect(await concerns()).toEqual([]);
    const entries = await shop.store.read((q) => q.select().from(auditLog));
    expect(entries.filter(({ event }) => event === "action.scheduled")).toHaveLength(3);
  });

  test("does not go again when the clock is put back, or its place in the series is", async () => {
    const { start, shop, wakeOn, work, paid } = await scheduling();
    await start("payout_send", RENT);
    await wakeOn("2026-07-01");
    await runSchedules({ ...shop, now: () => shop.now() - 2 * DAY_MS });
    await shop.store.tx((q) => q.update(schedules).set({ nextDay: "2026-07-01" }));
    await work(DAY_MS);
    expect(paid()).toEqual([300]);
  });

  test("that was skipped stays so when its place in the series is put back", async () => {
    const { start, change, shop, wakeOn, paid, history } = await scheduling();
    const id = await start("payout_send", RENT);
    await change(id, "skip");
    await shop.store.tx((q) => q.update(schedules).set({ nextDay: "2026-07-01" }));
    await wakeOn("2026-07-01");
    expect([paid(), await history(id)]).toEqual([[], ["2026-07-01 skipped"]]);
  });

  test("of an invoice is numbered, dated and sent on its day, as the card showed it", async () => {
    const { start, wakeOn, call, sim } = await scheduling();
    const items = [{ name: "Support", quantity: "8", unit_price: "100" }];
    await start("invoice_create", {
      ...RETAINER,
      amount: undefined,
      items,
      tax_percent: "10",
      due_in_days: 14,
    });
    await start("invoice_create", { ...RETAINER, amount: "50", every: undefined, due_date: "2026-07-04" });
    expect(sim.emails()).toEqual([]);
    await wakeOn("2026-07-01");
    await wakeOn("2026-08-03");
    const { invoices } = (await call("invoice_list", { status: "unpaid" })).result;
    expect(invoices.map(({ total, due_date }) => `${total.value} ${due_date}`).sort()).toEqual([
      "50.00 2026-07-04",
      "880.00 2026-07-15",
      "880.00 2026-08-17",
    ]);
    expect(sim.emails()).toHaveLength(3);
  });

  test("waits out an outage of PayPal", async () => {
    const { start, wakeOn, work, sim, paid, concerns } = await scheduling();
    await start("payout_send", RENT);
    await start("invoice_create", RETAINER);
    sim.faults.add({ on: "any", kind: "status", status: 429, times: Infinity });
    await wakeOn("2026-07-01");
    expect([paid(), sim.emails()]).toEqual([[], []]);
    sim.faults.clear();
    await work(2 * HOUR_MS);
    expect(paid()).toEqual([300]);
    expect(sim.emails()).toHaveLength(1);
    expect(await concerns()).toEqual([]);
  });

  test("over three days late is missed until a person sends or skips it, and then goes once", async () => {
    const { start, wakeOn, advance, call, confirm, change, paid, concerns, history, shop } = await scheduling(
      {
        policy: { payout: WITHIN_LIMIT },
      },
    );
    const id = await start("payout_send", RENT);
    await wakeOn("2026-08-05");
    expect(paid()).toEqual([]);
    expect(await concerns()).toEqual(["missed", "missed"]);
    expect((await call("schedule_change", { schedule: id, change: "send" })).error.code).toBe("ambiguous");
    await change(id, "skip", { date: "2026-07-01" });

    const ask = () => call("schedule_change", { schedule: "Lena", change: "send" });
    const first = await ask();
    expect(first.action).toMatchObject({ status: "pending", summary: "Pay $300.00 to Lena Ward" });
    expect((await ask()).action.action_id).toBe(first.action.action_id);
    advance(HOUR_MS);
    const redrawn = await askAgain(shop, OWNER, first.action.action_id);
    expect(await concerns()).toEqual(["missed"]);
    await confirm(redrawn);
    expect((await ask()).error.code).toBe("nothing_to_do");
    await wakeOn("2026-08-06");
    await wakeOn("2026-09-04");
    expect(paid()).toEqual([300, 300]);
    expect(await history(id)).toEqual(["2026-07-01 skipped", "2026-08-01 sent", "2026-09-01 sent"]);
  });

  test.each([
    ["a cap", { payout: { max_per_payment: { USD: "100" } } }],
    ["a new address", { vendors: [{ ...LANDLORD, email: "lena@new.example" }] }],
    ["a vendor's removal", { vendors: [] }],
    ["a rule of two approvers", { approvals: { two_approvers_above: { USD: "200" } } }],
  ])("is held by %s, and two in a row pause the series", async (_, policy) => {
    const { start, setPolicy, wakeOn, paid, concerns, listed } = await scheduling();
    await start("payout_send", RENT);
    await setPolicy(policy);
    await wakeOn("2026-07-01");
    expect(await concerns()).toEqual(["held"]);
    expect(await listed()).toMatchObject([{ status: "active", next_date: "2026-08-01" }]);
    await wakeOn("2026-08-01");
    await setPolicy({});
    await wakeOn("2026-09-01");
    expect(await concerns()).toEqual(["held", "held", "paused", "missed"]);
    expect(paid()).toEqual([]);
  });

  test("that resembles a payment by hand is held, and once that is acknowledged the next ones go", async () => {
    const { start, call, confirm, change, wakeOn, paid, concerns } = await scheduling();
    const id = await start("payout_send", { ...RENT, every: "week", start_date: "2026-06-17" });
    await confirm(await call("payout_send", { vendor: "Lena", amount: "300" }));
    await wakeOn("2026-06-17");
    expect([paid(), await concerns()]).toEqual([[300], ["held"]]);
    expect(warningsOn({ action: await change(id, "send") })).toEqual(["possible_duplicate"]);
    await wakeOn("2026-06-24");
    expect([paid(), await concerns()]).toEqual([[300, 300, 300], []]);
  });

  test("goes to a changed address only by a card that shows it", async () => {
    const { start, setPolicy, wakeOn, change, paid, concerns } = await scheduling();
    const id = await start("payout_send", RENT);
    await setPolicy({ vendors: [{ ...LANDLORD, email: "lena@new.example" }] });
    await wakeOn("2026-07-01");
    const sent = { action: await change(id, "send") };
    expect(linesOn(sent).To).toContain("lena@new.example");
    expect(warningsOn(sent)).toEqual(["other_address", "new_payee"]);
    expect(linesOn({ action: await change(id, "edit") }).To).toContain("lena@new.example");
    await wakeOn("2026-08-01");
    expect([paid(), await concerns()]).toEqual([[300, 300], []]);
  });

  test("that PayPal refuses stays listed, and only two running pause the series", async () => {
    const { start, wakeOn, sim, listed, history, concerns } = await scheduling();
    const id = await start("payout_send", RENT);
    for (const [day, fails, status] of [
      ["2026-07-01", true, "active"],
      ["2026-08-01", false, "active"],
      ["2026-09-01", true, "active"],
      ["2026-10-01", true, "paused"],
    ]) {
      if (fails) sim.faults.add({ on: "money", kind: "status", status: 422, issue: "INSUFFICIENT_FUNDS" });
      await wakeOn(day);
      expect(await listed()).toMatchObject([{ status }]);
    }
    expect((await history(id)).map((line) => line.slice(11))).toEqual(["failed", "sent", "failed", "failed"]);
    expect(await concerns()).toEqual(["failed", "failed", "failed", "paused"]);
  });

  test("is never sent from terms that were edited in the database", async () => {
    const { start, shop, wakeOn, paid, concerns, call, change, listed } = await scheduling();
    const id = await start("payout_send", RENT);
    const [{ terms }] = await shop.store.read((q) => q.select().from(schedules));
    await shop.store.tx((q) =>
      q.update(schedules).set({ terms: { ...terms, amount: { minor: 99_900, currency: "USD" } } }),
    );
    await wakeOn("2026-07-01");
    expect([paid(), await concerns()]).toEqual([[], ["paused"]]);
    expect((await call("schedule_change", { schedule: id, change: "resume" })).error.code).toBe("stale");
    await change(id, "stop");
    expect(await listed()).toMatchObject([{ status: "ended" }]);
  });
});

describe("a series", () => {
  test("is paused by revoking a key that approved it, and runs again under a new approval", async () => {
    const { start, shop, wakeOn, paid, concerns, change, listed } = await scheduling();
    const by = { by: "Olivia", at: shop.now() };
    const { row } = await shop.store.tx((q) => addKey(q, { name: "Bea", role: "approver" }, by));
    const id = await start("payout_send", RENT, { id: row.id, name: "Bea", role: "approver" });
    await shop.store.tx((q) => revokeKey(q, "Bea", by));
    expect(await listed()).toMatchObject([
      { status: "paused", paused_because: expect.stringMatching(/revoked/) },
    ]);
    await wakeOn("2026-07-01");
    expect([paid(), await concerns()]).toEqual([[], ["paused", "missed"]]);
    expect((await change(id, "resume")).amount.value).toBe("1500.00");
    await wakeOn("2026-08-01");
    expect([paid(), await concerns()]).toEqual([[300], ["missed"]]);
  });

  test("pauses at once, resumes with no backlog, and skips and stops by a Confirm", async () => {
    const { start, call, confirm, change, wakeOn, paid, history, listed, concerns } = await scheduling();
    const id = await start("payout_send", RENT);
    const asAgent = (args) =>
      call("schedule_change", { schedule: "lena", ...args }, { caller: AGENT, channel: "mcp" });
    expect((await asAgent({ change: "pause", date: "2026-09-01" })).error.code).toBe("invalid_arguments");
    expect((await asAgent({ change: "pause" })).status).toBe("done");
    expect((await asAgent({ change: "pause" })).result.notice).toMatch(/paused already/);
    await wakeOn("2026-06-30");
    for (const waits of ["resume", "skip"]) {
      const card = await asAgent({ change: waits });
      expect(card.status).toBe("pending");
      await confirm(card);
    }
    await change(id, "skip", { date: "2026-09-01" });
    expect((await asAgent({ change: "skip", date: "2026-09-02" })).error.code).toBe("invalid_date");
    await wakeOn("2026-08-01");
    expect(await listed()).toMatchObject([{ next_date: "2026-10-01" }]);
    await asAgent({ change: "pause" });
    await wakeOn("2026-10-01");
    await change(id, "resume");
    const stop = await asAgent({ change: "stop" });
    expect(await listed()).toMatchObject([{ status: "active", next_date: "2026-11-01" }]);
    await confirm(stop);
    await wakeOn("2026-11-01");
    expect([paid(), await concerns()]).toEqual([[300], []]);
    expect(await history(id)).toEqual([
      "2026-07-01 skipped",
      "2026-08-01 sent",
      "2026-09-01 skipped",
      "2026-10-01 skipped",
    ]);
  });

  test("that is paused sends nothing that was waiting for PayPal to be back", async () => {
    const { start, call, wakeOn, work, sim, paid, concerns } = await scheduling();
    const id = await start("payout_send", RENT);
    sim.faults.add({ on: "money", kind: "status", status: 429, times: Infinity });
    await wakeOn("2026-07-01");
    await call("schedule_change", { schedule: id, change: "pause" });
    sim.faults.clear();
    await work(10 * MINUTE_MS);
    expect([paid(), await concerns()]).toEqual([[], ["missed"]]);
  });

  test.each([
    ["pause", ["2026-07-22 skipped"]],
    ["stop", []],
  ])("that is told to %s still lists what fell due before, while the server was off", async (how, after) => {
    const { start, change, call, advance, wakeOn, paid, history } = await scheduling();
    const id = await start("payout_send", { ...RENT, every: "week" });
    await change(id, "skip", { date: "2026-07-08" });
    advance(30 * DAY_MS);
    await (how === "stop" ? change(id, how) : call("schedule_change", { schedule: id, change: how }));
    await wakeOn("2026-07-22");
    expect(paid()).toEqual([]);
    expect(await history(id)).toEqual([
      "2026-07-01 missed",
      "2026-07-08 skipped",
      "2026-07-15 missed",
      ...after,
    ]);
    await change(id, "send", { date: "2026-07-01" });
    expect(paid()).toEqual([300]);
  });

  test("is changed only by a new approval of what is left, and keeps its day of the month", async () => {
    const { start, call, confirm, change, wakeOn, runThrough, paid, listed } = await scheduling();
    const id = await start("payout_send", { ...RENT, start_date: "2026-08-31", times: 4 });
    await wakeOn("2026-08-31");
    const edit = (more) => call("schedule_change", { schedule: id, change: "edit", ...more });
    expect((await edit({ amount: "300" })).error.code).toBe("nothing_to_change");
    expect((await edit({ times: 61 })).error.message).toMatch(/at most 60/);
    const [raise, other] = [await edit({ amount: "350", times: 2 }), await edit({ every: "week" })];
    expect(raise.action.amount.value).toBe("700.00");
    expect(linesOn(raise)).toMatchObject({
      "In place of": "Pay $300.00 to Lena Ward every month",
      "Next dates": "Sep 30, 2026; Oct 31, 2026",
    });
    expect(await listed()).toMatchObject([{ amount: { value: "300.00" } }]);
    await confirm(raise, warningsOn(raise));
    await expect(confirm(other, warningsOn(other))).rejects.toMatchObject({ code: "stale" });
    await wakeOn("2026-09-30");
    // Today's has gone, so a start of today does not send it again.
    const moved = await change(id, "edit", { every: "week", start_date: "2026-09-30" });
    expect(moved.result.next_dates).toEqual(["2026-10-07"]);
    await runThrough("2026-10-15");
    expect(paid()).toEqual([300, 350, 350]);
    expect(await listed()).toMatchObject([{ status: "ended" }]);
  });

  test("counts toward the next 30 days in its own currency, without what is skipped or paused", async () => {
    const { start, change, call, shop } = await scheduling();
    const weekly = await start("payout_send", { ...RENT, every: "week", start_date: "2026-06-17" });
    await start("invoice_create", RETAINER);
    await start("invoice_create", { ...RETAINER, amount: "€90" });
    const paused = await start("invoice_create", { ...RETAINER, amount: "5" });
    expect((await call("schedule_change", { schedule: "Acme", change: "pause" })).error.code).toBe(
      "ambiguous",
    );
    await call("schedule_change", { schedule: paused, change: "pause" });
    await change(weekly, "skip", { date: "2026-06-24" });
    expect((await overviewOf(shop)).upcoming).toMatchObject({
      until: "2026-07-15",
      count: 6,
      out: [{ value: "1200.00", currency: "USD" }],
      in: [
        { value: "800.00", currency: "USD" },
        { value: "90.00", currency: "EUR" },
      ],
    });
  });
});
