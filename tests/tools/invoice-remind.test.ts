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
    const reminded = () => kit.sim.emails().map(({ to }) => to.split("@")[0]);
    return { ...kit, debts, reminded, chase: () => kit.call("invoice_remind", { overdue: true }) };
  }
  const outcomes = ({ result }) => result.reminders.map(({ outcome }) => outcome);

  test("is one card: who, how much, how late and when last reminded; then an outcome for each", async () => {
    const { call, confirm, advance, debts, chase, reminded } = await withDebts();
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
    expect(outcomes(await confirm(asked))).toEqual(Array(4).fill("reminded"));
    expect(reminded()).toEqual(["ana", "ana", "ben", "cleo", "due.today"]);
  });

  test("an invoice that is named and called overdue is the only one chased", async () => {
    const { call, debts, reminded } = await withDebts();
    await call("invoice_remind", { invoice: debts[1].number, overdue: true });
    expect(reminded()).toEqual(["ben"]);
    expect((await call("invoice_remind", { overdue: false })).error.code).toBe("invalid_arguments");
  });

  test("asking again, in either way, returns the card, and nobody has two in a day", async () => {
    const { call, confirm, debts, chase, reminded } = await withDebts();
    const asked = await chase();
    const sameCard = { repeated: true, action: { action_id: asked.action.action_id } };
    expect(
      await call("invoice_remind", { invoices: debts.map(({ number }) => number).reverse() }),
    ).toMatchObject(sameCard);
    await confirm(asked);
    expect(await chase()).toMatchObject(sameCard);
    expect((await call("invoice_remind", { overdue: true, repeat: true })).error.code).toBe(
      "already_reminded",
    );
    expect((await call("invoice_remind", { invoice: debts[0].id })).error.code).toBe("already_reminded");
    expect(reminded()).toEqual(["ana", "ben", "cleo"]);
  });

  test("whoever pays, or is reminded, while the card waits is passed over", async () => {
    const { call, confirm, sim, debts, chase, reminded } = await withDebts();
    const asked = await chase();
    sim.given.invoicePaid(debts[0].id);
    await call("invoice_remind", { invoice: debts[1].id });
    const done = await confirm(asked);
    expect(outcomes(done)).toEqual(["not_reminded", "not_reminded", "reminded"]);
    expect(done.outcome).toMatch(/^Sent 1 of 3.*0001 had none: It is now paid/);
    expect(reminded()).toEqual(["ben", "cleo"]);
  });

  test("one refusal does not stop the rest, and the next card is for that one alone", async () => {
    const { confirm, sim, chase } = await withDebts();
    sim.faults.add({ on: "invoice.remind", kind: "status", status: 422, skip: 1 });
    expect(outcomes(await confirm(await chase()))).toEqual(["reminded", "not_reminded", "reminded"]);
    const next = await chase();
    expect(next).toMatchObject({ status: "pending", action: { counterparty: "Ben" } });
    expect(next.action.lines).toMatchObject([
      { label: "Left out", value: expect.stringContaining("0001 has had a reminder") },
    ]);
  });

  test.each([
    ["lose_reply", { status: "succeeded", result: { reminded: 3 } }, ["ana", "ben", "cleo"]],
    [
      "disconnect",
      { status: "unknown", unsettled: { look_for: expect.stringContaining("0002") } },
      ["ana", "cleo"],
    ],
  ])(
    "after %s for one, the rest go, PayPal's records decide, and none is resent",
    async (kind, end, sent) => {
      const { confirm, sim, work, reload, chase, reminded } = await withDebts();
      sim.faults.add({ on: "invoice.remind", kind, skip: 1 });
      const asked = await chase();
      expect((await confirm(asked)).status).toBe("unknown");
      await work(5 * MINUTE_MS);
      expect(await reload(asked)).toMatchObject(end);
      expect((await chase()).repeated).toBe(true);
      expect(reminded()).toEqual(sent);
    },
  );

  test("more than fit on one card are all reached, over two", async () => {
    const { call, confirm, existing, emails } = await invoicingShop();
    for (let made = 0; made < 103; made++) existing({ daysAgo: 40 });
    const first = await call("invoice_remind", { overdue: true });
    expect(first.action.lines[0].value).toContain("3 more");
    await confirm(first);
    await confirm(await call("invoice_remind", { overdue: true }));
    expect(emails()).toHaveLength(103);
  });

  test("with nobody overdue it says so, and with PayPal down it does not", async () => {
    const { call, sim } = await invoicingShop();
    expect((await call("invoice_remind", { overdue: true })).result.notice).toBe("No invoice is overdue.");
    sim.faults.add({ on: "read", kind: "status", times: Infinity });
    expect((await call("invoice_remind", { overdue: true })).error.code).toBe("paypal_unavailable");
  });
});
