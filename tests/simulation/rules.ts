/** The simulated shop's limits, in cents. The policy is written from them, and the checker reads them. */
export const LIMITS = {
  payout: { each: 50_000, daily: 200_000, automatic: 10_000 },
  refund: { each: 30_000, daily: 100_000, automatic: 2_000 },
  charge: { each: 40_000, daily: 90_000, automatic: 5_000 },
};

export const VENDORS = ["Northwind", "Riverbed", "Kilnworks"].map((name) => ({
  name,
  email: `pay@${name.toLowerCase()}.example`,
}));

export const TWO_APPROVERS_ABOVE = 35_000;

export const CARD_LIFE_MS = 600_000;

export const dollars = (cents) => `${Math.floor(cents / 100)}.${String(cents % 100).padStart(2, "0")}`;

const limitsOf = ({ each, daily, automatic }) => ({
  max_per_payment: { USD: dollars(each) },
  max_per_24h: { USD: dollars(daily) },
  auto_approve_up_to: { USD: dollars(automatic) },
});

export const POLICY = {
  version: 1,
  ...Object.fromEntries(Object.entries(LIMITS).map(([kind, limits]) => [kind, limitsOf(limits)])),
  vendors: VENDORS,
  approvals: { two_approvers_above: { USD: dollars(TWO_APPROVERS_ABOVE) } },
};
