import { withLock } from "../audit/chain";
import type { Spend } from "../policy/decide";
import { type Policy, SPEND_KINDS, type SpendKind } from "../policy/document";
import { resolvePayee } from "../policy/lookup";
import type { CapUse, PolicyReply, PreviewReply } from "../policy/replies";
import { readPolicy, revisionOf } from "../policy/source";
import { type Money, toAmount, toMoney } from "../shared/money";
import { fail } from "../shared/problem";
import { parseMoney } from "../shared/typed-money";
import type { Shop } from "../shop";
import { restoreWarning, whyPaused } from "./admit";
import { warnOverBalance } from "./balance";
import { requirementFor, toWarnings } from "./requirement";
import { evaluatePolicy, newAddresses, usedOfDailyCap } from "./spending";

/** The policy beside what has been spent under it. */
export function reportPolicy(shop: Shop): Promise<PolicyReply> {
  return shop.store.read(async (q) => {
    const inForce = await readPolicy(q, shop);
    const { policy } = inForce;
    const caps: CapUse[] = [];
    for (const kind of SPEND_KINDS) {
      for (const [currency, value] of Object.entries(policy[kind]?.max_per_24h ?? {})) {
        const cap = toMoney({ value, currency }).minor;
        const used = await usedOfDailyCap(q, shop, kind, currency);
        const amount = (minor: number) => toAmount({ minor, currency });
        caps.push({ kind, cap: amount(cap), used: amount(used), left: amount(Math.max(0, cap - used)) });
      }
    }
    const new_addresses = [
      ...(await newAddresses(
        q,
        shop,
        inForce,
        policy.vendors.map(({ email }) => email),
      )),
    ];
    return {
      policy,
      source: shop.policyFile ? "file" : "page",
      revision: revisionOf(policy),
      caps,
      new_addresses,
    };
  });
}

export type Trial = {
  kind: SpendKind;
  amount: string;
  currency?: string;
  vendor?: string;
  email?: string;
  deal?: string;
  /** For a charge: the one item that the amount pays for. */
  item?: string;
};

/** Puts a payment to the same judge as a real one, and stores nothing. */
export async function previewSpend(shop: Shop, trial: Trial): Promise<PreviewReply> {
  const amount = parseMoney(trial.amount, { currency: trial.currency, fallback: shop.currency });
  const overBalance =
    trial.kind === "charge"
      ? []
      : await warnOverBalance(shop, { direction: "out", amount: toAmount(amount) });
  return withLock(shop, async (tx) => {
    const inForce = await readPolicy(tx.q, shop);
    const spend = spendOf(inForce.policy, trial, amount);
    const decision = await evaluatePolicy(tx.q, shop, inForce, spend);
    if (!decision.allowed) {
      const { message, code } = decision.refusal;
      return { verdict: "refused", rule: message, code, warnings: [] };
    }
    const warnings = toWarnings([...overBalance, ...restoreWarning(tx, spend), ...decision.warnings]);
    const { approvalsNeeded, rule } = requirementFor(decision, {
      channel: "page",
      warnings,
      heldBack: whyPaused(tx),
    });
    return {
      verdict: approvalsNeeded > 0 ? "waits" : "automatic",
      approvals_needed: approvalsNeeded,
      rule,
      warnings,
    };
  });
}

function spendOf(policy: Policy, { kind, vendor, email, deal, item }: Trial, amount: Money): Spend {
  if (kind === "refund") return { kind, amount };
  if (kind === "charge") return { kind, amount, items: item ? [{ name: item, unitPrice: amount }] : [] };
  if (!vendor) fail("invalid_arguments", "Say which vendor the payout is for.");
  return { kind, amount, vendor: resolvePayee(policy, vendor, email), deal };
}
