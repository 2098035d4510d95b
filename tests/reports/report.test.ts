import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { earlierDays } from "@/lib/features/reports/periods";
import { CURRENCIES } from "@/lib/shared/money";
import { DAY_MS } from "@/lib/shared/time";
import { runTool } from "@/lib/tools/run-tool";
import { askingShop, JUNE, usd } from "../books/asking";
import { testServer } from "../support/server";
import { OWNER } from "../support/shop";

const MUG = { name: "Stoneware mug", price: "20.00" };
const LAMP = { name: "Lamp", price: "36.00" };
const on = (day) => ({ at: Date.parse(`${day}T12:00:00Z`) });
const brief = ({ rows }) => rows.map(({ key, quantity, amounts }) => [key, quantity, amounts[0]?.value]);

test("sales by item keep tax, shipping and what names no item apart, and count a check", async () => {
  const { given, ask } = await askingShop();
  given.sale({ items: [{ ...MUG, quantity: 3 }, LAMP], discount: "9.60", tax: "8.64", shipping: "5.00" });
  given.sale({ items: [{ name: "stoneware  MUG", price: "20.00" }], daysAgo: 2 });
  given.subscription({ amount: "38.00" });
  given.invoicePaid(given.invoice({ items: [{ ...LAMP, quantity: 1.5, taxPercent: "10" }] }).id, {
    offline: true,
  });

  const report = await ask("report", { of: "sales", by: "item", ...JUNE });
  expect(brief(report)).toEqual([
    ["Lamp", 2.5, "86.40"],
    ["Stoneware mug", 4, "74.00"],
    ["(shipping and other charges)", undefined, "5.00"],
    ["(no item data)", undefined, "38.00"],
    ["(tax)", undefined, "14.04"],
  ]);
  expect(report).toMatchObject({
    totals: [usd("217.44")],
    count: 4,
    offline: [usd("59.40")],
    without_item_data: [usd("38.00")],
    notice: expect.stringContaining("$59.40 of this was recorded on invoices, outside PayPal."),
  });
  expect(await ask("report", { of: "sales", item: "mugs" })).toMatchObject({
    items: ["Stoneware mug"],
    quantity: 4,
    totals: [usd("74.00")],
    notice: expect.stringContaining("No item is named for $38.00 of these days"),
  });
  expect(await ask("report", { of: "tax", by: "quarter" })).toMatchObject({
    rows: [{ key: "2026-Q2", count: 2, amounts: [usd("14.04")] }],
    without_tax_data: [usd("58.00")],
  });
});

test("an item is found by its words, and the report says which were counted", async () => {
  const { given, ask } = await askingShop();
  for (const name of ["Mug", "Travel mug", "Gift box", "Tea caddy", "Glass"]) given.sale({ item: name });
  const found = (item) => ask("report", { of: "sales", item });
  for (const item of ["boxes", "tea caddies", "glasses"]) expect((await found(item)).quantity).toBe(1);
  expect(await found("mugs")).toMatchObject({
    quantity: 2,
    notice: expect.stringContaining("Mug and Travel mug"),
  });
  expect(await found("mug")).toMatchObject({
    quantity: 1,
    notice: expect.stringContaining("not Travel mug"),
  });
  expect(await found("sofas")).toMatchObject({
    totals: [],
    notice: expect.stringContaining('called "sofas"'),
  });
});

test("a refund has items only where they are certain", async () => {
  const { given, ask } = await askingShop();
  const sell = (...items) => given.sale({ items, daysAgo: 40 }).id;
  given.refund(sell({ ...MUG, quantity: 2 }, { name: "Rug", price: "50.00" }), { daysAgo: 1 });
  given.refund(sell({ ...LAMP, quantity: 2 }), { amount: "10.00", daysAgo: 1 });
  given.refund(sell(MUG, LAMP), { amount: "20.00", daysAgo: 1 });
  expect(brief(await ask("report", { of: "refunds", by: "item" }))).toEqual([
    ["Rug", 1, "50.00"],
    ["Stoneware mug", 2, "40.00"],
    ["Lamp", undefined, "10.00"],
    ["(no item data)", undefined, "20.00"],
  ]);
});

test("a report follows the books, also where a change falls on another day", async () => {
  const { shop, sim, given, ask, call, confirm, advance } = await askingShop();
  const items = [{ ...MUG, quantity: 10 }];
  const { id, number } = given.invoice({ items, allowPartial: true, ...on("2026-05-01") });
  given.invoicePaid(id, { amount: "50.00", ...on("2026-06-02") });
  const mugs = async () =>
    brief(await ask("report", { of: "sales", item: "mug", by: "month", from: "2026-05-01" }));
  expect(await mugs()).toEqual([
    ["2026-05", 0, undefined],
    ["2026-06", 10, "50.00"],
  ]);

  await confirm(
    await call("invoice_mark_paid", { invoice: number, amount: "30", method: "check", date: "2026-05-20" }),
  );
  given.sale({ items: [MUG], daysAgo: 0 });
  advance(DAY_MS);
  expect(await mugs()).toEqual([
    ["2026-05", 10, "30.00"],
    ["2026-06", 1, "70.00"],
  ]);

  await fillBooks(shop);
  const before = sim.requests.length;
  await mugs();
  expect(sim.requests).toHaveLength(before);
});

test("a refund that was read before its sale gets the sale's tax once that is read", async () => {
  const { shop, sim, given, ask } = await askingShop();
  const sale = given.sale({ amount: "100", tax: "10", daysAgo: 400 });
  sim.state.captures[sale.id].at += 300 * DAY_MS;
  given.refund(sale.id, { daysAgo: 2 });
  expect((await ask("report", { of: "tax" })).totals).toEqual([]);
  await fillBooks(shop);
  expect((await ask("report", { of: "tax" })).totals).toEqual([usd("-10.00")]);
});

test("vendors go by the policy's names, and a payout that came back is taken off", async () => {
  const vendors = [{ name: "Northwind Paper", email: "billing@northwind.example" }];
  const { given, ask, advance } = await askingShop({ policy: { vendors } });
  given.unregistered("gone@example.com");
  given.payout({ email: "Billing@Northwind.example", amount: "40", daysAgo: 50 });
  given.payout({ email: "gone@example.com", amount: "7", daysAgo: 50 });
  advance(1);
  const year = { of: "paid_out", from: "2026-01-01", to: "2026-12-31" };
  expect(brief(await ask("report", { ...year, by: "vendor" }))).toEqual([
    ["Northwind Paper", undefined, "40.00"],
    ["gone@example.com", undefined, "0.00"],
  ]);
  expect(await ask("report", { ...year, customer: "northwind" })).toMatchObject({
    vendor: "Northwind Paper",
    totals: [usd("40.00")],
  });
});

test("what was owed on a day counts what was paid or cancelled only later", async () => {
  const { given, ask } = await askingShop();
  const bill = (name, day, more = {}) => given.invoice({ name, amount: "100", ...on(day), ...more }).id;
  given.invoicePaid(bill("Paid Before", "2025-11-01"), on("2025-11-30"));
  given.invoicePaid(bill("Paid After", "2025-11-01"), on("2025-12-01"));
  given.invoicePaid(bill("Part Check", "2025-11-01"), { amount: "30", offline: true, ...on("2025-11-20") });
  given.invoiceCancelled(bill("Cancelled After", "2025-11-30", { amount: "5" }), on("2025-12-09"));
  given.invoiceCancelled(bill("Cancelled Before", "2025-11-01"), on("2025-11-02"));
  bill("Billed After", "2025-12-01");
  bill("Only Drafted", "2025-11-01", { draft: true });
  expect(brief(await ask("report", { of: "owed", to: "2025-11-30" }))).toEqual([
    ["Paid After", undefined, "100.00"],
    ["Part Check", undefined, "70.00"],
    ["Cancelled After", undefined, "5.00"],
  ]);
  expect((await ask("report", { of: "owed" })).totals).toEqual((await ask("account_summary")).outstanding);
});

test.each([
  ["2026-04-01", "2026-06-30", "previous", "2026-01-01", "2026-03-31"],
  ["2026-03-01", "2026-03-31", "previous", "2026-02-01", "2026-02-28"],
  ["2026-06-08", "2026-06-14", "previous", "2026-06-01", "2026-06-07"],
  ["2025-02-01", "2025-02-28", "last_year", "2024-02-01", "2024-02-29"],
  ["2024-02-29", "2024-03-05", "last_year", "2023-02-28", "2023-03-05"],
])("%s to %s against %s is %s to %s", (from, to, compare, start, end) => {
  expect(earlierDays({ from, to }, compare)).toMatchObject({ from: start, to: end });
});

test("a comparison stands beside each row, and gives the change", async () => {
  const { given, ask } = await askingShop();
  given.sale({ amount: "80", ...on("2025-02-10") });
  given.sale({ amount: "100", ...on("2026-01-10") });
  const quarter = { of: "sales", by: "month", from: "2026-01-01", to: "2026-03-31", compare: "last_year" };
  expect(await ask("report", quarter)).toMatchObject({
    rows: [
      { key: "2026-01", amounts: [usd("100.00")], compared: [] },
      { key: "2026-02", amounts: [], compared: [usd("80.00")] },
      { key: "2026-03", count: 0 },
    ],
    comparison: { totals: [usd("80.00")], change: [{ ...usd("20.00"), percent: "25.0" }] },
  });
});

test.each([
  [{ of: "fees", by: "item" }, "invalid_arguments", "day, week, month, quarter, year, or customer"],
  [{ of: "sales", by: "vendor" }, "invalid_arguments", "item, or customer"],
  [{ of: "owed", by: "month" }, "invalid_arguments", "It can go by customer."],
  [{ of: "paid_out", item: "clay" }, "invalid_arguments", "sales, refunds, or tax"],
  [{ of: "profit" }, "invalid_arguments", "paid_out"],
  [{ of: "sales", from: "2026-02-30" }, "invalid_arguments", "not a real date"],
  [{ of: "sales", from: "2026-03-01", to: "2026-02-01" }, "invalid_range", 'the earlier day as "from"'],
])("%j is refused before PayPal is asked", async (args, code, words) => {
  const { call, sim } = await askingShop();
  expect((await call("report", args)).error).toMatchObject({ code, message: expect.stringContaining(words) });
  expect(sim.requests).toEqual([]);
});

test.each([["USD"], CURRENCIES].map((each) => [each.length, each]))(
  "a model's result in %i currencies is short, and its rows still add up",
  async (_, currencies) => {
    const { shop, given, ask } = await askingShop();
    for (let n = 0; n < 230; n++) {
      const name = `${"ü".repeat(100)} ${n}`;
      const currency = currencies[n % currencies.length];
      given.sale({
        name,
        email: `${n}@example.com`,
        item: name,
        amount: "1000000",
        currency,
        daysAgo: 1 + 3 * n,
      });
    }
    const everything = { of: "sales", from: "0001-01-01", to: "9999-12-31" };
    const lastYear = { of: "sales", from: "2025-06-01", compare: "last_year" };
    for (const args of [everything, lastYear, { ...lastYear, item: "ü".repeat(100) }]) {
      for (const by of ["day", "item", "customer"]) {
        const { call, forModel } = await runTool(shop, { caller: OWNER, channel: "mcp" }, "report", {
          ...args,
          by,
        });
        expect(JSON.stringify(forModel).length).toBeLessThan(4000);
        expect(forModel.result.totals).toEqual(call.result.totals);
        if (currencies.length > 1) continue;
        const rows = forModel.result.rows.flatMap(({ amounts }) => amounts);
        expect(rows.reduce((sum, { value }) => sum + Number(value), 0)).toBe(
          Number(forModel.result.totals[0].value),
        );
      }
    }
    const { rows } = await ask("report", { ...everything, by: "customer" });
    expect(rows.slice(200)).toMatchObject([{ key: "(all others)", count: 30 }]);
  },
);

test("the link in a report is a file of its rows, in which a name stays text", async () => {
  const { api, url, sim } = await testServer();
  const hours = { at: Date.now() - 5 * 3_600_000 };
  sim.given.sale({ items: [{ name: "=SUM(A1), large", quantity: 2, price: "9000.00" }], ...hours });
  const args = { of: "sales", by: "item", from: "2020-01-01", compare: "previous" };
  const { csv_url, rows } = (await api("/api/tools/report", { body: args })).body.result;
  const { body, headers } = await api(csv_url.slice(csv_url.indexOf("/api/")));
  const lines = parse(body, { bom: true });
  expect(csv_url.startsWith(url)).toBe(true);
  expect(headers.get("content-disposition")).toContain('filename="sales-by-item-2020-01-01-to-');
  expect(lines).toHaveLength(rows.length + 1);
  expect(lines[0].slice(0, 5)).toEqual(["Item", "Count", "Quantity", "Sales USD", "Sales EUR"]);
  expect(lines[1].slice(0, 5)).toEqual(["'=SUM(A1), large", "1", "2", "18000.00", "0.00"]);
  expect((await api("/api/report.csv?of=fees&by=item")).body.error.code).toBe("invalid_arguments");
});
