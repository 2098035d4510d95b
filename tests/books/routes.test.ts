import { expect, test } from "vitest";
import { WEBHOOK_ID } from "@/lib/simulator";
import { testServer } from "../support/server";

const key = "an-owner-key-that-is-long-enough-0001";

async function hookedServer() {
  const server = await testServer({
    paypal: true,
    env: { PAYPAL_WEBHOOK_ID: WEBHOOK_ID, PAYPILOT_API_KEY: key },
  });
  return {
    ...server,
    get: async (path) => (await server.api(path, { key })).body,
    deliver: ({ body, headers }) => server.api("/api/webhooks/paypal", { body, headers }),
  };
}

test("the pages' routes answer, and the link in a summary is the file", async () => {
  const { api, url } = await testServer();
  const get = async (path) => (await api(path)).body;
  const { takings, receivables } = await get("/api/overview");
  expect([takings.series.length, receivables.overdue.count]).toEqual([30, 4]);
  expect((await get("/api/attention")).groups).toMatchObject([
    { kind: "dispute", count: 2 },
    { kind: "overdue", ...receivables.overdue },
    { kind: "hold", count: 1 },
  ]);
  expect((await get("/api/payments")).payments).toHaveLength(50);
  const [invoice] = (await get("/api/invoices?status=unpaid&query=bluebird+cafe")).invoices;
  expect((await get(`/api/invoices/${invoice.id}`)).number).toBe("1011");
  const [payment] = (await get("/api/payments?query=whitaker&amount=85")).payments;
  expect((await get(`/api/payments/${payment.id}`)).refundable.value).toBe("85.00");
  expect((await get("/api/customers?query=whit")).count).toBe(1);
  expect((await get("/api/disputes")).count).toBe(2);
  expect(await get("/api/month-end?month=2024-02")).toMatchObject({ from: "2024-02-01", to: "2024-02-29" });

  const { from, to } = await get("/api/month-end");
  const { csv_url, sales_count } = (await api("/api/tools/account_summary", { body: { from, to } })).body
    .result;
  const file = await api(csv_url.replace(url, ""));
  expect(file.headers.get("content-disposition")).toBe(`attachment; filename="paypal-${from}-to-${to}.csv"`);
  expect(file.body.match(/,Sale,/g)).toHaveLength(sales_count);

  for (const path of [
    "month-end?month=2026-13",
    "month-end.csv?from=2026-02-02&to=2026-02-01",
    "invoices?page=0",
    "payments?kind=x",
  ]) {
    expect((await api(`/api/${path}`)).status, path).toBe(422);
  }
  expect((await api("/api/invoices/nothing")).status).toBe(404);
});

test("a signed event shows a sale hours before reporting does", async () => {
  const { sim, get, deliver } = await hookedServer();
  await get("/api/payments");
  const { id } = sim.given.sale({ name: "Nora Quist", daysAgo: 0 });
  expect((await get("/api/payments?query=quist")).count).toBe(0);
  expect((await deliver(sim.webhookEvents().findLast((event) => event.resourceId === id))).status).toBe(200);
  expect((await get("/api/payments?query=quist")).payments).toMatchObject([
    { id, name: "Nora Quist", unreported: true },
  ]);
});

test("a refund's event, before its reply and again after it, gives one record", async () => {
  const { sim, api, get, deliver } = await hookedServer();
  const { action } = (
    await api("/api/tools/refund_payment", { key, body: { customer: "John", amount: "5" } })
  ).body;
  sim.faults.add({ on: "refund", kind: "lose_reply" });
  await api("/api/confirm", { key, body: { action_id: action.action_id } });
  const event = sim.webhookEvents().findLast(({ type }) => type === "PAYMENT.CAPTURE.REFUNDED");
  for (let times = 0; times < 2; times++) {
    await deliver(event);
    expect(await get("/api/payments?kind=refund&customer=John")).toMatchObject({
      count: 1,
      totals: [{ value: "5.00" }],
    });
  }
});

test("events out of order leave an invoice as PayPal has it", async () => {
  const { sim, get, deliver } = await hookedServer();
  await get("/api/invoices");
  const { id } = sim.given.invoice({ name: "Nora Quist" });
  sim.given.invoicePaid(id);
  for (const event of sim.webhookEvents().reverse()) await deliver(event);
  expect((await get("/api/invoices?query=quist")).invoices).toMatchObject([{ status: "paid" }]);
});

test("the signature covers the raw bytes, and nothing in the body is believed", async () => {
  const { sim, get, deliver } = await hookedServer();
  const before = (await get("/api/payments")).totals;
  const body =
    '{"id":"WH-1", "event_type":"PAYMENT.CAPTURE.COMPLETED","v":2.0,"resource":{"id":"MADEUP00000000001","links":{},"amount":{"value":"900.00","currency_code":"USD"}}}';
  const { headers } = sim.signWebhook(body);
  expect((await deliver({ body, headers })).status).toBe(200);
  expect((await get("/api/payments")).totals).toEqual(before);
  for (const delivery of [
    { body: body.replace("2.0", "2.1"), headers },
    { body },
    { body: "not json", headers },
  ]) {
    expect(await deliver(delivery)).toMatchObject({
      status: 400,
      body: { error: { code: "invalid_signature" } },
    });
  }
  sim.faults.add({ on: "webhook.verify", kind: "status", status: 503, times: 3 });
  expect((await deliver({ body, headers })).status).toBe(503);
});

test("without a webhook id the route is off", async () => {
  const { api } = await testServer();
  expect((await api("/api/webhooks/paypal", { body: {} })).status).toBe(404);
});
