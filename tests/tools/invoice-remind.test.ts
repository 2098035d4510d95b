import { describe, expect, test } from "vitest";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { invoicingShop, warningsOn } from "./invoicing";

describe("one invoice", () => {
  test("a plain reminder goes at once, at most once a day", async () => {
    const { call, advance, existing, emails } = await invoicingShop();
    const invoice = existing().number;
    expect(await call("invoice_remind", { invoice })).toMatchObject({
      status: "done",
      result: { reminded: 1 },
    });
    advance(23 * HOUR_MS);
    expect((await call("invoice_remind", { invoices: [invoice, invoice] })).repeated).toBe(true);
    expect(emails()).toEqual(["reminder to ap@acme.example"]);
    advance(HOUR_MS);
    await call("invoice_remind", { invoice });
    expect(emails()).toHaveLength(2);
  });

  test("a second in one day waits for a person, even with repeat", async () => {
    const { call, existing, emails } = await invoicingShop();
    const invoice = existing().id;
    await call("invoice_remind", { invoice });
    const again = await call("invoice_remind", { invoice, repeat: true });
    expect(again.status).toBe("pending");
    expect(warningsOn(again)).toEqual(["already_reminded", "possible_duplicate"]);
    expect(emails()).toHaveLength(1);
  });

  test("asked for five times at once, with repeat, it goes once", async () => {
    const { call, existing, emails } = await invoicingShop();
    const invoice = existing().id;
    await Promise.all(Array.from({ length: 5 }, () => call("invoice_remind", { invoice, repeat: true })));
    expect(emails()).toHaveLength(1);
  });

  test("a note waits, and the card shows it", async () => {
    const { call, confirm, sim, existing } = await invoicingShop();
    const asked = await call("invoice_remind", { invoice: existing().id, note: "By Friday, please." });
    expect(asked.action.lines).toEqual([{ label: "Note", value: "By Friday, please." }]);
    expect(sim.emails()).toEqual([]);
    await confirm(asked);
    expect(sim.emails()).toMatchObject([{ kind: "reminder", note: "By Friday, please." }]);
  });

  test("a draft, and an invoice paid since its last reminder, get none", async () => {
    const { call, sim, existing } = await invoicingShop();
    const [draft, paid] = [existing({ draft: true }).id, existing().id];
    await call("invoice_remind", { invoice: paid });
    sim.given.invoicePaid(paid);
    expect((await call("invoice_remind", { invoice: draft })).error.message).toContain("invoice_send");
    expect((await call("invoice_remind", { invoice: paid })).error.message).toContain("is paid");
  });

  test("a lost reply that leaves no trace is never resent, and a person is asked", async () => {
    const { call, sim, work, reload, existing, emails } = await invoicingShop();
    const invoice = existing().id;
    sim.faults.add({ on: "invoice.remind", kind: "lose_reply" });
    const asked = await call("invoice_remind", { invoice });
    expect((await call("invoice_remind", { invoice, repeat: true })).repeated).toBe(true);
    await work(5 * MINUTE_MS);
    expect(await reload(asked)).toMatchObject({ status: "unknown", unsettled: { handed_over: true } });
    expect(emails()).toHaveLength(1);
  });

  test("one that PayPal refused does not use up the day's", async () => {
    const { call, sim, existing, emails } = await invoicingShop();
    const invoice = existing().id;
    sim.faults.add({ on: "invoice.remind", kind: "status", status: 429 });
    expect((await call("invoice_remind", { invoice })).action.status).toBe("failed");
    expect((await call("invoice_remind", { invoice })).status).toBe("done");
    expect(emails()).toHaveLength(1);
  });
});

describe("chasing everyone overdue", () => {
  async function withDebts() {
    const kit = await invoicingShop();
    const late = (name, days, more) =>
      kit.sim.given.invoice({ name, daysAgo: 30 + days, dueInDays: 30, ...more });
    const debts = [late("Ana", 40), late("Ben", 9), late("Cleo", 1, { currency: "EUR" })];
    kit.sim.given.invoicePaid(debts[1].id, { amount: "25" });
    late("Due Today", 0);
    late("Never Sent", 5, { draft: true });
    kit.sim.given.invoicePaid(late("Has Paid", 5).id);
    // The rows of a batch go side by side, in no promised order.
    const reminded = () =>
      kit.sim
        .emails()
        .map(({ to }) => to.split("@")[0])
        .sort();
    const run = async (asked) => {
      await kit.confirm(asked);
      await kit.work();
      return (await kit.rows(asked)).map(({ status }) => status);
    };
    return { ...kit, debts, reminded, run, chase: () => kit.call("invoice_remind", { overdue: true }) };
  }

  test("is one card: who, how much, how late and when last reminded; then an outcome for each", async () => {
    const { call, run, advance, debts, chase, reminded } = await withDebts();
    await call("invoice_remind", { invoice: debts[0].id });
    advance(DAY_MS + 1);
    const asked = await chase();
    expect(asked.action).toMatchObject({
      summary: "Remind 4 customers to pay $275.00 and €100.00 on 4 invoices",
      amount: null,
    });
    expect(asked.action.table.rows.slice(0, 2)).toEqual([
      ["Ana <ana@example.com>", "0001", "$100.00", "41 days", "Jun 15, 2026"],
      ["Ben <ben@example.com>", "0002", "$75.00", "10 days", "Not by PayPilot"],
    ]);
    expect(await run(asked)).toEqual(Array(4).fill("succeeded"));
    expect(reminded()).toEqual(["ana", "ana", "ben", "cleo", "due.today"]);
  });

  test("an invoice that is named and called overdue is the only one chased", async () => {
    const { call, debts, reminded } = await withDebts();
    await call("invoice_remind", { invoice: debts[1].number, overdue: true });
    expect(reminded()).toEqual(["ben"]);
    expect((await call("invoice_remind", { overdue: false })).error.code).toBe("invalid_arguments");
  });

  test("asking again, in either way, returns the card, and nobody has two in a day", async () => {
    const { call, run, debts, chase, reminded } = await withDebts();
    const asked = await chase();
    const sameCard = { repeated: true, action: { action_id: asked.action.action_id } };
    expect(
      await call("invoice_remind", { invoices: debts.map(({ number }) => number).reverse() }),
    ).toMatchObject(sameCard);
    await run(asked);
    expect(await chase()).toMatchObject(sameCard);
    expect((await call("invoice_remind", { overdue: true, repeat: true })).error.code).toBe("nothing_to_do");
    expect((await call("invoice_remind", { invoice: debts[0].id })).repeated).toBe(true);
    expect(reminded()).toEqual(["ana", "ben", "cleo"]);
  });

  test("whoever pays, or is reminded, while the card waits is passed over", async () => {
    const { call, run, reload, rows, sim, debts, chase, reminded } = await withDebts();
    const asked = await chase();
    sim.given.invoicePaid(debts[0].id);
    await call("invoice_remind", { invoice: debts[1].id });
    expect(await run(asked)).toEqual(["left_out", "left_out", "succeeded"]);
    expect(await reload(asked)).toMatchObject({ status: "succeeded", outcome: "1 reminded, 2 left out." });
    expect((await rows(asked))[0].error.message).toContain("0001 is now paid");
    expect(reminded()).toEqual(["ben", "cleo"]);
  });

  test("one refusal does not stop the rest, and the next card is for that one alone", async () => {
    const { run, sim, chase } = await withDebts();
    sim.faults.add({ on: "invoice.remind", kind: "status", status: 422, skip: 1 });
    expect(await run(await chase())).toEqual(["succeeded", "failed", "succeeded"]);
    const next = await chase();
    expect(next).toMatchObject({ status: "pending", action: { counterparty: "Ben", warnings: [] } });
    expect(next.action.lines).toMatchObject([
      { label: "Left out", value: expect.stringContaining("Row 1, Ana: The same was done") },
    ]);
  });

  test.each([
    ["lose_reply", { status: "succeeded", outcome: "3 reminded." }, ["ana", "ben", "cleo"]],
    [
      "disconnect",
      { status: "unknown", unsettled: { handed_over: true }, outcome: "2 reminded, 1 of unknown outcome." },
      ["ana", "cleo"],
    ],
  ])(
    "after %s for one, the rest go, PayPal's records decide, and none is resent",
    async (kind, end, sent) => {
      const { run, sim, work, reload, chase, reminded } = await withDebts();
      sim.faults.add({ on: "invoice.remind", kind, skip: 1 });
      const asked = await chase();
      expect(await run(asked)).toEqual(["succeeded", "unknown", "succeeded"]);
      await work(5 * MINUTE_MS);
      expect(await reload(asked)).toMatchObject(end);
      expect((await chase()).repeated).toBe(true);
      expect(reminded()).toEqual(sent);
    },
  );

  test("more than a card shows are all reached by it", async () => {
    const { call, confirm, work, existing, emails } = await invoicingShop();
    for (let made = 0; made < 103; made++) existing({ daysAgo: 40 });
    const first = await call("invoice_remind", { overdue: true });
    expect(first.action.batch.count).toBe(103);
    await confirm(first);
    await work();
    expect(emails()).toHaveLength(103);
  });

  test("with nobody overdue it says so, and with PayPal down it does not", async () => {
    const { call, sim } = await invoicingShop();
    expect((await call("invoice_remind", { overdue: true })).result.notice).toBe("No invoice is overdue.");
    sim.faults.add({ on: "read", kind: "status", times: Infinity });
    expect((await call("invoice_remind", { overdue: true })).error.code).toBe("paypal_unavailable");
  });
});
