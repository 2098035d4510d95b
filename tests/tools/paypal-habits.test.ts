import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";

const ANA = { name: "Ana Silva", email: "ana@example.com" };
const PARCEL = { carrier: "UPS", number: "1Z9" };
const sentTo = (sim, name) => sim.requests.filter(({ call }) => call === name);

describe("evidence", () => {
  async function disputed(complaint, options = {}) {
    const kit = await testShop(options);
    const dispute = kit.sim.given.dispute(kit.sim.given.sale(ANA).id, complaint);
    const give = (args) =>
      kit.call("dispute_respond", { dispute: dispute.id, response: "evidence", ...args });
    return { ...kit, dispute, give };
  }

  test.each([
    ["MERCHANDISE_OR_SERVICE_NOT_RECEIVED", { message: "Collected in person." }, "PROOF_OF_FULFILLMENT"],
    ["MERCHANDISE_OR_SERVICE_NOT_AS_DESCRIBED", PARCEL, "OTHER"],
    ["UNAUTHORISED", PARCEL, "PROOF_OF_FULFILLMENT"],
    ["UNAUTHORISED", { message: "She signed in." }, "OTHER"],
  ])("on %s, %j goes as %s", async (reason, args, type) => {
    const { give, confirm, dispute } = await disputed({ reason });
    const asked = await give(args);
    expect(asked.action.lines.map(({ label }) => label)).toContain("PayPal asks for");
    expect((await confirm(asked)).status).toBe("succeeded");
    expect(dispute.evidence).toMatchObject([{ type }]);
  });

  test("is refused before any card where PayPal asks only for proof of a refund", async () => {
    async function intercept(request, pass) {
      const body = await (await pass(request)).json();
      return Response.json({
        ...body,
        evidences: body.evidences?.filter((each) => each.evidence_type === "PROOF_OF_REFUND"),
      });
    }
    const { give } = await disputed({}, { intercept });
    expect((await give(PARCEL)).error.message).toContain("proof of a refund");
  });

  test("under review goes as a note, which is found again after a lost reply", async () => {
    const { give, confirm, sim, work, reload, dispute } = await disputed({ stage: "CHARGEBACK" });
    dispute.status = "UNDER_REVIEW";
    sim.faults.add({ on: "dispute.supporting_info", kind: "lose_reply" });
    const asked = await give({ ...PARCEL, message: "Signed for." });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(MINUTE_MS);
    expect((await reload(asked)).status).toBe("succeeded");
    expect(dispute.supportingInfo).toMatchObject([{ notes: "Tracking: UPS 1Z9\nSigned for." }]);
  });

  test("that is refused with only a code shows the code", async () => {
    const { give, confirm, sim } = await disputed({});
    sim.faults.add({
      on: "dispute.evidence",
      kind: "status",
      status: 400,
      issue: "MISSING_OR_INVALID_REQUEST_BODY",
    });
    expect((await confirm(await give(PARCEL))).error.message).toContain("MISSING_OR_INVALID_REQUEST_BODY");
  });
});

test("a saved card is charged as the merchant's own payment", async () => {
  const { sim, call, confirm } = await testShop();
  sim.given.savedMethod({ ...ANA, card: true });
  await confirm(await call("payment_charge", { customer: "Ana", amount: "20" }));
  expect(sentTo(sim, "order.create")[0].body.payment_source.card.stored_credential).toEqual({
    payment_initiator: "MERCHANT",
    payment_type: "UNSCHEDULED",
    usage: "SUBSEQUENT",
  });
});

test("a payment whose order is denied can be read, refunded up to what is left, and tracked", async () => {
  const { sim, call, confirm } = await testShop();
  const { id: payment, orderId } = sim.given.sale({ ...ANA, daysAgo: 3 });
  sim.given.refund(payment, { amount: "30", daysAgo: 2 });
  sim.state.orders[orderId].foreign = true;
  expect((await call("payment_status", { id: payment })).status).toBe("done");
  expect((await call("tracking_add", { payment, carrier: "GLS", number: "77" })).status).toBe("done");
  expect(sentTo(sim, "tracker.add")[0].body.trackers).toMatchObject([
    { carrier: "OTHER", carrier_name_other: "GLS" },
  ]);
  await confirm(await call("refund_payment", { payment }));
  expect(sim.movements()).toMatchObject([{ kind: "refund", value: "70.00" }]);
});

test.each([
  ["SENDER_EMAIL_UNCONFIRMED", "paypal_refused", /not confirmed/],
  ["SENDER_LOCKED", "paypal_refused", /locked/],
  ["SENDER_STATE_RESTRICTED", "paypal_refused", /SENDER_STATE_RESTRICTED/],
  ["AUTHORIZATION_ERROR", "paypal_feature_missing", /access to Payouts/],
])("a payout's 403 %s is %s", async (issue, code, message) => {
  const { sim, shop } = await testShop();
  sim.faults.add({ on: "payout.create", kind: "status", status: 403, issue });
  const payout = { senderBatchId: "b1", email: ANA.email, amount: { minor: 100, currency: "USD" } };
  await expect(shop.paypal.write.createPayout(payout)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("saved methods and subscriptions are read past their first page", async () => {
  const { sim, shop } = await testShop();
  for (let n = 0; n < 11; n++) sim.given.savedMethod({ ...ANA, card: `10${n}` }).customerId = "ANA";
  for (let n = 0; n < 21; n++) sim.given.subscription();
  expect(await shop.paypal.vault.list("ANA")).toHaveLength(11);
  expect(await shop.paypal.subscriptions.list()).toHaveLength(21);
  expect(sentTo(sim, "subscription.list")[0].query).not.toHaveProperty("total_required");
});
