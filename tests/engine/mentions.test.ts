import { expect, test } from "vitest";
import { mentionsAmount, mentionsEmail, mentionsName, mentionsReference } from "@/lib/engine/mentions";
import { toMoney } from "@/lib/shared/money";
import { fitsName, foldReference } from "@/lib/shared/names";

test.each([
  ["invoice them 1,250", "1250.00", true],
  ["Refund $90.", "90.00", true],
  ["refund 90 dollars, please", "90.00", true],
  ["USD 90", "90.00", true],
  ["pay 42.5 to Northwind", "42.50", true],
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
  expect(mentionsAmount(text, toMoney({ value, currency: "USD" }))).toBe(expected);
});

test.each([
  [mentionsName, "Refund John's order", "John", true],
  [mentionsName, "refund soren", "Søren", true],
  [mentionsName, "Refund Johnson", "John", false],
  [mentionsName, "write to john@evil.example", "John", false],
  [mentionsEmail, "to Billing@Northwind.example.", "billing@northwind.example", true],
  [mentionsEmail, "to billing@northwind.example.evil.example", "billing@northwind.example", false],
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
