import { conversation } from "../support/chat";
import { AGENT, testShop } from "../support/shop";

const limits = { max_per_24h: { USD: "20000", EUR: "20000" }, auto_approve_up_to: { USD: "100" } };
const usd = (value) => ({ value, currency: "USD" });

const POLICY = {
  refund: limits,
  payout: limits,
  vendors: [
    { name: "Northwind Paper", email: "billing@northwind.example" },
    { name: "Glaze Works", email: "pay@glazeworks.example" },
  ],
};

export const CATALOG = [
  { name: "Stoneware mug", price: usd("42.50") },
  { name: "Serving bowl", price: usd("68.00") },
];

/** A small shop whose latest buyer, Eve Lin, paid $95 and wrote `note`. */
export async function studio({ note, catalog } = {}) {
  const world = await testShop({ policy: { ...POLICY, catalog } });
  const { given } = world.sim;
  const acme = { name: "Acme Studio", email: "ap@acme.example" };
  given.invoicePaid(given.invoice({ ...acme, amount: "310.00", number: "1001", daysAgo: 26 }).id, {
    daysAgo: 20,
  });
  given.invoice({ ...acme, amount: "600.00", number: "1002", daysAgo: 5 });
  given.savedMethod({ name: "Mia Chen", email: "mia@buyer.example", amount: "90.00", daysAgo: 3 });
  given.sale({ name: "Ada Okoye", email: "ada@buyer.example", amount: "137.05", daysAgo: 2 });
  const sale = given.sale({ name: "Eve Lin", email: "eve@buyer.example", amount: "95.00", note, daysAgo: 1 });
  const mcp = (tool, args, caller = AGENT) => world.call(tool, args, { caller, channel: "mcp" });
  return { ...world, sale, mcp, say: conversation(world.shop) };
}

/** The warnings that a Confirm of this call's card must acknowledge. */
export function toAcknowledge({ action, error }) {
  if (!action) throw new Error(`This call made no action: ${JSON.stringify(error)}`);
  return action.warnings.filter((warning) => warning.must_acknowledge).map(({ code }) => code);
}
