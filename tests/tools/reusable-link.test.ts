import { expect, test } from "vitest";
import { SAMPLE_POLICY } from "@/lib/demo/sample-policy";
import { HOUR_MS, MINUTE_MS } from "@/lib/shared/time";
import { testShop } from "../support/shop";
import { moved, usd } from "./records";

async function shopWithLinks() {
  const t = await testShop({ policy: SAMPLE_POLICY });
  return {
    ...t,
    make: (args = {}) =>
      t.call("checkout_link_create", { amount: "45", description: "Glaze class", reusable: true, ...args }),
    close: (link) => t.call("checkout_link_close", { link }),
    list: async (args = {}) => (await t.call("payment_search", { kind: "link", ...args })).result,
    atPayPal: () => Object.values(t.sim.state.links ?? {}),
    pay: (url, name) =>
      t.sim.pages(
        new Request(url, {
          method: "POST",
          body: new URLSearchParams({ name, email: `${name}@example.com` }),
        }),
      ),
  };
}

test("it is paid by one buyer after another, days apart, and each payment reaches the books", async () => {
  const { make, pay, sim, call, confirm, advance } = await shopWithLinks();
  const { url } = (await make()).result;
  for (const name of ["ana", "ben", "ana"]) {
    const receipt = new URL((await pay(url, name)).headers.get("location"), url);
    expect(await (await sim.pages(new Request(receipt))).text()).toContain("This order is paid.");
    advance(30 * HOUR_MS);
  }
  expect((await call("payment_search", { text: "glaze class" })).result).toMatchObject({
    count: 3,
    totals: [usd("135.00")],
  });
  expect((await call("report", { of: "sales", by: "item" })).result.rows).toMatchObject([
    { key: "Glaze class", count: 3 },
  ]);
  await confirm(await call("refund_payment", { customer: "ben", item: "Glaze class" }));
  expect(moved(sim)).toEqual(["refund 45.00 USD ben@example.com"]);
});

test("an item takes its name and price from the catalog", async () => {
  const { make, atPayPal } = await shopWithLinks();
  await make({ amount: undefined, items: [{ name: "serving bowl" }], description: "In blue" });
  expect(atPayPal()).toMatchObject([{ name: "Serving bowl", description: "In blue", minor: 6800 }]);
});

test.each([
  [{ save: true }, "save"],
  [{ reference: "A-1" }, "reference"],
  [{ amount: undefined, items: [{ name: "mug", quantity: 2 }] }, "items"],
  [{ amount: undefined, items: [{ name: "mug" }, { name: "serving bowl" }] }, "items"],
])("%j is refused, not dropped", async (args, argument) => {
  const { make, atPayPal } = await shopWithLinks();
  expect(Object.keys((await make(args)).error.details.arguments)).toEqual([argument]);
  expect(atPayPal()).toEqual([]);
});

test("asked twice it is one link, until that one is closed", async () => {
  const { make, close, confirm, atPayPal } = await shopWithLinks();
  const { result } = await make();
  expect(await make({ description: "glaze class" })).toMatchObject({ repeated: true, result });
  await confirm(await close(result.link_id));
  const again = await make();
  expect(atPayPal().map(({ id }) => id)).toEqual([again.result.link_id]);
});

test("a lost reply makes one link, and a lost reply to its closing still ends as closed", async () => {
  const { make, close, confirm, sim, work, reload, atPayPal } = await shopWithLinks();
  sim.faults.add({ on: "link.create", kind: "lose_reply" });
  const made = await make();
  expect(made.action.status).toBe("unknown");
  await work(MINUTE_MS);
  expect(atPayPal().map(({ id }) => id)).toEqual([(await reload(made)).result.link_id]);

  sim.faults.add({ on: "link.delete", kind: "lose_reply" });
  const closing = await close("glaze");
  await confirm(closing);
  await work(MINUTE_MS);
  expect([(await reload(closing)).status, atPayPal()]).toEqual(["succeeded", []]);
});

test("closing waits, and then nobody can pay", async () => {
  const { make, close, confirm, pay, list } = await shopWithLinks();
  const { url } = (await make()).result;
  const asked = await close(url);
  expect([asked.status, (await pay(url, "ana")).status]).toEqual(["pending", 303]);
  await confirm(asked);
  expect([(await list()).count, (await pay(url, "ben")).status]).toEqual([0, 404]);
});

test("a name never moves on to another link, and one that fits two is asked about", async () => {
  const { make, close, confirm, advance, atPayPal } = await shopWithLinks();
  for (const description of ["Mug", "Mug class", "Glaze class"]) await make({ description });
  expect((await close("class")).error.code).toBe("ambiguous");
  expect((await close("vase")).error.code).toBe("not_found");
  await confirm(await close("mug"));
  expect(await close("mug")).toMatchObject({ status: "done", repeated: true });
  advance(48 * HOUR_MS);
  expect((await close("mug")).error.code).toBe("wrong_status");
  expect(atPayPal().map(({ name }) => name)).toEqual(["Mug class", "Glaze class"]);
});

test("the list covers all of PayPal's pages, newest first, and takes no filter that it would ignore", async () => {
  const { make, list, call, advance } = await shopWithLinks();
  for (let day = 1; day <= 23; day++) {
    await make({ description: `Class ${day}` });
    advance(MINUTE_MS);
  }
  const { count, pages, links } = await list();
  expect([count, pages, links[0]]).toMatchObject([23, 3, { item: "Class 23", price: usd("45.00") }]);
  expect((await list({ text: "class 1" })).links).toMatchObject([{ item: "Class 1" }]);
  expect((await call("payment_search", { kind: "link", customer: "Ana" })).error.code).toBe(
    "invalid_arguments",
  );
});

test("an app without the feature is told which switch it is", async () => {
  const { make, sim } = await shopWithLinks();
  sim.given.lacks("links");
  expect((await make()).error).toMatchObject({
    code: "paypal_feature_missing",
    message: expect.stringContaining("Payment Links and Buttons"),
  });
  expect((await make({ reusable: false })).status).toBe("done");
});
