import { randomBytes } from "node:crypto";
import { actions } from "@/db/schema";
import { type Locked, withLock } from "../audit/chain";
import type { Action, Card, Concern, Sources } from "../shared/action";
import { requireRole } from "../shared/caller";
import { toMoney } from "../shared/money";
import { foldName, foldReference } from "../shared/names";
import { plainText } from "../shared/text";
import type { Shop } from "../shop";
import { warnRivals } from "./conflicts";
import { execute, executingColumns, refuseWhilePaused } from "./execute";
import type { Intent, PreparedPlan } from "./operation";
import type { Origin } from "./origin";
import { compare, findMatches, type Match, supersededIds } from "./repeats";
import { requirementFor } from "./requirement";
import { type ActionRow, loadAction, sealOf } from "./row";
import { outsideTextCaution, traceSources } from "./sources";
import { toAction } from "./view";

export type Proposed = { action: Action; repeated?: true };

type Request = { origin: Origin; tool: string; intent: Intent<unknown>; heldBack?: string };

type Drafted = Request & {
  draft: PreparedPlan<unknown>;
  card: Card;
  sources: Sources | null;
  lookalike?: Match;
};

const WORDS_SHOWN = 500;

const AFTER_RESTORE: Concern = {
  code: "after_restore",
  message:
    "A backup was restored, and PayPilot may not know yet all that was paid since. Check in PayPal that this was not done already.",
};

/**
 * Turns an intent into an action: the earlier one if this is a repeat, else a new one that is parked for
 * a person, or sent at once where no Confirm is needed. Throws the policy's refusal.
 */
export async function propose<Plan>(
  shop: Shop,
  origin: Origin,
  tool: string,
  intent: Intent<Plan>,
  heldBack?: string,
): Promise<Proposed> {
  requireRole(origin.caller, "agent");
  // Before the draft, since "all that is left" means something else once the first refund has landed.
  const earlier = await shop.store.read((q) => findMatches(q, shop, intent));
  const ignored = await supersededIds(shop, intent, earlier);
  const among = (matches: Match[]) =>
    compare(
      intent,
      origin,
      matches.filter(({ id }) => !ignored.has(id)),
    );
  const { same } = among(earlier);
  const request = { origin, tool, intent, heldBack };
  if (same) return withLock(shop, (tx) => returnEarlier(tx, shop, request, same));

  const draft = await intent.draft();
  const card = intent.operation.card(draft.plan, shop);
  const amount = card.amount ? toMoney(card.amount) : undefined;
  const spend = intent.operation.spend?.(draft.plan);
  const sources = origin.chat
    ? await traceSources(shop, origin.chat, draft, { amount, spend, reference: intent.reference })
    : null;

  const stored = await withLock(shop, async (tx) => {
    // Again, under the lock: another request may have stored the same thing meanwhile.
    const { same, lookalike } = among(await findMatches(tx.q, shop, intent, amount));
    if (same) return returnEarlier(tx, shop, request, same);
    return insert(tx, shop, { ...request, draft, card, sources, lookalike });
  });
  if ("repeated" in stored) return stored;
  return { action: toAction(shop, stored.status === "executing" ? await execute(shop, stored) : stored) };
}

async function returnEarlier(
  tx: Locked,
  shop: Shop,
  { origin, tool }: Request,
  { id }: Match,
): Promise<Required<Proposed>> {
  const row = await loadAction(tx.q, shop, id);
  const actor = origin.caller.name;
  const summary = `${actor} asked again, and nothing new was done: ${row.card.summary}.`;
  await tx.log({
    event: "action.repeated",
    actor,
    actionId: id,
    summary,
    details: { tool, channel: origin.channel },
  });
  return { action: toAction(shop, row), repeated: true };
}

async function insert(tx: Locked, shop: Shop, drafted: Drafted): Promise<ActionRow> {
  const { origin, intent, draft, card, sources } = drafted;
  const spend = intent.operation.spend?.(draft.plan);
  const proposal = proposalColumns(drafted);
  const { ttlMs, ...terms } = await requirementFor(tx.q, shop, {
    origin,
    card,
    sources,
    spend,
    waits: intent.operation.waits(draft.plan),
    heldBack: tx.pausedSince === null ? drafted.heldBack : "sending is paused after a restore",
    warnings: [
      ...(draft.warnings ?? []),
      ...(await duplicateCaution(tx, shop, drafted.lookalike)),
      ...outsideTextCaution(sources, card),
      ...(tx.hasGap && spend ? [AFTER_RESTORE] : []),
      ...(await warnRivals(tx, shop, proposal)),
    ],
  });
  if (terms.approval !== "person") refuseWhilePaused(tx);

  const now = shop.now();
  const { id, tool, channel, words, requestedBy: actor } = proposal;
  const seq = await tx.log({
    event: terms.approval === "policy" ? "action.auto_approved" : "action.proposed",
    actor,
    actionId: id,
    summary: `${actor} asked: ${card.summary}. ${terms.rule}`,
    details: { tool, channel, words, card, sources, warnings: terms.warnings.map(({ code }) => code) },
  });
  const [row] = await tx.q
    .insert(actions)
    .values({
      ...proposal,
      ...terms,
      account: shop.account,
      seq,
      seal: sealOf(shop, proposal),
      spendKind: spend?.kind,
      payee: spend?.kind === "payout" ? spend.vendor.email : null,
      deal: spend?.kind === "payout" && spend.deal ? foldReference(spend.deal) : null,
      createdAt: now,
      expiresAt: now + ttlMs,
      status: "pending",
      countsUntil: now + ttlMs,
      attempts: 0,
      notes: {},
      ...(terms.approval !== "person" &&
        executingColumns(now, terms.approval === "policy" ? "the policy" : actor)),
    })
    .returning();
  if (!row) throw new Error("An insert returned no row.");
  return row;
}

function proposalColumns({ origin, tool, intent, draft, card, sources }: Drafted) {
  const words = origin.chat?.said.at(-1);
  return {
    id: `act_${randomBytes(12).toString("hex")}`,
    tool,
    kind: intent.operation.kind,
    plan: draft.plan,
    card,
    sources,
    target: intent.target,
    amountMinor: card.amount && toMoney(card.amount).minor,
    currency: card.amount?.currency,
    tookRest: draft.tookRest ?? intent.amount === "rest",
    reference: intent.reference ? foldReference(intent.reference) : null,
    description: intent.description ? foldName(intent.description) : null,
    requesterId: origin.caller.id,
    requestedBy: origin.caller.name,
    channel: origin.channel,
    conversationId: origin.chat?.conversationId ?? null,
    words: words && plainText(words.length > WORDS_SHOWN ? `${words.slice(0, WORDS_SHOWN)}…` : words),
  };
}

async function duplicateCaution(tx: Locked, shop: Shop, lookalike: Match | undefined): Promise<Concern[]> {
  if (!lookalike) return [];
  const { card, status } = await loadAction(tx.q, shop, lookalike.id);
  const stands = status === "pending" ? "is already waiting" : "was already done in the last 24 hours";
  return [
    {
      code: "possible_duplicate",
      message: `The same ${stands}: ${card.summary}. This would be a second one.`,
    },
  ];
}
