import fc from "fast-check";
import { expect, test } from "vitest";
import { currenciesOf } from "@/components/books/amounts";
import { chartScale } from "@/components/books/chart-scale";
import { monthOf } from "@/components/books/periods";
import { formatRange } from "@/components/books/words";

test("every bar fits its chart, whose axis has zero and a few whole marks", () => {
  const minor = fc.oneof(fc.nat(2000), fc.integer({ min: 0, max: 1e12 }));
  fc.assert(
    fc.property(minor, minor, (above, below) => {
      const { ticks, shareOf } = chartScale(above, below);
      expect(shareOf(above)).toBeGreaterThanOrEqual(0);
      expect(shareOf(-below)).toBe(1);
      expect(ticks).toContain(0);
      expect(ticks.every(Number.isInteger)).toBe(true);
      expect(ticks.length).toBeLessThanOrEqual(6);
    }),
    { seed: 1 },
  );
});

test.each([
  ["2027-03-31", -1, "2027-02-01", "2027-02-28"],
  ["2028-03-31", -1, "2028-02-01", "2028-02-29"],
  ["2027-01-15", -1, "2026-12-01", "2026-12-31"],
  ["2026-12-31", 0, "2026-12-01", "2026-12-31"],
])("from %s, the month at %i runs from %s to %s", (day, offset, from, to) => {
  expect(monthOf(day, offset)).toEqual({ from, to });
});

test.each([
  [[], ["USD"]],
  [
    ["JPY", "EUR"],
    ["EUR", "JPY"],
  ],
  [
    ["JPY", "USD", "EUR", "USD"],
    ["USD", "EUR", "JPY"],
  ],
])("a dollar shop shows figures in %j as %j", (found, shown) => {
  expect(currenciesOf([found.map((currency) => ({ value: "1", currency }))], "USD")).toEqual(shown);
});

test.each([
  ["2027-01-05", "2027-01-05", "Jan 5, 2027"],
  ["2027-01-05", "2027-02-03", "Jan 5 – Feb 3, 2027"],
  ["2026-12-05", "2027-01-03", "Dec 5, 2026 – Jan 3, 2027"],
])("%s to %s reads %s", (from, to, words) => {
  expect(formatRange(from, to)).toBe(words);
});
