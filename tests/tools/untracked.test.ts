import { expect, test } from "vitest";
import { listPayments } from "@/lib/books/answers/payments";
import { orLastCopy } from "@/lib/books/last-copy";
import { MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { sent, usd } from "./records";

const PARCEL = { carrier: "UPS", number: "1Z9" };

async function withSales(count) {
  const t = await testShop();
  const sales = Array.from({ length: count }, (_, n) =>
    t.sim.given.sale({ name: `Buyer ${n}`, amount: "10.00", daysAgo: 1 + n / 100 }),
  );
  const untracked = async (args = {}) =>
    (await t.call("payment_search", { untracked: true, ...args })).result;
  return { ...t, sales, untracked, reads: () => sent(t.sim, "tracker.list").length };
}

const names = ({ payments }) => payments.map(({ name }) => name);

test("lists what is still to be shipped, wherever the rest was tracked", async () => {
  const { sim, call, sales, untracked } = await withSales(6);
  sim.given.tracking(sales[0].id, PARCEL);
  await call("tracking_add", { payment: sales[1].id, ...PARCEL });
  sim.given.tracking(sales[2].id, PARCEL).status = "CANCELLED";
  sim.given.refund(sales[3].id, { daysAgo: 0.5 });
  sim.given.refund(sales[4].id, { amount: "1.00", daysAgo: 0.5 });
  sim.given.sale({ name: "Long Ago", daysAgo: 40 });
  sim.advance(2 * MINUTE_MS);

  const list = await untracked();
  expect(names(list)).toEqual(["Buyer 2", "Buyer 4", "Buyer 5"]);
  expect(list).toMatchObject({ count: 3, totals: [usd("30.00")], unchecked: 0 });
  expect(list.notice).toContain("since May 16, 2026");
  expect(names(await untracked({ from: "2026-01-01", text: "ago" }))).toEqual(["Long Ago"]);
  expect(names(await untracked({ customer: "Buyer 4" }))).toEqual(["Buyer 4"]);
  expect((await call("payment_search", { untracked: true, kind: "refund" })).error.code).toBe(
    "invalid_arguments",
  );
});

test("follows PayPilot's own tracking at once, and paypal.com's within a minute", async () => {
  const { sim, call, sales, untracked } = await withSales(3);
  await untracked();
  await call("tracking_add", { payment: sales[0].id, ...PARCEL });
  sim.given.tracking(sales[1].id, PARCEL);
  expect(names(await untracked())).not.toContain("Buyer 0");
  sim.advance(MINUTE_MS);
  expect(names(await untracked())).toEqual(["Buyer 2"]);
});

test("reads each of 400 orders once, and then only the untracked ones", async () => {
  const { sim, sales, untracked, reads } = await withSales(400);
  for (const { id } of sales.slice(25)) sim.given.tracking(id, PARCEL);
  await expect.poll(async () => (await untracked()).unchecked, { timeout: 60_000 }).toBe(0);
  expect([(await untracked()).count, reads()]).toEqual([25, 400]);
  sim.advance(30 * MINUTE_MS);
  expect([(await untracked()).count, reads()]).toEqual([25, 425]);
});

test.each([
  [{ status: 503 }, /did not answer/],
  [{ status: 403, issue: "NOT_AUTHORIZED" }, /does not show this app/],
])("calls nothing untracked that PayPal answers with %j", async (fault, why) => {
  const { sim, untracked } = await withSales(3);
  expect((await untracked()).count).toBe(3);
  sim.advance(10 * MINUTE_MS);
  sim.faults.add({ on: "tracker.list", kind: "status", times: 100, ...fault });
  expect(await untracked()).toMatchObject({ count: 0, unchecked: 3, notice: expect.stringMatching(why) });
});

test("a page does not wait for a slow PayPal, whose answers are there the next time", async () => {
  const { shop, sim, reads } = await withSales(3);
  const paging = { page: 1, size: 50, limit: 50 };
  const ask = () => orLastCopy(shop, (patient) => listPayments(patient, { untracked: true }, paging));
  sim.faults.add({ on: "tracker.list", kind: "pause" });
  expect(await ask()).toMatchObject({
    count: 0,
    unchecked: 3,
    checking: true,
    notice: expect.stringMatching(/still being asked/),
  });
  sim.faults.release();
  expect([(await ask()).count, reads()]).toEqual([3, 3]);
});
