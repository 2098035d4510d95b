import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { invoicingShop, usd } from "./invoicing";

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
