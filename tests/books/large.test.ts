import fc from "fast-check";
import { expect, test } from "vitest";
import { listCustomers } from "@/lib/books/answers/customers";
import { overview } from "@/lib/books/answers/overview";
import { listPayments } from "@/lib/books/answers/payments";
import { sortedSlice } from "@/lib/books/answers/ranking";
import { createPayPal } from "@/lib/paypal/client";
import { START } from "../support/shop";
import { askingShop, usd } from "./asking";

// What keeps a large account quick must not change an answer.

const HOUR = 3600_000;
const pageOf = (page, size) => ({ page, size, limit: size });

test("a slice of a ranking is that of the whole, sorted", () => {
  const numbers = fc.array(fc.nat(30), { maxLength: 60, size: "max" });
  const property = fc.property(numbers, fc.nat(60), fc.nat(20), (all, from, length) => {
    const order = (a, b) => (a % 7) - (b % 7);
    expect(sortedSlice(all, order, from, from + length)).toEqual(
      all.toSorted(order).slice(from, from + length),
    );
  });
  fc.assert(property, { seed: 1 });
});

test("pages hold each payment once, newest first, with or without a search", async () => {
  const { shop, given } = await askingShop({ timeZone: "America/Los_Angeles" });
  const sales = Array.from({ length: 40 }, (_, n) => {
    const at = START - (5 + 5 * Math.floor(n / 2)) * HOUR;
    return { at, id: given.sale({ at, amount: "10", item: "Mug", pending: n % 5 === 0 }).id };
  }).sort((a, b) => b.at - a.at || (a.id < b.id ? 1 : -1));
  const [from, to] = [Date.parse("2026-06-12T07:00:00Z"), Date.parse("2026-06-15T07:00:00Z")];
  const ranges = [
    [{}, sales],
    [{ from: "2026-06-12", to: "2026-06-14" }, sales.filter(({ at }) => at >= from && at < to)],
  ];
  for (const [days, wanted] of ranges) {
    for (const text of [undefined, "mug"]) {
      const ids = [];
      for (let page = 1; page <= 15; page++) {
        const list = await listPayments(shop, { ...days, text }, pageOf(page, 3));
        expect(list.count).toBe(wanted.length);
        ids.push(...list.payments.map(({ id }) => id));
      }
      expect(ids).toEqual(wanted.map(({ id }) => id));
    }
  }
});

test("a second search has what has changed since the first, also where no money moved", async () => {
  const { shop, given, work } = await askingShop();
  const search = (text) => listPayments(shop, { text }, pageOf(1, 10));
  const person = { name: "Dana Fox", email: "dana@example.com" };
  given.sale({ ...person, amount: "10", item: "Mug" });
  expect(await search("dana mug")).toMatchObject({ count: 1, totals: [usd("10.00")] });
  const { id } = given.sale({ ...person, amount: "7", item: "Mug", pending: true });
  await work(4 * HOUR);
  for (const text of ["dana mug", undefined])
    expect(await search(text)).toMatchObject({ count: 2, totals: [usd("10.00")] });
  given.paymentCleared(id);
  given.invoice({ ...person, name: "Dana Fox Quill" });
  await work(4 * HOUR);
  for (const text of ["quill mug", undefined])
    expect(await search(text)).toMatchObject({ count: 2, totals: [usd("17.00")] });
});

test("a thousand customers are ranked and added up, and then again with one more", async () => {
  const { shop, given, work } = await askingShop();
  const sell = (n, amount, at) => given.sale({ name: `Buyer ${n}`, email: `b${n}@example.com`, amount, at });
  for (let n = 1; n <= 1001; n++) sell(n, String(n), START - 5 * HOUR - n * 60_000);
  sell(2, "2000", START - 100 * HOUR);
  const names = async (asked, page) =>
    (await listCustomers(shop, asked, pageOf(page, 2))).customers.map(({ name }) => name);
  expect(await names({}, 1)).toEqual(["Buyer 2", "Buyer 1001"]);
  expect(await names({}, 500)).toEqual(["Buyer 4", "Buyer 3"]);
  expect(await names({ sort: "recent" }, 1)).toEqual(["Buyer 1", "Buyer 2"]);
  expect(await names({ sort: "name" }, 1)).toEqual(["Buyer 1", "Buyer 10"]);
  expect(await names({ from: "2026-06-13" }, 1)).toEqual(["Buyer 1001", "Buyer 1000"]);

  sell(0, "3000", START);
  await work(4 * HOUR);
  expect(await listCustomers(shop, {}, pageOf(1, 2))).toMatchObject({
    count: 1002,
    totals: [usd("506501.00")],
    customers: [{ name: "Buyer 0" }, { paid: [usd("2002.00")], payment_count: 2 }],
  });
  const { top_customers } = (await overview(shop, {})).takings;
  expect(top_customers.map(({ name }) => name.slice(6))).toEqual(["0", "2", "1001", "1000", "999"]);
});

test("Transaction Search is asked four things at once, however many wait", async () => {
  const { sim, shop } = await askingShop();
  let [open, most] = [0, 0];
  const paypal = createPayPal({
    baseUrl: "http://127.0.0.1",
    clientId: "simulated",
    clientSecret: "simulated-secret",
    now: shop.now,
    async fetch(request) {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 5));
      return sim.fetch(request).finally(() => open--);
    },
  });
  await Promise.all(Array.from({ length: 10 }, () => paypal.reporting.reportedUntil()));
  expect(most).toBe(4);
});
