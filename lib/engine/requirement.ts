import type { Queries } from "@/db/store";
import { type Allowance, type Spend, twoApproversRule } from "../policy/decide";
import type { PolicyInForce } from "../policy/source";
import { type Channel, type Concern, MUST_ACKNOWLEDGE, type Warning } from "../shared/action";
import { totalsByCurrency } from "../shared/money";
import type { Problem } from "../shared/problem";
import { SECOND_MS } from "../shared/time";
import type { Shop } from "../shop";
import { TRUST } from "./cause";
import { operationOf } from "./operation";
import type { RequestRow } from "./request";
import { type ActionRow, inBatch } from "./row";
import { evaluateEach, evaluateSeries, overDailyCap } from "./spending";

/** What it takes to release a request. */
export type ApprovalRequirement = Pick<
  RequestRow,
  "approval" | "approvalsNeeded" | "askerMayConfirm" | "rule"
>;

/** What the policy makes of a request that it does not refuse. */
export type Verdict = Pick<Allowance, "automatic" | "twoApprovers" | "rule">;

export const AT_ONCE: ApprovalRequirement = {
  approval: "none",
  approvalsNeeded: 0,
  askerMayConfirm: false,
  rule: "This needs no Confirm.",
};

export const waitsFor = (rule: string): Verdict => ({ automatic: false, twoApprovers: false, rule });

export function toWarnings(concerns: Concern[]): Warning[] {
  const byCode = new Map(concerns.map(({ code, message }) => [code, message]));
  return [...byCode].map(([code, message]) => ({ code, message, must_acknowledge: MUST_ACKNOWLEDGE[code] }));
}

export function cardLifeMs(shop: Shop, { policy }: PolicyInForce): number {
  const seconds = policy.approvals?.ttl_seconds;
  return seconds ? seconds * SECOND_MS : shop.actionTtlMs;
}

type Circumstances = {
  channel: Channel;
  warnings: Warning[];
  /** Why no limit may release it now. */
  heldBack?: string;
};

/** Who releases what: the owner's limit, whoever asked, or one approver or two. */
export function requirementFor(verdict: Verdict, circumstances: Circumstances): ApprovalRequirement {
  const { channel, warnings, heldBack } = circumstances;
  const { automatic, twoApprovers, rule } = verdict;
  const person = {
    approval: "person",
    approvalsNeeded: twoApprovers ? 2 : 1,
    askerMayConfirm: false,
  } as const;
  const waits = (because: string) => ({ ...person, rule: `${rule} This one waits, because ${because}.` });
  if (!automatic) return { ...person, rule };
  if (warnings.length > 0) return waits("it carries a warning");
  switch (TRUST[channel].withinLimit) {
    case "goes":
      return heldBack ? waits(heldBack) : { ...AT_ONCE, approval: "policy", rule };
    case "asker_confirms":
      return { ...person, askerMayConfirm: true, rule: `${rule} In the chat, whoever asked confirms it.` };
    case "waits":
      return waits("nobody asked for it");
  }
}

/** A batch is never automatic, and needs two approvers if its total does or any of its rows. */
export function verdictOnBatch({ policy }: PolicyInForce, spends: Spend[], rows: Verdict[]): Verdict {
  const totals = totalsByCurrency(spends.map(({ amount }) => amount));
  const rule =
    totals.map((total) => twoApproversRule(policy, "batch", total)).find(Boolean) ??
    rows.find(({ twoApprovers }) => twoApprovers)?.rule;
  return rule ? { ...waitsFor(rule), twoApprovers: true } : waitsFor("A batch always waits for a Confirm.");
}

/** How a waiting request stands with the policy now. One row that it refuses voids the card, and its totals. */
export async function verdictAtConfirm(
  q: Queries,
  shop: Shop,
  inForce: PolicyInForce,
  request: RequestRow,
  rows: ActionRow[],
): Promise<Verdict | Problem> {
  const operation = operationOf(shop, request.kind);
  const series = rows[0] && operation.series?.(rows[0].plan);
  if (series) {
    const decision = await evaluateSeries(q, shop, inForce, series);
    return decision.allowed ? decision : decision.refusal;
  }
  const spends = rows.flatMap(({ plan }) => operation.spend?.(plan) ?? []);
  const allowed: Allowance[] = [];
  for (const [index, decision] of (await evaluateEach(q, shop, inForce, spends, request.id)).entries()) {
    const row = rows[index];
    if (decision.allowed) allowed.push(decision);
    else if (!row || !inBatch(row)) return decision.refusal;
    else return { ...decision.refusal, message: `Row ${row.rowNumber}: ${decision.refusal.message}` };
  }
  const overCap = await overDailyCap(q, shop, inForce, spends, request.id);
  return (
    overCap ??
    (request.batch ? verdictOnBatch(inForce, spends, allowed) : (allowed[0] ?? waitsFor(request.rule)))
  );
}
