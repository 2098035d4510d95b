import { describe, expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { lines, sent } from "./records";

async function withSale(options = {}) {
  const t = await testShop(options);
  const sale = t.sim.given.sale({ name: "Lucy Tran", reference: "ORD-3" });
  const invoiced = t.sim.given.invoicePaid(t.sim.given.invoice({ number: "1042" }).id);
  return {
    ...t,
    sale,
    invoiced,
    shown: async ({ id }) =>
      (await t.call("payment_status", { id })).result.tracking?.map(
        ({ carrier, number }) => `${carrier} ${number}`,
      ),
    emails: () => t.sim.emails().flatMap(({ kind, note }) => (kind === "tracking" ? note : [])),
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

const RIGHT = { number: "9400 2000", replaces: "9400 1000" };

describe.each([
  ["a checkout payment", {}, "sale", "order.track", "order.tracker"],
  [
    "an invoice's payment",
    { payment: undefined, invoice: 1042 },
    "invoiced",
    "tracker.add",
    "tracker.update",
  ],
])("the tracking of %s", (_, pointer, which, adding, changing) => {
  async function tracked() {
    const t = await withSale();
    await t.track(pointer);
    return { ...t, track: (args) => t.track({ ...pointer, ...args }), shown: () => t.shown(t[which]) };
  }

  test("is emailed only when asked, and once however often", async () => {
    const { track, emails, shown } = await tracked();
    expect(emails()).toEqual([]);
    expect((await track({ notify: true })).action.summary).toMatch(/^Email .* 94001000$/);
    await track({ carrier: "Pony Express", number: "PX/2", notify: true });
    for (const again of [{ notify: true }, {}, { carrier: "Pony Express", number: "PX/2", notify: true }])
      expect((await track(again)).repeated).toBe(true);
    const both = ["USPS 94001000", "Pony Express PX/2"];
    expect([emails(), await shown()]).toEqual([both, both]);
  });

  test("is not called emailed when that went unanswered", async () => {
    const { track, sim, work, reload } = await tracked();
    sim.faults.add({ on: changing, kind: "disconnect" });
    const asked = await track({ notify: true });
    await work(3 * MINUTE_MS);
    expect([(await reload(asked)).status, sent(sim, changing).length]).toEqual(["unknown", 1]);
  });

  test("is corrected after a card that shows both numbers, and can be corrected back", async () => {
    const { track, confirm, shown, emails } = await tracked();
    const asked = await track({ ...RIGHT, notify: true });
    expect(lines(asked)).toMatchObject({ Was: "USPS 94001000", Becomes: "usps 94002000" });
    expect(await shown()).toEqual(["USPS 94001000"]);
    await confirm(asked);
    expect((await track({ ...RIGHT, notify: true })).repeated).toBe(true);
    expect([await shown(), emails()]).toEqual([["USPS 94002000"], ["USPS 94002000"]]);

    await confirm(await track({ number: RIGHT.replaces, replaces: RIGHT.number }));
    expect(await shown()).toEqual(["USPS 94001000"]);
    await confirm(await track(RIGHT));
    expect((await track()).repeated).toBeUndefined();
    expect(await shown()).toEqual(["USPS 94002000", "USPS 94001000"]);
  });

  test("takes another carrier for the same number", async () => {
    const { track, confirm, shown } = await tracked();
    const asked = await track({ carrier: "Royal Mail", replaces: "94001000" });
    await confirm(asked);
    expect([lines(asked).Was, await shown()]).toEqual(["USPS 94001000", ["ROYAL MAIL 94001000"]]);
  });

  test.each([
    [adding, "lose_reply", true],
    [adding, "disconnect", false],
    [changing, "lose_reply", true],
    [changing, "disconnect", true],
  ])("is corrected once after %s meets %s", async (on, kind, notify) => {
    const { track, confirm, shown, emails, sim, work, reload } = await tracked();
    const asked = await track({ ...RIGHT, notify });
    sim.faults.add({ on, kind });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(3 * MINUTE_MS);
    expect([(await reload(asked)).status, await shown(), emails().length]).toEqual([
      "succeeded",
      ["USPS 94002000"],
      Number(notify),
    ]);
  });

  test("is left to a person where a correction's email may have gone", async () => {
    const { track, confirm, shown, sim, work, reload } = await tracked();
    const asked = await track({ ...RIGHT, notify: true });
    sim.faults.add({ on: adding, kind: "disconnect" });
    await confirm(asked);
    for (const minutes of [3, 10, 60]) await work(minutes * MINUTE_MS);
    expect(await reload(asked)).toMatchObject({ status: "unknown", unsettled: { handed_over: true } });
    expect([await shown(), sent(sim, adding).length]).toEqual([["USPS 94001000"], 2]);
  });

  test("says so when only half of a correction was taken", async () => {
    const { track, confirm, sim } = await tracked();
    const asked = await track(RIGHT);
    sim.faults.add({ on: changing, kind: "status", status: 422, issue: "TRACKER_LOCKED" });
    expect(await confirm(asked)).toMatchObject({
      status: "failed",
      error: { message: expect.stringMatching(/94002000 was added, but 94001000 is still there/) },
    });
  });
});

test("a correction names the numbers that there are, and is stale once its own has gone", async () => {
  const { track, confirm, sim, sale } = await withSale();
  const tracker = sim.given.tracking(sale.id, { carrier: "UPS", number: "1Z7" });
  expect((await track(RIGHT)).error.message).toMatch(
    /no tracking number 94001000 to correct. It has UPS 1Z7/,
  );
  expect((await track({ carrier: "ups", number: "1z7", replaces: "1Z7" })).error.code).toBe("nothing_to_do");
  const asked = await track({ replaces: "1z7" });
  tracker.status = "CANCELLED";
  await expect(confirm(asked)).rejects.toMatchObject({ code: "stale" });
});

test("a batch emails each buyer when its card says so", async () => {
  const { call, confirm, work, emails, sale, invoiced } = await withSale();
  const rows = [sale, invoiced].map(({ id }, n) => ({ payment: id, carrier: "UPS", number: `1Z${n}` }));
  const asked = await call("batch_create", { kind: "tracking", rows, notify: true });
  expect(asked.action.summary).toMatch(/and email each to its buyer$/);
  await confirm(asked);
  await work();
  expect(emails().sort()).toEqual(["UPS 1Z0", "UPS 1Z1"]);
});

test("a payment's report never takes silence or a refusal for no tracking", async () => {
  const { call, sim, sale, track, shown, invoiced } = await withSale();
  expect(await shown(sale)).toEqual([]);
  await track();
  sim.faults.add({ on: "tracker.list", kind: "status", status: 403, issue: "NOT_AUTHORIZED", times: 2 });
  expect([await shown(sale), await shown(invoiced)]).toEqual([["usps 94001000"], undefined]);
  sim.faults.add({ on: "tracker.list", kind: "status", times: 3 });
  expect((await call("payment_status", { id: sale.id })).result).toMatchObject({
    tracking: [{ number: "94001000" }],
    notice: expect.stringMatching(/as last read/),
  });
});
