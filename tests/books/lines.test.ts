import fc from "fast-check";
import { expect, test } from "vitest";
import { entriesById } from "@/lib/books/copy/ledger";
import { paidLines } from "@/lib/books/lines";
import { fillBooks } from "@/lib/books/sync";
import { reportedItem, toBasket } from "@/lib/paypal/basket";
import { DAY_MS } from "@/lib/shared/time";
import { askingShop } from "./asking";

const LAMP = { name: "Lamp", quantity: 2, price: "36.00" };
const BOOK = { name: "Book", price: "28.00" };

async function linesOf(shop, id) {
  const [{ detail, grossMinor }] = await shop.store.read((q) => entriesById(q, shop, id));
  return detail.basket && paidLines(detail.basket, { minor: grossMinor, taxMinor: detail.taxMinor ?? 0 });
}

test.each([false, true])("a sale keeps its lines, discount and tax (reported: %s)", async (reported) => {
  const { shop, given, ask, advance } = await askingShop();
  await fillBooks(shop);
  const extras = { discount: "10.00", shipping: "5.00" };
  const sale = given.sale({ items: [LAMP, BOOK], tax: "9.00", ...extras, daysAgo: 0 });
  const invoice = given.invoice({ items: [{ ...LAMP, taxPercent: "10" }, BOOK], ...extras });
  const payment = given.invoicePaid(invoice.id);
  if (reported) {
    advance(DAY_MS);
    await fillBooks(shop);
  } else for (const { id } of [sale, payment]) await ask("payment_status", { id });

  const lamp = { name: "Lamp", quantity: "2", unitMinor: 3600, minor: 6480, taxMinor: 648 };
  const book = { name: "Book", quantity: "1", unitMinor: 2800, minor: 2520 };
  const whole = { rest: { minor: 500, taxMinor: 0 }, inPart: false };
  expect(await linesOf(shop, sale.id)).toEqual({
    ...whole,
    lines: [lamp, { ...book, taxMinor: 252 }],
    taxSpread: true,
  });
  expect(await linesOf(shop, payment.id)).toEqual({
    ...whole,
    lines: [lamp, { ...book, taxMinor: 0 }],
    taxSpread: false,
  });
});

test("a deposit has its share of each line, and a card sale of another app has none", async () => {
  const { shop, sim, given } = await askingShop();
  const invoice = given.invoice({ items: [LAMP, BOOK], daysAgo: 3 });
  const deposit = given.invoicePaid(invoice.id, { amount: "25.00", daysAgo: 2 });
  const card = given.sale({ name: "Gus Pemberton", guest: true, items: [LAMP] });
  sim.state.orders[card.orderId].foreign = true;
  await fillBooks(shop);
  expect(await linesOf(shop, deposit.id)).toMatchObject({
    inPart: true,
    lines: [{ minor: 1800 }, { minor: 700 }],
  });
  expect(await linesOf(shop, card.id)).toBeUndefined();
});

test("tax that prices include is taken out of them", () => {
  const lines = [
    { name: "Lamp", quantity: "1", unitMinor: 1200, taxMinor: 200 },
    { name: "Book", quantity: "1", unitMinor: 1000 },
  ];
  expect(paidLines({ lines, taxIncluded: true }, { minor: 2200, taxMinor: 200 })).toMatchObject({
    inPart: false,
    lines: [
      { minor: 1000, taxMinor: 200 },
      { minor: 1000, taxMinor: 0 },
    ],
  });
});

test.each([
  { item_name: "Lamp", item_quantity: "2" },
  { item_name: "Lamp", item_unit_price: { value: "many", currency_code: "USD" } },
  { item_name: "Lamp", item_unit_price: { value: "1.00", currency_code: "EUR" } },
  { item_name: "Lamp", item_quantity: "two", item_unit_price: { value: "1.00", currency_code: "USD" } },
])("an item that cannot be read gives no basket, and no error: %j", (item) => {
  expect(toBasket([reportedItem.parse(item)], "USD", {})).toBeUndefined();
});

test("the lines and the rest add up to any payment, and to its tax", () => {
  const minor = fc.integer({ min: 0, max: 50_000 });
  const line = fc.record({
    name: fc.constant("Item"),
    quantity: fc.constantFrom("1", "3", "7.5", "0.333"),
    unitMinor: fc.integer({ min: -2000, max: 50_000 }),
    discountMinor: fc.integer({ min: 0, max: 500 }),
    taxMinor: fc.oneof(fc.constant(0), minor),
  });
  const basket = fc.record({
    lines: fc.array(line, { minLength: 1, maxLength: 5 }),
    discountMinor: minor,
    shippingMinor: minor,
    taxIncluded: fc.boolean(),
  });
  const property = fc.property(basket, minor, minor, (basket, net, taxMinor) => {
    const { lines, rest } = paidLines(basket, { minor: net + taxMinor, taxMinor });
    const added = (figure) => [...lines, rest].reduce((sum, part) => sum + part[figure], 0);
    expect([added("minor"), added("taxMinor")]).toEqual([net, taxMinor]);
  });
  fc.assert(property, { seed: 16, numRuns: 500 });
});
