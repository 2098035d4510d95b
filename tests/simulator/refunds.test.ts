import { expect, test } from "vitest";
import { account, DAY, refusal, usd } from "./account";

const refundOf = ({ id }) => `/v2/payments/captures/${id}/refund`;

test("a sale pays a fee, which its refund does not return", async () => {
  const { given, post, get, balance } = account();
  const sale = given.sale({ amount: "100.00" });
  expect((await get(`/v2/payments/captures/${sale.id}`)).seller_receivable_breakdown.paypal_fee).toEqual(
    usd("3.98"),
  );
  await post(refundOf(sale));
  expect(balance()).toBe(1_000_000 - 398);
});

test("an empty body refunds what remains, and the order lists each refund", async () => {
  const { given, post, get } = account();
  const sale = given.sale({ amount: "84.00" });
  await post(refundOf(sale), { amount: usd("10") });
  const { body } = await post(refundOf(sale));
  expect(body).toMatchObject({
    amount: usd("74.00"),
    seller_payable_breakdown: { total_refunded_amount: usd("84.00") },
  });
  const { captures, refunds } = (await get(`/v2/checkout/orders/${sale.orderId}`)).purchase_units[0].payments;
  expect([captures[0].status, refunds.length]).toEqual(["REFUNDED", 2]);
  expect(await get(`/v2/payments/refunds/${body.id}`)).toEqual(body);
});

test("the minimal reply has no amount", async () => {
  const { given, post } = account();
  const { body } = await post(refundOf(given.sale()), {}, { minimal: true });
  expect(Object.keys(body)).toEqual(["id", "status", "links"]);
});

test("a request id gives the first refund for 45 days, whatever the amount, and then runs anew", async () => {
  const { given, post, sim } = account();
  const path = refundOf(given.sale());
  const first = await post(path, { amount: usd("5") }, { key: "k" });
  sim.advance(45 * DAY - 1000);
  expect((await post(path, { amount: usd("7") }, { key: "k" })).body).toEqual(first.body);
  sim.advance(1000);
  await post(path, { amount: usd("7") }, { key: "k" });
  expect(sim.movements().map(({ value }) => value)).toEqual(["5.00", "7.00"]);
});

test("of twenty refunds at once with no request id, as many land as fit", async () => {
  const { given, post, sim } = account();
  const path = refundOf(given.sale({ amount: "84.00" }));
  await Promise.all(Array.from({ length: 20 }, () => post(path, { amount: usd("10") })));
  expect(sim.movements()).toHaveLength(8);
});

const after = (act) => (given) => {
  const sale = given.sale();
  given[act](sale.id);
  return sale;
};

test.each([
  [(given) => given.sale(), usd("100.01"), "REFUND_AMOUNT_EXCEEDED"],
  [(given) => given.sale(), usd("0"), "CANNOT_BE_ZERO_OR_NEGATIVE"],
  [(given) => given.sale(), usd("0.30000000000000004"), "DECIMAL_PRECISION"],
  [
    (given) => given.sale({ currency: "JPY" }),
    { currency_code: "JPY", value: "1.50" },
    "DECIMALS_NOT_SUPPORTED",
  ],
  [(given) => given.sale({ currency: "EUR" }), usd("5"), "REFUND_CAPTURE_CURRENCY_MISMATCH"],
  [(given) => given.sale({ daysAgo: 181 }), usd("5"), "REFUND_TIME_LIMIT_EXCEEDED"],
  [(given) => given.sale({ pending: true }), usd("5"), "PENDING_CAPTURE"],
  [after("refund"), usd("5"), "CAPTURE_FULLY_REFUNDED"],
  [after("dispute"), usd("5"), "TRANSACTION_DISPUTED"],
  [after("chargeback"), usd("5"), "REFUND_NOT_PERMITTED_DUE_TO_CHARGEBACK"],
])("refusal %#: $2", async (arrange, amount, issue) => {
  const { given, post, sim } = account();
  expect(refusal(await post(refundOf(arrange(given)), { amount }))).toBe(`422 ${issue}`);
  expect(sim.movements()).toEqual([]);
});

test("a refund's invoice_id works once", async () => {
  const { given, post } = account();
  const send = () => post(refundOf(given.sale()), { invoice_id: "R-1" });
  await send();
  expect(refusal(await send())).toBe("422 DUPLICATE_INVOICE_ID");
});

test("the bank covers what the balance cannot", async () => {
  const { given, post, sim, balance } = account();
  await post(refundOf(given.sale({ currency: "EUR" })));
  expect(sim.ledger().map(({ code, minor }) => [code, minor])).toEqual([
    ["T0006", 10_000],
    ["T0300", 398],
    ["T1107", -10_000],
  ]);
  expect(balance("EUR")).toBe(0);
});

test("a pending refund completes in three days, and a failed one leaves the payment whole", async () => {
  const { given, post, get, sim } = account();
  const sale = given.sale();
  sim.faults.add({ on: "refund", kind: "fail" });
  sim.faults.add({ on: "refund", kind: "pend" });
  expect((await post(refundOf(sale))).body.status).toBe("FAILED");
  const { body } = await post(refundOf(sale));
  expect(body).toMatchObject({
    status: "PENDING",
    amount: usd("100.00"),
    status_details: { reason: "ECHECK" },
  });
  sim.advance(3 * DAY);
  expect((await get(`/v2/payments/refunds/${body.id}`)).status).toBe("COMPLETED");
  expect(sim.movements().map(({ id }) => id)).toEqual([body.id]);
});
