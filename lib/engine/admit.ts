import type { Locked } from "../audit/chain";
import type { Spend } from "../policy/decide";
import { readPolicy } from "../policy/source";
import type { Concern, Sources, WarningCode } from "../shared/action";
import type { Caller } from "../shared/caller";
import { type Problem, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { mayCancel } from "./cancel";
import { TRUST } from "./cause";
import { warnConflictingPending } from "./conflicts";
import { findDisplaced, withdrawDisplaced } from "./displace";
import { resemblances } from "./duplicates";
import { refuseWhilePaused } from "./execute";
import type { Operation, PreparedPlan } from "./operation";
import { applyIfOwn } from "./own-change";
import { lookalikeWarning } from "./repeats";
import { AT_ONCE, cardLifeMs, requirementFor, toWarnings, waitsFor } from "./requirement";
import type { ActionRow } from "./row";
import { evaluatePolicy, evaluateSeries } from "./spending";
import { type Asker, type NewRow, type Replacing, storeRequest } from "./store-request";
import { requireWritesLeft } from "./write-limit";

/** A single call that is no repeat, with its plan made. */
export type Candidate = {
  asker: Asker;
  /** Whose cards it may displace without waiting. */
  canceller: Caller;
  operation: Operation<unknown>;
  prepared: PreparedPlan<unknown>;
  row: NewRow;
  sources: Sources | null;
  lookalike?: ActionRow;
  replacing?: Replacing;
};

const AFTER_RESTORE: Concern = {
  code: "after_restore",
  message:
    "A backup was restored, and PayPilot may not know yet all that was paid since. Check in PayPal that this was not done already.",
};

export const restoreWarning = ({ hasGap }: Locked, spend?: Spend) => (hasGap && spend ? [AFTER_RESTORE] : []);

export const whyPaused = ({ pausedSince }: Locked) =>
  pausedSince === null ? undefined : "sending is paused after a restore";

/** These hold back even what needs no Confirm, since it may not be the merchant's wish at all. */
const DOUBTS: WarningCode[] = ["from_outside_text", "not_from_you"];

/** Why something that needs no Confirm must wait, as far as is known without the account's lock. */
export function whyHeld({ heldBack, warnings = [] }: PreparedPlan<unknown>): string | undefined {
  return warnings.some(({ code }) => DOUBTS.includes(code)) ? "it carries a warning" : heldBack;
}

/** The policy's refusal, with the summary that the log gives it. */
export function refusalOf({ code, message, details }: Problem, request: string): ProblemError {
  return new ProblemError(code, message, { details: { ...details, request } });
}

/** Under the account's lock: decides who releases the call, and stores it. Throws the policy's refusal. */
export async function admit(tx: Locked, shop: Shop, candidate: Candidate) {
  const { asker, canceller, operation, row, sources, replacing } = candidate;
  const terms = await termsFor(tx, shop, candidate);
  const released = terms.requirement.approval !== "person";
  if (released) {
    refuseWhilePaused(tx);
    await requireWritesLeft(tx.q, shop, asker);
  }
  const displaced = released
    ? await withdrawDisplaced(tx, shop, canceller, operation.displaces?.(row.plan))
    : [];
  const { id, kind, card } = row;
  const stored = await storeRequest(
    tx,
    shop,
    { id, kind, card, batch: null, sources, asker, replacing, ...terms },
    [row],
  );
  const [only] = stored.rows;
  const rows = released && only ? [await applyIfOwn(tx, shop, only, asker.requestedBy)] : stored.rows;
  return { ...stored, rows, displaced };
}

async function termsFor(tx: Locked, shop: Shop, candidate: Candidate) {
  const { asker, operation, prepared, row, lookalike, replacing } = candidate;
  const spend = operation.spend?.(row.plan);
  const concerns = [
    ...(prepared.warnings ?? []),
    ...(TRUST[asker.channel].program ? [] : (await resemblances(tx.q, shop, [row])).values()),
    ...lookalikeWarning(lookalike),
    ...restoreWarning(tx, spend),
    ...(await warnConflictingPending(tx, shop, asker.conversationId, row)),
  ];
  const held = await reasonToHold(tx, shop, candidate);
  const waits = operation.waits(row.plan);
  if (!spend && !waits && !held) {
    return { requirement: AT_ONCE, warnings: toWarnings(concerns), lifeMs: shop.actionTtlMs };
  }

  const inForce = await readPolicy(tx.q, shop);
  const series = operation.series?.(row.plan);
  const decision = spend
    ? await evaluatePolicy(tx.q, shop, inForce, spend)
    : series && (await evaluateSeries(tx.q, shop, inForce, series));
  if (decision?.allowed === false) throw refusalOf(decision.refusal, row.card.summary);
  const verdict =
    decision ?? waitsFor(waits ? "This always waits for a Confirm." : `This waits, because ${held}.`);
  const warnings = toWarnings([...concerns, ...(decision?.warnings ?? [])]);
  const heldBack = whyPaused(tx) ?? (replacing ? "it was asked for again" : held);
  const requirement = requirementFor(verdict, { channel: asker.channel, warnings, heldBack });
  return { requirement, warnings, lifeMs: cardLifeMs(shop, inForce) };
}

async function reasonToHold(tx: Locked, shop: Shop, candidate: Candidate): Promise<string | undefined> {
  const { canceller, operation, prepared, row, lookalike, replacing } = candidate;
  const displaced = await findDisplaced(tx.q, shop, operation.displaces?.(row.plan));
  const anothers = displaced.find((request) => !mayCancel(canceller, request));
  if (anothers) return `it would withdraw a card that ${anothers.requestedBy} asked for`;
  if (replacing) return "it was asked for again";
  if (operation.skippable && lookalike && lookalike.status !== "pending") return "one has just gone out";
  return whyHeld(prepared);
}
