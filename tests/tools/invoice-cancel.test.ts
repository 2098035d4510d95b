import { expect, test } from "vitest";
import { SECOND_MS } from "@/lib/shared/time";
import { invoicingShop } from "./invoicing";

const KINDS = [
  ["a sent invoice", {}, "invoice.cancel", ["CANCELLED"], ["cancellation to ap@acme.example"]],
  ["a draft", { draft: true }, "invoice.delete", [], []],
];

test.each(KINDS)(
  "%s is withdrawn only after Confirm, and asking again is a repeat",
  async (_, fields, __, left, sent) => {
    const { call, confirm, existing, invoices, emails } = await invoicingShop();
    const { number, status } = existing(fields);
    const asked = await call("invoice_cancel", { invoice: number });
    expect(invoices()).toMatchObject([{ status }]);
    await confirm(asked);
    expect(await call("invoice_cancel", { invoice: number })).toMatchObject({
      status: "done",
      repeated: true,
    });
    expect(invoices().map((invoice) => invoice.status)).toEqual(left);
    expect(emails()).toEqual(sent);
  },
);

test.each(KINDS.flatMap((row) => ["lose_reply", "disconnect"].map((kind) => [kind, ...row])))(
  "after %s, %s is withdrawn once",
  async (kind, _, fields, on, left, sent) => {
    const { call, confirm, sim, work, reload, existing, invoices, emails } = await invoicingShop();
    const asked = await call("invoice_cancel", { invoice: existing(fields).id });
    sim.faults.add({ on, kind });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(15 * SECOND_MS);
    expect((await reload(asked)).status).toBe("succeeded");
    expect(invoices().map((invoice) => invoice.status)).toEqual(left);
    expect(emails()).toEqual(sent);
  },
);

test("a paid invoice is refused before any card, and the error names the refund", async () => {
  const { call, sim, existing } = await invoicingShop();
  const { id } = existing();
  sim.given.invoicePaid(id);
  expect((await call("invoice_cancel", { invoice: id })).error.message).toMatch(
    /already paid.*refund_payment/,
  );
});

test("one that is paid while its card waits is stale", async () => {
  const { call, confirm, sim, existing } = await invoicingShop();
  const { id } = existing();
  const asked = await call("invoice_cancel", { invoice: id });
  sim.given.invoicePaid(id, { amount: "10" });
  await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
});

test("one that is paid in the last instant fails in plain words, with PayPal's issue and debug id", async () => {
  const { call, confirm, sim, existing, timesAsked } = await invoicingShop();
  const { id } = existing();
  sim.faults.add({ on: "invoice.cancel", kind: "pause" });
  const cancelling = confirm(await call("invoice_cancel", { invoice: id }));
  await expect.poll(() => timesAsked("invoice.cancel")).toBe(1);
  sim.given.invoicePaid(id);
  sim.faults.release();
  expect(await cancelling).toMatchObject({
    status: "failed",
    error: {
      message: expect.stringMatching(/^It is already paid/),
      details: { issue: "CANNOT_CANCEL_PAID_INVOICE", debug_id: expect.any(String) },
    },
  });
});
