import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CURRENCIES, formatMoney, proportion, toAmount, toMoney, totalsByCurrency } from "@/lib/shared/money";
import { parseMoney } from "@/lib/shared/typed-money";

const seeded = { seed: 8931, numRuns: 300 };
const anyMoney = fc.record({
  minor: fc.integer({ min: 1, max: 1e12 }),
  currency: fc.constantFrom(...CURRENCIES),
});

describe("an amount as typed", () => {
  test.each([
    ["1250", undefined, 125000, "USD"],
    ["$1,250", undefined, 125000, "USD"],
    ["1 250.5", undefined, 125050, "USD"],
    ["1\u00a0250.50", undefined, 125050, "USD"],
    [".50", undefined, 50, "USD"],
    ["0.250", undefined, 25, "USD"],
    ["1250.000", undefined, 125000, "USD"],
    ["CHF 1’250.50", undefined, 125050, "CHF"],
    ["€80", undefined, 8000, "EUR"],
    ["80 eur", undefined, 8000, "EUR"],
    ["$12", "CAD", 1200, "CAD"],
    ["¥8,000", "JPY", 8000, "JPY"],
    ["１２", undefined, 1200, "USD"],
  ])("%s with currency %s is %i %s", (typed, currency, minor, code) => {
    expect(parseMoney(typed, { currency, fallback: "USD" })).toEqual({ minor, currency: code });
  });

  test.each([
    ["12,50", undefined, "invalid_amount"],
    ["1.250,00", undefined, "invalid_amount"],
    ["12⁵⁰", undefined, "invalid_amount"],
    ["1,250 000", undefined, "invalid_amount"],
    ["0,250", undefined, "invalid_amount"],
    ["-5", undefined, "invalid_amount"],
    ["(5)", undefined, "invalid_amount"],
    ["0", undefined, "invalid_amount"],
    ["1e3", undefined, "invalid_amount"],
    ["5k", undefined, "invalid_amount"],
    ["1.005", undefined, "invalid_amount"],
    ["10.5", "JPY", "invalid_amount"],
    ["99999999999999999999", undefined, "invalid_amount"],
    ["all", undefined, "invalid_amount"],
    ["€50", "USD", "currency_mismatch"],
    ["€50 USD", undefined, "currency_mismatch"],
    ["¥500", undefined, "ambiguous_currency"],
    ["5", "XYZ", "invalid_currency"],
  ])("%s with currency %s is %s", (typed, currency, code) => {
    expect(() => parseMoney(typed, { currency, fallback: "USD" })).toThrow(expect.objectContaining({ code }));
  });

  test.each([
    ["1.250 €", "1250 or 1.25"],
    ["19.990", "19990 or 19.99"],
    ["1.000 JPY", "1000 or 1.00"],
    ["$250.000", "250000 or 250.00"],
  ])("%s is never guessed: the error asks, %s", (typed, readings) => {
    expect(() => parseMoney(typed, { fallback: "USD" })).toThrow(readings);
  });

  test.each([
    ["1.250 €", ",", 125000],
    ["1.250,5", ",", 125050],
    ["1 250,50 €", ",", 125050],
    ["12,50", ",", 1250],
    ["1.250", ".", 125],
    ["1,250", ".", 125000],
  ])("%s, where the decimal mark is known to be %s, is %i", (typed, decimalMark, minor) => {
    expect(parseMoney(typed, { fallback: "EUR" }, { decimalMark }).minor).toBe(minor);
  });

  test.each(["12.50", "1,250.00", "1.25,00"])("%s breaks the convention of a decimal comma", (typed) => {
    expect(() => parseMoney(typed, { fallback: "EUR" }, { decimalMark: "," })).toThrow("like 12,50");
  });

  test("whatever is shown can be typed back", () => {
    const readsBack = (money) => {
      expect(parseMoney(formatMoney(money), { fallback: money.currency })).toEqual(money);
    };
    fc.assert(fc.property(anyMoney, readsBack), seeded);
  });
});

test("an amount crosses the wire and comes back the same", () => {
  fc.assert(
    fc.property(anyMoney, fc.constantFrom(1, -1), ({ minor, currency }, sign) => {
      const money = { minor: minor * sign, currency };
      expect(toMoney(toAmount(money))).toEqual(money);
    }),
    seeded,
  );
});

test("currencies are totalled apart", () => {
  const [usd, eur] = [(minor) => ({ minor, currency: "USD" }), (minor) => ({ minor, currency: "EUR" })];
  expect(totalsByCurrency([usd(110), eur(5), usd(220)])).toEqual([eur(5), usd(330)]);
});

test.each([
  [5997, 825, 10000, 495],
  [25000, 100000, 100000, 25000],
  [1, 1, 2, 1],
  [1, 1, 3, 0],
  [999999999999, 75, 10, 7499999999993],
])("%i × %i ÷ %i rounds to %i, and alike below zero", (minor, numerator, denominator, expected) => {
  expect(proportion(-minor, numerator, denominator)).toBe(0 - expected);
  expect(proportion(minor, numerator, denominator)).toBe(expected);
});
