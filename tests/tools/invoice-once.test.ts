import { describe, expect, test } from "vitest";
import { DAY_MS, SECOND_MS } from "@/lib/shared/time";
import { invoicingShop, warningsOn } from "./invoicing";

// One request makes one invoice, however it is repeated and whatever is lost on the way.

const INVOICE = { customer: "Acme", amount: "400" };
const SENT = { ...INVOICE, send: true };

describe("asking again", () => {
  test("returns the draft; adding send parks its sending; once sent, returns that", async () => {
    const { call, confirm, invoices, emails } = await invoicingShop();
    const draft = await call("invoice_create", INVOICE);
    const again = await call("invoice_create", { customer: "ap@acme.example", amount: "$400.00" });
    expect(again).toMatchObject({ repeated: true, action: { action_id: draft.action.action_id } });

    const parked = await call("invoice_create", SENT);
    expect(parked.status).toBe("pending");
    const sameCard = { repeated: true, action: { action_id: parked.action.action_id } };
    expect(await call("invoice_create", SENT)).toMatchObject(sameCard);
    expect(await call("invoice_send", { invoice: "0001" })).toMatchObject(sameCard);

    await confirm(parked);
    expect(await call("invoice_create", SENT)).toMatchObject({
      ...sameCard,
      status: "done",
      result: { status: "sent" },
    });
    expect(invoices()).toHaveLength(1);
    expect(emails()).toHaveLength(1);
  });

  test.each([
    [{ repeat: true }, "http", ["possible_duplicate"]],
    [{ description: "July" }, "http", ["possible_duplicate"]],
    [{ reference: "PO-2" }, "mcp", ["possible_duplicate"]],
    [{ reference: "PO-2" }, "http", []],
  ])("with %j over %s makes a second, whose card warns of %j", async (difference, channel, warnings) => {
    const { call, invoices } = await invoicingShop();
    const first = { ...SENT, description: "June", reference: "PO-1" };
    await call("invoice_create", first, { channel });
    expect(warningsOn(await call("invoice_create", { ...first, ...difference }, { channel }))).toEqual(
      warnings,
    );
    expect(invoices()).toHaveLength(2);
  });

  test.each([
    ["paid", (sim, id) => sim.given.invoicePaid(id)],
    ["cancelled", (sim, id) => sim.given.invoiceCancelled(id)],
    ["edited to another sum", (sim, id) => sim.given.invoiceEdited(id, { amount: "450" })],
    ["a day old", (sim) => sim.advance(DAY_MS)],
  ])("once the first is %s makes a new one, with no warning", async (_, overtake) => {
    const { call, confirm, sim, invoices } = await invoicingShop();
    overtake(sim, (await confirm(await call("invoice_create", SENT))).paypal_id);
    expect(warningsOn(await call("invoice_create", SENT))).toEqual([]);
    expect(invoices()).toHaveLength(2);
  });

  test("ten times at once makes one invoice", async () => {
    const { call, invoices } = await invoicingShop();
    const calls = await Promise.all(Array.from({ length: 10 }, () => call("invoice_create", INVOICE)));
    expect(new Set(calls.map(({ action }) => action.action_id)).size).toBe(1);
    expect(invoices()).toHaveLength(1);
  });
});

test("different invoices asked for at once each get a number of their own", async () => {
  const { call, invoices } = await invoicingShop();
  const calls = await Promise.all(
    [1, 2, 3, 4, 5].map((amount) => call("invoice_create", { ...INVOICE, amount })),
  );
  expect(calls.map(({ result }) => result.total.value)).toEqual(["1.00", "2.00", "3.00", "4.00", "5.00"]);
  expect(invoices().map(({ number }) => number)).toEqual(["0001", "0002", "0003", "0004", "0005"]);
});

describe("when the reply to creating is lost", () => {
  test("the draft is found at once, and its sending parked", async () => {
    const { call, sim, invoices } = await invoicingShop();
    sim.faults.add({ on: "invoice.create", kind: "lose_reply" });
    expect((await call("invoice_create", SENT)).action.summary).toMatch(/^Send Acme/);
    expect(invoices()).toHaveLength(1);
  });

  test("and search is down, it is unknown; the resend is refused, and there is one invoice", async () => {
    const { call, sim, work, reload, invoices, timesAsked } = await invoicingShop();
    await call("invoice_create", { ...INVOICE, amount: "1" });
    sim.faults.add({ on: "invoice.create", kind: "lose_reply" });
    sim.faults.add({ on: "invoice.search", kind: "status", times: Infinity });
    const asked = await call("invoice_create", SENT);
    expect(asked).toMatchObject({
      action: { status: "unknown" },
      result: { notice: expect.stringContaining("again") },
    });
    expect((await call("invoice_create", { ...SENT, repeat: true })).repeated).toBe(true);

    await work(15 * SECOND_MS);
    expect(timesAsked("invoice.create")).toBe(3);
    expect((await reload(asked)).status).toBe("unknown");
    sim.faults.clear();
    await work(15 * SECOND_MS);
    expect((await reload(asked)).status).toBe("succeeded");
    expect((await call("invoice_create", SENT)).action.summary).toMatch(/^Send Acme/);
    expect(invoices().map(({ minor }) => minor)).toEqual([100, 40_000]);
  });

  test("and it never arrived, another's invoice under that number is not taken for ours", async () => {
    const { call, sim, work, reload, existing, invoices } = await invoicingShop();
    sim.faults.add({ on: "invoice.create", kind: "disconnect" });
    const asked = await call("invoice_create", INVOICE);
    existing({ amount: "400", draft: true });
    await work(15 * SECOND_MS);
    expect(await reload(asked)).toMatchObject({ status: "succeeded", result: { number: "0002" } });
    expect(invoices()).toHaveLength(2);
  });
});

test("PayPal's no is an error with its issue, and does not hold back the next try", async () => {
  const { call, sim, invoices } = await invoicingShop();
  sim.faults.add({ on: "invoice.create", kind: "status", status: 422, issue: "CURRENCY_NOT_SUPPORTED" });
  expect(await call("invoice_create", SENT)).toMatchObject({
    status: "error",
    error: { details: { issue: "CURRENCY_NOT_SUPPORTED" } },
  });
  expect((await call("invoice_create", INVOICE)).status).toBe("done");
  expect(invoices()).toHaveLength(1);
});
