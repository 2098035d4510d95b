import { describe, expect, test } from "vitest";
import { freshen } from "@/lib/books/fresh";
import { askAgain } from "@/lib/engine/ask-again";
import { cancel } from "@/lib/engine/cancel";
import { listActions, listRows } from "@/lib/engine/queries";
import { leaveOutRows, retryFailedRows } from "@/lib/engine/redraw-batch";
import { rowsCsv } from "@/lib/engine/rows-csv";
import { announceCards } from "@/lib/notices/cards";
import { webhookReceiver } from "@/lib/notices/webhook";
import { savePolicy } from "@/lib/policy/source";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { receiver } from "../notices/receiver";
import { payRun, RUN, refusedWith, vendors, warningsOn } from "../support/pay-run";
import { AGENT, APPROVER, OWNER } from "../support/shop";

const linesOn = ({ action }) => Object.fromEntries(action.lines.map(({ label, value }) => [label, value]));
const idOf = ({ action }) => action.action_id;
const usd = (value) => [{ value, currency: "USD" }];
const failNext = (sim, more) => sim.faults.add({ on: "payout.create", kind: "status", status: 422, ...more });

async function balanceOf(shop) {
  return (await shop.paypal.reporting.balances()).balances[0].available.minor / 100;
}

describe("a batch's card", () => {
  test("names the largest rows, and what differs from the last list, which a second try is not", async () => {
    const { shop, sim, ask, run, advance } = await payRun();
    const first = await ask(["Ana 10", "Ben 20", "Cleo 30", "Eli 5", "Eli 6"]);
    expect(Object.keys(linesOn(first))).toEqual(["Balance", "Largest"]);
    failNext(sim);
    await run(first);
    await run(await retryFailedRows(shop, AGENT, idOf(first)));
    advance(30 * DAY_MS);

    const second = await ask(["Ana 10", "Ben 200", "Dóra 40", "Eli 11", "Eve 999"], { period: "2026-07" });
    expect(linesOn(second)).toMatchObject({
      Period: "2026-07",
      Largest: "Row 2, Ben: $200.00\nRow 3, Dóra: $40.00\nRow 4, Eli: $11.00",
      "Since the batch of Jun 15, 2026":
        "1 new: Dóra ($40.00)\n1 changed: Ben ($20.00 to $200.00)\n1 not included this time: Cleo",
    });
    expect(second.action.batch.flagged).toBe(2);
    const { rows } = await listRows(shop, idOf(second), { only: "flagged" });
    expect(rows.map(({ differs }) => differs)).toEqual(["$20.00 in the last batch", "Not in the last batch"]);
  });

  test("must be acknowledged when it is a cent over the balance, and one payment only waits", async () => {
    const limit = { USD: "999999" };
    const { shop, ask, call, confirm, advance } = await payRun({
      payout: { max_per_24h: limit, auto_approve_up_to: limit },
    });
    advance(DAY_MS);
    const balance = await balanceOf(shop);
    const whole = Math.floor(balance);
    const cents = Math.round((balance - whole) * 100);
    expect(warningsOn(await ask([`Ana ${whole}`, `Ben ${(cents / 100).toFixed(2)}`]))).toEqual([]);
    const over = await ask([`Cleo ${whole}`, `Eli ${((cents + 1) / 100).toFixed(2)}`]);
    expect(over.action.warnings).toMatchObject([
      { code: "over_balance", message: expect.stringContaining("$0.01 more") },
    ]);
    await refusedWith(confirm(over), "needs_acknowledgement");

    const { action } = await call("payout_send", { vendor: "Dóra", amount: `${whole + 1}` });
    expect(action).toMatchObject({
      status: "pending",
      warnings: [{ code: "over_balance", must_acknowledge: false }],
    });
  });

  test("asks PayPal before it holds back a payment on an old balance, and is drawn without one", async () => {
    const limit = { USD: "999999" };
    const { shop, sim, ask, call, advance } = await payRun({
      payout: { max_per_24h: limit, auto_approve_up_to: limit },
    });
    sim.faults.add({ on: "read", kind: "status", status: 503, times: Infinity });
    expect(linesOn(await ask(RUN)).Balance).toBe("PayPal has not reported it.");
    sim.faults.clear();
    advance(DAY_MS);
    await freshen(shop, { required: ["balances"] });
    const amount = `${Math.ceil(await balanceOf(shop)) + 1}`;
    sim.given.sale({ name: "Bo Lind", amount: "500.00" });
    advance(DAY_MS);
    expect((await call("payout_send", { vendor: "Eli", amount })).action.approval).toBe("policy");
  });

  test("is announced once, however many rows it has", async () => {
    const { shop, ask, run } = await payRun();
    const { url, heard } = await receiver();
    const round = () =>
      announceCards(shop, webhookReceiver({ url, format: "json" }), new AbortController().signal);
    const batch = await ask(RUN);
    await round();
    await run(batch);
    await round();
    expect(heard.map(({ body }) => [body.event, body.action.batch.count])).toEqual([["action.pending", 3]]);
  });
});

describe("a batch's rows", () => {
  test("are paged, and found by what they show", async () => {
    const { shop, ask } = await payRun();
    const list = Array.from({ length: 230 }, (_, index) => `Ana ${index + 1}`);
    const batch = await ask([...list, "Dóra 1250.5 PO-77", "Eve 3"]);
    const found = async (wanted) => {
      const { rows, total, next } = await listRows(shop, idOf(batch), wanted);
      return [rows[0]?.row, rows.length, total, next];
    };
    expect(await found({})).toEqual([1, 100, 232, 2]);
    expect(await found({ page: 3 })).toEqual([201, 32, 232, undefined]);
    expect(await found({ search: "ana@", page: 2 })).toEqual([101, 100, 230, 3]);
    for (const search of ["DORA", "$1,250.50", "1250.50", "po-77 dóra", "row 231"])
      expect(await found({ search })).toEqual([231, 1, 1, undefined]);
    expect(await found({ only: "left_out" })).toEqual([232, 1, 1, undefined]);
    expect(await found({ only: "left_out", search: "Ana" })).toEqual([undefined, 0, 0, undefined]);
  });

  test("go into a CSV with their results, and nothing in it is a formula", async () => {
    const { shop, ask, run, rows } = await payRun();
    const batch = await ask(["Dóra 10 0042", "=SUM(A1) 5"]);
    await run(batch);
    const [{ paypal_id }] = await rows(batch);
    expect((await rowsCsv(shop, idOf(batch))).split("\r\n")).toEqual([
      "\ufeffRow,Status,Counterparty,Amount,Currency,Details,Result,Error,PayPal id",
      `1,succeeded,Dóra,10.00,USD,To: Dóra <dora@vendor.example> | Deal: 0042,Paid $10.00 to Dóra.,,${paypal_id}`,
      expect.stringMatching(
        /^2,left_out,'=SUM\(A1\),5\.00,USD,.*,"'=SUM\(A1\) is not one of.*,unknown_vendor,$/,
      ),
      "",
    ]);
  });
});

describe("unticking rows", () => {
  test("draws a card that is judged afresh, and ends the old one with its approval", async () => {
    const { shop, ask, run, confirm, reload, ends, moved } = await payRun({
      approvals: { two_approvers_above: { USD: "59" } },
    });
    const old = await ask([...RUN, "Ana 10", "Eve 1"]);
    await confirm(old, warningsOn(old), OWNER);
    const drawn = await leaveOutRows(shop, APPROVER, idOf(old), [3, 4]);
    expect(drawn.action).toMatchObject({
      requested_by: AGENT.name,
      approvals: { needed: 1, given: [] },
      batch: { count: 2, left_out: 3, totals: usd("30.00") },
    });
    expect(warningsOn(drawn)).toEqual(["rows_left_out"]);
    expect(await reload(old)).toMatchObject({ status: "cancelled", replaced_by: idOf(drawn) });
    await refusedWith(confirm(old, warningsOn(old)), "already_decided");
    await refusedWith(leaveOutRows(shop, APPROVER, idOf(old), [1]), "already_decided");
    await run(drawn);
    expect([await ends(drawn), moved()]).toEqual([
      ["succeeded", "succeeded", "unticked", "unticked", "unknown_vendor"],
      [10, 20],
    ]);
  });

  test("holds through Ask again, as does a warning about the whole list", async () => {
    const { shop, ask, work, ends } = await payRun();
    const warnings = [{ code: "may_not_be_latest", message: "About the list." }];
    const drawn = await leaveOutRows(shop, AGENT, idOf(await ask(RUN, { warnings })), [2]);
    await work(HOUR_MS);
    const again = await askAgain(shop, AGENT, idOf(drawn));
    expect(await ends(again)).toEqual(["pending", "unticked", "pending"]);
    expect(warningsOn(again)).toEqual(["may_not_be_latest", "rows_left_out"]);
  });

  test.each([
    ["every row", AGENT, [1, 2, 3], "nothing_to_do"],
    ["a row that it lacks", AGENT, [1, 9], "invalid_arguments"],
    ["another agent's rows", { ...AGENT, id: "other" }, [1], "forbidden"],
  ])("is refused for %s, and the card stays", async (_, caller, rows, code) => {
    const { shop, ask, reload } = await payRun();
    const batch = await ask(RUN);
    await refusedWith(leaveOutRows(shop, caller, idOf(batch), rows), code);
    expect((await reload(batch)).status).toBe("pending");
  });
});

describe("trying the failed rows again", () => {
  test("sends the one of two equal rows that failed, once, however often and late it is pressed", async () => {
    const { shop, sim, ask, run, work, moved } = await payRun();
    const batch = await ask(["Ana 10", "Ana 10"]);
    const retry = () => retryFailedRows(shop, APPROVER, idOf(batch));
    await refusedWith(retry(), "nothing_to_retry");
    failNext(sim);
    expect((await run(batch)).batch.shortfall).toEqual(usd("10.00"));

    const [one, other] = await Promise.all([retry(), retry()]);
    expect(idOf(other)).toBe(idOf(one));
    expect(one.action).toMatchObject({
      warnings: [],
      batch: { count: 1, left_out: 0, retry_of: idOf(batch) },
    });
    await work(HOUR_MS);
    const again = await askAgain(shop, APPROVER, idOf(one));
    await run(again);
    await work(400 * DAY_MS);
    expect(await retry()).toMatchObject({
      repeated: true,
      action: { action_id: idOf(again), status: "succeeded" },
    });
    expect(moved()).toEqual([10, 10]);
  });

  test("leaves out what has been paid by itself since, however long ago, and can follow a dropped try", async () => {
    const { shop, sim, ask, run, call, work, ends, moved } = await payRun();
    const batch = await ask(["Ana 10", "Ben 20"]);
    failNext(sim, { times: 2 });
    await run(batch);
    await cancel(shop, AGENT, idOf(await retryFailedRows(shop, AGENT, idOf(batch))));
    await run(await call("payout_send", { vendor: "Ben", amount: "20" }));
    await work(60 * DAY_MS);
    const tried = await retryFailedRows(shop, AGENT, idOf(batch));
    await run(tried);
    expect([await ends(tried), moved()]).toEqual([
      ["succeeded", "already_done"],
      [10, 20],
    ]);
  });

  test("takes the rows that were stopped, and never one whose outcome is unknown", async () => {
    const { shop, sim, ask, confirm, work, rows } = await payRun();
    const batch = await ask(["Ana 10", "Ben 20"]);
    sim.faults.add({ on: "payout.create", kind: "lose_reply" });
    sim.faults.add({ on: "payout.create", kind: "status", status: 429, times: Infinity });
    await confirm(batch);
    await work();
    await refusedWith(retryFailedRows(shop, AGENT, idOf(batch)), "nothing_to_retry");
    await cancel(shop, APPROVER, idOf(batch));
    const stopped = (await rows(batch)).filter(({ status }) => status !== "unknown");
    const tried = await rows(await retryFailedRows(shop, AGENT, idOf(batch)));
    expect([stopped.length, tried.map(({ row }) => row)]).toEqual([1, [stopped[0].row]]);
  });
});

test("the queue is listed with the first to expire first", async () => {
  const { shop, call, advance } = await payRun({ approvals: { ttl_seconds: 3600 } });
  const pay = (amount) => call("payout_send", { vendor: "Ana", amount });
  await pay("1");
  advance(MINUTE_MS);
  await pay("2");
  await savePolicy(shop, OWNER, { version: 1, vendors, approvals: { ttl_seconds: 60 } });
  await pay("3");
  const { actions } = await listActions(shop, { status: "pending", order: "expiry", limit: 2 });
  expect(actions.map(({ amount }) => amount.value)).toEqual(["3.00", "1.00"]);
});
