import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { askingShop, usd } from "./asking";

const policy = { vendors: [{ name: "Northwind Paper", email: "billing@northwind.example" }] };

test("a refund shows at once, and is still one row when reporting catches up", async () => {
  const { shop, ask, call, confirm, given, advance } = await askingShop();
  const sale = given.sale({ name: "John Reyes", amount: "84" });
  await fillBooks(shop);
  await confirm(await call("refund_payment", { payment: sale.id, amount: "10" }));
  const refunds = {
    count: 1,
    totals: [usd("10.00")],
    payments: [{ name: "John Reyes", payment_id: sale.id }],
  };

  expect(await ask("payment_search", { kind: "refund", customer: "John" })).toMatchObject(refunds);
  expect((await ask("payment_search", { kind: "refund" })).payments[0].unreported).toBe(true);
  expect((await ask("payment_search")).payments).toMatchObject([
    { status: "partially_refunded", refunded: usd("10.00") },
  ]);
  expect((await ask("account_summary")).refunds).toEqual([usd("10.00")]);

  advance(7 * HOUR_MS);
  const later = await ask("payment_search", { kind: "refund" });
  expect(later).toMatchObject(refunds);
  expect(later.payments[0].unreported).toBeUndefined();
  expect((await ask("account_summary")).refunds).toEqual([usd("10.00")]);
});

test("the balance follows a refund at once where PayPal's does", async () => {
  const { ask, call, confirm, given } = await askingShop({ simulator: { reportingLagMs: 0 } });
  const sale = given.sale({ amount: "100" });
  const balance = async () => Math.round(100 * Number((await ask("account_summary")).balances[0].value));
  const before = await balance();
  await confirm(await call("refund_payment", { payment: sale.id, amount: "10" }));
  expect(await balance()).toBe(before - 1000);
});

test("an invoice follows each step at once, the refund of its payment included", async () => {
  const { ask, call, confirm, given, advance } = await askingShop();
  const listed = async () => (await ask("invoice_list")).invoices.map(({ status }) => status);
  expect(await listed()).toEqual([]);
  const { result } = await call("invoice_create", {
    customer: "Ana",
    email: "ana@example.com",
    amount: "50",
  });
  expect(await listed()).toEqual(["draft"]);
  await confirm(await call("invoice_send", { invoice: result.number }));
  expect(await listed()).toEqual(["unpaid"]);
  given.invoicePaid(result.invoice_id);
  advance(MINUTE_MS);
  expect(await ask("payment_search")).toMatchObject({
    payments: [{ name: "Ana", unreported: true, reference: result.number }],
  });
  await confirm(await call("refund_payment", { invoice: result.number }));
  expect(await listed()).toEqual(["refunded"]);
});

test("a draft to a mistyped address leaves no customer behind", async () => {
  const { ask, call, confirm, given } = await askingShop();
  given.sale({ name: "John Reyes" });
  const { result } = await call("invoice_create", {
    customer: "John Reyes",
    email: "jhon@example.com",
    amount: "5",
  });
  expect((await ask("customer_list")).count).toBe(1);
  await confirm(await call("invoice_cancel", { invoice: result.number }));
  expect((await ask("customer_list")).customers).toMatchObject([{ email: "john.reyes@example.com" }]);
});

test("a payout is pending, then unclaimed, and never called paid until it is claimed", async () => {
  const { shop, sim, ask, call, confirm, given, work, advance } = await askingShop({ policy });
  given.unregistered("billing@northwind.example");
  const action = await confirm(await call("payout_send", { vendor: "Northwind", amount: "40" }));
  const sent = () => ask("payment_search", { kind: "sent", customer: "Northwind Paper" });
  expect(await sent()).toMatchObject({ count: 1, totals: [], payments: [{ status: "pending" }] });
  expect(await ask("payment_status", { id: action.action_id })).toMatchObject({
    kind: "action",
    status: "submitted",
  });

  await work(MINUTE_MS);
  expect(await sent()).toMatchObject({ count: 1, payments: [{ status: "unclaimed" }] });
  advance(4 * HOUR_MS);
  expect(await sent()).toMatchObject({
    count: 1,
    totals: [usd("40.00")],
    payments: [{ status: "unclaimed" }],
  });
  expect((await ask("payment_status", { id: (await sent()).payments[0].id })).summary).toContain(
    "has not been claimed",
  );

  given.payoutClaimed(Object.keys(sim.state.payouts)[0]);
  await fillBooks(shop);
  advance(5 * MINUTE_MS);
  await fillBooks(shop);
  expect(await sent()).toMatchObject({
    count: 1,
    totals: [usd("40.00")],
    payments: [{ status: "completed" }],
  });
});

test("a denied payout adds to no total", async () => {
  const { sim, ask, call, confirm, work } = await askingShop({ policy });
  sim.faults.add({ on: "payout.create", kind: "deny" });
  const action = await confirm(await call("payout_send", { vendor: "Northwind", amount: "40" }));
  await work(MINUTE_MS);
  expect(await ask("payment_search", { kind: "sent" })).toMatchObject({
    totals: [],
    payments: [{ status: "denied" }],
  });
  expect((await ask("payment_status", { id: action.paypal_id })).summary).toContain("nothing was paid");
});

test.each([
  ["decline", "declined", "was declined, and nothing was received"],
  ["pend", "pending", "nothing has been received yet"],
])("a completed order whose capture meets '%s' is not a sale", async (kind, status, words) => {
  const { sim, ask, call, given, work } = await askingShop();
  const { result } = await call("checkout_link_create", { amount: "30", reference: "A-7" });
  expect(await ask("payment_status", { id: "a-7" })).toMatchObject({
    kind: "order",
    status: "awaiting_approval",
    url: result.url,
  });
  given.orderApproved(result.order_id);
  sim.faults.add({ on: "order.capture", kind });
  await work(10_000);
  for (const id of [result.order_id, "A-7"]) {
    expect(await ask("payment_status", { id })).toMatchObject({
      status,
      summary: expect.stringContaining(words),
    });
  }
  expect((await ask("account_summary")).sales).toEqual([]);
});

test("a link that saves a method, a hold on it and its capture all show without reporting's help", async () => {
  const { ask, call, confirm, given, work } = await askingShop();
  const { result } = await call("checkout_link_create", { amount: "30", save: true });
  given.orderApproved(result.order_id, { name: "Mia Chen" });
  await work(10_000);
  expect((await ask("customer_list")).customers).toMatchObject([
    { name: "Mia Chen", paid: [usd("30.00")], saved_method: "PayPal (mia.chen@example.com)" },
  ]);

  await confirm(
    await call("payment_charge", { customer: "Mia", amount: "100", hold: true, reference: "B-1" }),
  );
  expect(await ask("payment_search", { kind: "hold" })).toMatchObject({
    totals: [usd("100.00")],
    payments: [{ status: "open", reference: "B-1" }],
  });
  await confirm(await call("hold_capture", { hold: "B-1", amount: "60" }));
  expect(await ask("payment_search", { kind: "hold", customer: "Mia" })).toMatchObject({
    totals: [usd("40.00")],
  });
  expect(await ask("payment_search", { customer: "Mia" })).toMatchObject({
    count: 2,
    totals: [usd("90.00")],
  });
});

test("a change that PayPal cannot show is an error, but not for ever", async () => {
  const { sim, ask, call, confirm, given, advance } = await askingShop();
  await confirm(await call("refund_payment", { payment: given.sale().id }));
  sim.faults.add({ on: "refund.get", kind: "status", status: 500, times: 1000 });
  expect((await call("payment_search")).error?.code).toBe("paypal_unavailable");
  advance(5 * MINUTE_MS);
  await call("payment_search");
  expect((await ask("payment_search")).count).toBe(1);
});
