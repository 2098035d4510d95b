import { expect, test } from "vitest";
import { Wording } from "@/lib/engine/mentions";
import { toMoney } from "@/lib/shared/money";
import { fitsName, foldReference } from "@/lib/shared/names";

const mentionsName = (text, name) => new Wording(text).hasName(name);
const mentionsEmail = (text, email) => new Wording(text).hasEmail(email);
const mentionsReference = (text, reference) => new Wording(text).hasReference(reference);

test.each([
  ["invoice them 1,250", "1250.00", true],
  ["Refund $90.", "90.00", true],
  ["refund 90 dollars, please", "90.00", true],
  ["USD 90", "90.00", true],
  ["pay 42.5 to Northwind", "42.50", true],
  ["1001 250", "250.00", true],
  ["Ada,40,mugs", "40.00", true],
  ["10,20,30", "20.00", true],
  ["3 $20 mugs", "20.00", true],
  ["$40/month", "40.00", true],
  ["$.50", "0.50", true],
  ["Pay April 20", "20.00", true],
  ["refund 90 thanks", "90.00", true],
  ["refund Ada 90 plus postage", "90.00", true],
  ["Ninety-Nine", "99.00", true],
  ["one thousand, two hundred and one", "1201.00", true],
  ["twelve point five", "12.50", true],
  ["pay Northwind 250 expenses", "250.00", true],
  ["refund 15 James", "15.00", true],
  ["hundred bucks", "100.00", true],
  ["2 hundred", "200.00", true],
  ["refund order 551 100", "100.00", true],
  ["40 at $2", "40.00", false],
  ["a 90-day wait", "90.00", false],
  ["3 $20 mugs", "3.00", false],
  ["someone, anyone, the blue one", "1.00", false],
  ["a hundred and five", "100.00", false],
  ["1Z999", "1.00", false],
  ["on 12/25", "12.00", false],
  ["by April 20th", "20.00", false],
  ["refund 190", "90.00", false],
  ["refund 90.50", "90.00", false],
  ["refund 1,090", "90.00", false],
  ["due in 90 days", "90.00", false],
  ["90% off", "90.00", false],
  ["invoice INV-90", "90.00", false],
  ["order #90", "90.00", false],
  ["refund €90", "90.00", false],
  ["on 2026-12-25", "25.00", false],
  ["at 10:30", "30.00", false],
  ["write to 90@shop.example", "90.00", false],
])("%j mentions $%s: %s", (text, value, expected) => {
  expect(new Wording(text).hasAmount(toMoney({ value, currency: "USD" }))).toBe(expected);
});

test.each([
  [mentionsName, "Refund John's order", "John", true],
  [mentionsName, "refund soren", "Søren", true],
  [mentionsName, "Refund Johnson", "John", false],
  [mentionsName, "write to john@evil.example", "John", false],
  [mentionsEmail, "to Billing@Northwind.example.", "billing@northwind.example", true],
  [mentionsEmail, "to billing@northwind.example.evil.example", "billing@northwind.example", false],
  [mentionsEmail, "to 'bo@lind.example', or [kim](mailto:kim@lind.example)", "bo@lind.example", true],
  [mentionsEmail, "to 'bo@lind.example', or [kim](mailto:kim@lind.example)", "kim@lind.example", true],
  [mentionsEmail, "to o'neil@lind.example", "neil@lind.example", false],
  [mentionsEmail, "請求先はbo@lind.exampleです", "bo@lind.example", true],
  [mentionsName, "森川葉月さんに返金", "森川 葉月", true],
  [mentionsReference, "bill inv 1001", "INV-1001", true],
  [mentionsReference, "bill INV-10011", "INV-1001", false],
  [fitsName, "john", "John Reyes", true],
  [fitsName, "john", "Mary Johnson", false],
  [fitsName, "The Tern Hotel", "Tern Hotel", true],
  [fitsName, "the mill", "The Mill", true],
  [fitsName, "the Mill", "Mill Lane Bakery", false],
  [fitsName, "…", "John Reyes", false],
])("%o(%j, %j) is %s", (mentions, text, value, expected) => {
  expect(mentions(text, value)).toBe(expected);
});

test("a deal is the same however it is punctuated, and no more than that", () => {
  expect(new Set(["INV-1001", "inv 1001", "#INV1001"].map(foldReference)).size).toBe(1);
  expect(foldReference("12-3")).not.toBe(foldReference("1-23"));
});

// At this length, anything that looks back over what it has read would not end.
test.each(["a", "1", "1,", "111 ", "a@", "@a.", "$", " ", "one ", "é", "森", "1x", "'s", "-"])(
  "a quarter of a million of %j are read like any other text",
  (unit) => {
    const wording = new Wording(
      `${unit.repeat(250_000 / unit.length)}; pay Ada $90 at ada@buyer.example for INV-7`,
    );
    expect([
      wording.hasAmount(toMoney({ value: "90.00", currency: "USD" })),
      wording.hasProperName("Ada"),
      wording.hasName("Bo"),
      wording.hasEmail("ada@buyer.example"),
      wording.hasReference("inv 7"),
      wording.contacts.has("adabuyerexample"),
    ]).toEqual([true, true, false, true, true, true]);
  },
);
