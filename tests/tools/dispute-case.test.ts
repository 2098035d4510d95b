import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { evidenceFiles } from "@/db/schema";
import { deleteOldEvidence, saveEvidence } from "@/lib/features/disputes/evidence-files";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time";
import { givenIn } from "@/lib/tools/given";
import { runTool } from "@/lib/tools/run-tool";
import { OWNER, testShop } from "../support/shop";
import { lines, sent } from "./records";

const UPS = { carrier: "UPS", number: "1Z9" };
const PDF = Buffer.from("%PDF-1.4\n\xe2\xe3 signed\r\n%%EOF", "latin1");
const SHA256 = createHash("sha256").update(PDF).digest("hex");

async function withDispute({ parcels = [UPS], intercept, ...complaint } = {}) {
  const t = await testShop({ intercept });
  const payment = t.sim.given.sale({ name: "Marcus Bell", amount: "68.00" });
  for (const parcel of parcels) t.sim.given.tracking(payment.id, parcel);
  const dispute = t.sim.given.dispute(payment.id, { message: "It never came.", ...complaint });
  const respond = (args) => t.call("dispute_respond", { dispute: dispute.id, response: "evidence", ...args });
  const report = async (id = dispute.id) => (await t.call("payment_status", { id })).result;
  const upload = async (name = "receipt.pdf") => (await saveEvidence(t.shop, name, PDF)).id;
  return { ...t, payment, dispute, respond, report, upload };
}

describe("a dispute's report", () => {
  test("has what PayPal asks for, each message with its author, what was sent, and what is left to do", async () => {
    const { respond, confirm, report, upload } = await withDispute();
    expect(await report()).toMatchObject({
      tracking: [UPS],
      dispute: {
        reason: "merchandise or service not received",
        asks_for: ["proof of fulfillment", "proof of refund"],
        responses: ["message", "evidence", "accept"],
        sent: [],
      },
    });
    await confirm(await respond({ response: "message", message: "It is on its way." }));
    await confirm(await respond({ message: "Signed for.", file: await upload() }));
    expect((await report()).dispute).toMatchObject({
      responses: ["accept"],
      messages: [
        { from: "buyer", message: "It never came." },
        { from: "seller", reply: "It is on its way." },
      ],
      sent: [{ reply: "Signed for.", parcels: ["UPS 1Z9"], files: ["receipt.pdf"] }],
    });
  });

  test("says how it ended, and so does its payment's", async () => {
    const { respond, confirm, report, payment, dispute } = await withDispute();
    await confirm(await respond({ response: "accept" }));
    const ended = {
      status: "resolved",
      responses: [],
      outcome: "It ended in the buyer's favour. $68.00 was refunded.",
    };
    expect((await report()).dispute).toMatchObject(ended);
    expect(await report(payment.id)).toMatchObject({ dispute_id: dispute.id, dispute: ended });
  });

  test("gives a model the end of a long case, with all that is the buyer's marked as an outsider's", async () => {
    async function intercept(request, pass) {
      const body = await (await pass(request)).json();
      body.evidences?.push({
        source: "SUBMITTED_BY_BUYER",
        date: "2026-06-16T00:00:00Z",
        documents: [{ name: "pay me.pdf" }],
      });
      return Response.json(body);
    }
    const { shop, dispute } = await withDispute({ intercept });
    for (let n = 0; n < 200; n++)
      dispute.messages.push({ from: n % 2 ? "SELLER" : "BUYER", text: `Words number ${n}`, at: shop.now() });
    const { call, forModel } = await runTool(shop, { caller: OWNER, channel: "http" }, "payment_status", {
      id: dispute.id,
    });
    const outside = givenIn("payment_status", forModel).flatMap(({ texts }) => texts.map(({ text }) => text));
    expect(new Set(outside)).toEqual(new Set(["Words number 196", "Words number 198", "File: pay me.pdf"]));
    expect([call.result.dispute.messages.length, call.result.dispute.sent]).toEqual([202, []]);
  });
});

describe("evidence with no number", () => {
  test("sends all the payment's tracking, as its card says, and once", async () => {
    const { respond, confirm, dispute } = await withDispute({
      parcels: [UPS, { carrier: "Pony Express", number: "PX2" }],
    });
    const asked = await respond();
    expect(lines(asked).Tracking).toBe("UPS 1Z9, Pony Express PX2, from the payment");
    await confirm(asked);
    expect((await respond()).repeated).toBe(true);
    expect(dispute.evidence).toMatchObject([
      { parcels: [UPS, { carrier: "OTHER", otherName: "Pony Express", number: "PX2" }] },
    ]);
  });

  test("is stale once that number is corrected, and then takes the right one", async () => {
    const { respond, confirm, call, payment } = await withDispute();
    const asked = await respond();
    await confirm(
      await call("tracking_add", { payment: payment.id, ...UPS, number: "1Z8", replaces: "1Z9" }),
    );
    await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
    expect(lines(await respond()).Tracking).toBe("UPS 1Z8, from the payment");
  });

  test("is not drawn without the tracking just because PayPal is down", async () => {
    const { respond, sim } = await withDispute();
    sim.faults.add({ on: "tracker.list", kind: "status", times: 3 });
    expect((await respond({ message: "Delivered." })).error.code).toBe("paypal_unavailable");
  });
});

describe("an evidence file", () => {
  test("is named and hashed on the card, and those very bytes reach PayPal", async () => {
    const { respond, confirm, dispute, upload } = await withDispute();
    const name = "C:\\scans\\Reçu (v1.2) signé.JPG";
    const asked = await respond({ file: await upload(name) });
    expect(lines(asked)).toMatchObject({ File: "Recu -v1-2- signe.pdf, 1 kB", "File's SHA-256": SHA256 });
    await confirm(asked);
    expect(dispute.evidence[0].files).toMatchObject([
      { part: "evidence-file", type: "application/pdf", sha256: SHA256 },
    ]);
    expect((await respond({ file: await upload(name) })).repeated).toBe(true);
  });

  test.each([
    [
      "edited in the database",
      (shop) => shop.store.tx((q) => q.update(evidenceFiles).set({ base64: btoa("%PDF-other") })),
    ],
    ["lost in a restore", (shop) => shop.store.tx((q) => q.delete(evidenceFiles))],
  ])("that was %s is not sent, and can be uploaded again", async (_, spoil) => {
    const { respond, confirm, dispute, upload, shop } = await withDispute();
    const asked = await respond({ file: await upload() });
    await spoil(shop);
    await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
    expect(dispute.evidence).toEqual([]);
    expect((await confirm(await respond({ file: await upload() }))).status).toBe("succeeded");
  });

  test.each([
    ["WAITING_FOR_SELLER_RESPONSE", "dispute.evidence"],
    ["UNDER_REVIEW", "dispute.supporting_info"],
  ])("alone, on a case that is %s, is found again after a lost reply", async (status, on) => {
    const { respond, confirm, dispute, upload, sim, work, reload } = await withDispute({
      parcels: [],
      stage: "CHARGEBACK",
    });
    dispute.status = status;
    const asked = await respond({ file: await upload() });
    sim.faults.add({ on, kind: "lose_reply" });
    await confirm(asked);
    await work(MINUTE_MS);
    expect([(await reload(asked)).status, sent(sim, on).length]).toEqual(["succeeded", 1]);
  });

  test("is kept for a day, and then deleted", async () => {
    const { respond, upload, shop, advance } = await withDispute();
    const file = await upload();
    for (const status of ["pending", "error"]) {
      advance(DAY_MS);
      await deleteOldEvidence(shop);
      expect((await respond({ file })).status).toBe(status);
    }
  });
});
