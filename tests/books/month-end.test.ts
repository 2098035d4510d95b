import { expect, test } from "vitest";
import { monthEnd } from "@/lib/books/answers/month-end";
import { askingShop, csvOf, JUNE, usd } from "./asking";

test("the file has one line a transaction, and offline payments apart", async () => {
  const { shop, given } = await askingShop();
  const cash = given.invoicePaid(given.invoice({ name: "Bo", number: "77", amount: "30", daysAgo: 9 }).id, {
    offline: true,
    daysAgo: 8,
  });
  const sale = given.sale({ name: "Zoë Müller", amount: "100", tax: "8.25", reference: "A-1", daysAgo: 5 });
  const refund = given.refund(sale.id, { amount: "10", daysAgo: 4 });
  const transfer = given.transfer({ amount: "8000", currency: "JPY", daysAgo: 3 });
  const [fee, net] = [sale.fee, sale.minor - sale.fee].map((minor) => (minor / 100).toFixed(2));
  expect((await csvOf(shop)).split("\r\n")).toEqual([
    "\ufeffDate,Type,Name,Invoice number,Currency,Gross,Tax,Fee,Net,Id",
    `2026-06-10,Sale,Zoë Müller,A-1,USD,108.25,8.25,-${fee},${net},${sale.id}`,
    `2026-06-11,Refund,Zoë Müller,A-1,USD,-10.00,-0.76,0.00,-10.00,${refund.id}`,
    `2026-06-12,Transfer,,,JPY,-8000,0,0,-8000,${transfer.id}`,
    `2026-06-07,Offline payment,Bo,77,USD,30.00,,,,${cash.id}`,
    "",
  ]);
});

test.each([
  ["=1+1", "'=1+1"],
  ["+49 30 1234", "'+49 30 1234"],
  ["-2", "'-2"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["＝1+1", "'＝1+1"],
  ['=HYPERLINK("x","y")', `"'=HYPERLINK(""x"",""y"")"`],
  ["Ana;=1+1", `"Ana;'=1+1"`],
  ["Ana\r\n=1+1\t=2", "Ana =1+1 =2"],
  ["Silva, Ana-Maria", '"Silva, Ana-Maria"'],
])("a customer called %j is written %j", async (name, cell) => {
  const { shop, given } = await askingShop();
  given.sale({ name, email: "a@example.com", reference: name });
  expect(await csvOf(shop)).toContain(`,Sale,${cell},${cell},USD,`);
});

test("a month that is still running leads to a balance with PayPilot's own refund in it", async () => {
  const { shop, sim, call, confirm, given } = await askingShop();
  await confirm(await call("refund_payment", { payment: given.sale().id, amount: "10" }));
  const { currencies, notice } = await monthEnd(shop, JUNE);
  expect(currencies).toMatchObject([
    {
      opening: usd("10000.00"),
      lines: [{ kind: "sale" }, { kind: "refund", net: usd("-10.00") }],
      unexplained: undefined,
      closing: usd((sim.state.balances.USD / 100).toFixed(2)),
    },
  ]);
  expect(notice).toContain("PayPal has reported up to 13:00");
});

test("where PayPal's balance and its transactions disagree, the difference is shown", async () => {
  const intercept = async (request, pass) => {
    const reply = await pass(request);
    if (!request.url.includes("/reporting/transactions") || !reply.ok) return reply;
    return Response.json({ ...(await reply.json()), transaction_details: [] });
  };
  const { shop, given } = await askingShop({ intercept });
  const sale = given.sale({ amount: "100" });
  const { currencies, notice } = await monthEnd(shop, JUNE);
  expect(currencies[0].unexplained).toEqual(usd(((sale.minor - sale.fee) / 100).toFixed(2)));
  expect(notice).toContain("differ");
});

test.each([
  [{ from: "2026-07-01", to: "2026-07-31" }, "These days have not begun."],
  [{ from: "2021-03-01", to: "2021-03-31" }, "nothing before Jun"],
])("%j has no balances", async (days, why) => {
  const { shop, given } = await askingShop();
  given.sale();
  expect(await monthEnd(shop, days)).toMatchObject({ currencies: [], notice: expect.stringContaining(why) });
});
