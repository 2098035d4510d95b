import { describe, expect, test } from "vitest";
import { updateInvoice } from "@/lib/features/invoices/operations/update";
import { shown, stillDue } from "@/lib/features/invoices/terms";
import { MINUTE_MS } from "@/lib/shared/time";
import { checkRequest, hasSpecs } from "../support/openapi";
import { invoicingShop, usd } from "./invoicing";

const money = (value) => ({ currency_code: "USD", value });

/** A shop whose PayPal passes each invoicing reply through `bend.reply`, and keeps each update it is sent. */
async function bentShop() {
  const bend = { reply: (body, _request) => body };
  const updates = [];
  const kit = await invoicingShop({
    async intercept(request, pass) {
      if (request.method === "PUT") updates.push(request.clone());
      const response = await pass(request);
      if (response.status !== 200 || !request.url.includes("/invoicing/")) return response;
      return Response.json(bend.reply(await response.json(), request));
    },
  });
  return { ...kit, bend, updates };
}

describe("changing an invoice keeps what was not named", () => {
  const RECIPIENT = {
    billing_info: {
      business_name: "Cedar Roofing LLC",
      name: { given_name: "Noor", surname: "Haddad" },
      email_address: "old@cedar.example",
      address: { address_line_1: "4 Mill Lane", admin_area_2: "Leeds", country_code: "GB" },
      additional_info: "VAT GB123456789",
    },
    shipping_info: { address: { address_line_1: "Yard 2", country_code: "GB" } },
  };
  const LINES = [
    {
      name: "Design",
      description: "March",
      quantity: "2",
      unit_amount: money("50.00"),
      item_date: "2026-03-02",
    },
    {
      name: "Design",
      description: "April",
      quantity: "1",
      unit_amount: money("50.00"),
      unit_of_measure: "HOURS",
    },
  ];

  async function withInvoice(document, fields = {}) {
    const kit = await bentShop();
    const invoice = kit.existing(fields);
    Object.assign(invoice.document, structuredClone(document));
    kit.sim.given.invoiceEdited(invoice.id, {});
    return { ...kit, invoice, edit: (args) => kit.call("invoice_update", { invoice: invoice.id, ...args }) };
  }

  test("a new email changes the email alone, and the card says what stays", async () => {
    const { edit, confirm, invoice, sim } = await withInvoice({ primary_recipients: [RECIPIENT] });
    sim.given.sale({ name: "Cedar Roofing LLC Accounts", email: "new@cedar.example" });
    const asked = await edit({ email: "new@cedar.example" });
    expect(asked.action.table.rows).toEqual([
      ["To", "Cedar Roofing LLC <old@cedar.example>", "Cedar Roofing LLC <new@cedar.example>"],
    ]);
    expect(JSON.stringify(asked.action.lines)).toMatch(/Noor Haddad.*4 Mill Lane.*VAT GB123456789.*Yard 2/);
    await confirm(asked);
    const billing_info = { ...RECIPIENT.billing_info, email_address: "new@cedar.example" };
    expect(invoice.document.primary_recipients).toEqual([{ ...RECIPIENT, billing_info }]);
  });

  test("a stored plan that has neither details nor an amount due is still drawn, and is not stale", async () => {
    const { shop, invoice } = await withInvoice({ primary_recipients: [RECIPIENT] });
    const { due, customerDetails, ...older } = shown(await shop.paypal.invoices.get(invoice.id));
    const customer = { ...older.customer, email: "new@cedar.example" };
    const plan = { invoice: older, changes: { customer }, after: { ...older, customer } };
    expect(updateInvoice.card(plan, shop).table.rows.map(([label]) => label)).toEqual(["To"]);
    expect(await updateInvoice.whyStale(shop, plan)).toBeUndefined();
    expect(stillDue(older)).toEqual(due);
  });

  test("a draft that is given to someone else shows, before it is sent, the details that it kept", async () => {
    const { edit, call, invoice } = await withInvoice({ primary_recipients: [RECIPIENT] }, { draft: true });
    await edit({ customer: "Acme" });
    const { action } = await call("invoice_send", { invoice: invoice.id });
    expect(action.lines).toContainEqual({ label: "Billing address", value: "4 Mill Lane, Leeds, GB" });
  });

  test("a person stays a person, under a new address or a new name", async () => {
    const name = { given_name: "Noor", surname: "Haddad" };
    const { edit, invoice } = await withInvoice(
      { primary_recipients: [{ billing_info: { name, email_address: "a@x.example" } }] },
      { draft: true },
    );
    const billing = () => invoice.document.primary_recipients[0].billing_info;
    await edit({ email: "b@x.example" });
    expect(billing()).toEqual({ name, email_address: "b@x.example" });
    await edit({ customer: "Noor Vance", email: "b@x.example" });
    expect(billing()).toEqual({
      name: { given_name: "Noor", surname: "Vance" },
      email_address: "b@x.example",
    });
  });

  test("lines keep their dates, units and descriptions, and part payments their minimum", async () => {
    const partial_payment = { allow_partial_payment: true, minimum_amount_due: money("20.00") };
    const { edit, invoice } = await withInvoice(
      { items: LINES, configuration: { partial_payment } },
      { draft: true },
    );
    await edit({ tax_percent: 10, allow_partial: true });
    await edit({
      items: [
        { name: "Design", quantity: 2, unit_price: 50 },
        { name: "Design", unit_price: 60 },
      ],
    });
    expect(invoice.document).toMatchObject({
      items: [LINES[0], { ...LINES[1], unit_amount: money("60.00") }],
      configuration: { partial_payment },
    });
    expect(invoice.minor).toBe(17_600);
  });

  test("fields that we do not know go back as they came, and PayPal's own figures do not", async () => {
    const { edit, bend, updates } = await withInvoice({}, { draft: true });
    const novel = { novel: "kept" };
    bend.reply = (body) =>
      body.detail
        ? {
            ...body,
            ...novel,
            detail: { ...body.detail, ...novel },
            items: [{ ...body.items[0], ...novel }],
            amount: { ...body.amount, breakdown: { ...body.amount.breakdown, ...novel } },
          }
        : body;
    await edit({ description: "Renamed", amount: "70" });
    const sent = await updates[0].json();
    expect(sent).toMatchObject({
      ...novel,
      detail: novel,
      items: [{ name: "Renamed", ...novel }],
      amount: { breakdown: novel },
    });
    expect(JSON.stringify(sent)).not.toMatch(/"(status|links|due_amount|metadata|item_total|tax_total)"/);
  });

  test("the note of a discounted invoice changes, and its discounts and total do not", async () => {
    const { edit, invoice, updates } = await withInvoice(
      {
        items: [
          { ...LINES[0], discount: { percent: "5" } },
          { ...LINES[1], discount: { amount: money("5.00") } },
        ],
        amount: { breakdown: { discount: { invoice_discount: { amount: money("10.00") } } } },
      },
      { draft: true },
    );
    expect((await edit({ note: "Thanks" })).status).toBe("done");
    expect(invoice).toMatchObject({ minor: 13_000, document: { detail: { note: "Thanks" } } });
    expect(await updates[0].clone().text()).not.toContain('"-');
    if (hasSpecs) expect(await checkRequest(updates[0])).toEqual([]);
  });

  test("the card's total is PayPal's where tax comes before the discount", async () => {
    const items = [{ ...LINES[0], tax: { name: "VAT", percent: "20" } }];
    const { edit, confirm, invoice } = await withInvoice({
      items,
      configuration: { tax_calculated_after_discount: false },
    });
    const asked = await edit({ discount: "10%" });
    await confirm(asked);
    expect([asked.action.amount, invoice.minor]).toEqual([usd("110.00"), 11_000]);
  });

  test("tax is not added to prices that include it", async () => {
    const { edit } = await withInvoice({ configuration: { tax_inclusive: true } });
    expect((await edit({ tax_percent: 20 })).error.code).toBe("not_editable");
  });
});

describe("what is owed", () => {
  test.each(["36", "1000"])(
    "2,256 with 1,000 paid and %s refunded still has 1,256 due, everywhere",
    async (amount) => {
      const { sim, call, existing, confirm, work, rows } = await invoicingShop();
      const { id } = existing({ amount: "2256", daysAgo: 40, allowPartial: true });
      sim.given.refund(sim.given.invoicePaid(id, { amount: "1000", daysAgo: 5 }).id, { amount, daysAgo: 4 });
      const due = usd("1256.00");
      expect((await call("invoice_list", { status: "overdue" })).result).toMatchObject({
        totals: [due],
        invoices: [{ id, status: "partially_paid", due }],
      });
      expect((await call("invoice_list", { status: "paid" })).result.count).toBe(0);
      expect(JSON.stringify((await call("account_summary")).result.outstanding)).toContain("1256.00");
      const chase = await call("invoice_remind", { overdue: true });
      expect(chase.action.amount).toEqual(due);
      // By its OpenAPI files, PayPal takes no reminder in this status.
      await confirm(chase);
      await work();
      expect((await rows(chase))[0].error.message).toContain("pay link");
      expect((await confirm(await call("invoice_mark_paid", { invoice: id }))).result).toMatchObject({
        amount: due,
        due: usd("0.00"),
      });
      expect((await call("invoice_list", { status: "unpaid" })).result.count).toBe(0);
    },
  );

  test.each([
    ["SHARED", "100.00", "unpaid", 1],
    ["PAID_EXTERNAL", "0.00", "paid", 0],
    ["REFUNDED_EXTERNAL", "0.00", "refunded", 0],
    ["AUTO_CANCELLED", "100.00", "cancelled", 0],
    ["SENT", "0.00", "paid", 0],
    ["ON_HOLD", "100.00", "unknown", 0],
  ])("%s with %s due is %s", async (status, due, standing, owed) => {
    const { call, existing, bend } = await bentShop();
    const { id } = existing({ daysAgo: 40 });
    const bent = (invoice) => ({ ...invoice, status, due_amount: money(due) });
    bend.reply = (body) => (body.id ? bent(body) : { ...body, items: body.items?.map(bent) });
    expect((await call("invoice_status", { invoice: id })).result.status).toBe(standing);
    const { count, notice } = (await call("invoice_list", { status: "unpaid" })).result;
    expect([count, /\$100\.00 is due.*does not know/.test(notice)]).toEqual([owed, standing === "unknown"]);
    expect((await call("invoice_remind", { overdue: true })).status).toBe(owed ? "pending" : "done");
  });

  test("an old invoice that was paid an hour before the first reading is among the payments", async () => {
    const { sim, call, existing } = await invoicingShop();
    const { id, number } = existing({ daysAgo: 20, amount: "75" });
    sim.given.invoicePaid(id, { daysAgo: 1 / 24 });
    expect((await call("payment_search")).result.payments[0]).toMatchObject({
      reference: number,
      unreported: true,
    });
  });

  test("a list that lags does not undo a payment, and one that is ahead brings it", async () => {
    const { sim, call, existing, bend, advance } = await bentShop();
    const [first, second] = [existing(), existing()];
    let old;
    bend.reply = (body) => {
      if (body.id) return body;
      old ??= body.items?.find(({ id }) => id === first.id);
      return { ...body, items: body.items?.map((row) => (row.id === first.id ? old : row)) };
    };
    const unpaid = async () => (await call("invoice_list", { status: "unpaid" })).result.count;
    expect(await unpaid()).toBe(2);
    advance(MINUTE_MS);
    for (const { id } of [first, second]) sim.given.invoicePaid(id);
    await call("invoice_status", { invoice: first.id });
    advance(5 * MINUTE_MS);
    expect([old.status, await unpaid()]).toEqual(["SENT", 0]);
  });
});

describe("a new invoice", () => {
  test.each([
    ["Pacific/Auckland", "America/Los_Angeles", {}, "2026-06-16"],
    ["Pacific/Auckland", "America/Los_Angeles", { due_in_days: 10 }, "2026-06-26"],
    ["America/Los_Angeles", "Pacific/Auckland", {}, "2026-06-16"],
    ["America/Los_Angeles", "Pacific/Auckland", { due_in_days: 1 }, "2026-06-16"],
  ])(
    "of a shop in %s, with PayPal in %s and %j, is sent and is not overdue",
    async (ours, theirs, args, due_date) => {
      const { shop, call, confirm, emails } = await invoicingShop({ timeZone: theirs });
      shop.timeZone = ours;
      const { result } = await confirm(
        await call("invoice_create", { customer: "Acme", amount: "50", send: true, ...args }),
      );
      expect(result).toMatchObject({ status: "sent", due_date });
      expect(emails()).toEqual(["invoice to ap@acme.example"]);
      expect((await call("invoice_list", { status: "overdue" })).result.count).toBe(0);
    },
  );

  test.each([
    [["0002", "0001"], "0003"],
    [["9", "10", "8"], "11"],
    [Array.from({ length: 40 }, (_, n) => `A-${120 - n}/x`), "A-121/x"],
  ])("takes the first free number when PayPal offers a used one (%#)", async (numbers, free) => {
    const { call, existing, timesAsked } = await invoicingShop();
    for (const number of numbers) existing({ number });
    expect((await call("invoice_create", { customer: "Acme", amount: "50" })).result.number).toBe(free);
    expect(timesAsked("invoice.create")).toBe(2);
  });
});
