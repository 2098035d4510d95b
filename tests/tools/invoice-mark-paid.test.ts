import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { JUNE } from "../books/asking";
import { invoicingShop, usd, warningsOn } from "./invoicing";

async function owed() {
  const kit = await invoicingShop();
  const invoice = kit.existing({ daysAgo: 10 });
  return {
    ...kit,
    invoice,
    record: (args) => kit.call("invoice_mark_paid", { invoice: invoice.number, ...args }),
  };
}

test("a part and then the rest are each recorded after Confirm", async () => {
  const { confirm, record, invoice } = await owed();
  const part = await record({ amount: "$40", method: "Cheque", date: "2026-06-12" });
  expect(part.action.lines).toContainEqual({ label: "Due after this", value: "$60.00" });
  expect(invoice.payments).toEqual([]);
  expect((await confirm(part)).result).toMatchObject({ status: "partially_paid", due: usd("60.00") });
  await confirm(await record({ method: "bank transfer" }));
  expect(invoice).toMatchObject({
    status: "MARKED_AS_PAID",
    payments: [
      { minor: 4000, method: "CHECK", day: "2026-06-12" },
      { minor: 6000, method: "BANK_TRANSFER", day: "2026-06-15" },
    ],
  });
});

test.each([
  [{}, {}, true],
  [{}, { amount: "100" }, true],
  [{ amount: "100" }, {}, true],
  [{ amount: "40" }, { amount: "40" }, true],
  [{ amount: "40" }, { amount: "40", date: "2026-06-14" }, undefined],
])("after %j, %j is a repeat: %s", async (first, second, repeated) => {
  const { confirm, record, invoice } = await owed();
  await confirm(await record(first));
  const again = await record(second);
  expect([again.status, again.repeated]).toEqual([repeated ? "done" : "pending", repeated]);
  expect(invoice.payments).toHaveLength(1);
});

test.each([
  [{ amount: "100.01" }, "amount_exceeded"],
  [{ amount: "€50" }, "currency_mismatch"],
  [{ amount: "" }, "invalid_arguments"],
  [{ amout: "10" }, "invalid_arguments"],
  [{ method: "barter" }, "invalid_arguments"],
  [{ date: "2026-06-16" }, "invalid_date"],
])("%j is %s", async (args, code) => {
  const { record } = await owed();
  expect((await record(args)).error.code).toBe(code);
});

test("if the customer pays through PayPal while the card waits, nothing is recorded on top", async () => {
  const { sim, confirm, record, invoice } = await owed();
  const asked = await record({});
  sim.given.invoicePaid(invoice.id);
  await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
  expect((await record({})).error.code).toBe("wrong_status");
  expect(sim.movements()).toEqual([]);
});

test.each([
  ["lose_reply", "succeeded", 1],
  ["disconnect", "unknown", 0],
])(
  "after %s it is never resent, and another's payment is not taken for it",
  async (kind, status, recorded) => {
    const { sim, confirm, work, reload, record, invoice, timesAsked } = await owed();
    const asked = await record({ amount: "40" });
    sim.faults.add({ on: "invoice.payment", kind });
    expect((await confirm(asked)).status).toBe("unknown");
    sim.given.invoicePaid(invoice.id, { amount: "40", offline: true });
    expect((await record({ amount: "40", repeat: true })).repeated).toBe(true);
    await work(5 * MINUTE_MS);
    expect((await reload(asked)).status).toBe(status);
    expect(timesAsked("invoice.payment")).toBe(1);
    expect(sim.movements()).toHaveLength(recorded);
  },
);

describe("undoing", () => {
  async function paidTwice() {
    const kit = await owed();
    await kit.confirm(await kit.record({ amount: "40", method: "cash" }));
    kit.advance(MINUTE_MS);
    await kit.confirm(await kit.record({ amount: "60", method: "check", date: "2026-06-10" }));
    const left = () => kit.invoice.payments.map(({ minor }) => minor);
    return { ...kit, left, undo: (more) => kit.record({ undo: true, ...more }) };
  }

  test("waits, removes the one recorded last, and asked again removes no other", async () => {
    const { undo, confirm, left, call } = await paidTwice();
    const sales = async () => (await call("report", { of: "sales", ...JUNE })).result.offline;
    expect(await sales()).toEqual([usd("100.00")]);
    const asked = await undo();
    expect(asked.action.summary).toBe("Remove the recorded payment of $60.00 from Acme Corp");
    expect(left()).toEqual([4000, 6000]);
    expect((await confirm(asked)).result).toMatchObject({ status: "partially_paid", due: usd("60.00") });
    expect(await undo()).toMatchObject({ repeated: true, status: "done" });
    expect(await undo({ amount: "60" })).toMatchObject({ repeated: true, status: "done" });
    expect(await sales()).toEqual([usd("40.00")]);
    expect((await call("invoice_list", { status: "unpaid" })).result.totals).toEqual([usd("60.00")]);

    const next = await undo({ repeat: true });
    expect((await confirm(next, ["possible_duplicate"])).result).toMatchObject({ due: usd("100.00") });
    expect(left()).toEqual([]);
  });

  test("takes the one that the call describes", async () => {
    const { undo, confirm, left } = await paidTwice();
    expect((await undo({ amount: "41" })).error.code).toBe("not_found");
    await confirm(await undo({ method: "cash" }));
    expect(left()).toEqual([6000]);
  });

  test("lets the same payment be recorded, and undone, afresh", async () => {
    const { record, confirm, invoice } = await owed();
    for (const undo of [false, true, false, true]) {
      const asked = await record({ undo });
      expect([asked.status, warningsOn(asked)]).toEqual(["pending", []]);
      await confirm(asked);
      expect(invoice.status).toBe(undo ? "SENT" : "MARKED_AS_PAID");
    }
  });

  test.each(["lose_reply", "disconnect", "status_after"])("after %s removes exactly one", async (kind) => {
    const { sim, undo, confirm, work, reload, left } = await paidTwice();
    const asked = await undo();
    sim.faults.add({ on: "invoice.delete_payment", kind });
    await confirm(asked);
    expect((await undo()).action.action_id).toBe(asked.action.action_id);
    await work(5 * MINUTE_MS);
    expect((await reload(asked)).status).toBe("succeeded");
    expect((await undo()).repeated).toBe(true);
    expect(left()).toEqual([4000]);
  });

  test("goes stale if the payment is removed at PayPal while the card waits", async () => {
    const { undo, confirm, invoice, left } = await paidTwice();
    const asked = await undo();
    invoice.payments.pop();
    await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
    expect(left()).toEqual([4000]);
  });

  test("refuses a payment through PayPal, and one that has been refunded", async () => {
    const { sim, record, invoice } = await owed();
    sim.given.invoicePaid(invoice.id, { amount: "10" });
    expect((await record({ undo: true })).error.message).toContain("can only be refunded");
    sim.given.invoicePaid(invoice.id, { offline: true });
    sim.given.invoiceRefunded(invoice.id, { amount: "20" });
    expect((await record({ undo: true })).error.message).toContain("Remove the refund in PayPal first");
  });
});
