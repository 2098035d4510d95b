import type { Queries } from "@/db/store";
import type { Allowance, Spend } from "../policy/decide";
import { readPolicy } from "../policy/source";
import type { Approval, Card, Concern, Sources, Warning } from "../shared/action";
import { MUST_ACKNOWLEDGE } from "../shared/action";
import { ProblemError } from "../shared/problem";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import type { Origin } from "./origin";
import { evaluatePolicy } from "./spending";

/** On what terms a proposal may go ahead. */
export type Terms = { approval: Approval; rule: string; warnings: Warning[]; ttlMs: number };

type Proposal = {
  origin: Origin;
  card: Card;
  waits: boolean;
  spend: Spend | undefined;
  sources: Sources | null;
  warnings: Concern[];
  /** Why it must wait however small it is. */
  heldBack: string | undefined;
};

const ALWAYS_WAITS: Allowance = {
  allowed: true,
  automatic: false,
  rule: "This always waits for a Confirm.",
  warnings: [],
};

export function toWarnings(warnings: Concern[]): Warning[] {
  const byCode = new Map(warnings.map(({ code, message }) => [code, message]));
  return [...byCode].map(([code, message]) => ({
    code,
    message,
    must_acknowledge: MUST_ACKNOWLEDGE[code],
  }));
}

/** Decides who releases a proposal, or throws the policy's refusal. `q` holds the account's lock. */
export async function requirementFor(q: Queries, shop: Shop, proposal: Proposal): Promise<Terms> {
  const { card, waits, spend } = proposal;
  if (!waits && !spend) {
    const rule = "This needs no Confirm.";
    return { approval: "none", rule, warnings: toWarnings(proposal.warnings), ttlMs: shop.actionTtlMs };
  }
  const inForce = await readPolicy(q, shop);
  const decision = spend ? await evaluatePolicy(q, shop, inForce, spend) : ALWAYS_WAITS;
  if (!decision.allowed) {
    const { code, message, details } = decision.refusal;
    throw new ProblemError(code, message, { details: { ...details, request: card.summary } });
  }
  const warnings = toWarnings([...proposal.warnings, ...decision.warnings]);
  const exception = decision.automatic ? reasonToWait(proposal, warnings) : undefined;
  const ttlSeconds = inForce.policy.approvals?.ttl_seconds;
  return {
    approval: decision.automatic && !exception ? "policy" : "person",
    rule: exception ? `${decision.rule} This one waits, because ${exception}.` : decision.rule,
    warnings,
    ttlMs: ttlSeconds ? ttlSeconds * SECOND_MS : shop.actionTtlMs,
  };
}

function reasonToWait({ origin, sources, heldBack }: Proposal, warnings: Warning[]): string | undefined {
  if (warnings.length > 0) return "it carries a warning";
  // In a chat the limit covers only what the merchant said, so that no note can earn a payment.
  const merchantGaveIt = sources?.amount === "merchant" && sources.counterparty === "merchant";
  if (origin.channel === "chat" && !merchantGaveIt)
    return "you did not give both its amount and its counterparty";
  return heldBack;
}
