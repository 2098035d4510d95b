import { expect, test } from "vitest";
import { listInvoices } from "@/lib/books/answers/invoices";
import { listPayments } from "@/lib/books/answers/payments";
import { askingShop, usd } from "./asking";

const PAGE = { page: 1, size: 50, limit: 50 };

test("a payment is found by its amount, however that is typed", async () => {
  const { shop, given } = await askingShop();
  given.sale({ amount: "85", name: "Émile Roux" });
  given.sale({ amount: "85", name: "Dana Fox" });
  given.sale({ amount: "1850", name: "Dana Fox" });
  const found = async (text) =>
    (await listPayments(shop, { text }, PAGE)).payments
      .map(({ name, amount }) => `${name} ${amount.value}`)
      .sort();
  for (const typed of ["85.00", "$85", "85.00 USD"])
    expect(await found(typed), typed).toEqual(["Dana Fox 85.00", "Émile Roux 85.00"]);
  expect(await found("emile $85.00")).toEqual(["Émile Roux 85.00"]);
  expect(await found("$1,850")).toEqual(["Dana Fox 1850.00"]);
  for (const typed of ["€85", "$8", "%", "$"]) expect(await found(typed), typed).toEqual([]);
});

test("a payout is found by its vendor's name, and a refund by its buyer's", async () => {
  const vendors = [
    { name: "Søren's Paper", email: "ap@mill.example" },
    { name: "Inkwell", email: "cheap@mill.example" },
  ];
  const { shop, given, call, confirm, work } = await askingShop({ policy: { vendors } });
  for (const { name } of vendors) {
    const asked = await call("payout_send", { vendor: name, amount: "20" });
    await confirm(
      asked,
      asked.action.warnings.map(({ code }) => code),
    );
  }
  await confirm(await call("refund_payment", { payment: given.sale({ name: "Dana Fox" }).id, amount: "5" }));
  await work(4 * 3600_000);
  const { payments } = await listPayments(shop, { kind: "sent", text: "sorens paper" }, PAGE);
  expect(payments.map(({ email }) => email)).toEqual(["ap@mill.example"]);
  expect((await listPayments(shop, { kind: "refund", text: "dana 5.00" }, PAGE)).count).toBe(1);
});

test("an invoice is found as the page names it, and by its amount", async () => {
  const { shop } = await askingShop({ sample: true });
  const found = async (query) => (await listInvoices(shop, { query }, PAGE)).invoices;
  const [invoice, ...others] = await found("Invoice #1011");
  expect([invoice.number, others]).toEqual(["1011", []]);
  expect(await found(`${invoice.customer} $${invoice.total.value}`)).toContainEqual(invoice);
  expect(await found(`${invoice.customer} $0.07`)).toEqual([]);
});

test("the total of all invoices is of what was billed", async () => {
  const { ask, call, confirm, given } = await askingShop();
  given.invoice({ amount: "100" });
  given.invoice({ amount: "20", draft: true });
  await confirm(await call("invoice_cancel", { invoice: given.invoice({ amount: "3" }).id }));
  expect(await ask("invoice_list", { status: "all" })).toMatchObject({
    count: 3,
    totals: [usd("100.00")],
    notice: "The totals leave out 2 that are unsent or cancelled.",
  });
  expect((await ask("invoice_list", { status: "draft" })).totals).toEqual([usd("20.00")]);
});
