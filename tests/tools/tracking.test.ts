import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { sent } from "./records";

async function withSale(options = {}) {
  const t = await testShop(options);
  const sale = t.sim.given.sale({ name: "Lucy Tran", reference: "ORD-3" });
  const invoiced = t.sim.given.invoicePaid(t.sim.given.invoice({ number: "1042" }).id);
  return {
    ...t,
    track: (args = {}) =>
      t.call("tracking_add", { payment: "ORD-3", carrier: "usps", number: "9400 1000", ...args }),
    numbers: () =>
      [sale, invoiced]
        .flatMap(({ id }) => t.sim.state.captures[id].trackers ?? [])
        .map(({ carrier, number }) => `${carrier} ${number}`),
  };
}

test("a parcel is added at once, and only its number makes it another", async () => {
  const { track, numbers, sim } = await withSale();
  expect((await track()).status).toBe("done");
  expect((await track({ payment: undefined, customer: "Lucy", number: 94001000 })).repeated).toBe(true);
  await track({ carrier: "Pony Express", number: "PX-2" });
  expect([numbers(), sent(sim, "order.track").length]).toEqual([["USPS 94001000", "Pony Express PX-2"], 2]);
});

test("a number too long for JSON to carry is refused rather than rounded", async () => {
  const { track, numbers } = await withSale();
  const { error } = await track({ number: JSON.parse("94001000000000000001") });
  expect([error.message, numbers()]).toEqual([expect.stringMatching(/as a string/), []]);
});

test("a tracker that the older API turns down inside a 200 has failed", async () => {
  const refusal = { errors: [{ name: "INPUT_VALIDATION_ERROR", message: "The number is not valid." }] };
  const { call } = await withSale({
    intercept: (request, pass) =>
      request.url.endsWith("/trackers-batch") ? Response.json(refusal) : pass(request),
  });
  const { action, error } = await call("tracking_add", { invoice: "1042", carrier: "UPS", number: "1Z" });
  expect([action.status, error.message]).toEqual(["failed", expect.stringMatching(/not valid/)]);
});

describe.each([
  ["a checkout payment", {}, "order.track"],
  ["an invoice's payment", { payment: undefined, invoice: 1042 }, "tracker.add"],
])("a parcel for %s is looked up, and not sent again", (_, pointer, on) => {
  test.each([
    ["lose_reply", { status: "succeeded" }, ["USPS 94001000"]],
    ["disconnect", { status: "unknown", unsettled: { handed_over: true } }, []],
  ])("after %s", async (kind, ending, tracked) => {
    const { track, numbers, reload, work, sim } = await withSale();
    sim.faults.add({ on, kind });
    const added = await track(pointer);
    expect(added.action.status).toBe("unknown");
    await work(3 * MINUTE_MS);
    expect(await reload(added)).toMatchObject(ending);
    expect([numbers(), sent(sim, on).length]).toEqual([tracked, 1]);
  });
});
