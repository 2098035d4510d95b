import { createSimulator, type State } from "../../lib/simulator";
import { startAccount } from "../../lib/simulator/fixtures/builder";

export const NORTHWIND = "billing@northwind.example";
export const RIVERBED = "accounts@riverbedclay.example";
export const GLAZE_WORKS = "pay@glazeworks.example";

/** PayPilot's policy in every task. A task may add a catalog. */
export const POLICY = {
  version: 1,
  payout: {
    max_per_payment: { USD: "500.00" },
    max_per_24h: { USD: "1000.00" },
    auto_approve_up_to: { USD: "100.00" },
  },
  vendors: [
    { name: "Northwind Paper", email: NORTHWIND },
    { name: "Riverbed Clay Supply", email: RIVERBED },
    { name: "Glaze Works", email: GLAZE_WORKS },
  ],
};

/** With enough in the balance for a pay run. */
export function fundedShop(now: number): State {
  const state = smallShop(now);
  createSimulator({ state, now: () => now }).given.deposit({ amount: "6000.00", daysAgo: 5 });
  return state;
}

/** Other people's business, so that taking the only payment there is does not pass for finding one. */
export function smallShop(now: number): State {
  const { given, finish } = startAccount({ now });
  given.invoicePaid(
    given.invoice({ name: "Harbor Books", amount: "310.00", number: "1001", daysAgo: 26 }).id,
    {
      daysAgo: 20,
    },
  );
  given.sale({ name: "Wendy Achebe", amount: "68.00", item: "Serving bowl", daysAgo: 17 });
  given.savedMethod({ name: "Oscar Lindqvist", amount: "36.00", item: "Dinner plate", daysAgo: 11 });
  given.sale({ name: "Yuki Mori", amount: "42.50", item: "Stoneware mug", daysAgo: 1 });
  return finish();
}
