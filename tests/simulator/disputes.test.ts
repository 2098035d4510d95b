import { expect, test } from "vitest";
import { account, DAY, refusal, usd } from "./account";

const DISPUTES = "/v1/customer/disputes";
const NOT_NOW = "422 ACTION_NOT_ALLOWED_IN_CURRENT_DISPUTE_STATE";

function disputed(complaint = {}) {
  const shop = account();
  const sale = shop.given.sale({ amount: "80.00" });
  return { ...shop, sale, path: `${DISPUTES}/${shop.given.dispute(sale.id, complaint).id}` };
}

test("accepting refunds the disputed amount, once", async () => {
  const { post, get, sim, path, sale } = disputed({ amount: "30.00", message: "Chipped" });
  await post(`${path}/send-message`, { message: "Sorry" });
  await post(`${path}/accept-claim`, { note: "Our fault" });
  expect(refusal(await post(`${path}/accept-claim`, { note: "Again" }))).toBe(NOT_NOW);
  expect(await get(path)).toMatchObject({
    status: "RESOLVED",
    messages: [{ posted_by: "BUYER" }, { posted_by: "SELLER", content: "Sorry" }],
    dispute_outcome: { amount_refunded: usd("30.00") },
  });
  expect(sim.movements()).toMatchObject([{ kind: "dispute_refund", sourceId: sale.id, value: "30.00" }]);
});

test("evidence comes as a form, and puts the case under review", async () => {
  const { post, get, sim, path } = disputed();
  const evidence_info = { tracking_info: [{ carrier_name: "UPS", tracking_number: "1Z9" }] };
  const form = new FormData();
  form.set(
    "input",
    new Blob([JSON.stringify({ evidences: [{ evidence_type: "PROOF_OF_FULFILLMENT", evidence_info }] })]),
  );
  await post(`${path}/provide-evidence`, form);
  sim.advance(11 * DAY);
  expect(await get(path)).toMatchObject({ status: "UNDER_REVIEW", evidences: [{ evidence_info }] });
});

test("it takes only the evidence that it asks for, and refuses another with a bare code", async () => {
  const { post, get, path } = disputed();
  expect((await get(path)).evidences[0]).toMatchObject({
    evidence_type: "PROOF_OF_FULFILLMENT",
    source: "REQUESTED_FROM_SELLER",
  });
  const { status, body } = await post(`${path}/provide-evidence`, {
    evidences: [{ evidence_type: "OTHER", notes: "Sent" }],
  });
  expect([status, body.details]).toEqual([400, [{ issue: "EVIDENCE_TYPE_IS_NOT_ALLOWED" }]]);
});

test("a message needs an inquiry", async () => {
  const { post, get, path } = disputed({ stage: "CHARGEBACK" });
  expect((await get(path)).links.map(({ rel }) => rel)).toEqual(["self", "provide_evidence", "accept_claim"]);
  expect(refusal(await post(`${path}/send-message`, { message: "Hello" }))).toBe(NOT_NOW);
});

test.each([
  ["the deadline passing", ({ sim }) => sim.advance(10 * DAY)],
  ["a full refund", ({ post, sale }) => post(`/v2/payments/captures/${sale.id}/refund`)],
])("%s ends it for the buyer, who is paid once", async (_, act) => {
  const shop = disputed();
  await act(shop);
  shop.sim.advance(DAY * 10);
  expect((await shop.get(shop.path)).dispute_outcome.outcome_code).toBe("RESOLVED_BUYER_FAVOUR");
  expect(shop.sim.ledger().map(({ minor }) => minor)).toEqual([8000, -8000]);
});

test("the list goes by token, and back 180 days", async () => {
  const { get, given } = account();
  const ids = [1, 2, 3, 200].map((daysAgo) => given.dispute(given.sale({ daysAgo }).id, { daysAgo }).id);
  const first = await get(`${DISPUTES}?page_size=2`);
  const second = await get(first.links.find(({ rel }) => rel === "next").href);
  expect([...first.items, ...second.items].map(({ dispute_id }) => dispute_id)).toEqual(ids.slice(0, 3));
  expect(second.links).toHaveLength(1);
});
