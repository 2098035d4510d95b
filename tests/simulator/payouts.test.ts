import { expect, test } from "vitest";
import { account, DAY, refusal } from "./account";

const PAYOUTS = "/v1/payments/payouts";
const OPENING = 1_000_000;

const payout = (value = "500.00", currency = "USD") => ({
  sender_batch_header: { sender_batch_id: "deal-1" },
  items: [{ recipient_type: "EMAIL", receiver: "pay@vendor.example", amount: { currency, value } }],
});

async function submitted(arrange = (_) => {}) {
  const shop = account();
  arrange(shop.sim);
  const { batch_header } = (await shop.post(PAYOUTS, payout())).body;
  const read = () => shop.get(`${PAYOUTS}/${batch_header.payout_batch_id}`);
  const item = `${PAYOUTS}-item/${(await read()).items[0].payout_item_id}`;
  return { ...shop, accepted: batch_header, read, item };
}

test.each([
  [undefined, "SUCCESS", "SUCCESS", 50_025],
  ["unclaim", "SUCCESS", "UNCLAIMED", 50_025],
  ["fail", "SUCCESS", "FAILED", 0],
  ["deny", "DENIED", "FAILED", 0],
])("under %s, an accepted batch ends %s and its item %s", async (kind, batchStatus, itemStatus, cost) => {
  const { accepted, read, sim, balance } = await submitted(
    (sim) => kind && sim.faults.add({ on: "money", kind }),
  );
  expect([accepted.batch_status, balance()]).toEqual(["PENDING", OPENING - 50_025]);
  sim.advance(1000);
  expect((await read()).batch_header.batch_status).toBe("PROCESSING");
  sim.advance(29_000);
  expect(await read()).toMatchObject({
    batch_header: { batch_status: batchStatus },
    items: [{ transaction_status: itemStatus }],
  });
  expect(balance()).toBe(OPENING - cost);
});

test("for 30 days a used batch id is refused, with a link to its batch", async () => {
  const { accepted, post, get, sim } = await submitted();
  const { status, body } = await post(PAYOUTS, payout(), { key: "deal-1" });
  expect([status, body.name, body.details[0].field]).toEqual([400, "USER_BUSINESS_ERROR", "SENDER_BATCH_ID"]);
  expect((await get(body.details[0].link[0].href)).batch_header.payout_batch_id).toBe(
    accepted.payout_batch_id,
  );
  sim.advance(30 * DAY);
  await post(PAYOUTS, payout());
  expect(sim.movements()).toHaveLength(2);
});

test.each([
  ["9999.76", "USD"],
  ["1.00", "EUR"],
])("the balance must cover %s %s and the fee", async (value, currency) => {
  expect(refusal(await account().post(PAYOUTS, payout(value, currency)))).toBe("422 INSUFFICIENT_FUNDS");
});

const unregistered = (sim) => sim.given.unregistered("Pay@Vendor.example");

test("only an unclaimed payout can be taken back, and only once", async () => {
  const { item, post, sim, balance } = await submitted(unregistered);
  expect(refusal(await post(`${item}/cancel`))).toBe("400 ITEM_INCORRECT_STATUS");
  sim.advance(30_000);
  expect((await post(`${item}/cancel`)).body.transaction_status).toBe("RETURNED");
  expect(refusal(await post(`${item}/cancel`))).toBe("400 ITEM_ALREADY_CANCELLED");
  sim.advance(31 * DAY);
  expect(balance()).toBe(OPENING);
});

test.each([
  [false, "RETURNED", OPENING],
  [true, "SUCCESS", OPENING - 50_025],
])("claimed within 30 days: %s, so %s", async (claimed, status, left) => {
  const { item, get, sim, balance } = await submitted(unregistered);
  sim.advance(DAY);
  if (claimed) sim.given.payoutClaimed((await get(item)).payout_item_id);
  sim.advance(30 * DAY);
  expect([(await get(item)).transaction_status, balance()]).toEqual([status, left]);
});
