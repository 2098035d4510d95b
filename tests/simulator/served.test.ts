import { describe, expect, onTestFinished, test } from "vitest";
import { serveSimulator } from "@/lib/simulator";
import { account, DAY, tokenRequest, usd } from "./account";

async function served() {
  const shop = account();
  const { url, close } = await serveSimulator(shop.sim);
  onTestFinished(close);
  return {
    ...shop,
    url,
    control: (command, body, headers = {}) =>
      fetch(`${url}/_simulator/${command}`, { method: "POST", body: JSON.stringify(body), headers }),
  };
}

const submit = (page, fields = {}) =>
  fetch(page, { method: "POST", body: new URLSearchParams(fields), redirect: "manual" });
const textOf = async (page) => (await fetch(page)).text();
const BUYER = { name: "Ana Lima", email: "ana@example.com" };

describe("over HTTP", () => {
  test("another process can arrange a sale, lose its refund's reply and read what moved", async () => {
    const { url, control } = await served();
    const sale = await (await control("given/sale", [{ amount: "84.00" }])).json();
    await control("faults", { on: "refund", kind: "lose_reply" });
    const { access_token } = await (await fetch(tokenRequest(url))).json();
    const refund = { method: "POST", headers: { authorization: `Bearer ${access_token}` } };
    await expect(fetch(`${url}/v2/payments/captures/${sale.id}/refund`, refund)).rejects.toThrow(
      "fetch failed",
    );
    expect(await (await fetch(`${url}/_simulator/movements`)).json()).toMatchObject([{ value: "84.00" }]);
  });

  test.each([
    ["advance", { ms: -1 }, {}, 400],
    ["faults", { on: "refund", kind: "explode" }, {}, 400],
    ["given/sale", [{ amout: "5" }], {}, 400],
    ["given/refund", ["NONE"], {}, 404],
    ["given/refund", [], {}, 400],
    ["given/payout", [], {}, 400],
    ["given/lacks", ["magic"], {}, 400],
    ["given/constructor", [], {}, 404],
    ["advance", { ms: DAY }, { origin: "https://site.example" }, 403],
  ])("control refuses %s %j %j and changes nothing", async (command, body, headers, status) => {
    const { control, sim } = await served();
    const before = JSON.stringify(sim.state);
    expect((await control(command, body, headers)).status).toBe(status);
    expect(JSON.stringify(sim.state)).toBe(before);
  });
});

describe("the buyer's pages", () => {
  async function billed(fields = {}) {
    const shop = await served();
    const invoice = shop.given.invoice(fields);
    const { detail } = await shop.get(`/v2/invoicing/invoices/${invoice.id}`);
    return { ...shop, invoice, page: detail.metadata.recipient_view_url };
  }

  test("an invoice is paid once, however often the button is pressed", async () => {
    const { page, invoice, sim } = await billed({ amount: "1250" });
    expect(await textOf(page)).toMatch(/Simulated.*Pay \$1,250\.00/s);
    for (const _ of [1, 2]) expect((await submit(page, { amount: "1" })).status).toBe(303);
    expect([invoice.status, sim.ledger().length]).toEqual(["PAID", 1]);
    expect(await textOf(page)).not.toContain("<form");
  });

  test("a part is paid where that is allowed, and a stale form pays nothing", async () => {
    const { page, invoice } = await billed({ allowPartial: true });
    const pay = async (amount) => (await submit(page, { amount, due: "100.00" })).status;
    expect([await pay("100.01"), await pay("ten"), await pay("40"), await pay("40")]).toEqual([
      422, 422, 303, 422,
    ]);
    expect(invoice.payments).toMatchObject([{ minor: 4000 }]);
  });

  test("a draft has no page", async () => {
    const { page } = await billed({ draft: true });
    expect([(await fetch(page)).status, (await submit(page)).status]).toEqual([404, 404]);
  });

  test("anyone's text stays text", async () => {
    const markup = `"><script>alert(1)</script>`;
    const { page } = await billed({
      name: markup,
      item: markup,
      note: markup,
      number: "<b>",
      reference: markup,
    });
    const text = await textOf(page);
    expect(text).not.toMatch(/<script|<b>/);
    expect(text.match(/&#60;script&#62;/g)).toHaveLength(4);
  });

  test("a link is approved, or cancelled, and the buyer sent back with its token", async () => {
    const { post, get, url } = await served();
    const experience_context = { return_url: `${url}/back?shop=1`, cancel_url: `${url}/cancel` };
    const order = {
      intent: "CAPTURE",
      purchase_units: [{ amount: usd("5") }],
      payment_source: { paypal: { experience_context } },
    };
    const { id, links } = (await post("/v2/checkout/orders", order)).body;
    const page = links.find(({ rel }) => rel === "payer-action").href;
    const goesTo = async (fields) => (await submit(page, fields)).headers.get("location");
    expect(await goesTo({ cancel: "1" })).toBe(`${url}/cancel?token=${id}`);
    expect((await submit(page, { name: "Ana", email: "nope" })).status).toBe(422);
    expect(await goesTo(BUYER)).toContain(`${url}/back?shop=1&token=${id}&PayerID=`);
    expect(await get(`/v2/checkout/orders/${id}`)).toMatchObject({
      status: "APPROVED",
      payer: { email_address: BUYER.email },
    });
  });

  test("a subscription starts when the buyer agrees", async () => {
    const { post, given, sim } = await served();
    const { planId } = given.subscription({ amount: "38" });
    const { id, links } = (await post("/v1/billing/subscriptions", { plan_id: planId })).body;
    for (const _ of [1, 2]) await submit(links[0].href, BUYER);
    expect(sim.state.subscriptions[id]).toMatchObject({
      status: "ACTIVE",
      subscriber: BUYER,
      cyclesBilled: 1,
    });
    expect(await textOf(links[0].href)).toContain("April 16, 2026");
  });
});
