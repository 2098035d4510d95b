import { expect, test } from "vitest";
import { overview } from "@/lib/books/answers/overview";
import { syncStatus } from "@/lib/books/status";
import { fillBooks, syncBooks } from "@/lib/books/sync";
import { booksVersion } from "@/lib/books/transaction";
import { listAttention } from "@/lib/features/attention/list";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { createSimulator, largeShop } from "@/lib/simulator";
import { START } from "../support/shop";
import { simulatedShop } from "../support/simulated-shop";
import { askingShop, usd } from "./asking";

const transactions = (requests) => requests.filter(({ call }) => call === "transactions");

test("a copy under a minute old is current, and an older one is read again", async () => {
  const { ask, given, advance, requestsDuring } = await askingShop();
  given.invoice({ amount: "10" });
  const first = await ask("invoice_list");
  given.invoice({ amount: "20" });
  advance(59_000);
  expect(await requestsDuring(async () => expect(await ask("invoice_list")).toEqual(first))).toEqual([]);
  advance(1000);
  expect(await ask("invoice_list")).toMatchObject({ count: 2, as_of: "2026-06-15T16:01:00.000Z" });
});

test("a question reads only the months that it needs, and many at once share one read", async () => {
  const { ask, given, requestsDuring } = await askingShop();
  given.sale({ amount: "10", at: Date.parse("2025-02-10") });
  const february = () => ask("account_summary", { from: "2025-02-01", to: "2025-02-28" });
  const requests = await requestsDuring(async () => {
    for (const { sales } of await Promise.all([february(), february(), february()]))
      expect(sales).toEqual([usd("10.00")]);
  });
  expect(transactions(requests).length).toBeLessThanOrEqual(3);
});

test("the first sync goes newest first, shows progress, and resumes after a restart", async () => {
  const { shop, sim, given, requestsDuring } = await askingShop();
  for (const daysAgo of [2, 40, 400, 1000]) given.sale({ amount: "10", daysAgo });
  expect(await syncStatus(shop)).toMatchObject({ state: "filling", progress: 0 });
  const early = await requestsDuring(async () => {
    for (let slice = 0; slice < 10; slice++) await syncBooks(shop);
  });
  const partway = await syncStatus(shop);
  expect(partway).toMatchObject({ state: "filling", payment_count: 2 });
  expect(partway.progress).toBeGreaterThan(0.2);

  const restarted = simulatedShop({ ...shop.store }, sim);
  const late = await requestsDuring(() => fillBooks(restarted));
  expect(await syncStatus(restarted)).toMatchObject({ state: "current", progress: 1, payment_count: 4 });
  // Three years are 36 or 37 slices, after one read of the last day.
  expect(transactions([...early, ...late]).length).toBeLessThanOrEqual(38);
  expect(await requestsDuring(() => fillBooks(restarted))).toEqual([]);
});

test("a failed sync is an error and never an empty account, and the next question recovers", async () => {
  const { shop, sim, call, ask, given } = await askingShop();
  given.sale({ amount: "10", daysAgo: 200 });
  given.invoice();
  sim.faults.add({ on: "transactions", kind: "status", status: 503, skip: 2, times: 1000 });
  sim.faults.add({ on: "invoice.list", kind: "status", status: 503, times: 1000 });
  for (const tool of ["payment_search", "invoice_list", "customer_list"]) {
    expect(await call(tool)).toMatchObject({ status: "error", error: { code: "paypal_unavailable" } });
  }
  expect((await syncStatus(shop)).state).toBe("failing");
  const { takings, receivables, balance } = await overview(shop, {});
  expect([takings.error?.code, receivables.error?.code, balance.error]).toEqual([
    "paypal_unavailable",
    "paypal_unavailable",
    undefined,
  ]);
  sim.faults.clear();
  expect((await ask("payment_search")).totals).toEqual([usd("10.00")]);
});

test("the background waits a minute after a failure, and then mends it", async () => {
  const { shop, sim, advance, requestsDuring } = await askingShop();
  sim.faults.add({ on: "transactions", kind: "status", status: 429, skip: 5, times: 1000 });
  await fillBooks(shop);
  expect(await syncStatus(shop)).toMatchObject({ state: "failing" });
  sim.faults.clear();
  expect(await requestsDuring(() => fillBooks(shop))).toEqual([]);
  advance(MINUTE_MS);
  await fillBooks(shop);
  expect(await syncStatus(shop)).toMatchObject({ state: "current", progress: 1 });
});

test("a sync that finds nothing new wakes no page", async () => {
  const { shop, given, advance } = await askingShop({ sample: true });
  await fillBooks(shop);
  const before = await booksVersion(shop);
  advance(20 * MINUTE_MS);
  await fillBooks(shop);
  expect(await booksVersion(shop)).toBe(before);
  given.invoice();
  advance(MINUTE_MS);
  await fillBooks(shop);
  expect(await booksVersion(shop)).toBeGreaterThan(before);
});

test("a sale that reporting has not reached is not called none", async () => {
  const start = Date.parse("2026-06-15T11:45:00Z");
  const { ask, given } = await askingShop({ start, simulator: { reportingLagMs: 105 * MINUTE_MS } });
  given.sale({ at: Date.parse("2026-06-15T11:30:00Z") });
  for (const tool of ["payment_search", "account_summary"]) {
    const answer = await ask(tool, { from: "2026-06-15" });
    expect(answer.reported_until).toBe("2026-06-15T10:00:00.000Z");
    expect(answer.notice).toContain("PayPal has reported up to 10:00");
  }
  expect((await ask("payment_search", { to: "2026-06-14" })).notice).toBeUndefined();
  expect((await ask("account_summary", { from: "0001-01-01", to: "9999-12-31" })).notice).toContain(
    "three years",
  );
});

test("a server that was off for months fills the gap", async () => {
  const { shop, ask, given, advance } = await askingShop();
  await fillBooks(shop);
  advance(100 * DAY_MS);
  for (const daysAgo of [1, 35, 70, 99]) given.sale({ amount: "10", daysAgo });
  expect(await ask("payment_search")).toMatchObject({ count: 4, totals: [usd("40.00")] });
});

test.each([
  [false, "completed", [usd("50.00")]],
  [true, "denied", []],
])("a pending payment counts only once it has cleared (declined: %s)", async (declined, status, totals) => {
  const { ask, given, advance } = await askingShop();
  const { id } = given.sale({ amount: "50", pending: true });
  expect(await ask("payment_search")).toMatchObject({
    count: 1,
    totals: [],
    payments: [{ status: "pending" }],
  });
  given.paymentCleared(id, { declined });
  // Past the month that every sync reads again.
  advance(40 * DAY_MS);
  expect(await ask("payment_search")).toMatchObject({ count: 1, totals, payments: [{ status }] });
});

test("a row that PayPal adds to its history is found by the slow second reading", async () => {
  const { shop, ask, given, advance } = await askingShop();
  await fillBooks(shop);
  given.sale({ amount: "10", daysAgo: 80 });
  for (let hour = 0; hour < 3; hour++) {
    advance(HOUR_MS);
    await fillBooks(shop);
  }
  expect((await ask("payment_search")).count).toBe(1);
});

test("among hundreds of invoices, a later sync finds every change in a few requests", async () => {
  const state = largeShop({ now: START, transactions: 0, invoices: 820, customers: 20 });
  const { shop, sim, ask, given, advance, requestsDuring } = await askingShop({ simulator: { state } });
  const draft = given.invoice({ draft: true });
  sim.faults.add({ on: "invoice.list", kind: "status", status: 503, skip: 6, times: 1000 });
  await syncBooks(shop);
  sim.faults.clear();
  const resumed = await requestsDuring(async () => expect((await ask("invoice_list")).count).toBe(821));
  expect(resumed.filter(({ call }) => call === "invoice.list").length).toBeLessThan(9);

  const before = await ask("invoice_list", { status: "unpaid" });
  const [paid, cancelled, edited] = before.invoices;
  given.invoicePaid(paid.id);
  given.invoiceCancelled(cancelled.id);
  given.invoiceEdited(edited.id, { amount: "7" });
  given.invoicePaid(given.invoice().id);
  await shop.paypal.write.deleteInvoice(draft.id);
  advance(MINUTE_MS);
  const requests = await requestsDuring(async () => {
    const after = await ask("invoice_list", { status: "unpaid" });
    expect(after.count).toBe(before.count - 2);
    expect(after.invoices[0]).toMatchObject({
      id: edited.id,
      due: { value: expect.stringMatching(/^7(\.00)?$/) },
    });
    expect([
      (await ask("invoice_list")).count,
      (await ask("invoice_list", { status: "draft" })).count,
    ]).toEqual([821, 0]);
  });
  // A list can lag, so each invoice that it shows as changed costs one read.
  expect(requests.length).toBeLessThanOrEqual(10);
});

test("two accounts in one database never see each other's records", async () => {
  const { shop, ask } = await askingShop({ sample: true });
  await fillBooks(shop);
  const other = simulatedShop(shop.store, createSimulator({ now: () => START }), { account: "other" });
  const { takings, receivables, sync } = await overview(other, { from: "2024-01-01" });
  expect([takings.sales, takings.top_customers, receivables.outstanding]).toEqual([[], [], []]);
  expect([(await listAttention(other)).count, sync.payment_count]).toEqual([0, 0]);
  expect((await ask("dispute_list")).count).toBe(2);
});

test("an account without Transaction Search can still invoice, and refund what an invoice brought in", async () => {
  const { shop, sim, call, confirm, ask, given } = await askingShop();
  given.invoicePaid(given.invoice({ name: "Acme Corp", amount: "80", daysAgo: 20 }).id, { daysAgo: 10 });
  given.lacks("reporting");
  await fillBooks(shop);
  expect((await syncStatus(shop)).state).toBe("current");
  expect(
    (await confirm(await call("invoice_create", { customer: "Acme", amount: "10", send: true }))).status,
  ).toBe("succeeded");
  expect((await ask("invoice_list", { status: "unpaid" })).totals).toEqual([usd("10.00")]);
  expect((await ask("customer_list")).notice).toContain("no Transaction Search");
  expect((await call("account_summary")).error).toMatchObject({
    code: "paypal_feature_missing",
    message: expect.stringContaining("tick Transaction search"),
  });
  await confirm(await call("refund_payment", { customer: "Acme" }));
  expect(sim.movements()).toMatchObject([{ kind: "refund", value: "80.00" }]);
});
