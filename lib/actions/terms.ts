import type { Queries } from "@/db/store";
import type { Allowance, Spend } from "../policy/decide";
import { readPolicy } from "../policy/source";
import { type Problem, ProblemError } from "../problem";
import type { Shop } from "../shop";
import { SECOND_MS } from "../time";
import { judge } from "./spending";
import type { Approval, Card, Origin, Sources, Warning } from "./types";

/** On what terms a proposal may go ahead. */
export type Terms = { approval: Approval; rule: string; warnings: Warning[]; ttlMs: number };

type Proposal = {
  origin: Origin;
  card: Card;
  waits: boolean;
  spend: Spend | undefined;
  sources: Sources | null;
  cautions: Problem[];
  /** Why it must wait however small it is. */
  heldBack: string | undefined;
};

const MUST_ACKNOWLEDGE = new Set(["possible_duplicate", "from_outside_text", "off_catalog"]);

const ALWAYS_WAITS: Allowance = {
  allowed: true,
  automatic: false,
  rule: "This always waits for a Confirm.",
  cautions: [],
};

export function toWarnings(cautions: Problem[]): Warning[] {
  const byCode = new Map(cautions.map(({ code, message }) => [code, message]));
  return [...byCode].map(([code, message]) => ({
    code,
    message,
    must_acknowledge: MUST_ACKNOWLEDGE.has(code),
  }));
}

/** Decides who releases a proposal, or throws the policy's refusal. `q` holds the account's lock. */
export async function setTerms(q: Queries, shop: Shop, proposal: Proposal): Promise<Terms> {
  const { card, waits, spend, cautions } = proposal;
  if (!waits && !spend) {
    const rule = "This needs no Confirm.";
    return { approval: "none", rule, warnings: toWarnings(cautions), ttlMs: shop.actionTtlMs };
  }
  const inForce = await readPolicy(q, shop);
  const decision = spend ? await judge(q, shop, inForce, spend) : ALWAYS_WAITS;
  if (!decision.allowed) {
    const { code, message, details } = decision.refusal;
    throw new ProblemError(code, message, { details: { ...details, request: card.summary } });
  }
  const warnings = toWarnings([...cautions, ...decision.cautions]);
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
