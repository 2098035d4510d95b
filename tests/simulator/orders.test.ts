import { describe, expect, test } from "vitest";
import { account, DAY, HOUR, refusal, usd } from "./account";

const ORDERS = "/v2/checkout/orders";
const order = (unit = {}, rest = {}) => ({
  intent: "CAPTURE",
  purchase_units: [{ amount: usd("50.00"), ...unit }],
  ...rest,
});
const from = ({ id, card }, rest = {}) =>
  order({}, { payment_source: { [card ? "card" : "paypal"]: { vault_id: id } }, ...rest });
const paymentsOf = ({ body }) => body.purchase_units[0].payments;

describe("a checkout link", () => {
  test("moves money only when it is approved and then captured, and only once", async () => {
    const { post, given, sim } = account();
    const { id, links } = (await post(ORDERS, order())).body;
    const capture = (key) => post(`${ORDERS}/${id}/capture`, {}, { key });
    expect(links.map(({ rel }) => rel)).toContain("approve");
    expect(refusal(await capture("a"))).toBe("422 ORDER_NOT_APPROVED");
    given.orderApproved(id, { name: "Ana Lima" });
    expect(sim.ledger()).toEqual([]);
    expect(refusal(await post(`${ORDERS}/${id}/authorize`))).toBe("422 ACTION_DOES_NOT_MATCH_INTENT");
    expect([(await capture("a")).status, (await capture("a")).status]).toEqual([201, 200]);
    expect(refusal(await capture("b"))).toBe("422 ORDER_ALREADY_CAPTURED");
    expect(sim.movements()).toMatchObject([
      { kind: "capture", value: "50.00", email: "ana.lima@example.com" },
    ]);
  });

  test("is gone after three hours", async () => {
    const { post, call, sim } = account();
    const { id } = (await post(ORDERS, order())).body;
    sim.advance(3 * HOUR + 1000);
    expect((await call("GET", `${ORDERS}/${id}`)).status).toBe(404);
  });

  test("saves the buyer's method once it is paid", async () => {
    const { post, get, call, given } = account();
    const paypal = { attributes: { vault: { store_in_vault: "ON_SUCCESS" } } };
    const { id, status } = (await post(ORDERS, order({}, { payment_source: { paypal } }))).body;
    expect(status).toBe("PAYER_ACTION_REQUIRED");
    given.orderApproved(id);
    const { vault } = (await post(`${ORDERS}/${id}/capture`)).body.payment_source.paypal.attributes;
    const listed = await get(`/v3/vault/payment-tokens?customer_id=${vault.customer.id}`);
    expect(listed.payment_tokens).toEqual([await get(`/v3/vault/payment-tokens/${vault.id}`)]);
    await call("DELETE", `/v3/vault/payment-tokens/${vault.id}`);
    expect(refusal(await post(ORDERS, from(vault), { key: "k" }))).toBe("422 INVALID_VAULT_ID");
  });

  const items = [{ name: "Mug", quantity: "2", unit_amount: usd("20.00") }];
  const amount = (breakdown) => ({ ...usd("50.00"), breakdown });
  test.each([
    [{ items }, "ITEM_TOTAL_REQUIRED"],
    [{ items, amount: amount({ item_total: usd("50.00") }) }, "ITEM_TOTAL_MISMATCH"],
    [{ items, amount: amount({ item_total: usd("40.00") }) }, "AMOUNT_MISMATCH"],
    [
      {
        items: [{ ...items[0], tax: usd("4.99") }],
        amount: amount({ item_total: usd("40"), tax_total: usd("10") }),
      },
      "TAX_TOTAL_MISMATCH",
    ],
  ])("sums that do not add up: $1", async (unit, issue) => {
    expect(refusal(await account().post(ORDERS, order(unit)))).toBe(`422 ${issue}`);
  });
});

describe("a saved method", () => {
  test("is charged by the create call, under a request id that lasts six hours", async () => {
    const { post, given, sim } = account();
    const body = from(given.savedMethod({ card: "4242" }));
    expect(refusal(await post(ORDERS, body))).toBe("400 PAYPAL_REQUEST_ID_REQUIRED");
    for (const wait of [0, 5 * HOUR, HOUR]) {
      sim.advance(wait);
      await post(ORDERS, body, { key: "k" });
    }
    expect(sim.movements().map(({ kind }) => kind)).toEqual(["charge", "charge"]);
  });

  test("takes no second payment under one reference", async () => {
    const { post, given } = account();
    const method = given.savedMethod({ reference: "ORDER-1" });
    const body = from(method, { purchase_units: [{ amount: usd("5"), invoice_id: "ORDER-1" }] });
    expect(refusal(await post(ORDERS, body, { key: "k" }))).toBe("422 DUPLICATE_INVOICE_ID");
  });

  test.each([
    ["decline", "DECLINED", 0],
    ["pend", "PENDING", 4776],
  ])("under %s the order is completed and its capture %s", async (kind, status, received) => {
    const { post, given, sim, balance } = account();
    const body = from(given.savedMethod());
    const before = balance();
    sim.faults.add({ on: "order.create", kind });
    const reply = await post(ORDERS, body, { key: "k" });
    expect([reply.body.status, paymentsOf(reply).captures[0].status, balance()]).toEqual([
      "COMPLETED",
      status,
      before,
    ]);
    sim.advance(3 * DAY);
    expect(balance() - before).toBe(received);
  });
});

describe("a hold", () => {
  async function held() {
    const shop = account();
    const reply = await shop.post(ORDERS, from(shop.given.savedMethod(), { intent: "AUTHORIZE" }), {
      key: "k",
    });
    const path = `/v2/payments/authorizations/${paymentsOf(reply).authorizations[0].id}`;
    return {
      ...shop,
      capture: (value, rest = {}) => shop.post(`${path}/capture`, { amount: usd(value), ...rest }),
      release: (how = {}) => shop.post(`${path}/void`, {}, how),
      status: async () => (await shop.get(path)).status,
    };
  }

  test("is captured in parts, up to 115%", async () => {
    const { capture, release, status } = await held();
    await capture("20.00");
    expect(await status()).toBe("PARTIALLY_CAPTURED");
    expect(refusal(await capture("37.51"))).toBe("422 MAX_CAPTURE_AMOUNT_EXCEEDED");
    await capture("37.50");
    expect(refusal(await release())).toBe("422 PREVIOUSLY_CAPTURED");
  });

  test("is closed by a final capture", async () => {
    const { capture } = await held();
    await capture("1.00", { final_capture: true });
    expect(refusal(await capture("1.00"))).toBe("422 AUTHORIZATION_ALREADY_CAPTURED");
  });

  test("gives back the rest when it is voided", async () => {
    const { capture, release, sim } = await held();
    await capture("20.00");
    expect((await release({ key: "v", minimal: true })).status).toBe(204);
    expect((await release({ key: "v" })).body.status).toBe("VOIDED");
    expect(refusal(await release())).toBe("422 PREVIOUSLY_VOIDED");
    expect(refusal(await capture("1.00"))).toBe("422 AUTHORIZATION_VOIDED");
    expect(sim.movements().map(({ kind, value }) => `${kind} ${value}`)).toEqual([
      "hold 50.00",
      "capture 20.00",
      "void 30.00",
    ]);
  });

  test("expires after 29 days", async () => {
    const { capture, sim } = await held();
    sim.advance(29 * DAY);
    expect(refusal(await capture("1.00"))).toBe("422 AUTHORIZATION_EXPIRED");
    expect(sim.webhookEvents().at(-1).type).toBe("PAYMENT.AUTHORIZATION.VOIDED");
  });
});

test("both tracking APIs show the same parcels", async () => {
  const { post, get, call, given } = account();
  const { id, orderId } = given.sale();
  const parcel = { transaction_id: id, tracking_number: "B2" };
  for (const _ of [1, 2])
    await post(`${ORDERS}/${orderId}/track`, { capture_id: id, tracking_number: "A1", carrier: "UPS" });
  await post("/v1/shipping/trackers-batch", { trackers: [parcel] });
  await call("PUT", `/v1/shipping/trackers/${id}-B2`, { ...parcel, status: "CANCELLED" });
  expect((await get(`${ORDERS}/${orderId}`)).purchase_units[0].shipping.trackers).toEqual([
    { id: `${id}-A1`, status: "SHIPPED" },
    { id: `${id}-B2`, status: "CANCELLED" },
  ]);
  expect((await get(`/v1/shipping/trackers?transaction_id=${id}`)).trackers).toHaveLength(2);
});
