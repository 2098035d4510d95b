import { describe, expect, test } from "vitest";
import { saveFile } from "@/lib/features/batches/files";
import { MINUTE_MS } from "@/lib/shared/time";
import { JUNE } from "../books/asking";
import { linesOn, RETAINER, scheduling } from "../schedules/rig";
import { inChat, invoicingShop, usd, warningsOn } from "./invoicing";

// Deposits, credit lines, catalog prices and untaxed lines.

const catalog = [
  { name: "Glass vase", price: usd("40.00") },
  { name: "Small bowl", price: usd("12.00") },
  { name: "Large bowl", price: usd("20.00") },
  { name: "Poster", price: { value: "9.00", currency: "EUR" } },
];

// 120 + 30 - 20, and 10% of 100.
const JOB = {
  customer: "Acme",
  items: [
    { name: "vase", quantity: "3" },
    { name: "Permit", unit_price: "30", taxable: false },
    { name: "Credit", unit_price: "-20" },
  ],
  tax_percent: "10",
  minimum_payment: "50%",
};

const linesOf = ({ document }) =>
  document.items.map(({ name, unit_amount, tax }) => [name, unit_amount.value, tax?.percent]);
const minimumOf = ({ document }) => document.configuration.partial_payment.minimum_amount_due?.value;

async function shopWithJob(more = {}) {
  const kit = await invoicingShop({ policy: { catalog } });
  const made = await kit.call("invoice_create", { ...JOB, ...more });
  const [invoice] = kit.invoices();
  const update = (args) => kit.call("invoice_update", { invoice: invoice.id, ...args });
  return { ...kit, made, invoice, update };
}

describe("a new invoice", () => {
  test("reaches PayPal as its card shows it", async () => {
    const { made, invoice, call } = await shopWithJob({ send: true });
    expect(made.action.amount).toEqual(usd("140.00"));
    expect(linesOn(made)).toMatchObject({ Tax: "$10.00", "Minimum payment": "$70.00" });
    expect(made.action.table.rows).toEqual([
      ["Glass vase (10% tax)", "3", "$40.00", "$120.00"],
      ["Permit (no tax)", "1", "$30.00", "$30.00"],
      ["Credit (10% tax)", "1", "-$20.00", "-$20.00"],
    ]);
    expect([invoice.minor, minimumOf(invoice)]).toEqual([14000, "70.00"]);
    expect((await call("invoice_status", { invoice: invoice.id })).result).toMatchObject({
      allow_partial: true,
      minimum_payment: usd("70.00"),
    });
  });

  test.each(["-20", "-$20", "$-20.00", "−20", "(20)", -20])("reads %j as a credit", async (unit_price) => {
    const items = [JOB.items[0], { name: "Credit", unit_price, taxable: false }];
    expect((await shopWithJob({ items })).invoice.minor).toBe(11200);
  });

  test("takes its currency from the catalog, and converts nothing", async () => {
    const { invoice, call } = await shopWithJob({ items: [{ name: "poster" }] });
    expect([invoice.currency, invoice.minor]).toEqual(["EUR", 990]);
    const mixed = await call("invoice_create", { ...JOB, items: [{ name: "vase" }, { name: "poster" }] });
    expect(mixed.error.code).toBe("currency_mismatch");
  });

  test("is refused at the argument that is wrong", async () => {
    const { call, invoices } = await invoicingShop({ policy: { catalog } });
    const untaxed = { name: "Work", unit_price: "100", taxable: false };
    for (const [args, path, words] of [
      [{ minimum_payment: "140.01" }, "minimum_payment", "more than the total"],
      [{ minimum_payment: "101%" }, "minimum_payment", "from 0 to 100"],
      [{ minimum_payment: "-5" }, "minimum_payment", "negative"],
      [{ minimum_payment: "€5" }, "minimum_payment", "must be in USD"],
      [{ items: [{ name: "Teapot" }] }, "items.0.unit_price", "not in your catalog"],
      [{ items: [{ name: "bowl" }] }, "items.0.name", "several"],
      [
        { items: [untaxed, { name: "Credit", unit_price: "-101" }] },
        "items.1.unit_price",
        "more than the items",
      ],
      [{ items: [untaxed, { name: "Credit", unit_price: "-5" }] }, "items.1.unit_price", "more tax"],
      [{ items: [untaxed, { name: "Credit", unit_price: "--5" }] }, "items.1.unit_price", "negative"],
    ]) {
      const { error } = await call("invoice_create", { ...JOB, ...args });
      expect(error?.details.arguments, JSON.stringify(args)).toEqual({
        [path]: expect.stringContaining(words),
      });
    }
    expect((await call("invoice_create", { ...JOB, allow_partial: false })).error.code).toBe(
      "invalid_arguments",
    );
    expect(invoices()).toEqual([]);
  });

  test("with another deposit is no repeat", async () => {
    const { call } = await shopWithJob();
    expect((await call("invoice_create", JOB)).repeated).toBe(true);
    expect((await call("invoice_create", { ...JOB, minimum_payment: "25%" })).repeated).toBeUndefined();
  });

  test("in the chat, warns of a credit only if it was not typed", async () => {
    const { call } = await invoicingShop({ policy: { catalog } });
    const said = inChat(
      "Bill Acme 3 vases and a $30 permit, untaxed, less a $20 credit, 10% tax, 50% deposit",
    );
    expect(warningsOn(await call("invoice_create", { ...JOB, send: true }, said))).toEqual([]);
    const items = [...JOB.items.slice(0, 2), { name: "Credit", unit_price: "-83.17" }];
    expect(warningsOn(await call("invoice_create", { ...JOB, items }, said))).toEqual(["not_from_you"]);
  });
});

describe("an update", () => {
  test("keeps the deposit, the prices and the untaxed line through a new rate, quantity and line", async () => {
    const { update, invoice } = await shopWithJob({
      items: [{ name: "Glass vase", unit_price: "150" }, JOB.items[1]],
    });
    await update({ tax_percent: "20" });
    await update({ items: [{ name: "vase", quantity: "2" }, { name: "permit" }, { name: "small bowl" }] });
    expect(linesOf(invoice)).toEqual([
      ["Glass vase", "150.00", "20"],
      ["permit", "30.00", undefined],
      ["Small bowl", "12.00", "20"],
    ]);
    expect(minimumOf(invoice)).toBe("97.50");
  });

  test("of a sent invoice shows all that it changes", async () => {
    const { made, update, confirm, invoice } = await shopWithJob({ send: true, note: "Thanks" });
    await confirm(made);
    const items = [
      { name: "Glass vase", quantity: "3" },
      { name: "Permit", taxable: true },
      { name: "Credit" },
    ];
    const asked = await update({ items, minimum_payment: "25", remove: ["note"] });
    expect(asked.action.table.rows).toEqual([
      ["Total", "$140.00", "$143.00"],
      ["Items", expect.stringContaining("Permit (no tax)"), expect.stringContaining("Permit (10% tax)")],
      ["Tax", "$10.00", "$13.00"],
      ["Minimum payment", "$70.00", "$25.00"],
      ["Note", "Thanks", "None"],
    ]);
    await confirm(asked);
    expect([invoice.minor, minimumOf(invoice), invoice.document.detail.note]).toEqual([
      14300,
      "25.00",
      undefined,
    ]);
  });

  test.each([
    [{ minimum_payment: "0" }, true],
    [{ allow_partial: false }, false],
  ])("with %j removes the deposit", async (args, allow_partial_payment) => {
    const { update, invoice } = await shopWithJob();
    await update(args);
    expect(invoice.document.configuration.partial_payment).toEqual({ allow_partial_payment });
  });

  test("cannot leave the deposit above the total", async () => {
    const { update, invoice } = await shopWithJob();
    expect((await update({ discount: "60%" })).error.message).toContain(
      "The minimum payment, $70.00, is more",
    );
    expect(invoice.minor).toBe(14000);
  });
});

test("each invoice of a series has the lines and the deposit of its card", async () => {
  const { call, confirmAll, wakeOn, sim } = await scheduling({ policy: { catalog } });
  const made = await call("invoice_create", { ...RETAINER, ...JOB, amount: undefined });
  expect(linesOn(made)).toMatchObject({ "Minimum payment": "$70.00" });
  await confirmAll(made);
  await wakeOn("2026-07-01");
  const [invoice] = Object.values(sim.state.invoices);
  expect([invoice.status, invoice.minor, minimumOf(invoice)]).toEqual(["SENT", 14000, "70.00"]);
  expect(linesOf(invoice).map(([, , tax]) => tax)).toEqual(["10", undefined, "10"]);
});

test("a series cannot be edited to less than its deposit", async () => {
  const { call, start } = await scheduling();
  const schedule = await start("invoice_create", { ...RETAINER, minimum_payment: "400" });
  const { error } = await call("schedule_change", { schedule, change: "edit", amount: "300" });
  expect(error.message).toContain("The minimum payment, $400.00, is more");
});

test("a batch takes them in its rows, and a minimum from its sheet", async () => {
  const { shop, call, confirm, work, invoices } = await invoicingShop({ policy: { catalog } });
  const sheet =
    "Email,Amount,Minimum payment,Deposit\na@one.example,200,25%,1\nb@two.example,80,30,1\nc@three.example,50,,1";
  const { file_id: file } = await saveFile(shop, "list.csv", Buffer.from(sheet));
  for (const source of [{ rows: [JOB] }, { file }]) {
    const asked = await call("batch_create", { kind: "invoice", ...source });
    await confirm(asked, warningsOn(asked));
    await work();
    await work(MINUTE_MS);
  }
  expect(
    invoices()
      .map((each) => `${each.status} ${each.minor} ${minimumOf(each)}`)
      .sort(),
  ).toEqual(["SENT 14000 70.00", "SENT 20000 50.00", "SENT 5000 undefined", "SENT 8000 30.00"]);
});

test.each([false, true])(
  "paid as a deposit and the rest (offline: %s), the reports add up",
  async (offline) => {
    const { made, invoice, confirm, sim, call, work } = await shopWithJob({ send: true });
    await confirm(made);
    const report = async (args) => (await call("report", { ...JUNE, ...args })).result;
    const pay = async () => {
      sim.given.invoicePaid(invoice.id, { amount: "70", offline });
      await work(240 * MINUTE_MS);
    };
    await pay();
    expect((await report({ of: "tax" })).totals).toEqual([usd("5.00")]);
    await pay();
    expect((await report({ of: "tax" })).totals).toEqual([usd("10.00")]);
    const { rows } = await report({ of: "sales", by: "item" });
    const byItem = Object.fromEntries(
      rows.map(({ key, quantity, amounts }) => [key, [quantity, amounts[0].value]]),
    );
    expect(byItem).toMatchObject({
      "Glass vase": [3, "120.00"],
      Permit: [1, "30.00"],
      Credit: [1, "-20.00"],
    });
  },
);
