import { expect, test } from "vitest";
import { monthEnd } from "@/lib/books/answers/month-end";
import { fillBooks } from "@/lib/books/sync";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { START } from "../support/shop";
import { askingShop, csvOf, JUNE, rowsOf, usd } from "./asking";

const unexplained = async (shop) => (await monthEnd(shop, JUNE)).currencies[0].unexplained;

/** Has `change` rewrite every reply of Transaction Search. */
const rewriting = (change) => async (request, pass) => {
  const reply = await pass(request);
  if (!request.url.includes("/reporting/transactions") || !reply.ok) return reply;
  return Response.json(change(await reply.json(), new URL(request.url).searchParams));
};

test("every event code is under its heading, and an unknown one is called unknown", async () => {
  const { shop, given } = await askingShop();
  const expected = [
    ["T0000", "1", "Sale"],
    ["T0023", "1", "Sale"],
    ["T0006", "-1", "Money paid out"],
    ["T0106", "-1", "Fee"],
    ["T0200", "1", "Currency conversion"],
    ["T0300", "1", "Transfer"],
    ["T0403", "-1", "Transfer"],
    ["T0600", "-1", "Transfer"],
    ["T0700", "1", "Transfer"],
    ["T0801", "1", "Bonus or reward"],
    ["T1102", "1", "Money paid out"],
    ["T1105", "1", "Hold or adjustment"],
    ["T1106", "-1", "Chargeback"],
    ["T1107", "-1", "Refund"],
    ["T1107", "1", "Money paid out"],
    ["T1110", "-1", "Chargeback"],
    ["T1111", "1", "Chargeback"],
    ["T1113", "-1", "Refund"],
    ["T1202", "1", "Chargeback"],
    ["T1503", "-1", "Hold or adjustment"],
    ["T2301", "-1", "Tax withheld"],
    ["T1199", "1", "Unknown (T1199)"],
    ["T7777", "1", "Unknown (T7777)"],
  ];
  for (const [n, [code, amount]] of expected.entries())
    given.transaction({ code, amount, at: START - DAY_MS + n * 1000 });
  expect((await rowsOf(shop)).map(({ Type }) => Type)).toEqual(expected.map((row) => row[2]));
  const { currencies, notice } = await monthEnd(shop, JUNE);
  expect(currencies[0].lines.at(-1)).toMatchObject({ label: "Unknown", count: 2 });
  expect([currencies[0].unexplained, notice]).toEqual([undefined, expect.stringContaining("does not know")]);
});

test("status F is counted, and a status that nobody knows is listed as unknown and is not", async () => {
  const { ask, given } = await askingShop();
  given.transaction({ code: "T0006", amount: "10", status: "F", daysAgo: 2 });
  given.transaction({ code: "T0006", amount: "20", status: "Z" });
  expect(await ask("payment_search")).toMatchObject({
    totals: [usd("10.00")],
    payments: [{ status: "unknown" }, { status: "completed" }],
  });
});

test.each([true, false])("a pending deposit is counted where the balance shows it (%s)", async (moves) => {
  const { shop, given, advance } = await askingShop();
  given.transaction({ code: "T0300", amount: "80", status: "P", moves });
  given.transaction({ code: "T0006", amount: "-80" });
  for (const _reading of [1, 2]) {
    expect(await unexplained(shop)).toBeUndefined();
    expect((await rowsOf(shop)).filter(({ Type }) => Type === "Transfer")).toHaveLength(Number(moves));
    advance(HOUR_MS);
  }
});

test.each([
  ["in the same second", 0],
  ["a minute later", 60_000],
  ["in another window", -40 * DAY_MS],
])("an id that comes again %s, without effect on the balance, counts once", async (_, apart) => {
  const { shop, ask, given, advance } = await askingShop();
  const { id, at } = given.sale({ amount: "50", daysAgo: 2 });
  given.transaction({ id, code: "T0006", amount: "50", at: at + apart, moves: false });
  for (const _reading of [1, 2]) {
    await fillBooks(shop);
    expect(await ask("payment_search")).toMatchObject({ count: 1, totals: [usd("50.00")] });
    expect(await unexplained(shop)).toBeUndefined();
    advance(2 * HOUR_MS);
  }
});

test.each(["checkout", "invoice"])(
  "accepting a dispute over a payment by %s shows its refund at once",
  async (by) => {
    const { shop, ask, call, confirm, given } = await askingShop();
    const bought = { amount: "68", daysAgo: 5 };
    const paid = by === "checkout" ? given.sale(bought) : given.invoicePaid(given.invoice(bought).id, bought);
    const dispute = given.dispute(paid.id);
    await fillBooks(shop);
    await confirm(await call("dispute_respond", { dispute: dispute.id, response: "accept" }));
    expect((await ask("account_summary")).refunds).toEqual([usd("68.00")]);
    expect((await ask("payment_search")).payments).toMatchObject([{ status: "refunded" }]);
  },
);

test("a check and its refund are both in the file, each with its tax", async () => {
  const { shop, given } = await askingShop();
  const { id } = given.invoice({ items: [{ name: "Urn", price: "500", taxPercent: "10" }], daysAgo: 9 });
  given.invoicePaid(id, { offline: true, daysAgo: 8 });
  const refund = given.invoiceRefunded(id, { amount: "110", daysAgo: 7 });
  expect(await rowsOf(shop)).toMatchObject([
    { Type: "Offline payment", Gross: "550.00", Tax: "50.00", Net: "" },
    { Type: "Offline refund", Gross: "-110.00", Tax: "-10.00", Net: "", Id: refund.id },
  ]);
  expect((await monthEnd(shop, JUNE)).offline.totals).toEqual([usd("440.00")]);
});

test("a check that refunds a payment through PayPal is in the file too", async () => {
  const { shop, given } = await askingShop();
  const { id } = given.invoice({ daysAgo: 60 });
  given.invoicePaid(id, { daysAgo: 50 });
  given.invoiceRefunded(id, { daysAgo: 2 });
  expect(await rowsOf(shop)).toMatchObject([{ Type: "Offline refund", Gross: "-100.00" }]);
});

test("refunds give back their sale's tax to the cent, even if the sale is months old", async () => {
  const { shop, given } = await askingShop();
  const whole = given.sale({ amount: "100", tax: "10", daysAgo: 9 });
  given.refund(whole.id, { daysAgo: 8 });
  const old = given.sale({ amount: "29", tax: "1", daysAgo: 150 });
  for (const daysAgo of [4, 3, 2]) given.refund(old.id, { amount: "10", daysAgo });
  expect((await rowsOf(shop)).map(({ Tax }) => Tax)).toEqual(["10.00", "-10.00", "-0.33", "-0.34", "-0.33"]);
});

test("a pending refund is called pending until it clears", async () => {
  const { sim, ask, call, confirm, given, advance } = await askingShop();
  const { id } = given.sale();
  sim.faults.add({ on: "money", kind: "pend" });
  await confirm(await call("refund_payment", { payment: id }));
  const report = await ask("payment_status", { id });
  expect(report).toMatchObject({
    status: "refund_pending",
    refunded: usd("0.00"),
    refund_pending: usd("100.00"),
  });
  expect(report.summary).not.toContain("has been refunded");
  expect((await ask("payment_search")).payments).toMatchObject([{ status: "refund_pending" }]);
  advance(4 * DAY_MS);
  expect((await ask("payment_status", { id })).status).toBe("refunded");
  expect((await ask("payment_search")).payments).toMatchObject([{ status: "refunded" }]);
});

test.each([
  ["charged back", "reversed", (given, id) => given.chargeback(id, { daysAgo: 1 })],
  ["disputed", "disputed", (given, id) => given.dispute(id)],
  [
    "disputed",
    "disputed",
    (given, relatedId) => given.transaction({ code: "T1110", amount: "-100", relatedId }),
  ],
])("a payment that is %s says so, and gets no refund card", async (words, status, happen) => {
  const { sim, ask, call, given } = await askingShop();
  const { id } = given.sale({ daysAgo: 50 });
  happen(given, id);
  // PayPal can say this of a disputed payment, with nothing refunded.
  sim.state.captures[id].status = "PARTIALLY_REFUNDED";
  const refused = await call("refund_payment", { payment: id, amount: "10" });
  expect(refused.error).toMatchObject({ code: "not_refundable", message: expect.stringContaining(words) });
  expect(await ask("payment_status", { id })).toMatchObject({
    status,
    refundable: usd("0.00"),
    summary: expect.stringContaining(words),
  });
  expect((await ask("payment_search")).payments).toMatchObject([{ status }]);
});

test("a chargeback that reporting does not show yet already stops a refund, and a won case does not", async () => {
  const { sim, call, given } = await askingShop();
  const [lost, won] = [given.sale(), given.sale({ amount: "7" })];
  given.chargeback(lost.id);
  const { id } = given.dispute(won.id, { stage: "CHARGEBACK" });
  Object.assign(sim.state.disputes[id], { status: "RESOLVED", outcome: "RESOLVED_SELLER_FAVOUR" });
  expect((await call("refund_payment", { payment: lost.id })).error.message).toContain("charged back");
  expect((await call("refund_payment", { payment: won.id })).status).toBe("pending");
});

test("a customer who paid only by check has paid, offline", async () => {
  const { ask, given } = await askingShop();
  given.invoicePaid(given.invoice({ name: "Bo Lind", amount: "500", daysAgo: 9 }).id, {
    offline: true,
    daysAgo: 8,
  });
  const paid = [usd("500.00")];
  expect((await ask("customer_list", JUNE)).customers).toMatchObject([
    { paid, paid_offline: paid, payment_count: 1, last_payment: "2026-06-07" },
  ]);
  expect((await ask("customer_list", { to: "2026-05-31" })).count).toBe(0);
  expect((await ask("payment_search", { customer: "Bo" })).notice).toContain("$500.00 offline");
});

test("a summary of last November says which figures are today's, and what net leaves out", async () => {
  const { ask } = await askingShop();
  expect(await ask("account_summary", { from: "2025-11-01", to: "2025-11-30" })).toMatchObject({
    outstanding_as_of: new Date(START).toISOString(),
    notice: expect.stringContaining("are today's"),
    net_means: expect.stringContaining("leaves out chargebacks"),
  });
});

test("text that a spreadsheet would turn into a number or a date is written so that it stays text", async () => {
  const { shop, given } = await askingShop();
  const converted = ["0042", "12-2026", "1/2", "1E5", "55623970422158217", "1.50", "MAR-1", "10:30", "TRUE"];
  const plain = ["77", "INV-0042", "A-1", "May", "2HA051624T192518Y"];
  for (const reference of [...converted, ...plain]) given.sale({ reference });
  const file = await csvOf(shop);
  for (const each of converted) expect(file).toContain(`,"=""${each}""",USD`);
  for (const each of plain) expect(file).toContain(`,${each},USD`);
});

test.each([
  ["says how many pages there are", {}],
  ["says only how many rows there are", { total_pages: undefined }],
])("every row is read once from a search that gives short pages and %s", async (_, footer) => {
  const intercept = (request, pass) => {
    const short = new Request(request.url.replace("page_size=500", "page_size=2"), request);
    return rewriting((reply) => ({ ...reply, ...footer }))(request.method === "GET" ? short : request, pass);
  };
  const { ask, given } = await askingShop({ intercept });
  for (let n = 0; n < 7; n++) given.sale({ amount: "1" });
  expect(await ask("payment_search", JUNE)).toMatchObject({ count: 7, totals: [usd("7.00")] });
});

test("a search that starts before a new account's data still finds its first sale", async () => {
  const opened = START - 2.5 * DAY_MS;
  const intercept = (request, pass) =>
    Date.parse(new URL(request.url).searchParams.get("start_date")) < opened
      ? Response.json({ name: "INVALID_REQUEST" }, { status: 404 })
      : pass(request);
  const { ask, given } = await askingShop({ intercept });
  given.sale({ at: opened + 5000 });
  expect((await ask("payment_search")).count).toBe(1);
});

test("a 404 that is not PayPal's is an error, and never an empty account", async () => {
  const intercept = (request, pass) =>
    request.url.includes("/reporting/") ? new Response("Not found", { status: 404 }) : pass(request);
  const { call } = await askingShop({ intercept });
  expect((await call("payment_search", {})).status).toBe("error");
});
