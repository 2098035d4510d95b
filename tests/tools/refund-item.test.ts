import { expect, test } from "vitest";
import { fillBooks } from "@/lib/books/sync";
import { askAgain } from "@/lib/engine/ask-again";
import { DAY_MS, HOUR_MS } from "@/lib/shared/time";
import { OWNER, testShop } from "../support/shop";

const LAMP = { name: "Desk lamp", price: "36.00" };
const BOOK = { name: "Book", price: "28.00" };
const JUNE = { from: "2026-06-01", to: "2026-06-30" };

async function selling() {
  const world = await testShop();
  const { sim, call } = world;
  const warnings = ({ action }) => action.warnings.map(({ code }) => code);
  const refund = (sale, args) => call("refund_payment", { payment: sale.id, ...args });
  const send = (made) => world.confirm(made, warnings(made));
  const refunded = () => sim.movements().map(({ value }) => value);
  return { ...world, given: sim.given, warnings, refund, send, refunded };
}

const lineOf = ({ action }, wanted) => action.lines.find(({ label }) => label === wanted)?.value;

test("an item is refunded as it was paid for: after its share of the discount, with tax, without shipping", async () => {
  const { given, refund, warnings } = await selling();
  const items = [{ ...LAMP, quantity: 2 }, BOOK];
  const sale = given.sale({ items, discount: "10.00", tax: "9.00", shipping: "5.00", daysAgo: 0 });
  const made = await refund(sale, { item: "lamps", quantity: 1 });
  expect(made.action.amount.value).toBe("35.64");
  expect(lineOf(made, "Item")).toBe("1 of 2 × Desk lamp: $32.40, and $3.24 as its share of the tax");
  expect(warnings(made)).toEqual([]);
});

test("units refunded one by one add up to the line, and a year later none is left", async () => {
  const { given, refund, send, refunded, advance } = await selling();
  const sale = given.sale({ items: [{ ...LAMP, quantity: 3 }, BOOK], tax: "1.26" });
  for (let unit = 0; unit < 3; unit++) {
    const made = await refund(sale, { item: "lamp", quantity: 1 });
    await send(made);
    expect(await refund(sale, { item: "lamp", quantity: 1 })).toMatchObject({
      repeated: true,
      action: { action_id: made.action.action_id },
    });
    advance(2 * DAY_MS);
  }
  expect(refunded()).toEqual(["36.33", "36.34", "36.33"]);
  advance(365 * DAY_MS);
  expect((await refund(sale, { item: "lamp" })).error.code).toBe("nothing_to_refund");
});

test("two items of one price are two refunds, and two cards for one item are one", async () => {
  const { given, refund, send, refunded } = await selling();
  const sale = given.sale({ items: [LAMP, { name: "Vase", price: "36.00" }, BOOK] });
  const [first, second] = [
    await refund(sale, { item: "lamp" }),
    await refund(sale, { item: "lamp", repeat: true }),
  ];
  await send(first);
  await expect(send(second)).rejects.toMatchObject({ code: "stale" });
  expect((await refund(sale, { item: "lamp" })).repeated).toBe(true);
  await send(await refund(sale, { item: "vase" }));
  expect(refunded()).toEqual(["36.00", "36.00"]);
});

test("beside a refund that names no item, wherever it was made, either may be the other", async () => {
  const { given, refund, send, warnings, advance } = await selling();
  const [outside, byAmount, byItem] = [1, 2, 3].map(() => given.sale({ items: [LAMP, BOOK], daysAgo: 9 }));
  given.refund(outside.id, { amount: "5.00", daysAgo: 8 });
  await send(await refund(byAmount, { amount: "5.00" }));
  await send(await refund(byItem, { item: "book" }));
  advance(60 * DAY_MS);
  expect(warnings(await refund(outside, { item: "lamp" }))).toEqual(["possible_duplicate"]);
  expect(warnings(await refund(byAmount, { item: "lamp" }))).toEqual(["possible_duplicate"]);
  expect(warnings(await refund(byItem, { item: "lamp" }))).toEqual([]);
  expect(warnings(await refund(byItem, { amount: "28.00" }))).toEqual(["possible_duplicate"]);
});

test.each([
  [{ item: "lamp" }, "ambiguous", '"Desk lamp", "Floor lamp"'],
  [{ item: "rug" }, "not_found", 'It is for "Desk lamp", "Floor lamp", "Book"'],
  [{ item: "desk lamp", quantity: 2 }, "amount_exceeded", 'has 1 of "Desk lamp" left'],
  [{ item: "desk lamp", quantity: "one" }, "invalid_arguments", "is not a quantity"],
  [{ item: "desk lamp", amount: "10" }, "invalid_arguments", "not both"],
  [{ item: "book", quantity: 1 }, "ambiguous", "more than one price"],
  [{ quantity: 1 }, "invalid_arguments", 'needs an "item"'],
])("%j is never guessed at", async (args, code, words) => {
  const { given, refund } = await selling();
  const sale = given.sale({
    items: [LAMP, { name: "Floor lamp", price: "90.00" }, BOOK, { ...BOOK, price: "9.00" }],
  });
  expect((await refund(sale, args)).error).toMatchObject({ code, message: expect.stringContaining(words) });
});

test("a deposit gives no item its price", async () => {
  const { given, refund } = await selling();
  const invoice = given.invoice({ items: [LAMP, BOOK], allowPartial: true });
  const deposit = given.invoicePaid(invoice.id, { amount: "40.00" });
  expect((await refund(deposit, { item: "lamp" })).error.code).toBe("not_refundable");
});

test("asked again, a card keeps to its item", async () => {
  const { shop, given, refund, advance } = await selling();
  const { action } = await refund(given.sale({ items: [LAMP, BOOK] }), { item: "lamp" });
  advance(HOUR_MS);
  expect(lineOf(await askAgain(shop, OWNER, action.action_id), "Item")).toBe("1 × Desk lamp: $36.00");
});

test("reports put a refund and its tax under its item, also once PayPal has reported it", async () => {
  const { shop, given, call, refund, send, advance } = await selling();
  const invoice = given.invoice({
    items: [{ ...LAMP, quantity: 2, taxPercent: "10" }, BOOK, { name: "Map", price: "5.00" }],
  });
  const sale = given.invoicePaid(invoice.id);
  const report = async (args) => (await call("report", { ...JUNE, ...args })).result;
  for (const args of [{ item: "book" }, { item: "lamp", quantity: 1 }]) {
    await send(await refund(sale, args));
    advance(DAY_MS);
    await fillBooks(shop);
  }
  expect((await report({ of: "refunds", item: "lamp" })).rows).toMatchObject([
    { key: "Desk lamp", quantity: 1, amounts: [{ value: "36.00" }] },
  ]);
  expect((await report({ of: "tax" })).totals).toMatchObject([{ value: "3.60" }]);
  await send(await refund(sale, {}));
  expect((await report({ of: "tax" })).totals.filter(({ value }) => value !== "0.00")).toEqual([]);
});

test("a recall refunds the item and not the baskets, once, and says what it cannot see", async () => {
  const { given, call, refund, send, work, rows, refunded, advance } = await selling();
  const buy = (name, daysAgo, items) => given.sale({ name, items, daysAgo });
  buy("Too Early", 20, [LAMP]);
  const done = buy("Ada Byrne", 9, [LAMP, BOOK]);
  const returned = buy("Bo Lind", 8, [LAMP]);
  buy("Cy Marsh", 7, [{ ...LAMP, quantity: 2 }, BOOK]);
  buy("Di Shah", 6, [BOOK, LAMP]);
  buy("Ed Ross", 5, [{ name: "Desk lamp shade", price: "12.00" }]);
  given.transaction({ code: "T0006", amount: "50.00", daysAgo: 4 });
  given.refund(returned.id, { daysAgo: 3 });
  await send(await refund(done, { item: "desk lamp" }));

  const recall = (item = "desk lamp") => call("batch_create", { kind: "refund", item, ...JUNE });
  expect((await recall("lamp")).error.code).toBe("ambiguous");
  const made = await recall();
  expect(made.action.batch).toMatchObject({ count: 2, left_out: 2, totals: [{ value: "108.00" }] });
  expect(lineOf(made, "Covers")).toMatch(
    /list no items, and so are not here: 1\. Not included: "Desk lamp shade"/,
  );
  expect((await rows(made)).map(({ error }) => error?.code)).toEqual([
    "already_done",
    "nothing_to_refund",
    undefined,
    undefined,
  ]);
  await send(made);
  await work();
  expect(refunded().sort()).toEqual(["36.00", "36.00", "72.00"]);
  advance(90 * DAY_MS);
  expect((await recall()).error.code).toBe("nothing_to_do");
});

test.each([
  [{ kind: "refund", item: "lamp" }, "since when"],
  [{ kind: "payout", item: "lamp", ...JUNE }, "only with refunds"],
  [{ kind: "refund", item: "lamp", from: "2026-06-09", to: "2026-06-01" }, "before it starts"],
  [{ kind: "refund", item: "lamp", ...JUNE }, "No payment from Jun 1, 2026"],
])("a recall of %j is an error", async (args, words) => {
  const { call } = await selling();
  expect((await call("batch_create", args)).error.message).toContain(words);
});
