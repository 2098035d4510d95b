import { expect, test } from "vitest";
import { dailyCapFault, decide } from "@/lib/policy/decide";
import { NO_POLICY } from "@/lib/policy/document";
import { checkPolicy } from "@/lib/policy/parse";
import { toMoney } from "@/lib/shared/money";

const limits = {
  max_per_payment: { USD: "500.00" },
  max_per_24h: { USD: "1000.00" },
  auto_approve_up_to: { USD: "100.00" },
};
const northwind = { name: "Northwind Paper", email: "billing@northwind.example" };
const policy = checkPolicy({
  version: 1,
  payout: limits,
  refund: limits,
  charge: limits,
  vendors: [northwind],
  catalog: [{ name: "Stoneware mug", price: { value: "42.50", currency: "USD" } }],
});

const money = (value, currency = "USD") => toMoney({ value, currency });
const payout = (value, vendor = {}, currency) => ({
  kind: "payout",
  amount: money(value, currency),
  vendor: { ...northwind, ...vendor },
  deal: "B-1",
});
const refund = (value, more) => ({ kind: "refund", amount: money(value), ...more });
const charge = (value, name) => ({
  kind: "charge",
  amount: money(value),
  items: name && [{ name, unitPrice: money(value) }],
});
const earlier = { action_id: "act_1", summary: "Pay Northwind Paper $5.00", status: "succeeded" };

function verdict(rules, spend, { usedMinor = 0, ...history } = {}) {
  const decision = decide(rules, spend, { othersMinor: 0, newAddress: false, ...history });
  const refusal = decision.refusal ?? dailyCapFault(rules, spend.kind, spend.amount, usedMinor);
  if (refusal) return refusal.code;
  return [decision.automatic ? "automatic" : "waits", ...decision.warnings.map(({ code }) => code)].join(" ");
}

test.each([
  ["at the limit", payout("100.00"), {}, "automatic"],
  ["a cent over the limit", payout("100.01"), {}, "waits"],
  ["at the cap", payout("500.00"), {}, "waits"],
  ["a cent over the cap", payout("500.01"), {}, "over_payment_cap"],
  ["filling the day", payout("100.00"), { usedMinor: 90000 }, "automatic"],
  ["a cent over the day", payout("100.00"), { usedMinor: 90001 }, "over_daily_cap"],
  ["a currency without a cap", payout("1.00", {}, "EUR"), {}, "currency_not_allowed"],
  ["a stranger", payout("1.00", { name: "Evil Corp" }), {}, "unknown_vendor"],
  ["a swapped address", payout("1.00", { email: "billing@n0rthwind.example" }), {}, "payee_mismatch"],
  ["a vendor's name in capitals", payout("1.00", { name: "NORTHWIND PAPER" }), {}, "automatic"],
  ["a paid deal", payout("1.00"), { dealHolder: earlier }, "deal_already_paid"],
  ["a new address", payout("1.00"), { newAddress: true }, "automatic new_payee"],
  ["a small refund", refund("5.00"), {}, "automatic"],
  ["a small refund after others", refund("5.00"), { othersMinor: 9501 }, "waits"],
  ["a small refund after one at PayPal", refund("5.00", { elsewhereMinor: 49501 }), {}, "over_payment_cap"],
  ["a small payout after others", payout("5.00"), { othersMinor: 60000 }, "automatic"],
  ["accepting a small dispute", refund("5.00", { alwaysWaits: true }), {}, "waits"],
  ["accepting a large dispute", refund("600.00", { alwaysWaits: true }), {}, "over_payment_cap"],
  ["a mug at its price", charge("42.50", "stoneware mugs"), {}, "automatic"],
  ["a mug for a dollar", charge("1.00", "Mug"), {}, "price_mismatch"],
  ["an item that is not listed", charge("9.00", "Vase"), {}, "automatic off_catalog"],
  ["a bare amount", charge("9.00"), {}, "automatic off_catalog"],
])("%s", (_case, spend, history, expected) => {
  expect(verdict(policy, spend, history)).toBe(expected);
});

test("with no policy everything waits, and there is nobody to pay", () => {
  const verdicts = [refund("0.01"), charge("0.01"), payout("0.01")].map((spend) => verdict(NO_POLICY, spend));
  expect(verdicts).toEqual(["waits", "waits", "unknown_vendor"]);
});
