import { expect, test } from "vitest";
import { dayOf } from "@/lib/shared/time";
import { linesOn, scheduling, warningsOn } from "./rig";

const RULE = { after_days: [3, 7, 14] };

async function chasing() {
  const rig = await scheduling();
  const { sim } = rig;
  return {
    ...rig,
    /** An invoice that is `late` days overdue today, June 15. */
    owes: (name, late, more) => sim.given.invoice({ name, daysAgo: 60, dueInDays: 60 - late, ...more }),
    reminded: () =>
      sim.emails().map(({ at, to }) => `${dayOf(at, "UTC").slice(5)} ${String(to).split(/[.@]/)[0]}`),
  };
}

test("a chase reminds at each step to come, sends no backlog, and leaves out whom it was told to", async () => {
  const { owes, call, confirm, runThrough, reminded, listed } = await chasing();
  owes("Ana Ito", 0);
  owes("Ben Cole", 7);
  owes("Cleo Dunn", 40);
  owes("Harbor Hotel", 1);
  const made = await call("invoice_remind", { after_days: "14, 3, 7", except: "harbor" });
  expect(made.action.summary).toBe("Remind customers at 3, 7 and 14 days late, except Harbor Hotel");
  expect(warningsOn(made)).toEqual(["standing_order"]);
  expect(linesOn(made)["Past every step"]).toMatch(/^1 overdue invoice/);
  expect((await confirm(made)).result.next_dates).toEqual(["2026-06-18", "2026-06-22"]);
  expect(await listed()).toMatchObject([{ status: "active", next_date: "2026-06-18" }]);
  owes("Harbor Hotel", 1, { email: "second@harbor.example" });
  await runThrough("2026-07-05");
  expect(reminded().sort()).toEqual(["06-18 ana", "06-22 ana", "06-22 ben", "06-29 ana"]);
});

test("it never chases what is paid, clearing, disputed or just reminded", async () => {
  const { owes, start, sim, call, runThrough, reminded, history, concerns } = await chasing();
  const [paid, clearing, disputed, nudged] = ["Paid Up", "Still Clearing", "In Dispute", "Nudged Lately"].map(
    (name) => owes(name, 0, { allowPartial: true }),
  );
  owes("Plain Late", 0);
  const id = await start("invoice_remind", { after_days: [3] });
  await runThrough("2026-06-17");
  sim.given.invoicePaid(paid.id);
  sim.state.invoices[clearing.id].status = "PAYMENT_PENDING";
  expect((await call("invoice_status", { invoice: clearing.id })).result.status).toBe("payment_pending");
  sim.given.invoicePaid(disputed.id, { amount: "40" });
  const { payments } = (await call("invoice_status", { invoice: disputed.id })).result;
  sim.given.dispute(payments[0].id);
  await call("invoice_remind", { invoice: nudged.id });
  await runThrough("2026-06-20");
  expect(reminded()).toEqual(["06-17 nudged", "06-18 plain"]);
  expect((await history(id)).sort()).toEqual(["2026-06-18 sent", "2026-06-18 skipped", "2026-06-18 skipped"]);
  expect(await concerns()).toEqual([]);
});

test("steps on two days running both go", async () => {
  const { owes, start, runThrough, reminded } = await chasing();
  owes("Ana Ito", 0);
  await start("invoice_remind", { after_days: [1, 2] });
  await runThrough("2026-06-19");
  expect(reminded()).toEqual(["06-16 ana", "06-17 ana"]);
});

test("a snooze holds back one invoice's steps, and one of them goes the morning after", async () => {
  const { owes, start, call, rows, runThrough, reminded } = await chasing();
  const { number } = owes("Ana Ito", 1);
  owes("Ben Cole", 1);
  await start("invoice_remind", RULE);
  const snooze = (date) => call("schedule_change", { change: "snooze", invoice: number, date });
  expect((await snooze("2026-06-14")).error.code).toBe("invalid_date");
  expect((await snooze("2026-06-19")).status).toBe("done");
  await runThrough("2026-06-19");
  await snooze("2026-06-23");
  const all = await call("invoice_remind", { overdue: true });
  expect((await rows(all)).map(({ error }) => error?.code)).toEqual(["snoozed", undefined]);
  await runThrough("2026-06-30");
  expect(reminded().filter((line) => line.endsWith("ana"))).toEqual(["06-24 ana", "06-28 ana"]);
  expect(reminded().filter((line) => line.endsWith("ben"))).toEqual(["06-17 ben", "06-21 ben", "06-28 ben"]);
});

test("after downtime only the latest step goes, and a missed one leaves the list once it is paid", async () => {
  const { owes, start, sim, wakeOn, change, reminded, concerns } = await chasing();
  owes("Ana Ito", 0);
  const [ben, cleo] = [owes("Ben Cole", 4), owes("Cleo Dunn", 4)];
  await start("invoice_remind", RULE);
  await wakeOn("2026-06-23");
  expect([reminded(), await concerns()]).toEqual([["06-23 ana"], ["missed", "missed"]]);
  await change("chase", "send", { invoice: cleo.number });
  sim.given.invoicePaid(ben.id);
  await wakeOn("2026-06-24");
  expect([reminded(), await concerns()]).toEqual([["06-23 ana", "06-23 cleo"], []]);
});

test("a second rule takes the place of the first, and a name that fits nobody is an error", async () => {
  const { owes, start, call, listed, runThrough, reminded } = await chasing();
  owes("Ana Ito", 0);
  expect((await call("invoice_remind", { ...RULE, except: ["Harbr"] })).error.code).toBe("not_found");
  expect((await call("invoice_remind", { after_days: [0] })).error.code).toBe("invalid_arguments");
  const id = await start("invoice_remind", RULE);
  expect((await call("invoice_remind", RULE)).result.schedule_id).toBe(id);
  expect(await start("invoice_remind", { after_days: [5] })).toBe(id);
  expect(await listed()).toMatchObject([{ summary: "Remind customers at 5 days late" }]);
  await runThrough("2026-06-25");
  expect(reminded()).toEqual(["06-20 ana"]);
});

test("a chase that cannot read the invoices for three days tells a person", async () => {
  const { start, sim, runThrough, concerns } = await chasing();
  await start("invoice_remind", RULE);
  sim.faults.add({ on: "any", kind: "status", status: 503, times: Infinity });
  await runThrough("2026-06-18");
  expect(await concerns()).toEqual([]);
  await runThrough("2026-06-20");
  expect(await concerns()).toEqual(["paused"]);
});

test("chasing everyone once leaves out whom `except` names", async () => {
  const { owes, call, rows } = await chasing();
  owes("Ana Ito", 5);
  owes("Harbor Hotel", 5);
  const made = await call("invoice_remind", { overdue: true, except: ["Harbor Hotel"] });
  expect((await rows(made)).map(({ counterparty }) => counterparty)).toEqual(["Ana Ito"]);
});
