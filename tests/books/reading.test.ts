import { expect, test } from "vitest";
import { overview } from "@/lib/books/answers/overview";
import { CURRENCIES } from "@/lib/shared/money";
import { runTool } from "@/lib/tools/run-tool";
import { OWNER } from "../support/shop";
import { askingShop, usd } from "./asking";

test("count and totals cover every match, and pages cover every row once", async () => {
  const { ask, given } = await askingShop();
  for (let n = 1; n <= 23; n++) {
    given.invoice({ amount: String(n), daysAgo: 3 });
    given.sale({ amount: String(n) });
  }
  for (const [tool, key] of [
    ["invoice_list", "invoices"],
    ["payment_search", "payments"],
  ]) {
    const pages = await Promise.all([1, 2, 3, 4].map((page) => ask(tool, { page })));
    for (const page of pages) expect(page).toMatchObject({ count: 23, totals: [usd("276.00")], pages: 3 });
    expect(pages.map((page) => page[key].length)).toEqual([10, 10, 3, 0]);
    expect(new Set(pages.flatMap((page) => page[key].map(({ id }) => id))).size).toBe(23);
    expect([...pages[0][key], ...pages[0].following]).toEqual(pages.flatMap((page) => page[key]));
  }
});

test("unpaid totals are what is still due, and overdue follows the shop's own day", async () => {
  // 16:00 UTC on the 15th is already the 16th in Auckland.
  const { shop, ask, given } = await askingShop({ timeZone: "Pacific/Auckland" });
  const part = given.invoice({
    name: "Harbor Hotel",
    amount: "100",
    daysAgo: 50,
    dueInDays: 19,
    allowPartial: true,
  });
  given.invoicePaid(part.id, { amount: "40" });
  given.invoice({ amount: "20", currency: "EUR", daysAgo: 1, dueInDays: 0 });
  given.invoice({ amount: "5", dueInDays: 0 });
  given.invoice({ draft: true });
  given.invoiceCancelled(given.invoice().id);
  const eur = { value: "20.00", currency: "EUR" };

  expect(await ask("invoice_list", { status: "unpaid" })).toMatchObject({
    count: 3,
    totals: [eur, usd("65.00")],
  });
  expect(await ask("invoice_list", { status: "overdue" })).toMatchObject({
    totals: [eur, usd("60.00")],
    invoices: [{ days_overdue: 31, status: "partially_paid" }, { days_overdue: 1 }],
  });
  expect((await ask("invoice_list", { due_by: "2026-06-15" })).count).toBe(2);
  expect((await ask("invoice_list", { customer: "harbor" })).count).toBe(1);
  expect(await ask("invoice_list", { customer: "Nobody" })).toMatchObject({
    count: 0,
    notice: expect.stringContaining("No customer"),
  });
  expect((await overview(shop, {})).receivables.ages.map(({ count }) => count)).toEqual([1, 1, 1, 0, 0]);
  expect(await ask("invoice_status", { invoice: part.number })).toMatchObject({
    paid: usd("40.00"),
    payments: [{ offline: false }],
    pay_url: expect.stringContaining(part.id),
  });
  expect(await ask("payment_status", { id: part.number })).toMatchObject({
    kind: "invoice",
    status: "partially_paid",
  });
});

test.each([
  [{ amount: "80" }, ["Ana", "Bo", "Cy"]],
  [{ amount: "€80" }, ["Bo"]],
  [{ amount: "$1,250.5" }, ["Di"]],
  [{ text: "BLUE glaze" }, ["Ana"]],
  [{ text: "cafe" }, ["Bo"]],
  [{ text: "ord-77" }, ["Cy"]],
  [{ text: "%" }, []],
  [{ from: "2026-06-12", to: "2026-06-13" }, ["Bo", "Cy"]],
  [{ customer: "Di", amount: "80" }, []],
])("payment_search %j finds %j", async (args, names) => {
  const { ask, given } = await askingShop();
  given.sale({ name: "Ana", amount: "80", note: "The blue glaze, please", daysAgo: 1 });
  given.sale({ name: "Bo", amount: "80", currency: "EUR", item: "Café cups", daysAgo: 2 });
  given.sale({ name: "Cy", amount: "80", currency: "JPY", reference: "ORD-77", daysAgo: 3 });
  given.sale({ name: "Di", amount: "1250.50", daysAgo: 4 });
  expect((await ask("payment_search", args)).payments.map(({ name }) => name)).toEqual(names);
});

test.each([
  ["payment_search", { from: "2026-03-01", to: "2026-02-01" }, "invalid_range"],
  ["account_summary", { from: "2026-03-01", to: "2026-02-01" }, "invalid_range"],
  ["account_summary", { from: "2026-02-30" }, "invalid_arguments"],
  ["payment_search", { amount: "12,50" }, "invalid_amount"],
  ["invoice_list", { status: "late" }, "invalid_arguments"],
  ["customer_list", { name: "John" }, "invalid_arguments"],
  ["payment_status", { id: "../../v1/reporting" }, "not_found"],
])("%s %j is %s", async (tool, args, code) => {
  const { call } = await askingShop();
  expect((await call(tool, args)).error?.code).toBe(code);
});

test("customers sort by what they paid or owe, never adding currencies", async () => {
  const { shop, ask, given } = await askingShop();
  given.sale({ name: "Ana", amount: "30", daysAgo: 50 });
  given.sale({ name: "Ana", amount: "30", daysAgo: 9 });
  given.sale({ name: "Bo", amount: "9000", currency: "JPY", daysAgo: 1 });
  given.sale({ name: "Cy", amount: "50", daysAgo: 5 });
  given.invoice({ name: "Di", amount: "70" });
  const names = async (args) => (await ask("customer_list", args)).customers.map(({ name }) => name);
  expect(await names({})).toEqual(["Ana", "Cy", "Bo", "Di"]);
  expect(await names({ sort: "owed" })).toEqual(["Di", "Ana", "Bo", "Cy"]);
  expect(await names({ sort: "recent" })).toEqual(["Bo", "Cy", "Ana", "Di"]);
  expect(await names({ from: "2026-06-01" })).toEqual(["Cy", "Ana", "Bo"]);
  expect((await overview(shop, {})).takings.top_customers.map(({ name }) => name)).toEqual([
    "Cy",
    "Ana",
    "Bo",
  ]);
});

test("disputes come by deadline, and leave the list once they are settled", async () => {
  const { ask, given, advance } = await askingShop();
  const [early, late] = [given.sale({ daysAgo: 9 }), given.sale({ daysAgo: 9 })];
  given.dispute(late.id, { daysAgo: 1 });
  given.dispute(early.id, { daysAgo: 4, message: "Where is it?" });
  expect((await ask("dispute_list")).disputes).toMatchObject([
    {
      payment_id: early.id,
      email: "alex.morgan@example.com",
      status: "needs_response",
      message: "Where is it?",
    },
    { payment_id: late.id },
  ]);
  given.refund(early.id);
  advance(60_000);
  expect([(await ask("dispute_list")).count, (await ask("dispute_list", { status: "all" })).count]).toEqual([
    1, 2,
  ]);
});

test("a model reads under 4,000 characters whatever customers write, and the screen gets all of it", async () => {
  const { shop, given } = await askingShop();
  const long = (word, times) => `${word} `.repeat(times).trim();
  for (const [n, currency] of CURRENCIES.entries()) {
    const person = { name: long(`Name${n}`, 15), email: `${"x".repeat(60)}${n}@example.com`, currency };
    const sale = given.sale({
      ...person,
      note: long('"note"', 500),
      item: long("item", 25),
      reference: `${n}${"r".repeat(120)}`,
      daysAgo: 2,
    });
    given.dispute(sale.id, { message: long("complaint", 190) });
    given.invoice({
      ...person,
      number: `N${n}`,
      daysAgo: 40,
      items: Array(100).fill({ name: long("item", 40), price: "1" }),
    });
  }
  const run = (name, args = {}) => runTool(shop, { caller: OWNER, channel: "http" }, name, args);
  for (const [name, args] of [
    ["invoice_list"],
    ["payment_search"],
    ["customer_list"],
    ["dispute_list"],
    ["invoice_status", { invoice: "N3" }],
    ["payment_status", { id: `3${"r".repeat(120)}` }],
  ]) {
    const { call, forModel } = await run(name, args);
    expect(call.status, name).toBe("done");
    expect(JSON.stringify(forModel).length, name).toBeLessThan(4000);
    expect(forModel.result.totals).toEqual(call.result.totals);
  }
  const { call, forModel } = await run("payment_search");
  expect(call.result.payments[0].note).toBe(long('"note"', 500));
  expect(forModel.result.payments.length + forModel.result.payments_left_out).toBe(10);
});

test("a model reads an invoice's total only where it says more than what is due", async () => {
  const { shop, given } = await askingShop();
  given.invoice({ name: "Ana", amount: "20" });
  given.invoicePaid(given.invoice({ name: "Bo", amount: "100", allowPartial: true }).id, { amount: "40" });
  const rowOf = async (customer) => {
    const { forModel } = await runTool(shop, { caller: OWNER, channel: "mcp" }, "invoice_list", { customer });
    const [{ total, due }] = forModel.result.invoices;
    return [total, due];
  };
  expect(await rowOf("Ana")).toEqual([undefined, usd("20.00")]);
  expect(await rowOf("Bo")).toEqual([usd("100.00"), usd("60.00")]);
});
