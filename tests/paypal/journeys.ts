import { expect } from "vitest";
import { createPayPal } from "@/lib/paypal/client";
import { addDays, DAY_MS, dayOf, MINUTE_MS } from "@/lib/shared/time";
import { createSimulator, WEBHOOK_ID } from "@/lib/simulator";
import { usd } from "./stub";

const ANA = { name: "Ana da Silva", email: "ana@example.com" };
const BACK = { returnUrl: "https://shop.example/return", cancelUrl: "https://shop.example/cancel" };
const MUGS = [{ name: "Mug", quantity: "2", unitPrice: usd(4250) }];

// Between them, these make every call that the client has, with every option.
export const JOURNEYS = {
  async invoices({ invoices, write }, sim) {
    const today = dayOf(sim.now(), "UTC");
    const draft = async (more = {}) => {
      const [number, letterhead] = [await invoices.nextNumber(), await invoices.letterhead()];
      return write.createInvoice({
        number,
        letterhead,
        customer: ANA,
        currency: "USD",
        items: MUGS,
        ...more,
      });
    };
    const id = await draft({
      items: [
        {
          ...MUGS[0],
          quantity: "7.5",
          description: "Blue",
          tax: { name: "Tax", percent: "8.25" },
          discount: { amount: usd(100) },
        },
      ],
      dueDate: addDays(today, 30),
      discount: { percent: "10" },
      shipping: usd(500),
      allowPartial: true,
      reference: "PO-7",
      note: "Thanks",
      memo: "Ours",
      cc: ["boss@example.com"],
    });
    await write.updateInvoice(id, { note: "Thank you" }, { notify: false });
    await write.sendInvoice(id);
    await write.updateInvoice(id, { items: MUGS, discount: null, dueDate: null }, { notify: true });
    await write.remindInvoice(id, "Please");
    await write.recordInvoicePayment(id, {
      amount: usd(1000),
      method: "BANK_TRANSFER",
      day: today,
      note: "Ours",
    });
    expect(await invoices.get(id)).toMatchObject({
      total: usd(9000),
      due: usd(8000),
      cc: ["boss@example.com"],
    });

    const second = await draft({ allowPartial: true, minimumPayment: usd(500) });
    expect((await invoices.get(second)).minimumPayment).toEqual(usd(500));
    await write.deleteInvoice(second);
    await write.shareInvoice(sim.given.invoice({ draft: true }).id);
    await write.cancelInvoice(sim.given.invoice().id, "Sorry");
    const week = { from: sim.now() - 7 * DAY_MS, to: sim.now() + MINUTE_MS };
    const filter = {
      email: ANA.email,
      reference: "PO-7",
      statuses: ["PARTIALLY_PAID"],
      created: week,
      paid: week,
    };
    expect((await invoices.search(filter)).total).toBe(1);
    expect((await invoices.list()).total).toBe(3);
    expect((await invoices.findByNumber("0001")).id).toBe(id);
    await write.deleteInvoicePayment(id, (await invoices.get(id)).payments[0].id);
  },

  async reporting({ reporting }, sim) {
    const { id } = sim.given.sale({ daysAgo: 50 });
    const rows = [];
    for await (const page of reporting.transactions({
      from: sim.now() - 90 * DAY_MS,
      to: sim.now(),
      includeNonBalance: true,
    })) {
      rows.push(...page.rows);
    }
    expect(rows).toContainEqual(expect.objectContaining({ id, amount: usd(10_000) }));
    expect(await reporting.reportedUntil()).toBeLessThan(sim.now());
    expect((await reporting.balances(sim.now() - DAY_MS)).balances).toMatchObject([{ currency: "USD" }]);
  },

  async "checkout and refunds"({ orders, payments, write }, sim) {
    const purchase = {
      amount: usd(8500),
      items: MUGS,
      description: "Mugs",
      reference: "R1",
      customId: "ours",
    };
    const { id } = await write.createCheckout({ requestId: "r1", ...purchase, ...BACK, save: true });
    sim.given.orderApproved(id, ANA);
    const [capture] = (await write.captureOrder(id, { requestId: "r2" })).captures;
    await write.addTracking(id, { captureId: capture.id, carrier: "Royal Mail", number: "1" });
    await write.addTracking(id, {
      captureId: capture.id,
      carrier: "Bike Couriers",
      number: "2",
      notify: true,
    });
    const refund = await write.refundCapture(capture.id, {
      requestId: "r3",
      amount: usd(500),
      note: "Chip",
      reference: "R2",
      customId: "ours",
    });
    expect(await payments.getRefund(refund.id)).toMatchObject({ captureId: capture.id, amount: usd(500) });
    expect(await payments.getCapture(capture.id)).toMatchObject({
      orderId: id,
      status: "PARTIALLY_REFUNDED",
    });
    await write.emailTracking(id, `${capture.id}-1`);
    await write.cancelTracking(id, `${capture.id}-1`);
    expect((await orders.get(id)).trackers.map(({ status }) => status)).toEqual(["CANCELLED", "SHIPPED"]);
  },

  async "saved methods and holds"({ payments, vault, write }, sim) {
    const card = await vault.get(sim.given.savedMethod({ card: true }).id);
    const [wallet] = await vault.list(sim.given.savedMethod(ANA).customerId);
    await write.chargeSavedMethod({ requestId: "c1", amount: usd(100), method: card });
    const [hold] = (
      await write.chargeSavedMethod({ requestId: "c2", amount: usd(900), method: wallet, hold: true })
    ).authorizations;
    await write.captureAuthorization(hold.id, {
      requestId: "c3",
      amount: usd(400),
      final: false,
      note: "Part",
      reference: "R3",
    });
    await write.voidAuthorization(hold.id, { requestId: "c4" });
    expect((await payments.getAuthorization(hold.id)).status).toBe("VOIDED");
  },

  async "tracking without an order"({ tracking, write }, sim) {
    const { id } = sim.given.invoicePaid(sim.given.invoice().id);
    await write.addPaymentTracking(id, { carrier: "UPS", number: "1Z" });
    await write.updatePaymentTracking(id, { carrier: "Pony Express", number: "1Z", notify: true });
    expect(await tracking.list(id)).toEqual([{ carrier: "Pony Express", number: "1Z", status: "SHIPPED" }]);
  },

  async "reusable links"({ links, write }) {
    const made = await write.createLink({ requestId: "link-1", name: "Mug", price: usd(2800) });
    expect(made).toMatchObject({ active: true, name: "Mug", price: usd(2800) });
    expect([await links.get(made.id), await links.list()]).toEqual([made, [made]]);
    await write.deleteLink(made.id);
    expect(await links.list()).toEqual([]);
  },

  async payouts({ payouts, write }, sim) {
    sim.given.unregistered(ANA.email);
    const payout = {
      senderBatchId: "b1",
      senderItemId: "i1",
      email: ANA.email,
      amount: usd(500),
      note: "Clay",
      subject: "Paid",
    };
    const { id } = await write.createPayout(payout);
    sim.advance(MINUTE_MS);
    const [item] = (await payouts.getBatch(id)).items;
    await write.cancelPayoutItem(item.id);
    expect((await payouts.getItem(item.id)).status).toBe("RETURNED");
  },

  async subscriptions({ subscriptions, write }, sim) {
    const { id: productId } = await write.createProduct({ requestId: "s1", id: "PAYPILOT-1", name: "Club" });
    const terms = { productId, name: "Monthly", price: usd(2000), interval: { unit: "MONTH", count: 1 } };
    const { id: planId } = await write.createPlan({ requestId: "s2", ...terms });
    const { id } = await write.createSubscription({
      requestId: "s3",
      planId,
      subscriber: ANA,
      customId: "ours",
      ...BACK,
    });
    sim.given.subscriptionApproved(id);
    await write.cancelSubscription(id, "Moving away");
    expect(await subscriptions.get(id)).toMatchObject({ status: "CANCELLED", plan: { price: usd(2000) } });
    expect(await subscriptions.list()).toMatchObject([{ id }]);
    expect(await subscriptions.getPlan(planId)).toMatchObject({ ...terms, plain: true });
    expect(await subscriptions.listPlans(productId)).toMatchObject([{ id: planId }]);
    expect(await subscriptions.listProducts()).toEqual([await subscriptions.getProduct(productId)]);
  },

  async disputes({ disputes, write }, sim) {
    const [first, second] = [1, 2].map(() => sim.given.dispute(sim.given.sale().id).id);
    await write.sendDisputeMessage(first, "It is on its way.");
    await write.acceptDispute(first, "Sorry");
    await write.provideDisputeEvidence(second, {
      type: "PROOF_OF_FULFILLMENT",
      parcels: [{ carrier: "UPS", number: "1Z" }],
      file: new File(["%PDF-1.4"], "receipt.pdf"),
      notes: "Delivered",
    });
    sim.state.disputes[second].stage = "CHARGEBACK";
    await write.provideDisputeNote(second, "Signed for");
    expect((await disputes.get(second)).evidence).toContainEqual(
      expect.objectContaining({ parcels: [{ carrier: "UPS", number: "1Z" }], files: ["receipt.pdf"] }),
    );
    expect(await disputes.list({ updatedAfter: sim.now() - DAY_MS })).toHaveLength(2);
  },

  async webhooks({ webhooks }, sim) {
    const { id } = sim.given.invoice();
    const { body, headers } = sim.webhookEvents().at(-1);
    const verify = (text) =>
      webhooks.verify({ webhookId: WEBHOOK_ID, headers: new Headers(headers), body: Buffer.from(text) });
    expect(await verify(body)).toMatchObject({ resourceId: id });
    expect(await verify(`${body.slice(0, -1)} }`)).toBeUndefined();
  },
};

/** Runs a journey against the simulator, noting each exchange and each method of the client that it used. */
export async function travel(journey, { unused = new Set(), sim = createSimulator() } = {}) {
  const exchanges = [];
  const fetch = async (request) => {
    const sent = request.clone();
    const response = await sim.fetch(request);
    exchanges.push({ request: sent, response: response.clone() });
    return response;
  };
  const paypal = createPayPal({
    baseUrl: "http://paypal.test",
    clientId: "id",
    clientSecret: "secret",
    now: sim.now,
    fetch,
  });
  for (const [area, calls] of Object.entries(paypal)) {
    paypal[area] = new Proxy(calls, {
      get(_, name) {
        unused.delete(`${area}.${String(name)}`);
        return calls[name];
      },
    });
  }
  await journey(paypal, sim);
  return exchanges;
}
