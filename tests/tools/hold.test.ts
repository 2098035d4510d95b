import { describe, expect, test } from "vitest";
import { DAY_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { lines, moved, sent, usd } from "./records";

const PRIYA = { name: "Priya Shah", email: "priya@example.com" };
const of = (kind, value) => `${kind} ${value} USD priya@example.com`;

async function withHold(fields = {}) {
  const t = await testShop();
  const hold = t.sim.given.hold({ ...PRIYA, amount: "240.00", reference: "DEP-5", ...fields });
  return {
    ...t,
    hold,
    capture: (args = {}) => t.call("hold_capture", { hold: hold.id, ...args }),
    release: () => t.call("hold_void", { hold: hold.id }),
  };
}

test("a hold that PayPilot has just placed can be captured by its reference", async () => {
  const { call, confirm, sim } = await testShop();
  sim.given.savedMethod(PRIYA);
  const held = await confirm(
    await call("payment_charge", { customer: "Priya", amount: "240", reference: "DEP-5", hold: true }),
  );
  expect(held).toMatchObject({ status: "succeeded", result: { expires_at: "2026-07-14T16:00:00.000Z" } });
  await confirm(await call("hold_capture", { hold: "DEP-5" }));
  expect(moved(sim)).toEqual([of("hold", "240.00"), of("capture", "240.00")]);
});

test("a hold that is declined holds nothing", async () => {
  const { call, confirm, sim } = await testShop();
  sim.given.savedMethod({ ...PRIYA, declines: true });
  const held = await confirm(await call("payment_charge", { customer: "Priya", amount: "240", hold: true }));
  expect([held.status, held.error.code, moved(sim)]).toEqual(["failed", "payment_declined", []]);
});

test("the first lines of the two cards say opposite things", async () => {
  const { capture, call } = await withHold();
  expect((await capture()).action).toMatchObject({
    direction: "in",
    summary: "Take $240.00 from Priya Shah, out of their hold",
  });
  const { action } = await call("hold_void", { hold: "Priya" });
  expect(action).toMatchObject({
    direction: "none",
    summary: "Release $240.00 held on Priya Shah, without taking it",
  });
});

describe("a capture", () => {
  test("of a part leaves the rest held, to be captured later", async () => {
    const { capture, confirm, sim } = await withHold();
    const part = await capture({ amount: "90" });
    expect(lines(part)["The rest"]).toMatch(/^\$150.00 stays held/);
    expect((await confirm(part)).outcome).toMatch(/stays held\.$/);
    expect((await confirm(await capture())).outcome).toBe("Received $150.00 from Priya Shah.");
    expect(moved(sim)).toEqual([of("capture", "90.00"), of("capture", "150.00")]);
  });

  test("of a part leaves the rest to be released", async () => {
    const { capture, release, confirm, sim } = await withHold();
    await confirm(await capture({ amount: "90" }));
    expect((await confirm(await release())).amount).toEqual(usd("150.00"));
    expect(moved(sim)).toEqual([of("capture", "90.00"), of("void", "150.00")]);
  });

  test("with release_rest closes the hold", async () => {
    const { capture, confirm, hold, sim } = await withHold();
    const part = await capture({ amount: "90", release_rest: true });
    expect(lines(part)["The rest"]).toBe("$150.00 goes back to the buyer");
    expect((await confirm(part)).outcome).toMatch(/The rest of the hold was released\.$/);
    expect(sim.state.authorizations[hold.id]).toMatchObject({ status: "CAPTURED", captured: 9000 });
  });

  test.each([
    [{ amount: "240.01" }, "amount_exceeded"],
    [{ amount: "£20" }, "currency_mismatch"],
  ])("of %j is an error", async (args, code) => {
    const { capture } = await withHold();
    expect((await capture(args)).error.code).toBe(code);
  });

  test("that is declined leaves the hold as it was", async () => {
    const { capture, confirm, sim } = await withHold();
    sim.faults.add({ on: "authorization.capture", kind: "decline" });
    expect((await confirm(await capture())).error.code).toBe("payment_declined");
    expect([moved(sim), (await capture()).action.amount]).toEqual([[], usd("240.00")]);
  });

  test("is stale when another card has taken too much of the hold", async () => {
    const { capture, confirm, sim } = await withHold();
    const [whole, part] = [await capture(), await capture({ amount: "20" })];
    await confirm(part);
    await expect(confirm(whole)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(/Only \$220.00/),
    });
    expect(moved(sim)).toEqual([of("capture", "20.00")]);
  });
});

describe("a hold that has ended", () => {
  test("by expiry can be neither captured nor released", async () => {
    const { capture, release } = await withHold({ daysAgo: 30 });
    expect([(await capture()).error.code, (await release()).error.code]).toEqual([
      "hold_expired",
      "hold_expired",
    ]);
  });

  test("by expiry while its card waited is stale", async () => {
    const { capture, confirm, advance, sim } = await withHold();
    advance(28 * DAY_MS - 60_000);
    const asked = await capture();
    advance(120_000);
    await expect(confirm(asked)).rejects.toMatchObject({
      code: "stale",
      message: expect.stringMatching(/expired/),
    });
    expect(sent(sim, "authorization.capture")).toEqual([]);
  });

  test("by capture cannot be released, and the error names refund_payment", async () => {
    const { capture, release, confirm } = await withHold();
    await confirm(await capture());
    expect((await release()).error).toMatchObject({
      code: "hold_captured",
      message: expect.stringMatching(/refund_payment/),
    });
  });

  test("by release cannot be captured", async () => {
    const { capture, release, confirm } = await withHold();
    await confirm(await release());
    expect((await capture()).error.code).toBe("hold_released");
  });
});

test("a payment is no hold, and the error names refund_payment", async () => {
  const { call, sim } = await testShop();
  expect((await call("hold_void", { hold: sim.given.sale().id })).error.message).toMatch(/refund_payment/);
});

describe.each([
  ["hold_capture", "capture"],
  ["hold_void", "void"],
])("%s", (tool, kind) => {
  test("finds a hold that is called by its owner, and no other kind of thing", async () => {
    const { call } = await withHold();
    expect((await call(tool, { hold: "Priya's subscription" })).error.code).toBe("not_found");
    expect((await call(tool, { hold: "Priya’s hold" })).action.status).toBe("pending");
  });

  test("asked twice is done once", async () => {
    const { call, confirm, sim } = await withHold();
    await confirm(await call(tool, { hold: "DEP-5" }));
    expect(await call(tool, { hold: "Priya" })).toMatchObject({ status: "done", repeated: true });
    expect(moved(sim)).toEqual([of(kind, "240.00")]);
  });

  test.each(["lose_reply", "disconnect"])("after %s is settled as one movement", async (fault) => {
    const { call, confirm, reload, work, sim } = await withHold();
    const asked = await call(tool, { hold: "DEP-5" });
    sim.faults.add({ on: `authorization.${kind}`, kind: fault });
    expect((await confirm(asked)).status).toBe("unknown");
    await work(30_000);
    expect([(await reload(asked)).status, moved(sim)]).toEqual(["succeeded", [of(kind, "240.00")]]);
  });
});
