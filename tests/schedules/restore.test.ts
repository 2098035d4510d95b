import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { failReturnedPayouts } from "@/lib/features/restore/returns";
import { resumeSending } from "@/lib/features/restore/review";
import { scheduleConcerns } from "@/lib/features/schedules/attention";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { installation } from "../backup/installation";
import { OWNER } from "../support/shop";
import { LANDLORD, RENT, RETAINER, warningsOn } from "./rig";

/** A payout and an invoice go the day after the backup. */
async function ranSinceBackup(fault) {
  const it = await installation({ policy: { vendors: [LANDLORD] } });
  it.sim.given.sale({ amount: "9000" });
  await it.send("payout_send", { ...RENT, start_date: "2026-06-16" });
  await it.send("invoice_create", { ...RETAINER, start_date: "2026-06-16" });
  const file = await it.backUp();
  if (fault) it.sim.faults.add({ on: "payout.create", kind: fault });
  await it.work(DAY_MS);
  await it.work(MINUTE_MS);
  return {
    it,
    file,
    sent: () => [it.sim.movements().length, it.sim.emails().length],
    statuses: async () =>
      (await it.call("schedule_list", {})).result.schedules.map(({ status }) => status).sort(),
    unsent: async () =>
      (await scheduleConcerns(it.shop))
        .filter(({ kind }) => kind !== "paused")
        .map(({ title }) => title.split(" ")[0])
        .sort(),
  };
}

test("with the database lost, nothing runs again, and what PayPal shows as paid leaves the list", async () => {
  const { it, file, sent, statuses, unsent } = await ranSinceBackup();
  await it.restore(file, { lost: true });
  await it.work(HOUR_MS);
  expect([await statuses(), await unsent()]).toEqual([
    ["paused", "paused"],
    ["Invoice", "Pay"],
  ]);

  await resumeSending(it.shop, OWNER);
  expect(await unsent()).toEqual(["Invoice"]);
  expect(warningsOn(await it.call("schedule_change", { schedule: "Acme", change: "send" }))).toEqual([
    "after_restore",
  ]);
  for (const schedule of ["Acme", "Lena"]) await it.send("schedule_change", { schedule, change: "resume" });
  await it.work(HOUR_MS);
  expect(sent()).toEqual([1, 1]);
  await it.work(30 * DAY_MS);
  expect(sent()).toEqual([2, 2]);
});

test.each([
  ["unclaim", "before", true],
  ["unclaim", "after", true],
  [undefined, "after", false],
])(
  "a recovered payout (%s) whose day the worker came to %s the review is listed if it comes back: %s",
  async (fault, order, comesBack) => {
    const { it, file, unsent } = await ranSinceBackup(fault);
    await it.restore(file, { lost: true });
    await (order === "before" ? it.work(HOUR_MS) : it.sim.advance(HOUR_MS));
    await resumeSending(it.shop, OWNER);
    await it.send("schedule_change", { schedule: "Lena", change: "stop" });
    const listedAfter = async (ms) => {
      await it.work(ms);
      await fillBooks(it.shop);
      await failReturnedPayouts(it.shop);
      await it.work(MINUTE_MS);
      return (await unsent()).includes("Pay");
    };
    expect([await listedAfter(DAY_MS), await listedAfter(30 * DAY_MS)]).toEqual([false, comesBack]);
    const again = await it.call("schedule_change", { schedule: "Lena", change: "send" });
    expect(again.status).toBe(comesBack ? "pending" : "error");
  },
);

test("replacing a database keeps what went, what was stopped and what was made since, and pauses the rest", async () => {
  const { it, file, sent, statuses, unsent } = await ranSinceBackup();
  await it.send("schedule_change", { schedule: "Acme", change: "stop" });
  await it.send("invoice_remind", { after_days: [90] });
  await it.restore(file);
  await resumeSending(it.shop, OWNER);
  await it.work(HOUR_MS);
  expect([await statuses(), await unsent(), sent()]).toEqual([["ended", "paused", "paused"], [], [1, 1]]);
});
