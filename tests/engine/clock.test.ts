import { describe, expect, test } from "vitest";
import { bookHeads, bookRecords } from "@/db/schema";
import { issueSession, readSession } from "@/lib/auth/sessions";
import { fillBooks } from "@/lib/books/sync";
import { reconcileDue } from "@/lib/engine/reconcile";
import { DAY_MS, MINUTE_MS } from "@/lib/shared/time";
import { createRateLimit } from "@/lib/system/rate-limit";
import { testShop } from "../support/shop";

const vendors = [{ name: "Northwind", email: "pay@northwind.example" }];
const caps = { max_per_24h: { USD: "100" } };

/** A shop whose clock is a day ahead of PayPal's until `putBack`. */
async function dayAhead() {
  const rig = await testShop({ policy: { vendors, payout: caps } });
  rig.sim.given.deposit({ amount: "1000" });
  rig.shop.now = () => rig.sim.now() + DAY_MS;
  const putBack = () => {
    rig.shop.now = rig.sim.now;
  };
  return { ...rig, putBack, pay: (amount) => rig.call("payout_send", { vendor: "Northwind", amount }) };
}

describe("with the clock put back a day", () => {
  test("a rate limit starts a new minute, and holds in it", () => {
    let now = 2 * DAY_MS;
    const limit = createRateLimit(1, () => now, "Too many.");
    limit.take("Ada");
    now -= DAY_MS;
    limit.take("Ada");
    expect(() => limit.take("Ada")).toThrow("Try again in 60 s");
  });

  test("a payout is followed to its end, and stays in the daily cap", async () => {
    const { pay, confirm, putBack, work, reload } = await dayAhead();
    const sent = await confirm(await pay("60"));
    putBack();
    await work(MINUTE_MS);
    expect([sent.status, (await reload(sent)).status]).toEqual(["submitted", "succeeded"]);
    expect((await pay("50")).error.code).toBe("over_daily_cap");
  });

  test("a round that is under way looks at a payout once, and ends", async () => {
    const { shop, sim, pay, confirm, putBack } = await dayAhead();
    await confirm(await pay("60"));
    shop.now = () => sim.now() + DAY_MS + MINUTE_MS;
    const { getBatch } = shop.paypal.payouts;
    let looks = 0;
    shop.paypal.payouts.getBatch = async (id) => {
      // Without the guard the round would never end.
      if (++looks > 5) shop.now = () => sim.now() + 2 * DAY_MS;
      return { ...(await getBatch(id)), status: "PENDING", items: [] };
    };
    const round = reconcileDue(shop);
    putBack();
    await round;
    expect(looks).toBe(1);
  });

  test("a card and a sign-in code do not live a day longer, and a browser stays signed in", async () => {
    const { shop, pay, confirm, putBack, work } = await dayAhead();
    const card = await pay("60");
    const issue = (kind) => shop.store.tx((q) => issueSession(q, kind, "a key", shop.now()));
    const read = (kind, token) => shop.store.read((q) => readSession(q, kind, token, shop.now()));
    const [code, cookie] = [await issue("code"), await issue("cookie")];
    putBack();
    await expect(confirm(card)).rejects.toMatchObject({ code: "expired" });
    expect([await read("code", code), await read("cookie", cookie)]).toEqual([undefined, "a key"]);
    await work();
    expect((await pay("61")).action.status).toBe("pending");
  });

  test("an approved link is collected", async () => {
    const { sim, call, putBack, work } = await dayAhead();
    const link = await call("checkout_link_create", { amount: "5" });
    await work();
    putBack();
    sim.given.orderApproved(link.result.order_id, { name: "Ana Silva" });
    await work();
    expect(sim.movements()).toHaveLength(1);
  });

  test("the books go on being read, past the lease of a server that died, and take in what changes", async () => {
    const { shop, sim, putBack } = await dayAhead();
    const { id } = sim.given.dispute(sim.given.sale().id);
    await fillBooks(shop);
    await shop.store.tx((q) => q.update(bookHeads).set({ leasedUntil: shop.now() + MINUTE_MS }));
    putBack();
    sim.advance(MINUTE_MS);
    await shop.paypal.write.acceptDispute(id, "Sorry");
    await fillBooks(shop);
    const records = await shop.store.read((q) => q.select().from(bookRecords));
    expect(records.find((record) => record.id === id).body.status).toBe("RESOLVED");
  });
});
