import { savePolicy } from "../policy/source";
import { PAYPILOT } from "../shared/caller";
import type { Shop } from "../shop";

const usd = (value: string) => ({ value, currency: "USD" });

/** Small payouts go at once, so that the demo shows both ways. Every refund and charge waits. */
export const SAMPLE_POLICY = {
  version: 1,
  payout: {
    max_per_payment: { USD: "500.00" },
    max_per_24h: { USD: "1000.00" },
    auto_approve_up_to: { USD: "100.00" },
  },
  vendors: [
    { name: "Northwind Paper", email: "billing@northwind.example" },
    { name: "Riverbed Clay Supply", email: "accounts@riverbedclay.example" },
    { name: "Glaze Works", email: "pay@glazeworks.example" },
  ],
  catalog: [
    { name: "Stoneware mug", price: usd("42.50") },
    { name: "Serving bowl", price: usd("68.00") },
    { name: "Dinner plate", price: usd("36.00") },
  ],
};

export async function seedSamplePolicy(shop: Shop): Promise<void> {
  await savePolicy(shop, { ...PAYPILOT, role: "owner" }, SAMPLE_POLICY, { trustAddresses: true });
}
