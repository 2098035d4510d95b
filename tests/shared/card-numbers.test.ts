import fc from "fast-check";
import { expect, test } from "vitest";
import { maskCardNumbers, maskCardNumbersIn } from "@/lib/shared/card-numbers";

test.each([
  ["4111111111111111", "[card ending 1111]"],
  ["Use 4111 1111 1111 1111.", "Use [card ending 1111]."],
  ["5555-5555-5555-4444", "[card ending 4444]"],
  ["3782 822463 10005", "[card ending 0005]"],
  ["４１１１１１１１１１１１１１１１", "[card ending 1111]"],
  ["charge 50 4111 1111 1111 1111 12 28", "charge 50 [card ending 1111] 12 28"],
  ["Tracking is 1Z999. She gave me 4111111111111111", "Tracking is 1Z999. She gave me [card ending 1111]"],
  ["Track it and charge 4111111111111111", "Track it and charge [card ending 1111]"],
  ["Shipped, 4111 1111 1111 1111 12/28", "Shipped, [card ending 1111] 12/28"],
  ["BE68 5390 0754 7034 4111 1111 1111 1111", "BE68 5390 0754 7034 [card ending 1111]"],
  ["PO12 4111 1111 1111 1111", "PO12 [card ending 1111]"],
  ["4111111111111111\n5555555555554444", "[card ending 1111]\n[card ending 4444]"],
  ["4111111111111111 cvv: 123", "[card ending 1111] cvv: •••"],
])("%s is masked", (typed, masked) => {
  expect(maskCardNumbers(typed)).toBe(masked);
});

test.each([
  "4111 1111 1111 1112",
  "9400 1000 0000 0000 0000 00",
  "1,250.00 on 2026-12-25",
  "Tracking no. 4111111111111111",
  "7023210039414604\n4111111111111111\n7023210039414611\n7023210039414628",
  "+1 415 555 0132",
])("%s is left as it is", (typed) => {
  expect(maskCardNumbers(typed)).toBe(typed);
});

test("a buyer's note is masked, and an id is not", () => {
  expect(maskCardNumbersIn({ rows: [{ id: "4111111111111111", note: "use 4111111111111111" }] })).toEqual({
    rows: [{ id: "4111111111111111", note: "use [card ending 1111]" }],
  });
});

const seeded = { seed: 8931, numRuns: 300 };
const digits = (length) =>
  fc.array(fc.nat(9), { minLength: length, maxLength: length }).map((all) => all.join(""));
const inFours = (text) => text.match(/.{1,4}/g).join(" ");

test("an IBAN arrives whole", () => {
  const forms = fc.constantFrom(["DE", "", 18], ["ES", "", 20], ["GB", "NWBK", 14], ["PL", "", 24]);
  const iban = forms.chain(([country, bank, length]) =>
    digits(length).map((account) => {
      const figures = [...`${bank}${account}${country}00`].map((sign) => Number.parseInt(sign, 36));
      return country + `${98n - (BigInt(figures.join("")) % 97n)}`.padStart(2, "0") + bank + account;
    }),
  );
  fc.assert(
    fc.property(iban, iban, (one, other) => {
      const text = `Pay to ${inFours(one)} from now on, not ${inFours(other)} ${one}`;
      expect(maskCardNumbers(text)).toBe(text);
    }),
    seeded,
  );
});

test("a list of tracking numbers arrives whole, and a card after it does not", () => {
  const numbers = fc.array(
    digits(15).map((rest) => `4${rest}`),
    { minLength: 1, maxLength: 12 },
  );
  const row = fc.constantFrom(
    (n) => n,
    inFours,
    (n, place) => `${place + 1}. Ada Okafor: ${n}`,
  );
  fc.assert(
    fc.property(numbers, row, fc.constantFrom("\n", ", "), (list, write, between) => {
      const text = `Add these tracking numbers:\n${list.map(write).join(between)}\nHer card is `;
      expect(maskCardNumbers(`${text}4111111111111111`)).toBe(`${text}[card ending 1111]`);
    }),
    seeded,
  );
});
