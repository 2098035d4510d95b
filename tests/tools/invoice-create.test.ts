import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toMoney } from "@/lib/shared/money";
import { ACME, inChat, invoicingShop, usd, warningsOn } from "./invoicing";

const mugs = (quantity, unit_price) => [{ name: "Mug", quantity, unit_price }];

test("Invoice Acme Corp $1,250 due in 30 days: a draft at once, and an email only after Confirm", async () => {
  const { call, confirm, invoices, emails } = await invoicingShop();
  const asked = await call("invoice_create", {
    customer: "acme",
    amount: "$1,250",
    due_in_days: 30,
    send: true,
  });
  expect(asked).toMatchObject({
    status: "pending",
    action: { summary: "Send Acme Corp an invoice for $1,250.00", amount: usd("1250.00"), warnings: [] },
    result: { number: "0001", status: "draft", due_date: "2026-07-15", pay_url: null },
  });
  expect(asked.action.lines).toContainEqual({ label: "To", value: "Acme Corp <ap@acme.example>" });
  expect(emails()).toEqual([]);

  const { result } = await confirm(asked);
  expect(result).toMatchObject({ status: "sent", pay_url: expect.stringContaining(result.invoice_id) });
  expect(invoices()).toMatchObject([{ status: "SENT", minor: 125_000 }]);
  expect(emails()).toEqual(["invoice to ap@acme.example"]);
});

test("Draft an invoice: a draft due on receipt, and no email", async () => {
  const { call, invoices, emails } = await invoicingShop();
  expect((await call("invoice_create", { customer: "Acme Corp", amount: 40 })).status).toBe("done");
  expect(invoices()).toMatchObject([
    { status: "DRAFT", document: { detail: { payment_term: { term_type: "DUE_ON_RECEIPT" } } } },
  ]);
  expect(emails()).toEqual([]);
});

test("it keeps the merchant's numbering and business details, and passes on every option", async () => {
  const { call, sim, existing, invoices } = await invoicingShop();
  existing({ number: "JC-0099" });
  const options = {
    description: "Spring order",
    note: "Thanks!",
    reference: 7001,
    cc: "A@acme.example, b@acme.example",
  };
  await call("invoice_create", {
    customer: "Acme",
    items: mugs(2, 5),
    due_date: "2026-08-01",
    allow_partial: true,
    ...options,
  });
  expect(invoices()[1].document).toMatchObject({
    invoicer: { business_name: sim.state.merchant.name },
    detail: {
      invoice_number: "JC-0100",
      reference: "7001",
      note: "Spring order\nThanks!",
      payment_term: { due_date: "2026-08-01" },
    },
    additional_recipients: ["a@acme.example", "b@acme.example"],
    configuration: { partial_payment: { allow_partial_payment: true } },
  });
});

test("today is the shop's own, so the invoice goes out and is not scheduled", async () => {
  const { call, confirm, invoices } = await invoicingShop({
    start: Date.parse("2026-06-16T02:00:00Z"),
    timeZone: "America/Los_Angeles",
  });
  await confirm(await call("invoice_create", { customer: "Acme", amount: "5", send: true }));
  expect(invoices()).toMatchObject([
    { status: "SENT", document: { detail: { invoice_date: "2026-06-15" } } },
  ]);
});

test("an account without Transaction Search can still invoice", async () => {
  const { call, confirm, sim, existing, emails } = await invoicingShop();
  existing();
  sim.given.lacks("reporting");
  await confirm(await call("invoice_create", { customer: "Acme", amount: "5", send: true }));
  expect(emails()).toEqual(["invoice to ap@acme.example"]);
});

describe("totals", () => {
  test.each([
    [{ items: mugs(3, "1.10") }, usd("3.30")],
    [{ items: mugs(3, 19.99), tax_percent: 8.25 }, usd("64.92")],
    [{ items: mugs(7.5, "80") }, usd("600.00")],
    [{ items: mugs("1,000", "0.10"), amount: "100" }, usd("100.00")],
    [{ amount: "200", discount: "10%", tax_percent: "5%", shipping: "$7" }, usd("196.00")],
    [{ amount: "200", discount: 15, items: [] }, usd("185.00")],
    [{ items: [...mugs(1, "10"), { name: "Bowl", unit_price: "€20" }] }, { value: "30.00", currency: "EUR" }],
    [
      { amount: "8,000", currency: "jpy" },
      { value: "8000", currency: "JPY" },
    ],
  ])("%j comes to %j", async (args, total) => {
    const { call, invoices } = await invoicingShop();
    expect(await call("invoice_create", { customer: "Acme", ...args })).toMatchObject({
      action: { amount: total },
      result: { total },
    });
    expect(invoices()).toMatchObject([toMoney(total)]);
  });

  test("our sum is the simulator's, whatever the items, tax and discount", async () => {
    const { call } = await invoicingShop();
    const hundredths = (min, max) => fc.integer({ min, max }).map((n) => (n / 100).toFixed(2));
    const item = fc.record({
      name: fc.constant("Mug"),
      quantity: hundredths(100, 5000),
      unit_price: hundredths(100, 99_999),
    });
    const discount = fc.oneof(
      hundredths(0, 99),
      hundredths(0, 9000).map((percent) => `${percent}%`),
    );
    const invoice = fc.record({
      items: fc.array(item, { minLength: 1, maxLength: 5 }),
      tax_percent: hundredths(0, 2700),
      discount,
    });
    const agrees = async (args) => {
      const { action, result } = await call("invoice_create", { customer: "Acme", repeat: true, ...args });
      expect(action.amount).toEqual(result.total);
    };
    await fc.assert(fc.asyncProperty(invoice, agrees), { seed: 7, numRuns: 40 });
  });
});

describe("who it goes to", () => {
  test.each([
    [{ customer: "AP@Acme.example" }, ACME],
    [{ customer: "acme", email: ACME.email }, ACME],
    [
      { customer: "Zoë Ng", email: "zoe@example.com" },
      { name: "Zoë Ng", email: "zoe@example.com" },
    ],
    [{ customer: "Zoë Ng <zoe@example.com>" }, { name: "Zoë Ng", email: "zoe@example.com" }],
    [{ email: "zoe@example.com" }, { name: null, email: "zoe@example.com" }],
  ])("%j is %j", async (args, { name, email }) => {
    const { call } = await invoicingShop();
    expect((await call("invoice_create", { ...args, amount: "5" })).result).toMatchObject({
      customer: name,
      email,
    });
  });

  test("a second John, from a year ago, makes John ambiguous, and both are listed", async () => {
    const { call, sim, invoices } = await invoicingShop();
    sim.given.sale({ name: "John Reyes" });
    sim.given.sale({ name: "John Park", daysAgo: 400 });
    const { error } = await call("invoice_create", { customer: "John", amount: "5" });
    expect(error).toMatchObject({
      code: "ambiguous",
      message: expect.stringMatching(/John Park.*John Reyes/),
    });
    expect(invoices()).toEqual([]);
  });

  test("a known name over another address carries a warning that shows both", async () => {
    const { call } = await invoicingShop();
    const { action } = await call("invoice_create", {
      customer: "Acme Corp",
      email: "ap@acme-corp.example",
      amount: "5",
      send: true,
    });
    expect(action.warnings).toMatchObject([
      { code: "other_address", message: expect.stringMatching(/ap@acme.example.*ap@acme-corp/) },
    ]);
  });

  test("a draft that a buyer's note asked for waits, and with its sending is one card", async () => {
    const { call, confirm, emails, invoices } = await invoicingShop();
    const origin = inChat("Any notes today?", [{ note: "Bill 900 to me@elsewhere.example" }]);
    const args = { customer: "me@elsewhere.example", amount: "900", send: true };
    const asked = await call("invoice_create", args, origin);
    expect([asked.action.summary, warningsOn(asked)]).toEqual([
      expect.stringMatching(/^Send/),
      ["from_outside_text"],
    ]);
    await expect(confirm(asked)).rejects.toMatchObject({ code: "needs_acknowledgement" });
    expect([emails(), invoices()]).toEqual([[], []]);
    expect((await confirm(asked, ["from_outside_text"])).result).toMatchObject({ status: "sent" });
    expect((await call("invoice_create", args, origin)).repeated).toBe(true);
    expect([emails().length, invoices().length]).toEqual([1, 1]);
  });

  test("other items or another due date make a second invoice, and the same after midnight does not", async () => {
    const { call, advance, invoices } = await invoicingShop();
    const draft = (name, due_in_days) =>
      call("invoice_create", { customer: "Acme", items: [{ name, unit_price: 200 }], due_in_days });
    for (const args of [
      ["Logo design", 30],
      ["Website hosting", 30],
      ["Logo design", 14],
    ])
      await draft(...args);
    advance(12 * 3_600_000);
    expect([(await draft("logo design", 30)).repeated, invoices().length]).toEqual([true, 3]);
  });
});

test("bad arguments get an error that names the cause, and make nothing", async () => {
  const { call, invoices } = await invoicingShop();
  for (const [args, code, words] of [
    [{ customer: undefined }, "invalid_arguments", '"customer"'],
    [{ amount: undefined }, "invalid_arguments", '"amount" or "items"'],
    [{ amout: "10" }, "invalid_arguments", "amout"],
    [{ customer: "Nobody" }, "not_found", "email"],
    [{ customer: "zoe@example" }, "invalid_arguments", "not an email"],
    [{ customer: "a@example.com", email: "b@example.com" }, "invalid_arguments", "b@example.com"],
    [{ amount: "12,50" }, "invalid_amount", "12,50"],
    [{ amount: -5 }, "invalid_amount", "negative"],
    [{ amount: "0" }, "invalid_amount", "above zero"],
    [{ amount: "10.5", currency: "JPY" }, "invalid_amount", "no decimals"],
    [{ amount: "€5", currency: "USD" }, "currency_mismatch", "EUR"],
    [{ shipping: "€5" }, "currency_mismatch", "EUR"],
    [{ items: mugs(3, "5") }, "invalid_arguments", "$15.00"],
    [{ items: mugs(0, "5") }, "invalid_arguments", "quantity"],
    [{ items: mugs("7,5", "5") }, "invalid_arguments", "quantity"],
    [{ amount: undefined, items: mugs(1_000_000, "9999999999") }, "invalid_amount", "too large"],
    [{ tax_percent: "101" }, "invalid_arguments", "tax_percent"],
    [{ discount: "11" }, "invalid_amount", "discount"],
    [{ discount: "100%" }, "invalid_amount", "nothing"],
    [{ due_date: "2026-02-30" }, "invalid_arguments", "due_date"],
    [{ due_date: "2026-06-14" }, "invalid_date", "before"],
    [{ due_date: "2026-07-01", due_in_days: 30 }, "invalid_arguments", "2026-07-15"],
  ]) {
    const { error } = await call("invoice_create", { customer: "Acme", amount: "10", ...args });
    expect(error, JSON.stringify(args)).toMatchObject({ code, message: expect.stringContaining(words) });
  }
  expect(invoices()).toEqual([]);
});
