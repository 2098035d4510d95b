import { expect, test } from "vitest";
import { maskCardNumbers, maskCardNumbersIn } from "@/lib/agent/card-numbers";

test.each([
  ["4111111111111111", "[card ending 1111]"],
  ["Use 4111 1111 1111 1111.", "Use [card ending 1111]."],
  ["5555-5555-5555-4444", "[card ending 4444]"],
  ["3782 822463 10005", "[card ending 0005]"],
  ["４１１１１１１１１１１１１１１１", "[card ending 1111]"],
  ["charge 50 4111 1111 1111 1111 12 28", "charge 50 [card ending 1111] 12 28"],
  ["4111111111111111 cvv: 123", "[card ending 1111] cvv: •••"],
])("%s is masked", (typed, masked) => {
  expect(maskCardNumbers(typed)).toBe(masked);
});

test.each([
  "4111 1111 1111 1112",
  "9400 1000 0000 0000 0000 00",
  "1,250.00 on 2026-12-25",
  "+1 415 555 0132",
])("%s is left as it is", (typed) => {
  expect(maskCardNumbers(typed)).toBe(typed);
});

test("a buyer's note is masked, and an id is not", () => {
  expect(maskCardNumbersIn({ rows: [{ id: "4111111111111111", note: "use 4111111111111111" }] })).toEqual({
    rows: [{ id: "4111111111111111", note: "use [card ending 1111]" }],
  });
});
