import { expect, test } from "vitest";
import { failureOf, reply, stubbedPayPal, usd } from "./stub";

const issue = (name: string, description?: string) => ({
  name: "UNPROCESSABLE_ENTITY",
  debug_id: "d1",
  details: [{ issue: name, description }],
});

test("cancelling a paid invoice says so, and keeps PayPal's issue and debug id", async () => {
  const { paypal } = stubbedPayPal(() => reply(422, issue("CANNOT_CANCEL_PAID_INVOICE")));
  expect((await failureOf(paypal.write.cancelInvoice("INV2-1"))).toProblem()).toEqual({
    code: "paypal_refused",
    message: expect.stringMatching(/^It is already paid/),
    details: { issue: "CANNOT_CANCEL_PAID_INVOICE", debug_id: "d1" },
  });
});

test.each([
  [
    "an issue that we have no words for",
    () => reply(422, issue("NEW", "Not on Sundays.")),
    "refused",
    "Not on Sundays.",
  ],
  [
    "a sentence in place of a code",
    () => reply(400, issue("Receiver is invalid")),
    "refused",
    "Receiver is invalid",
  ],
  ["empty details", () => reply(400, { message: "Malformed.", details: [] }), "refused", "Malformed."],
  ["a name alone", () => reply(422, { name: "INSUFFICIENT_FUNDS" }), "refused", "Add funds"],
  ["a refusal in HTML", () => new Response("<html>", { status: 400 }), "refused", "HTTP 400"],
  ["a rate limit", () => reply(429), "refused", "limiting"],
  [
    "a request still in progress",
    () => reply(409, issue("PREVIOUS_REQUEST_IN_PROGRESS")),
    "unknown",
    "still working",
  ],
  ["a timeout at PayPal", () => reply(408), "unknown", "HTTP 408"],
  ["a gateway's page", () => new Response("<html>", { status: 502 }), "unknown", "HTTP 502"],
  ["a redirect", () => reply(307, {}, { location: "/elsewhere" }), "unknown", "HTTP 307"],
  ["a success that is not JSON", () => new Response("OK", { status: 201 }), "unknown", "could not be read"],
  [
    "a success without its amount",
    () => reply(201, { id: "R1", status: "COMPLETED" }),
    "unknown",
    "could not be read",
  ],
])("after %s, a write knows whether it may have landed", async (_, answer, effect, words) => {
  const error = await failureOf(stubbedPayPal(answer).refund());
  expect(error).toMatchObject({ effect, message: expect.stringContaining(words) });
});

test.each([
  [{ debug_id: "d1" }, {}],
  [{ debugId: "d1" }, {}],
  [{}, { "paypal-debug-id": "d1" }],
])("the debug id is found in %j %j", async (body, headers) => {
  expect((await failureOf(stubbedPayPal(() => reply(500, body, headers)).refund())).debugId).toBe("d1");
});

test.each([
  ["Invoicing", (paypal) => paypal.invoices.list()],
  ["Transaction search", (paypal) => paypal.reporting.balances()],
  ["Payouts", (paypal) => paypal.payouts.getBatch("B1")],
  ["Save payment methods", (paypal) => paypal.vault.list("c1")],
  ["Subscriptions", (paypal) => paypal.subscriptions.list()],
  ["Customer disputes", (paypal) => paypal.disputes.list()],
])("an app without %s is told how to turn it on", async (feature, call) => {
  const { paypal } = stubbedPayPal(() => reply(403, { name: "NOT_AUTHORIZED" }));
  expect(await failureOf(call(paypal))).toMatchObject({
    code: "paypal_feature_missing",
    message: expect.stringContaining(`tick ${feature}`),
  });
});

test("an update whose first read fails has sent nothing", async () => {
  const { paypal, calls } = stubbedPayPal(() => reply(500));
  const error = await failureOf(paypal.write.updateInvoice("INV2-1", { note: "Hi" }, { notify: false }));
  expect(error.effect).toBe("not_sent");
  expect(calls.filter(({ method }) => method !== "GET")).toEqual([]);
});

const payout = { senderBatchId: "batch-1", email: "pay@vendor.example", amount: usd(500) };
const link = [{ href: "http://other.test/v1/payments/payouts/B1" }];
const usedBatchId = () =>
  reply(400, { name: "USER_BUSINESS_ERROR", details: [{ field: "SENDER_BATCH_ID", link }] });

test("a used batch id leads to the first batch, read from our own host whatever the link says", async () => {
  const batch = { batch_header: { payout_batch_id: "B1", batch_status: "SUCCESS" } };
  const { paypal, calls } = stubbedPayPal((_, nth) => (nth === 1 ? usedBatchId() : reply(200, batch)));
  expect(await paypal.write.createPayout(payout)).toMatchObject({ id: "B1", repeated: true });
  expect(calls[1].url).toBe("http://paypal.test/v1/payments/payouts/B1");
});

test("a used batch id whose batch cannot be read is unknown, never refused", async () => {
  const { paypal } = stubbedPayPal((_, nth) => (nth === 1 ? usedBatchId() : reply(404)));
  expect((await failureOf(paypal.write.createPayout(payout))).effect).toBe("unknown");
});
