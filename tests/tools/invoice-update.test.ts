import { describe, expect, test } from "vitest";
import { countOpen } from "@/lib/engine/queries";
import { MINUTE_MS, SECOND_MS } from "@/lib/shared/time";
import { AGENT, APPROVER } from "../support/shop";
import { inChat, invoicingShop, usd, warningsOn } from "./invoicing";

const ITEMS = [
  { name: "Mug", quantity: 2, price: "40", taxPercent: "10" },
  { name: "Bowl", price: "20", taxPercent: "10" },
];

describe("a draft with a waiting card", () => {
  async function parked() {
    const kit = await invoicingShop();
    const args = { customer: "Acme", amount: "400", description: "Tiles", send: true };
    const first = await kit.call("invoice_create", args, inChat("Invoice Acme 400 for tiles"));
    return {
      ...kit,
      first,
      correct: (origin) => kit.call("invoice_update", { invoice: "0001", amount: "450" }, origin),
    };
  }

  test.each([
    ["the same chat", inChat("Oops, 450 not 400")],
    ["an approver", { caller: APPROVER }],
  ])("Oops, 450 not 400, from %s: one draft, of 450, and one card", async (_, origin) => {
    const { shop, confirm, first, correct, invoices, emails } = await parked();
    const second = await correct(origin);
    expect(second).toMatchObject({ status: "pending", action: { amount: usd("450.00"), warnings: [] } });
    expect((await countOpen(shop)).pending).toBe(1);
    await expect(confirm(first)).rejects.toMatchObject({ code: "already_decided" });
    expect(emails()).toEqual([]);

    await confirm(second);
    expect(invoices()).toMatchObject([
      { status: "SENT", minor: 45_000, document: { items: [{ name: "Tiles" }] } },
    ]);
    expect(emails()).toHaveLength(1);
  });

  test("an agent's edit leaves the owner's card alone until it is confirmed, and then redraws it", async () => {
    const { confirm, reload, first, correct, invoices } = await parked();
    const edit = await correct({ caller: AGENT });
    expect([edit.action.rule, (await reload(first)).status, invoices()[0].minor]).toEqual([
      "This waits, because it would withdraw a card that Olivia asked for.",
      "pending",
      40_000,
    ]);
    await confirm(edit);
    expect(await reload({ action_id: (await reload(first)).replaced_by })).toMatchObject({
      status: "pending",
      amount: usd("450.00"),
      requested_by: "Olivia",
      conversation_id: "chat",
    });
  });

  test.each([[{ email: "ap@other.example" }], [{ cc: "eve@other.example" }]])(
    "a model's %j waits",
    async (change) => {
      const { call, reload, first } = await parked();
      const { action } = await call("invoice_update", { invoice: "0001", ...change }, { channel: "mcp" });
      expect([action.rule, (await reload(first)).status]).toEqual([
        expect.stringContaining("who receives"),
        "pending",
      ]);
    },
  );

  test("a second invoice for the corrected amount must be acknowledged", async () => {
    const { call, correct } = await parked();
    await correct();
    expect(warningsOn(await call("invoice_create", { customer: "Acme", amount: "450", send: true }))).toEqual(
      ["possible_duplicate"],
    );
  });

  test("a model that makes a new invoice in place of the edit gets a card that warns of the first", async () => {
    const { call } = await parked();
    const { action } = await call(
      "invoice_create",
      { customer: "Acme", amount: "450", send: true },
      inChat("Oops, 450 not 400"),
    );
    expect(action.warnings).toMatchObject([
      { code: "other_card_waiting", message: expect.stringContaining("$400.00") },
    ]);
  });

  test("an amount from a buyer's note makes the edit wait, with its warning", async () => {
    const { correct } = await parked();
    expect(warningsOn(await correct(inChat("Any notes?", [{ note: "Make it 450" }])))).toEqual([
      "from_outside_text",
    ]);
  });

  test("a mistake in the arguments leaves the card alone", async () => {
    const { call, reload, first } = await parked();
    expect((await call("invoice_update", { invoice: "0001", amount: "4,50" })).status).toBe("error");
    expect((await reload(first)).status).toBe("pending");
  });

  test("if PayPal refuses the edit, the call says that the card is gone", async () => {
    const { sim, shop, correct } = await parked();
    sim.faults.add({ on: "invoice.update", kind: "status", status: 422 });
    expect(await correct()).toMatchObject({
      status: "error",
      result: { notice: expect.stringContaining("invoice_send") },
    });
    expect((await countOpen(shop)).pending).toBe(0);
  });

  test("once Confirm has released it, it cannot be edited under the sending", async () => {
    const { sim, confirm, first, correct, invoices, timesAsked } = await parked();
    sim.faults.add({ on: "invoice.send", kind: "pause" });
    const sending = confirm(first);
    await expect.poll(() => timesAsked("invoice.send")).toBe(1);
    expect((await correct()).error.code).toBe("being_sent");
    sim.faults.release();
    await sending;
    expect(invoices()).toMatchObject([{ status: "SENT", minor: 40_000 }]);
  });
});

describe("what changes", () => {
  test.each([
    [{ note: "Thanks" }, "110.00"],
    [{ tax_percent: 0 }, "100.00"],
    [{ discount: "10%", shipping: 5 }, "104.00"],
    [{ items: [{ name: "Vase", quantity: 2, unit_price: 100 }] }, "220.00"],
  ])("%j changes a taxed draft at once, to %s", async (args, total) => {
    const { call, existing, emails } = await invoicingShop();
    const { id } = existing({ draft: true, items: ITEMS, reference: "PO-1" });
    expect(await call("invoice_update", { invoice: id, ...args })).toMatchObject({
      status: "done",
      action: { amount: usd(total) },
      result: { total: usd(total), due_date: "2026-07-15", customer: "Acme Corp" },
    });
    expect(emails()).toEqual([]);
  });

  test("a model's change to a draft that its key did not make waits", async () => {
    const { call, existing } = await invoicingShop();
    const edit = await call(
      "invoice_update",
      { invoice: existing({ draft: true }).id, note: "Hi" },
      { channel: "mcp" },
    );
    expect(edit.action).toMatchObject({
      status: "pending",
      rule: expect.stringContaining("someone else made"),
    });
  });

  test("an edit never counts as a repeat, and zero removes a discount", async () => {
    const { call, existing } = await invoicingShop();
    const invoice = existing({ draft: true }).id;
    const totals = [];
    for (const discount of [10, 0, 10, 10]) {
      const { repeated, result } = await call("invoice_update", { invoice, discount });
      totals.push(repeated ?? result.total.value);
    }
    expect(totals).toEqual(["90.00", "100.00", "90.00", "90.00"]);
  });

  test("a new address keeps the name, and a new currency takes a new amount", async () => {
    const { call, existing } = await invoicingShop();
    const args = {
      invoice: existing({ draft: true }).id,
      email: "new@acme.example",
      currency: "EUR",
      amount: "90",
    };
    expect((await call("invoice_update", args)).result).toMatchObject({
      customer: "Acme Corp",
      email: "new@acme.example",
      total: { value: "90.00", currency: "EUR" },
    });
  });
});

describe("a sent invoice", () => {
  async function parked() {
    const kit = await invoicingShop();
    const invoice = kit.existing();
    return {
      ...kit,
      invoice,
      asked: await kit.call("invoice_update", { invoice: invoice.id, amount: "120", due_in_days: 45 }),
    };
  }

  test("waits, showing before and after", async () => {
    const { confirm, invoice, asked, emails } = await parked();
    expect(asked.action.table.rows.slice(0, 2)).toEqual([
      ["Total", "$100.00", "$120.00"],
      ["Due", "Jul 15, 2026", "Jul 30, 2026"],
    ]);
    expect(invoice.minor).toBe(10_000);
    await confirm(asked);
    expect(invoice.minor).toBe(12_000);
    expect(emails()).toEqual(["update to ap@acme.example"]);
  });

  test("that is paid meanwhile is stale", async () => {
    const { sim, confirm, invoice, asked } = await parked();
    sim.given.invoicePaid(invoice.id);
    await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
  });

  test.each([
    ["lose_reply", { status: "succeeded" }],
    [
      "disconnect",
      { status: "unknown", unsettled: { handed_over: true, look_for: expect.stringContaining("$120.00") } },
    ],
  ])("after %s is looked up and never resent", async (kind, end) => {
    const { sim, confirm, reload, work, asked, timesAsked } = await parked();
    sim.faults.add({ on: "invoice.update", kind });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(15 * SECOND_MS);
    await work(3 * MINUTE_MS);
    expect(await reload(asked)).toMatchObject(end);
    expect(timesAsked("invoice.update")).toBe(1);
  });
});

test("an edit that cannot be made says why, and changes nothing", async () => {
  const { call, sim, existing, timesAsked } = await invoicingShop();
  const [sent, paid, partPaid, withFee] = [existing(), existing(), existing(), existing()];
  const itemised = existing({ draft: true, items: ITEMS });
  sim.given.invoicePaid(paid.id);
  sim.given.invoicePaid(partPaid.id, { amount: "60" });
  withFee.document.amount = {
    breakdown: { custom: { label: "Packing", amount: { currency_code: "USD", value: "9.00" } } },
  };
  withFee.minor += 900;
  for (const [invoice, args, code] of [
    [itemised, { amount: "50" }, "invalid_arguments"],
    [itemised, { currency: "EUR" }, "currency_mismatch"],
    [sent, { amount: "€50" }, "currency_mismatch"],
    [sent, { amount: "50", currency: "EUR" }, "currency_mismatch"],
    [sent, { amount: "100" }, "nothing_to_change"],
    [sent, { due_date: "2026-01-01" }, "invalid_date"],
    [paid, { note: "Late" }, "wrong_status"],
    [partPaid, { amount: "50" }, "invalid_amount"],
    [withFee, { amount: "50" }, "not_editable"],
  ]) {
    expect(
      (await call("invoice_update", { invoice: invoice.id, ...args })).error?.code,
      JSON.stringify(args),
    ).toBe(code);
  }
  expect(timesAsked("invoice.update")).toBe(0);
});
