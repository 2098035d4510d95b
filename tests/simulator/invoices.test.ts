import { describe, expect, test } from "vitest";
import { account, DAY, HOUR, refusal, usd } from "./account";

const INVOICES = "/v2/invoicing/invoices";

const draft = (detail = {}, rest = {}) => ({
  detail: { currency_code: "USD", ...detail },
  primary_recipients: [{ billing_info: { email_address: "ap@acme.example" } }],
  items: [{ name: "Design", quantity: "1", unit_amount: usd("100.00") }],
  ...rest,
});

const line = (quantity, value, extra = {}) => ({ name: "Mug", quantity, unit_amount: usd(value), ...extra });
const tax = { name: "Tax", percent: "8.25" };

describe("making an invoice", () => {
  test.each([
    ["whole items", { items: [line("3", "1.10")] }, "3.30"],
    ["a fraction of an hour", { items: [line("7.5", "33.33")] }, "249.98"],
    ["tax", { items: [line("3", "19.99", { tax })] }, "64.92"],
    [
      "tax inside the price",
      { items: [line("3", "19.99", { tax })], configuration: { tax_inclusive: true } },
      "59.97",
    ],
    ["an item's discount", { items: [line("2", "50.00", { discount: { percent: "10" } })] }, "90.00"],
    [
      "tax after the discount, and shipping",
      {
        items: [line("2", "100.00", { tax })],
        amount: {
          breakdown: { discount: { invoice_discount: { percent: "50" } }, shipping: { amount: usd("5.00") } },
        },
      },
      "113.25",
    ],
    ["misspelt items", { items: undefined, itmes: [line("1", "9.00")] }, "0.00"],
  ])("adds up %s", async (_, parts, total) => {
    expect((await account().post(INVOICES, draft({}, parts))).body.amount.value).toBe(total);
  });

  test.each([
    ["a third decimal", draft({}, { items: [line("1", "1.005")] }), "422 DECIMAL_PRECISION"],
    ["two currencies", draft({ currency_code: "EUR" }), "422 CURRENCY_MISMATCH"],
    ["no currency", { detail: {} }, "400 MISSING_REQUIRED_PARAMETER"],
    ["a long number", draft({ invoice_number: "9".repeat(26) }), "400 INVALID_STRING_MAX_LENGTH"],
    [
      "a due date before its own",
      draft({ payment_term: { due_date: "2026-03-15" } }),
      "400 INVALID_PARAMETER_VALUE",
    ],
    ["broken JSON", "{", "400 MALFORMED_REQUEST_JSON"],
  ])("refuses %s", async (_, body, expected) => {
    const { post, sim } = account();
    expect(refusal(await post(INVOICES, body))).toBe(expected);
    expect(sim.state.invoices).toEqual({});
  });

  test("answers with a bare link unless a representation is preferred", async () => {
    const { body } = await account().post(INVOICES, draft(), { minimal: true });
    expect(body).toEqual({ rel: "self", method: "GET", href: expect.stringMatching(/INV2(-\w{4}){4}$/) });
  });

  test("ignores a request id, so only the number stops a second one", async () => {
    const { post, sim } = account();
    await post(INVOICES, draft(), { key: "same" });
    await post(INVOICES, draft(), { key: "same" });
    expect(Object.values(sim.state.invoices).map(({ number }) => number)).toEqual(["0001", "0002"]);
    expect(refusal(await post(INVOICES, draft({ invoice_number: "0002" })))).toBe(
      "422 DUPLICATE_INVOICE_NUMBER",
    );
  });

  test("continues the merchant's numbering, and deleting a draft frees its number", async () => {
    const { post, call, given } = account();
    const { id } = given.invoice({ number: "A-099-X", draft: true });
    expect((await post("/v2/invoicing/generate-next-invoice-number")).body).toEqual({
      invoice_number: "A-100-X",
    });
    await call("DELETE", `${INVOICES}/${id}`);
    expect((await post(INVOICES, draft({ invoice_number: "A-099-X" }))).status).toBe(201);
  });

  test("an update replaces everything", async () => {
    const { call, given } = account();
    const { id, number } = given.invoice({ note: "Thanks", amount: "400" });
    const { body } = await call("PUT", `${INVOICES}/${id}`, draft({ payment_term: { term_type: "NET_10" } }));
    expect(body).toMatchObject({
      status: "SENT",
      amount: usd("100.00"),
      detail: { invoice_number: number, payment_term: { due_date: "2026-03-26" } },
    });
    expect(body.detail.note).toBeUndefined();
  });

  test("the default template holds the merchant's letterhead", async () => {
    const { templates } = await account().get("/v2/invoicing/templates");
    expect(templates[0].template_info.invoicer.business_name).toBe("Juniper Ceramics");
  });
});

describe("an invoice's life", () => {
  const STATES = {
    draft: (given) => given.invoice({ draft: true }).id,
    sent: (given) => given.invoice().id,
    "part-paid": (given) => given.invoicePaid(given.invoice().id, { amount: "40" }).invoiceId,
    paid: (given) => given.invoicePaid(given.invoice().id).invoiceId,
    cancelled(given) {
      const { id } = given.invoice();
      given.invoiceCancelled(id);
      return id;
    },
  };

  test.each([
    ["send", "sent", "INVOICE_ALREADY_SENT"],
    ["send", "paid", "CANNOT_SEND_INVOICE"],
    ["remind", "draft", "CANNOT_REMIND_INVOICE"],
    ["remind", "paid", "CANNOT_REMIND_INVOICE"],
    ["cancel", "draft", "CANNOT_CANCEL_DRAFT_INVOICE"],
    ["cancel", "part-paid", "CANNOT_CANCEL_PAID_INVOICE"],
    ["cancel", "cancelled", "INVOICE_CANCELED_ALREADY"],
    ["payments", "cancelled", "CANNOT_PROCESS_PAYMENTS"],
    ["payments", "part-paid", "PAYMENT_AMOUNT_GREATER_THAN_AMOUNT_DUE"],
  ])("%s on a %s invoice is %s", async (action, state, issue) => {
    const { post, given, sim } = account();
    const reply = await post(`${INVOICES}/${STATES[state](given)}/${action}`, {
      method: "CASH",
      amount: usd("61"),
    });
    expect(refusal(reply)).toBe(`422 ${issue}`);
    expect(reply.body.debug_id).toBe(reply.headers.get("paypal-debug-id"));
    expect(sim.emails()).toEqual([]);
  });

  test("it is emailed once, and takes two reminders a day", async () => {
    const { post, given, sim } = account();
    const path = `${INVOICES}/${given.invoice({ draft: true }).id}`;
    expect((await post(`${path}/send`)).body.rel).toBe("payer-view");
    const remind = async () => (await post(`${path}/remind`)).status;
    expect([await remind(), await remind(), await remind()]).toEqual([204, 204, 422]);
    sim.advance(DAY);
    expect(await remind()).toBe(204);
    expect(sim.emails().map(({ kind }) => kind)).toEqual(["invoice", "reminder", "reminder", "reminder"]);
  });

  test("one dated tomorrow goes out at seven, merchant's time", async () => {
    const { post, get, sim } = account({ timeZone: "America/New_York" });
    const path = `${INVOICES}/${(await post(INVOICES, draft({ invoice_date: "2026-03-17" }))).body.id}`;
    expect((await post(`${path}/send`)).status).toBe(202);
    sim.advance(23 * HOUR - 1000);
    expect((await get(path)).status).toBe("SCHEDULED");
    sim.advance(1000);
    expect((await get(path)).detail.metadata.first_sent_time).toBe("2026-03-17T11:00:00Z");
  });

  test("an offline payment is recorded as often as it is sent, and moves no money", async () => {
    const { post, get, given, sim } = account();
    const path = `${INVOICES}/${given.invoice().id}`;
    for (const _ of [1, 2])
      await post(`${path}/payments`, { method: "CASH", amount: usd("50") }, { key: "same" });
    expect(await get(path)).toMatchObject({ status: "MARKED_AS_PAID", due_amount: usd("0.00") });
    await post(`${path}/refunds`, { method: "CASH" });
    expect((await get(path)).status).toBe("REFUNDED");
    expect(sim.ledger()).toEqual([]);
  });

  test("a recorded refund leaves a partly paid invoice so, and has its id under another name", async () => {
    const { given, post, get } = account();
    const { id } = given.invoice();
    const path = `/v2/invoicing/invoices/${id}`;
    given.invoicePaid(id, { amount: "30", offline: true });
    const { body } = await post(`${path}/refunds`, { method: "CASH", amount: usd("5.00") });
    expect(await get(path)).toMatchObject({
      status: "PARTIALLY_PAID",
      due_amount: usd("70.00"),
      refunds: { transactions: [{ recipient_transaction_id: body.refund_id }] },
    });
  });

  test("it does not take back the negative discount that it shows", async () => {
    const { given, call, get } = account();
    const invoice = given.invoice();
    invoice.document.items[0].discount = { amount: usd("5.00") };
    const path = `/v2/invoicing/invoices/${invoice.id}`;
    expect(refusal(await call("PUT", path, await get(path)))).toBe("400 INVALID_PARAMETER_VALUE");
  });

  test("its payment is a capture, and refunding that shows on the invoice", async () => {
    const { post, get, given } = account();
    const { id } = given.invoice();
    given.invoicePaid(id);
    const [{ payment_id }] = (await get(`${INVOICES}/${id}`)).payments.transactions;
    await post(`/v2/payments/captures/${payment_id}/refund`, { amount: usd("30") });
    expect(await get(`${INVOICES}/${id}`)).toMatchObject({
      status: "PARTIALLY_REFUNDED",
      refunds: { refund_amount: usd("30.00") },
    });
  });
});

describe("finding invoices", () => {
  test("a list is paged, newest first, with totals only on request", async () => {
    const { get, given } = account();
    for (const daysAgo of [3, 1, 2]) given.invoice({ daysAgo, number: `D${daysAgo}` });
    const first = await get(`${INVOICES}?page_size=2`);
    expect(first.items.map(({ detail }) => detail.invoice_number)).toEqual(["D1", "D2"]);
    expect(first.total_items).toBeUndefined();
    expect(await get(`${INVOICES}?page_size=2&page=2&total_required=true`)).toMatchObject({
      items: [{ detail: { invoice_number: "D3" } }],
      total_pages: 2,
    });
    expect((await get(`${INVOICES}?page_size=101`)).name).toBe("INVALID_REQUEST");
  });

  test.each([
    [{ invoice_number: "12" }, ["120", "12"]],
    [{ status: ["PAID"] }, ["120"]],
    [{ recipient_email: "AP@acme.example" }, ["12"]],
    [{ creation_date_range: { start: "2026-03-15T00:00:00Z", end: "2026-03-17T00:00:00Z" } }, ["7"]],
    [{ payment_date_range: { start: "2026-03-16T00:00:00Z", end: "2026-03-17T00:00:00Z" } }, ["120"]],
    [{ reference: "none" }, []],
  ])("a search for %j finds %j, without their payments", async (filter, numbers) => {
    const { post, given } = account();
    given.invoice({ number: "12", email: "ap@acme.example", daysAgo: 9 });
    given.invoicePaid(given.invoice({ number: "120", daysAgo: 5 }).id);
    given.invoice({ number: "7" });
    const { items = [] } = (await post("/v2/invoicing/search-invoices", filter)).body;
    expect(items.map(({ detail }) => detail.invoice_number)).toEqual(numbers);
    expect(JSON.stringify(items)).not.toContain("transactions");
  });

  test.each(["INV2-NONE", "constructor", "__proto__", "%E0%A4%A"])("the id %s finds nothing", async (id) => {
    expect(refusal(await account().call("GET", `${INVOICES}/${id}`))).toBe("404 INVALID_RESOURCE_ID");
  });
});
