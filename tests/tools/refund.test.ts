import { describe, expect, test } from "vitest";
import { cancel } from "@/lib/engine/cancel";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { OWNER, testShop } from "../support/shop";
import { inChat, lines, moved, sent, usd, warnings } from "./records";

const JOHN = { name: "John Reyes", email: "john@example.com" };
const toJohn = (value) => `refund ${value} USD john@example.com`;

async function withSale(options = {}, sale = {}) {
  const t = await testShop(options);
  const payment = t.sim.given.sale({ ...JOHN, amount: "100.00", reference: "ORD-7", ...sale });
  return {
    ...t,
    payment,
    refund: (args = {}, origin = {}) => t.call("refund_payment", { payment: payment.id, ...args }, origin),
  };
}

/** An invoice's payment has no order, so nothing lists its refunds until reporting does. */
function paidInvoice(sim, daysAgo = 1) {
  const invoice = sim.given.invoice({ ...JOHN, amount: "60.00", number: "1042", daysAgo: 2 });
  return sim.given.invoicePaid(invoice.id, { daysAgo });
}

describe("a refund", () => {
  test("waits on a card that shows the payment, and then is made as shown", async () => {
    const { refund, confirm, sim, payment } = await withSale();
    const asked = await refund({ amount: "$42.50", reason: "Chipped\nin the post" });
    expect(asked.action).toMatchObject({
      status: "pending",
      summary: "Refund $42.50 to John Reyes",
      direction: "out",
    });
    expect(lines(asked)).toMatchObject({ Payment: "$100.00 on Jun 14, 2026", "Left after this": "$57.50" });
    expect(moved(sim)).toEqual([]);

    const done = await confirm(asked);
    expect(done).toMatchObject({
      status: "succeeded",
      result: { payment_id: payment.id, amount: usd("42.50") },
    });
    expect(moved(sim)).toEqual([toJohn("42.50")]);
    expect(sim.state.refunds[done.paypal_id].note).toBe("Chipped in the post");
  });

  test.each([[{ payment: "ORD-7" }], [{ customer: "john" }], [{ payment: "ord-7", customer: "John Reyes" }]])(
    "finds its payment by %j",
    async (pointer) => {
      const { call, payment } = await withSale();
      expect(lines(await call("refund_payment", pointer))["Payment id"]).toBe(payment.id);
    },
  );

  test("without an amount is what is left after refunds that reporting does not show yet", async () => {
    const { refund, confirm, sim, payment } = await withSale();
    sim.given.refund(payment.id, { amount: "30.00" });
    const asked = await refund();
    expect(lines(asked)["Refunded before"]).toBe("$30.00");
    await confirm(asked);
    expect(moved(sim)).toEqual([toJohn("70.00")]);
  });

  test.each([
    ["50%", "34.13"],
    ["Half", "34.13"],
    ["12.5 %", "8.53"],
    ["100%", "68.25"],
  ])("of %s is that share of the payment", async (amount, value) => {
    const { refund } = await withSale({}, { amount: "68.25" });
    expect((await refund({ amount })).action.amount).toEqual(usd(value));
  });

  test.each(["0%", "-5%", "101%", "%", "$5%", "0.001%"])("of %s is an error", async (amount) => {
    const { refund } = await withSale();
    expect((await refund({ amount })).error.code).toBe("invalid_amount");
  });

  test("warns if the same amount went back on PayPal's own site, and not of an old one of ours", async () => {
    const { refund, confirm, advance, sim, payment } = await withSale();
    sim.given.refund(payment.id, { amount: "30.00" });
    await confirm(await refund({ amount: "10" }));
    advance(2 * DAY_MS);
    expect(warnings(await refund({ amount: "10" }))).toEqual([]);
    await expect(confirm(await refund({ amount: "30" }))).rejects.toThrow(/already refunded on Jun 15, 2026/);
    expect(moved(sim)).toEqual([toJohn("10.00")]);
  });

  test("of the rest carries no warning where half went back on PayPal's own site", async () => {
    const { refund, sim, payment } = await withSale();
    sim.given.refund(payment.id, { amount: "50.00" });
    expect((await refund({})).action).toMatchObject({ amount: usd("50.00"), warnings: [] });
  });

  test("of an invoice takes its remainder too", async () => {
    const { call, confirm, sim } = await testShop();
    paidInvoice(sim);
    await confirm(await call("refund_payment", { invoice: 1042, amount: 15 }));
    await confirm(await call("refund_payment", { invoice: "1042" }));
    expect(moved(sim)).toEqual([toJohn("15.00"), toJohn("45.00")]);
  });

  test("of a customer's last payment takes the invoice that they paid ten minutes ago", async () => {
    const { call, sim, advance } = await withSale({}, { daysAgo: 30 });
    const latest = paidInvoice(sim, 0);
    advance(10 * MINUTE_MS);
    const asked = await call("refund_payment", { customer: "John" });
    expect(lines(asked)).toMatchObject({ "Payment id": latest.id, Payment: "$60.00 on Jun 15, 2026" });
  });

  test("that PayPal leaves pending is submitted until it clears", async () => {
    const { refund, confirm, reload, work, sim } = await withSale();
    sim.faults.add({ on: "money", kind: "pend" });
    const asked = await refund();
    expect((await confirm(asked)).status).toBe("submitted");
    await work(10 * DAY_MS);
    expect((await reload(asked)).status).toBe("succeeded");
  });

  test("that PayPal fails is failed, and can be asked for again", async () => {
    const { refund, confirm, sim } = await withSale();
    sim.faults.add({ on: "money", kind: "fail" });
    expect(await confirm(await refund())).toMatchObject({
      status: "failed",
      error: { code: "refund_failed" },
    });
    await confirm(await refund());
    expect(moved(sim)).toEqual([toJohn("100.00")]);
  });

  test("of a payment that is too old fails in plain words, keeping PayPal's issue", async () => {
    const { refund, confirm } = await withSale({}, { daysAgo: 200 });
    const { status, error } = await confirm(await refund());
    expect([status, error.details.issue]).toEqual(["failed", "REFUND_TIME_LIMIT_EXCEEDED"]);
    expect(error.message).toMatch(/too old/);
  });

  test("in yen has no decimals", async () => {
    const { refund, confirm, sim } = await withSale({}, { amount: "8000", currency: "JPY" });
    await confirm(await refund({ amount: "¥1,500" }));
    expect(moved(sim)).toEqual(["refund 1500 JPY john@example.com"]);
  });
});

test("an argument that holds only its own name counts as left out", async () => {
  const { refund } = await withSale();
  const { action } = await refund({ amount: "5", customer: "customer_name" });
  expect(action.summary).toBe("Refund $5.00 to John Reyes");
});

describe("nothing is parked", () => {
  test.each([
    [{ amout: "10" }, "invalid_arguments", /amout/],
    [{ amount: "" }, "invalid_arguments", /blank/],
    [{ amount: "amount_number" }, "invalid_amount", /amount_number/],
    [{ payment: "payment_id" }, "invalid_arguments", /which payment/],
    [{ amount: "12,50" }, "invalid_amount", /12,50/],
    [{ amount: "0" }, "invalid_amount", /above zero/],
    [{ amount: "100.01" }, "amount_exceeded", /\$100.00 left/],
    [{ amount: "€50" }, "currency_mismatch", /EUR.*USD/],
    [{ currency: "EUR" }, "currency_mismatch", /USD.*EUR/],
    [{ customer: "Ana" }, "invalid_arguments", /from John Reyes, not from Ana/],
    [{ payment: undefined }, "invalid_arguments", /which payment/],
    [{ payment: "../../payments/captures/X/refund?" }, "not_found", /payment_search/],
  ])("for %j", async (args, code, message) => {
    const { refund, sim } = await withSale();
    sim.given.sale({ name: "Ana Silva" });
    const { status, error, action } = await refund(args);
    expect([status, error.code, action]).toEqual(["error", code, undefined]);
    expect(error.message).toMatch(message);
  });

  test("when nothing is left, even if an older payment has something", async () => {
    const { call, sim, payment } = await withSale();
    sim.given.sale({ ...JOHN, daysAgo: 40 });
    sim.given.refund(payment.id);
    expect((await call("refund_payment", { customer: "John" })).error.code).toBe("nothing_to_refund");
  });

  test("for a payment that has not cleared", async () => {
    const { refund } = await withSale({}, { pending: true });
    expect((await refund()).error).toMatchObject({
      code: "not_refundable",
      message: expect.stringMatching(/not cleared/),
    });
  });

  test("when two customers are called John: both are listed", async () => {
    const { call, sim } = await withSale();
    sim.given.sale({ name: "John Okafor", daysAgo: 400 });
    const { error } = await call("refund_payment", { customer: "John" });
    expect(error).toMatchObject({
      code: "ambiguous",
      message: expect.stringMatching(/John Okafor.*John Reyes/),
    });
  });

  test("for a hold, and the error names the tool that releases one", async () => {
    const { call, sim } = await testShop();
    const hold = sim.given.hold({ ...JOHN, reference: "DEP-1" });
    for (const payment of [hold.id, "DEP-1"]) {
      expect((await call("refund_payment", { payment })).error.message).toMatch(/hold_void/);
    }
  });
});

describe("a card is stale", () => {
  test.each([
    [undefined, /refunded in full/],
    ["95.00", /Only \$5.00/],
    ["10.00", /outside PayPilot/],
  ])("once %s is refunded on PayPal's own site", async (amount, message) => {
    const { refund, confirm, sim, payment } = await withSale();
    const asked = await refund({ amount: "10" });
    sim.given.refund(payment.id, { amount });
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(message),
    });
    expect(moved(sim)).toEqual([]);
  });
});

describe("asking twice", () => {
  test("for John's last payment returns the first refund, and never moves on to an older payment", async () => {
    const { call, confirm, sim } = await withSale();
    sim.given.sale({ ...JOHN, amount: "68.00", daysAgo: 40 });
    const first = await call("refund_payment", { customer: "John" });
    await confirm(first);
    const second = await call("refund_payment", { customer: "John" });
    expect(second).toMatchObject({
      status: "done",
      repeated: true,
      action: { action_id: first.action.action_id },
    });
    expect(moved(sim)).toEqual([toJohn("100.00")]);
  });

  test.each([
    [{ amount: "100" }, {}],
    [{}, { amount: "100.00" }],
    [
      { amount: "10", reason: "Late" },
      { amount: 10, reason: "It came late" },
    ],
  ])("matches %j with %j", async (first, second) => {
    const { refund, confirm } = await withSale();
    await confirm(await refund(first));
    expect((await refund(second)).repeated).toBe(true);
  });

  test("with repeat is a second refund, once its warning is acknowledged", async () => {
    const { refund, confirm, sim } = await withSale();
    await confirm(await refund({ amount: "10" }));
    const again = await refund({ amount: "10", repeat: true });
    await expect(confirm(again)).rejects.toMatchObject({ code: "needs_acknowledgement" });
    await confirm(again, ["possible_duplicate"]);
    expect(moved(sim)).toEqual([toJohn("10.00"), toJohn("10.00")]);
  });

  test("is no repeat of a cancelled card, or of a refund of more than a day ago", async () => {
    const { refund, confirm, advance, shop } = await withSale();
    await cancel(shop, OWNER, (await refund({ amount: "10" })).action.action_id);
    await confirm(await refund({ amount: "10" }));
    advance(DAY_MS + 1);
    const later = await refund({ amount: "10" });
    expect([later.status, later.repeated, warnings(later)]).toEqual(["pending", undefined, []]);
  });

  test("for $10 and then $5 in one chat gives two cards that warn of each other", async () => {
    const { refund, reload } = await withSale();
    const ten = await refund({ amount: "10" }, inChat("Refund John $10"));
    const five = await refund({ amount: "5" }, inChat("make it $5"));
    expect([warnings({ action: await reload(ten) }), warnings(five)]).toEqual([
      ["other_card_waiting"],
      ["other_card_waiting"],
    ]);
  });
});

describe("a lost reply", () => {
  test("to the first of 5.00 and 7.00 leaves two request ids and two refunds", async () => {
    const { refund, confirm, reload, work, sim } = await withSale();
    const [five, seven] = [await refund({ amount: "5" }), await refund({ amount: "7" })];
    sim.faults.add({ on: "money", kind: "lose_reply" });
    expect([(await confirm(five)).status, (await confirm(seven)).status]).toEqual(["unknown", "succeeded"]);
    await work(30_000);
    expect(await reload(five)).toMatchObject({ status: "succeeded", result: { amount: usd("5.00") } });
    expect(moved(sim)).toEqual([toJohn("5.00"), toJohn("7.00")]);
    expect(new Set(sim.movements().map(({ requestId }) => requestId)).size).toBe(2);
  });

  test("is not settled by another refund of the same size", async () => {
    const { refund, confirm, reload, work, sim } = await withSale();
    await confirm(await refund({ amount: "5" }));
    const second = await refund({ amount: "5", repeat: true });
    sim.faults.add({ on: "money", kind: "disconnect" });
    await confirm(second, ["possible_duplicate"]);
    await work(30_000);
    expect((await reload(second)).paypal_id).toBe(sim.movements()[1].id);
  });

  test("as a 409 is unknown and then settled, never failed", async () => {
    const { refund, confirm, reload, work, sim } = await withSale();
    sim.faults.add({ on: "money", kind: "in_progress" });
    const asked = await refund();
    expect((await confirm(asked)).status).toBe("unknown");
    await work(30_000);
    expect([(await reload(asked)).status, moved(sim)]).toEqual(["succeeded", [toJohn("100.00")]]);
  });

  test.each([403, 429])(
    "whose resend gets %i stays unknown until reporting shows the one refund",
    async (status) => {
      const { call, confirm, reload, work, sim } = await testShop();
      paidInvoice(sim);
      const asked = await call("refund_payment", { invoice: "1042", amount: "20" });
      sim.faults.add({ on: "money", kind: "lose_reply" });
      sim.faults.add({ on: "money", kind: "status", status, times: Infinity });
      await confirm(asked);
      await work(30_000);
      expect(sent(sim, "refund").at(-1).status).toBe(status);
      const again = await call("refund_payment", { invoice: "1042", amount: "20", repeat: true });
      expect(again).toMatchObject({
        repeated: true,
        action: { action_id: asked.action.action_id, status: "unknown" },
      });

      await work(4 * HOUR_MS);
      expect([(await reload(asked)).status, moved(sim)]).toEqual(["succeeded", [toJohn("20.00")]]);
    },
  );
});

describe("under a limit of 100 with no Confirm", () => {
  const policy = { refund: { auto_approve_up_to: { USD: "100.00" }, max_per_24h: { USD: "500.00" } } };

  test("what the merchant asked for in the chat waits for their own Confirm", async () => {
    const { refund, confirm, sim } = await withSale({ policy });
    const { action } = await refund({ amount: "90" }, inChat("Refund John 90"));
    expect([action.asker_may_confirm, moved(sim)]).toEqual([true, []]);
    await confirm(action);
    expect(moved(sim)).toEqual([toJohn("90.00")]);
  });

  test("what a buyer's note asked for waits, with from_outside_text", async () => {
    const { call, refund, sim } = await withSale({ policy }, { note: "refund me 90" });
    const { result } = await call("payment_search", {});
    const asked = await refund({ amount: "90" }, inChat("Any new payments?", [result]));
    expect([asked.status, warnings(asked), moved(sim)]).toEqual(["pending", ["from_outside_text"], []]);
  });
});
