import { type Locked, withLock } from "../audit/chain";
import { readPolicy } from "../policy/source";
import type { Action } from "../shared/action";
import { type Caller, may, PAYPILOT, requireRole } from "../shared/caller";
import { fail, type Problem } from "../shared/problem";
import type { Shop } from "../shop";
import { addApproval, standingApprovals } from "./approvals";
import { redrawDisplaced } from "./ask-again";
import { withdraw } from "./cancel";
import { withdrawDisplaced } from "./displace";
import { claimedColumns, execute, refuseWhilePaused } from "./execute";
import { operationOf } from "./operation";
import { applyIfOwn } from "./own-change";
import { QUEUED } from "./queue";
import { changeWaiting, findRequest, loadRequest, type RequestRow, requirePending, rowsOf } from "./request";
import { cardLifeMs, type Verdict, verdictAtConfirm } from "./requirement";
import type { ActionRow } from "./row";
import { overtaken, staleness, tampering } from "./staleness";
import { showAction, toAction } from "./view";

type Card = { request: RequestRow; rows: ActionRow[] };

/** What a Confirm came to. `claimed` is a single call's row, now to be sent. */
type Confirmed = { request: RequestRow; given: string[]; claimed?: ActionRow; displaced?: string[] };

/**
 * A person's Confirm. It takes an id and no arguments, so what is sent can only be what was stored and
 * shown. The last one that a card needs releases it: a single call is sent at once, and a batch queues.
 */
export async function confirm(
  shop: Shop,
  caller: Caller,
  id: string,
  acknowledge: string[] = [],
): Promise<Action> {
  const card = await loadCard(shop, caller, id);
  const { request, rows } = card;
  requirePending(shop, request);
  // The rows of a batch are each checked against PayPal just before they are sent.
  const only = request.batch ? undefined : rows[0];
  const stale = tampering(shop, request, rows) ?? (only && (await staleness(shop, only)));

  const ended = await withLock(shop, async (tx) => {
    // Reading PayPal took time, in which the card may have run out or been decided.
    requirePending(shop, request);
    const obstacle = stale ?? (only && (await overtaken(tx.q, shop, request, only)));
    const result = obstacle
      ? await refuse(tx, shop, caller, request, obstacle)
      : await approve(tx, shop, caller, card, acknowledge);
    if (!result) requirePending(shop, await loadRequest(tx.q, shop, id));
    if (!result) fail("already_decided", "This was already decided.");
    if ("code" in result || !result.claimed) return result;
    return { ...result, claimed: await applyIfOwn(tx, shop, result.claimed, caller.name) };
  });
  // Thrown only now, so that the withdrawal has committed.
  if ("code" in ended) fail(ended.code, ended.message, ended.details);
  if (!ended.claimed) return shop.store.read((q) => showAction(q, shop, id));

  const row = ended.claimed.status === "executing" ? await execute(shop, ended.claimed) : ended.claimed;
  if (row.status === "succeeded") await redrawDisplaced(shop, caller, ended.displaced);
  return toAction(shop, ended.request, row, ended.given);
}

async function loadCard(shop: Shop, caller: Caller, id: string): Promise<Card> {
  requireRole(caller, "agent");
  return shop.store.read(async (q) => {
    const request = await findRequest(q, shop, id);
    if (!request || !isOwnToConfirm(request, caller)) requireRole(caller, "approver");
    if (!request) fail("not_found", `There is no action ${id}.`);
    return { request, rows: await rowsOf(q, request) };
  });
}

function isOwnToConfirm({ askerMayConfirm, requesterId }: RequestRow, caller: Caller): boolean {
  return askerMayConfirm && requesterId === caller.id;
}

function requireAcknowledged({ warnings }: RequestRow, acknowledge: string[]): void {
  const missing = warnings.filter(
    ({ code, must_acknowledge }) => must_acknowledge && !acknowledge.includes(code),
  );
  if (missing.length === 0) return;
  const message = `Acknowledge this before you confirm. ${missing.map((warning) => warning.message).join(" ")}`;
  fail("needs_acknowledgement", message, { acknowledge: missing.map(({ code }) => code) });
}

/** The policy, and what others have spent, may have changed since the card was drawn. */
async function approve(tx: Locked, shop: Shop, caller: Caller, card: Card, acknowledge: string[]) {
  const { request, rows } = card;
  refuseWhilePaused(tx);
  requireAcknowledged(request, acknowledge);
  const inForce = await readPolicy(tx.q, shop);
  const verdict = await verdictAtConfirm(tx.q, shop, inForce, request, rows);
  requireEntitled(caller, request, verdict, inForce.policy.approvals?.forbid_self_approval);
  if ("code" in verdict) return refuse(tx, shop, caller, request, verdict);

  const needed = Math.max(request.approvalsNeeded, verdict.twoApprovers ? 2 : 1);
  const before = needed > 1 ? await standingApprovals(tx.q, request) : [];
  if (before.some(({ approverId }) => approverId === caller.id)) {
    requirePending(shop, await loadRequest(tx.q, shop, request.id));
    fail(
      "already_approved",
      "You have approved this already. It waits for a second approver, with another key.",
    );
  }
  const given = [...before.map(({ approver }) => approver), caller.name];
  const acknowledged = request.warnings.filter((warning) => warning.must_acknowledge).map(({ code }) => code);
  const terms = {
    approvalsNeeded: needed,
    rule: needed > request.approvalsNeeded ? verdict.rule : request.rule,
  };
  const step = { tx, shop, caller, terms, acknowledged, given };
  const confirmed =
    given.length < needed
      ? await awaitAnother(step, request, cardLifeMs(shop, inForce))
      : await release(step, card);
  if (!confirmed) return undefined;
  await addApproval(tx.q, {
    account: shop.account,
    requestId: request.id,
    approverId: caller.id,
    approver: caller.name,
    acknowledged,
    at: shop.now(),
  });
  return confirmed;
}

/** Whoever asked in the chat stands in for the owner's limit, so only while the limit still covers it. */
function requireEntitled(
  caller: Caller,
  request: RequestRow,
  verdict: Verdict | Problem,
  forbidSelfApproval = false,
): void {
  if (isOwnToConfirm(request, caller) && ("code" in verdict || verdict.automatic)) return;
  if (!may(caller, "approver")) {
    fail("forbidden", "This is no longer within the limit for your own Confirm, so it needs an approver's.");
  }
  if (forbidSelfApproval && request.requesterId === caller.id) {
    fail("self_approval", "You asked for this, and the policy says that someone else must confirm it.");
  }
}

type Step = {
  tx: Locked;
  shop: Shop;
  caller: Caller;
  terms: Pick<RequestRow, "approvalsNeeded" | "rule">;
  acknowledged: string[];
  given: string[];
};

/** The second approver gets as long as the first had. */
async function awaitAnother(step: Step, request: RequestRow, lifeMs: number): Promise<Confirmed | undefined> {
  const { tx, shop, caller, terms, acknowledged, given } = step;
  const expiresAt = shop.now() + lifeMs;
  const waiting = await changeWaiting(tx, request, {
    set: { ...terms, expiresAt, askerMayConfirm: false },
    rows: { countsUntil: expiresAt },
    entry: {
      event: "action.approved",
      actor: caller.name,
      summary: `${caller.name} approved, and a second approver must too: ${request.card.summary}.`,
      details: { acknowledged },
    },
  });
  return waiting && { request: waiting, given };
}

async function release(step: Step, { request, rows }: Card): Promise<Confirmed | undefined> {
  const { tx, shop, caller, terms, acknowledged, given } = step;
  const now = shop.now();
  const only = request.batch ? undefined : rows[0];
  const columns = only ? claimedColumns(now) : QUEUED;
  const released = await changeWaiting(tx, request, {
    set: { ...terms, status: "executing", decidedBy: caller.name, decidedAt: now },
    rows: columns,
    entry: {
      event: "action.confirmed",
      actor: caller.name,
      summary: `${caller.name} confirmed: ${request.card.summary}.`,
      details: { acknowledged, ...(given.length > 1 && { approvers: given }) },
    },
  });
  if (!released || !only) return released && { request: released, given };
  const displaces = operationOf(shop, only.kind).displaces?.(only.plan);
  const displaced = await withdrawDisplaced(tx, shop, caller, displaces);
  return { request: released, given, claimed: { ...only, ...columns }, displaced };
}

async function refuse(tx: Locked, shop: Shop, caller: Caller, request: RequestRow, error: Problem) {
  const entry = {
    event: "action.refused",
    actor: caller.name,
    summary: `${caller.name}'s Confirm was refused: ${request.card.summary}. ${error.message}`,
    details: { code: error.code },
  };
  const ending = { by: PAYPILOT.name, at: shop.now(), reason: error.message };
  return (await withdraw(tx, request, ending, { error, entry })) && error;
}
