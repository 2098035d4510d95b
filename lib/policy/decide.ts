import type { Concern } from "../shared/action";
import { formatMoney, type Money, sameMoney, toMoney } from "../shared/money";
import type { Problem } from "../shared/problem";
import type { Policy, SpendKind } from "./document";
import { itemsFitting, type Vendor, vendorNamed } from "./lookup";

/** A movement of money, as the policy sees it. */
export type Spend = { amount: Money } & (
  | { kind: "payout"; vendor: Vendor; deal?: string }
  /** `elsewhereMinor` is what has been refunded of its payment outside PayPilot. */
  | { kind: "refund"; payment?: string; elsewhereMinor?: number; alwaysWaits?: boolean }
  | { kind: "charge"; items?: { name: string; unitPrice: Money }[] }
);

/** What other actions have already taken. */
export type History = {
  /** By the same payment's other refunds, or the same vendor's other payouts of the last 24 hours. */
  othersMinor: number;
  /** The earlier payout that holds this deal. */
  dealHolder?: { action_id?: string; summary: string; status: string };
  /** The vendor's address was entered on the Policy page and has not been paid since. */
  newAddress: boolean;
};

export type Allowance = {
  allowed: true;
  automatic: boolean;
  twoApprovers: boolean;
  rule: string;
  warnings: Concern[];
};

export type Decision = Allowance | { allowed: false; refusal: Problem };

const REFUSALS = [
  "over_payment_cap",
  "over_daily_cap",
  "currency_not_allowed",
  "unknown_vendor",
  "payee_mismatch",
  "deal_already_paid",
  "price_mismatch",
  "policy_unavailable",
] as const;

export function isRefusal(code: string): boolean {
  return REFUSALS.some((refusal) => refusal === code);
}

const refusal = (
  code: (typeof REFUSALS)[number],
  message: string,
  details?: Problem["details"],
): Problem => ({
  code,
  message,
  ...(details && { details }),
});

type LimitName = keyof NonNullable<Policy[SpendKind]>;

export function limitOf(
  policy: Policy,
  kind: SpendKind,
  name: LimitName,
  currency: string,
): Money | undefined {
  const value = policy[kind]?.[name]?.[currency];
  return value === undefined ? undefined : toMoney({ value, currency });
}

/** Whether `History.othersMinor` has any bearing on this kind of payment. */
export function countsOthers(policy: Policy, kind: SpendKind): boolean {
  return Boolean(policy.approvals?.two_approvers_above ?? (kind === "refund" && policy.refund));
}

/**
 * Whether money may move, and who must first say so. The first rule broken is the one named. The daily
 * cap is apart, since a batch meets it as a whole.
 */
export function decide(policy: Policy, spend: Spend, history: History): Decision {
  const broken =
    payeeFault(policy, spend, history) ?? priceFault(policy, spend) ?? capFault(policy, spend, history);
  if (broken) return { allowed: false, refusal: broken };
  return {
    allowed: true,
    ...approvalRule(policy, spend, history),
    warnings: warningsFor(policy, spend, history),
  };
}

function payeeFault(policy: Policy, spend: Spend, { dealHolder }: History): Problem | undefined {
  if (spend.kind !== "payout") return undefined;
  const { name, email } = spend.vendor;
  const listed = vendorNamed(policy, name);
  if (!listed) {
    const message = `${name} is not one of your vendors. Only the owner can add one, on the Policy page.`;
    return refusal("unknown_vendor", message, { vendor: name, email });
  }
  if (listed.email !== email) {
    const message =
      `${listed.name} is paid at ${listed.email}, not at ${email}. A changed address is a common fraud: ` +
      "check it with the vendor by a channel that you already trust. Only the owner can change it.";
    return refusal("payee_mismatch", message, { vendor: listed.name, expected: listed.email, given: email });
  }
  if (dealHolder) {
    const message = `Deal ${spend.deal} already has a payout: ${dealHolder.summary}.`;
    return refusal("deal_already_paid", message, { earlier: dealHolder });
  }
  return undefined;
}

function priceFault(policy: Policy, spend: Spend): Problem | undefined {
  if (spend.kind !== "charge") return undefined;
  for (const { name, unitPrice } of spend.items ?? []) {
    const fitting = itemsFitting(policy, name);
    const [listed] = fitting;
    if (listed && !fitting.some(({ price }) => sameMoney(toMoney(price), unitPrice))) {
      const prices = `${formatMoney(listed.price)} in your catalog, not ${formatMoney(unitPrice)}`;
      return refusal("price_mismatch", `${listed.name} costs ${prices}. Only the owner can change a price.`);
    }
  }
  return undefined;
}

/** A spend with those that it is judged together with, and the words that say so. */
function withOthers(spend: Spend, { othersMinor }: History): { sum: Money; counting: string } {
  const { amount } = spend;
  const minor = othersMinor + (spend.kind === "refund" ? (spend.elsewhereMinor ?? 0) : 0);
  const others =
    spend.kind === "refund" ? "other refunds of this payment" : "other payouts to this vendor in 24 hours";
  return {
    sum: { ...amount, minor: amount.minor + minor },
    counting: minor > 0 ? ` That counts ${formatMoney({ ...amount, minor })} of ${others}.` : "",
  };
}

/** For the limits on one payment: refunds add up, or many small ones would pass any limit. */
function asOnePayment(spend: Spend, history: History) {
  return spend.kind === "refund" ? withOthers(spend, history) : { sum: spend.amount, counting: "" };
}

function capFault(policy: Policy, spend: Spend, history: History): Problem | undefined {
  const {
    kind,
    amount: { currency },
  } = spend;
  for (const caps of [policy[kind]?.max_per_payment, policy[kind]?.max_per_24h]) {
    const capped = Object.keys(caps ?? {});
    if (capped.length > 0 && !capped.includes(currency)) {
      const message = `The policy caps ${kind}s in ${capped.join(", ")} only, so it allows none in ${currency}.`;
      return refusal("currency_not_allowed", message);
    }
  }
  const each = limitOf(policy, kind, "max_per_payment", currency);
  const { sum, counting } = asOnePayment(spend, history);
  if (each && sum.minor > each.minor) {
    const message = `${formatMoney(sum)} is over the cap of ${formatMoney(each)} for one ${kind}.${counting}`;
    return refusal("over_payment_cap", message);
  }
  return undefined;
}

export function dailyCapFault(
  policy: Policy,
  kind: SpendKind,
  amount: Money,
  usedMinor: number,
): Problem | undefined {
  const { minor, currency } = amount;
  const daily = limitOf(policy, kind, "max_per_24h", currency);
  if (daily && usedMinor + minor > daily.minor) {
    const left = formatMoney({ minor: Math.max(0, daily.minor - usedMinor), currency });
    const message =
      `${formatMoney(amount)} would take ${kind}s over the cap of ${formatMoney(daily)} in 24 hours. ` +
      `${left} of it is left, counting those that still wait.`;
    return refusal("over_daily_cap", message);
  }
  return undefined;
}

/** The rule, as a sentence about a `noun`, if this much needs two approvers. */
export function twoApproversRule(
  policy: Policy,
  noun: string,
  { minor, currency }: Money,
): string | undefined {
  const limits = policy.approvals?.two_approvers_above ?? {};
  if (Object.keys(limits).length === 0) return undefined;
  const value = limits[currency];
  if (value === undefined) return `Every ${noun} in ${currency} needs two approvers.`;
  const limit = toMoney({ value, currency });
  return minor > limit.minor
    ? `A ${noun} of more than ${formatMoney(limit)} needs two approvers.`
    : undefined;
}

function approvalRule(policy: Policy, spend: Spend, history: History) {
  const { kind, amount } = spend;
  const together = withOthers(spend, history);
  const two = twoApproversRule(policy, kind, together.sum);
  if (two) return { automatic: false, twoApprovers: true, rule: two + together.counting };
  const one = (automatic: boolean, rule: string) => ({ automatic, twoApprovers: false, rule });
  if (spend.kind === "refund" && spend.alwaysWaits)
    return one(false, "This counts as a refund, and always waits for a Confirm.");
  const limit = limitOf(policy, kind, "auto_approve_up_to", amount.currency);
  if (!limit) return one(false, `Every ${kind} waits for a Confirm.`);
  const { sum, counting } = asOnePayment(spend, history);
  return sum.minor <= limit.minor
    ? one(true, `A ${kind} of up to ${formatMoney(limit)} needs no approver.`)
    : one(false, `A ${kind} of more than ${formatMoney(limit)} waits for a Confirm.${counting}`);
}

function warningsFor(policy: Policy, spend: Spend, { newAddress }: History): Concern[] {
  if (spend.kind === "payout" && newAddress) {
    const message = `This is the first payout to ${spend.vendor.email} since it was entered. Check the address.`;
    return [{ code: "new_payee", message }];
  }
  if (spend.kind === "charge" && policy.catalog.length > 0) {
    const { items = [], amount } = spend;
    if (items.length === 0 || items.some(({ name }) => itemsFitting(policy, name).length === 0)) {
      return [{ code: "off_catalog", message: `${formatMoney(amount)} is not priced from your catalog.` }];
    }
  }
  return [];
}
