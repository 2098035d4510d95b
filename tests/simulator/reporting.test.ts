import { expect, test } from "vitest";
import { largeShop } from "@/lib/simulator";
import { account, DAY, HOUR, NOW, refusal, usd } from "./account";

const iso = (ms) => new Date(ms).toISOString();
const search = (from, to, rest = "") =>
  `/v1/reporting/transactions?start_date=${iso(from)}&end_date=${iso(to)}${rest}`;
const lastMonth = (rest = "") => search(NOW - 31 * DAY, NOW, rest);
const infos = ({ transaction_details }) => transaction_details.map((row) => row.transaction_info);

test("a sale shows three hours late, in the search and the balance", async () => {
  const { get, given, sim } = account();
  given.sale({ daysAgo: 0 });
  const total = async () => (await get("/v1/reporting/balances")).balances[0].total_balance.value;
  expect(await get(lastMonth())).toMatchObject({ transaction_details: [], end_date: "2026-03-16T09:00:00Z" });
  expect(await total()).toBe("10000.00");
  sim.advance(3 * HOUR);
  expect(infos(await get(lastMonth()))).toMatchObject([
    { transaction_amount: usd("100.00"), fee_amount: usd("-3.98") },
  ]);
  expect(await total()).toBe("10096.02");
});

test.each([
  ["over 31 days", search(NOW - 31 * DAY - 1000, NOW)],
  ["not yet reported", search(NOW - HOUR, NOW)],
  ["over three years ago", search(NOW - 1100 * DAY, NOW - 1099 * DAY)],
  ["backwards", search(NOW - DAY, NOW - 2 * DAY)],
  ["without an end", `/v1/reporting/transactions?start_date=${iso(NOW - DAY)}`],
  ["without seconds", "/v1/reporting/transactions?start_date=2026-03-01&end_date=2026-03-02"],
  ["of 501 a page", lastMonth("&page_size=501")],
])("a search %s is refused", async (_, path) => {
  expect(await account().call("GET", path)).toMatchObject({ status: 400, body: { name: "INVALID_REQUEST" } });
});

test("a range includes both ends, and a parameter may come twice", async () => {
  const { get, given } = account();
  const [, ...inside] = [-1000, 0, DAY].map((offset) => given.sale({ at: NOW - 3 * DAY + offset }).id);
  const rows = infos(await get(search(NOW - 3 * DAY, NOW - 2 * DAY, "&page=1&page=1")));
  expect(rows.map(({ transaction_id }) => transaction_id)).toEqual(inside);
});

test("the payer and the holds come only on request", async () => {
  const { get, given } = account();
  given.sale({ name: "Ana Lima", item: "Mug", note: "Blue", daysAgo: 2 });
  given.hold();
  expect((await get(lastMonth())).transaction_details.map(Object.keys)).toEqual([["transaction_info"]]);
  expect(
    (await get(lastMonth("&fields=all&balance_affecting_records_only=N"))).transaction_details,
  ).toMatchObject([
    {
      transaction_info: { transaction_note: "Blue", paypal_reference_id_type: "ODR" },
      payer_info: { payer_name: { given_name: "Ana", surname: "Lima" } },
      cart_info: { item_details: [{ item_name: "Mug" }] },
    },
    { transaction_info: { transaction_event_code: "T1300", transaction_status: "P" } },
  ]);
});

test.each([
  ["transaction_type=T1107", ["-5.00"]],
  ["transaction_currency=EUR", ["70.00"]],
  ["transaction_amount=[2000 TO 2500]", ["20.00"]],
  ["transaction_status=P", ["70.00"]],
])("%s finds %j", async (filter, values) => {
  const { get, given } = account();
  given.refund(given.sale({ amount: "20" }).id, { amount: "5", daysAgo: 0.5 });
  given.sale({ amount: "70", currency: "EUR", pending: true });
  expect(infos(await get(lastMonth(`&${filter}`))).map((row) => row.transaction_amount.value)).toEqual(
    values,
  );
});

test("over 10,000 rows are too many, and a narrower search pages through each row once", async () => {
  const { get, call, sim } = account({
    state: largeShop({ now: NOW, transactions: 10_001, invoices: 5, days: 30 }),
  });
  expect(sim.ledger()).toHaveLength(10_001);
  expect(refusal(await call("GET", lastMonth()))).toBe("400 RESULTSET_TOO_LARGE");
  const pages = await Promise.all(
    [1, 2, 3].map((page) => get(search(NOW - 3 * DAY, NOW, `&page_size=500&page=${page}`))),
  );
  const expected = sim.ledger().filter(({ at }) => at >= NOW - 3 * DAY);
  expect(pages.flatMap(infos).map(({ transaction_id }) => transaction_id)).toEqual(
    expected.map(({ id }) => id),
  );
});
