import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { lines, moved, sent, warnings } from "./records";

const MESSAGE = { response: "message", message: "It shipped on Monday." };
const EVIDENCE = { response: "evidence", carrier: "UPS", number: "1Z 999 AA1" };
const ACCEPT = { response: "accept" };
const REFUNDED = "dispute_refund 68.00 USD marcus@example.com";

async function withDispute({ policy, ...complaint } = {}) {
  const t = await testShop({ policy });
  const payment = t.sim.given.sale({ name: "Marcus Bell", email: "marcus@example.com", amount: "68.00" });
  const dispute = t.sim.given.dispute(payment.id, { message: "It never came.", ...complaint });
  return {
    ...t,
    payment,
    dispute,
    respond: (args) => t.call("dispute_respond", { dispute: dispute.id, ...args }),
  };
}

describe("a reply", () => {
  test("with a message waits, shows its words, and refunds nothing", async () => {
    const { respond, confirm, dispute, sim } = await withDispute();
    const asked = await respond({ ...MESSAGE, dispute: "Marcus" });
    expect(asked.action.summary).toBe(
      "Send Marcus Bell a message about their $68.00 dispute, refunding nothing",
    );
    expect([lines(asked).Message, dispute.messages.length]).toEqual([MESSAGE.message, 1]);
    await confirm(asked);
    expect([dispute.messages.at(-1), moved(sim)]).toMatchObject([
      { from: "SELLER", text: MESSAGE.message },
      [],
    ]);
  });

  test("with evidence gives PayPal the parcel", async () => {
    const { respond, confirm, dispute } = await withDispute();
    await confirm(await respond(EVIDENCE));
    expect(dispute.evidence).toMatchObject([
      { type: "PROOF_OF_FULFILLMENT", parcels: [{ carrier: "UPS", number: "1Z999AA1" }] },
    ]);
  });

  test.each([
    [{ response: "message" }, /"message"/],
    [{ response: "evidence", carrier: "UPS" }, /"number"/],
    [{ response: "evidence", number: "1Z9" }, /"carrier"/],
    [{ response: "evidence" }, /No tracking was found/],
    [{ ...MESSAGE, file: "evidence_1" }, /A file goes with the response "evidence"/],
    [{ ...EVIDENCE, response: "accept" }, /goes with the response "evidence"/],
    [{ response: "It shipped on Monday." }, /message.*evidence.*accept/],
  ])("of %j says what it lacks", async (args, message) => {
    const { respond } = await withDispute();
    expect((await respond(args)).error).toMatchObject({
      code: "invalid_arguments",
      message: expect.stringMatching(message),
    });
  });

  test("that the dispute does not take names those that it does", async () => {
    const { respond } = await withDispute({ stage: "CHARGEBACK" });
    expect((await respond(MESSAGE)).error.message).toMatch(/takes "evidence" or "accept"/);
  });

  test("is a repeat in the same words, and a second reply with a warning in others", async () => {
    const { respond, confirm } = await withDispute();
    await confirm(await respond(MESSAGE));
    expect((await respond(MESSAGE)).repeated).toBe(true);
    expect(warnings(await respond({ ...MESSAGE, message: "It was delivered today." }))).toEqual([
      "possible_duplicate",
    ]);
  });

  test("that never arrived is not taken for an earlier one in the same words", async () => {
    const { respond, confirm, reload, work, sim } = await withDispute();
    await confirm(await respond(MESSAGE));
    const again = await respond({ ...MESSAGE, repeat: true });
    sim.faults.add({ on: "dispute.message", kind: "disconnect" });
    await confirm(again, ["possible_duplicate"]);
    await work(30_000);
    expect((await reload(again)).status).toBe("unknown");
  });
});

describe("accepting", () => {
  const refund = { auto_approve_up_to: { USD: "100.00" }, max_per_24h: { USD: "100.00" } };

  test("waits even under the limit for refunds, and counts toward their cap", async () => {
    const { respond, confirm, call, sim } = await withDispute({ policy: { refund } });
    const asked = await respond(ACCEPT);
    expect(asked.action).toMatchObject({
      status: "pending",
      direction: "out",
      summary: "Refund $68.00 to Marcus Bell, accepting their dispute",
    });
    expect([(await confirm(asked)).status, moved(sim)]).toEqual(["succeeded", [REFUNDED]]);
    const other = sim.given.sale({ amount: "40.00" });
    expect((await call("refund_payment", { payment: other.id })).error.code).toBe("over_daily_cap");
  });

  test("is refused over the cap for one refund", async () => {
    const { respond } = await withDispute({ policy: { refund: { max_per_payment: { USD: "50.00" } } } });
    expect(await respond(ACCEPT)).toMatchObject({ status: "refused", error: { code: "over_payment_cap" } });
  });

  test("after a message is no repeat, and after itself is one", async () => {
    const { respond, confirm, sim } = await withDispute();
    await confirm(await respond(MESSAGE));
    const asked = await respond(ACCEPT);
    expect([asked.repeated, warnings(asked)]).toEqual([undefined, []]);
    await confirm(asked);
    expect([(await respond(ACCEPT)).repeated, moved(sim)]).toEqual([true, [REFUNDED]]);
  });

  test("is stale once the payment has been refunded another way", async () => {
    const { respond, confirm, payment, sim } = await withDispute();
    const asked = await respond(ACCEPT);
    sim.given.refund(payment.id);
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(/resolved/),
    });
  });

  test("is stale once the buyer claims more", async () => {
    const { respond, confirm, dispute, sim } = await withDispute({ amount: "20.00" });
    const asked = await respond(ACCEPT);
    dispute.minor = 6800;
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(/\$68.00/),
    });
    expect(moved(sim)).toEqual([]);
  });
});

describe.each([MESSAGE, EVIDENCE, ACCEPT])("the response $response is never sent twice", (args) => {
  test.each([
    ["lose_reply", { status: "succeeded" }],
    ["disconnect", { status: "unknown", unsettled: { handed_over: true, can_resolve: true } }],
  ])("after %s", async (kind, ending) => {
    const { respond, confirm, reload, work, sim } = await withDispute();
    const asked = await respond(args);
    const on = `dispute.${args.response}`;
    sim.faults.add({ on, kind });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(3 * MINUTE_MS);
    expect(await reload(asked)).toMatchObject(ending);
    expect(sent(sim, on)).toHaveLength(1);
  });
});
