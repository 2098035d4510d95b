import { expect, test } from "vitest";
import { account, DAY, refusal, usd } from "./account";

const SUBSCRIPTIONS = "/v1/billing/subscriptions";

const cycle = (tenure_type, sequence, total_cycles, value) => ({
  tenure_type,
  sequence,
  total_cycles,
  frequency: { interval_unit: "MONTH" },
  pricing_scheme: { fixed_price: usd(value) },
});

async function offered(billing_cycles = [cycle("REGULAR", 1, 0, "20.00")]) {
  const shop = account();
  const product = (await shop.post("/v1/catalogs/products", { name: "Club", type: "SERVICE" })).body;
  const plan = (
    await shop.post("/v1/billing/plans", { product_id: product.id, name: "Monthly", billing_cycles })
  ).body;
  const { id } = (await shop.post(SUBSCRIPTIONS, { plan_id: plan.id })).body;
  const billed = () => shop.sim.ledger().map(({ minor }) => minor);
  return { ...shop, product, plan, id, path: `${SUBSCRIPTIONS}/${id}`, billed };
}

test("nothing is billed until the buyer approves, and nothing after it is cancelled", async () => {
  const { post, get, given, sim, id, path, billed } = await offered();
  const cancel = () => post(`${path}/cancel`, { reason: "Asked to" });
  expect(refusal(await cancel())).toBe("422 SUBSCRIPTION_STATUS_INVALID");
  expect(billed()).toEqual([]);
  given.subscriptionApproved(id);
  sim.advance(31 * DAY);
  expect(await get(`${path}?fields=plan`)).toMatchObject({
    status: "ACTIVE",
    plan: { name: "Monthly" },
    billing_info: { next_billing_time: "2026-05-16T12:00:00Z" },
  });
  expect((await cancel()).status).toBe(204);
  sim.advance(90 * DAY);
  expect(billed()).toEqual([2000, 2000]);
  expect((await get(SUBSCRIPTIONS)).subscriptions).toMatchObject([{ id, status: "CANCELLED" }]);
});

test("a trial comes first, and a plan with a last cycle expires", async () => {
  const { get, given, sim, id, path, billed } = await offered([
    cycle("REGULAR", 2, 2, "20"),
    cycle("TRIAL", 1, 1, "1"),
  ]);
  given.subscriptionApproved(id);
  sim.advance(200 * DAY);
  expect([billed(), (await get(path)).status]).toEqual([[100, 2000, 2000], "EXPIRED"]);
});

test("a suspended subscription skips its payments", async () => {
  const { post, given, sim, id, path, billed } = await offered();
  given.subscriptionApproved(id);
  await post(`${path}/suspend`, { reason: "Away" });
  sim.advance(70 * DAY);
  await post(`${path}/activate`, { reason: "Back" });
  sim.advance(30 * DAY);
  expect(billed()).toEqual([2000, 2000]);
});

test("a price changed for one subscriber leaves the plan alone", async () => {
  const { call, get, given, id, path, plan, billed } = await offered();
  const price = "/plan/billing_cycles/@sequence==1/pricing_scheme/fixed_price";
  await call("PATCH", path, [{ op: "replace", path: price, value: usd("15.00") }]);
  given.subscriptionApproved(id);
  expect(billed()).toEqual([1500]);
  expect(await get(`/v1/billing/plans/${plan.id}`)).toEqual(plan);
});

test("a patch is applied whole or not at all", async () => {
  const { call, get, plan, product } = await offered();
  const patch = (...paths) =>
    call(
      "PATCH",
      `/v1/billing/plans/${plan.id}`,
      paths.map((path) => ({ op: "replace", path, value: "New" })),
    );
  const name = async () => (await get(`/v1/billing/plans?product_id=${product.id}`)).plans[0].name;
  expect(refusal(await patch("/name", "/id"))).toBe("400 INVALID_PATCH_PATH");
  expect(await name()).toBe("Monthly");
  await patch("/name");
  expect(await name()).toBe("New");
});

test("a product is made once for a request id, and once for an id of the merchant's", async () => {
  const { post, get } = account();
  const make = (key) => post("/v1/catalogs/products", { id: "MUG-CLUB", name: "Club" }, { key });
  expect([(await make("a")).status, (await make("a")).status]).toEqual([201, 200]);
  expect(refusal(await make("b"))).toBe("422 DUPLICATE_RESOURCE_IDENTIFIER");
  expect((await get("/v1/catalogs/products")).products).toHaveLength(1);
  expect((await get("/v1/catalogs/products/MUG-CLUB")).type).toBe("PHYSICAL");
});
