import { expect, test } from "vitest";
import { sampleShop } from "@/lib/simulator";
import { account, DAY, HOUR, NOW, usd } from "./account";

const iso = (ms) => new Date(ms).toISOString();
const minorOf = (money) => Number(money?.value.replace(".", "") ?? 0);
const open = (options = {}) => account({ state: sampleShop({ now: NOW, ...options }) });

test("the same seed gives the same shop, as plain JSON under 300 kB", () => {
  const state = sampleShop({ now: NOW });
  const text = JSON.stringify(state);
  expect(JSON.parse(text)).toEqual(state);
  expect(text).toBe(JSON.stringify(sampleShop({ now: NOW })));
  expect(text.length).toBeLessThan(300_000);
});

test.each([
  ["UTC", NOW, 1],
  ["Pacific/Auckland", NOW + 0.5 * HOUR, 2],
  ["America/Los_Angeles", Date.parse("2028-02-29T07:30:00Z"), 3],
])("in %s it has one John, and neither a debt nor a future", (timeZone, now, seed) => {
  const { captures, ledger, balances } = sampleShop({ now, timeZone, seed });
  const names = new Set(Object.values(captures).map(({ payer }) => payer.name));
  expect([...names].filter((name) => /john/i.test(name))).toEqual(["John Whitaker"]);
  expect(ledger.at(-1).at).toBeLessThan(now - 3 * HOUR);
  const running = { ...balances };
  for (const { code, currency, minor, fee } of ledger.toReversed()) {
    if (code !== "T1300") running[currency] -= minor + fee;
    expect(running[currency]).toBeGreaterThanOrEqual(0);
  }
});

test("its reported rows lead from the opening balance to the closing one", async () => {
  const { get } = open();
  const balancesAt = async (ms) =>
    Object.fromEntries(
      (await get(`/v1/reporting/balances?as_of_time=${iso(ms)}`)).balances.map((each) => [
        each.currency,
        minorOf(each.total_balance),
      ]),
    );
  const running = await balancesAt(NOW - 210 * DAY);
  const codes = new Set();
  for (let from = NOW - 210 * DAY; from < NOW; from += 30 * DAY) {
    const range = `start_date=${iso(from + 1000)}&end_date=${iso(from + 30 * DAY)}`;
    for (const { transaction_info: row } of (
      await get(`/v1/reporting/transactions?${range}&fields=all&page_size=500`)
    ).transaction_details) {
      running[row.transaction_amount.currency_code] +=
        minorOf(row.transaction_amount) + minorOf(row.fee_amount);
      codes.add(row.transaction_event_code);
    }
  }
  expect(running).toEqual(await balancesAt(NOW));
  expect([...codes]).toEqual(
    expect.arrayContaining(["T0001", "T0002", "T0005", "T0006", "T0200", "T0400", "T1107", "T1201"]),
  );
});

test("it has something for every job", async () => {
  const { get, sim } = open();
  const { items } = await get("/v2/invoicing/invoices?page_size=100");
  const late = items.filter(
    ({ status, detail }) => /SENT|PARTIALLY/.test(status) && detail.payment_term.due_date < "2026-03-16",
  );
  expect(late.map(({ due_amount }) => due_amount)).toEqual([
    { currency_code: "EUR", value: "420.00" },
    usd("1256.00"),
    usd("680.00"),
    usd("441.66"),
  ]);
  expect((await get("/v1/customer/disputes?dispute_state=REQUIRED_ACTION")).items).toHaveLength(2);
  expect((await get("/v1/billing/subscriptions?statuses=ACTIVE")).subscriptions).toHaveLength(2);
  expect(Object.values(sim.state.authorizations)).toMatchObject([{ status: "CREATED" }]);
  expect([sim.movements(), sim.emails(), sim.webhookEvents()]).toEqual([[], [], []]);
});

test.each([
  ["invoices", "/v2/invoicing/invoices"],
  ["orders", "/v2/checkout/orders"],
  ["captures", "/v2/payments/captures"],
  ["authorizations", "/v2/payments/authorizations"],
  ["methods", "/v3/vault/payment-tokens"],
  ["batches", "/v1/payments/payouts"],
  ["subscriptions", "/v1/billing/subscriptions"],
  ["disputes", "/v1/customer/disputes"],
])("its %s can be read", async (kind, path) => {
  const { call, sim } = open();
  const replies = await Promise.all(
    Object.keys(sim.state[kind])
      .slice(-25)
      .map((id) => call("GET", `${path}/${id}`)),
  );
  expect(new Set(replies.map(({ status }) => status))).toEqual(new Set([200]));
});
