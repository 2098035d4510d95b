import { expect, test } from "vitest";
import { customerHistory } from "@/lib/features/customers/history";
import { customerStatement } from "@/lib/features/customers/statement";
import { askingShop, usd } from "../books/asking";
import { testServer } from "../support/server";

const ADA = { name: "Ada Lee", email: "ada@example.com" };
const on = (day) => ({ at: Date.parse(`${day}T12:00:00Z`) });

async function shopWithAda() {
  const world = await askingShop();
  const { given } = world;
  const bill = (number, amount, day, more) =>
    given.invoice({ ...ADA, number, amount, ...on(day), ...more }).id;
  const old = bill("1", "300", "2025-12-01", { allowPartial: true });
  given.invoicePaid(old, { amount: "100", ...on("2025-12-20") });
  given.invoicePaid(old, { amount: "50", offline: true, ...on("2026-01-10") });
  given.invoiceCancelled(bill("2", "70", "2026-02-01"), on("2026-02-03"));
  given.refund(given.sale({ ...ADA, item: "Mug", amount: "40", ...on("2026-03-01") }).id, {
    amount: "15",
    ...on("2026-03-02"),
  });
  given.dispute(
    given.sale({ ...ADA, currency: "EUR", amount: "9", ...on("2026-06-01") }).id,
    on("2026-06-10"),
  );
  bill("3", "5", "2026-06-12", { draft: true });
  given.sale({ name: "Bo Chen", email: ADA.email, ...on("2026-03-01") });
  const { customers } = await world.ask("customer_list", { query: "Ada Lee" });
  return { ...world, ada: customers.find(({ name }) => name === ADA.name) };
}

test("a history has invoices, payments, disputes and schedules, and agrees with the list", async () => {
  const { shop, ada, call, confirm } = await shopWithAda();
  await confirm(
    await call("invoice_create", {
      email: ADA.email,
      customer: ADA.name,
      amount: "20",
      every: "month",
      start_date: "2026-07-01",
    }),
  );
  const { history, ...head } = await customerHistory(shop, ada.customer_id);
  expect(history.map(({ date, kind, amount, status }) => [date, kind, amount.value, status])).toEqual([
    ["2026-06-15", "schedule", "20.00", "active"],
    ["2026-06-12", "invoice", "5.00", "draft"],
    ["2026-06-10", "dispute", "9.00", "needs_response"],
    ["2026-06-01", "payment", "9.00", "disputed"],
    ["2026-03-02", "refund", "15.00", "completed"],
    ["2026-03-01", "payment", "40.00", "partially_refunded"],
    ["2026-02-01", "invoice", "70.00", "cancelled"],
    ["2026-01-10", "offline_payment", "50.00", undefined],
    ["2025-12-20", "payment", "100.00", "completed"],
    ["2025-12-01", "invoice", "300.00", "overdue"],
  ]);
  expect(head).toMatchObject({
    paid: ada.paid,
    owed: ada.owed,
    overdue: [usd("150.00")],
    refunded: [usd("15.00")],
  });
});

test("the pages of a long history hold each thing once", async () => {
  const { shop, given } = await askingShop();
  for (let n = 0; n < 70; n++) {
    const sale = given.sale({ ...ADA, daysAgo: 2 + n / 20 });
    if (n % 3 === 0) given.refund(sale.id, { at: sale.at + 1000 });
    if (n % 7 === 0) given.invoice({ ...ADA, daysAgo: n / 20 });
  }
  const pages = await Promise.all([1, 2, 3].map((page) => customerHistory(shop, ADA.email, page)));
  expect(pages[0].pages).toBe(3);
  expect(new Set(pages.flatMap(({ history }) => history.map(({ id }) => id))).size).toBe(70 + 24 + 10);
});

test("a statement leads from what was owed before to what the report says is owed after", async () => {
  const { shop, ada, ask } = await shopWithAda();
  const [dollars, euros] = (await customerStatement(shop, ada.customer_id, {})).currencies;
  expect(dollars.opening).toEqual(usd("200.00"));
  expect(
    dollars.lines.map((line) => [
      line.description,
      line.charged?.value,
      line.paid?.value,
      line.balance.value,
    ]),
  ).toEqual([
    ["Payment of invoice 1", undefined, "50.00", "150.00"],
    ["Invoice 2", "70.00", undefined, "220.00"],
    ["Cancellation of invoice 2", "-70.00", undefined, "150.00"],
    ["Purchase: Mug", "40.00", "40.00", "150.00"],
    ["Refund", "-15.00", "-15.00", "150.00"],
  ]);
  expect(dollars.unpaid).toMatchObject([{ number: "1", due: usd("150.00"), overdue: true }]);
  expect(euros.closing.value).toBe("0.00");

  const days = { from: "2025-11-01", to: "2026-02-02" };
  const [{ closing }] = (await customerStatement(shop, ada.customer_id, days)).currencies;
  expect([closing]).toEqual((await ask("report", { of: "owed", ...days })).totals);
  expect(closing).toEqual(usd("220.00"));
});

test("the routes name the shop, and refuse an unknown customer and a range that is backwards", async () => {
  const { api } = await testServer();
  expect((await api("/api/letterhead")).body).toMatchObject({ name: "Juniper Ceramics" });
  const [{ customer_id }] = (await api("/api/customers?query=pemberton")).body.customers;
  const id = encodeURIComponent(customer_id);
  expect((await api(`/api/customers/history?id=${id}`)).body.history).toHaveLength(1);
  expect((await api("/api/customers/history?id=nobody")).status).toBe(404);
  const backwards = await api(`/api/customers/statement?id=${id}&from=2026-02-01&to=2026-01-01`);
  expect(backwards.body.error.code).toBe("invalid_range");
});
