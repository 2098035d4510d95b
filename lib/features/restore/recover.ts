import { createHash } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Entry, Locked } from "@/lib/audit/chain";
import { AT_ONCE } from "@/lib/engine/requirement";
import { type ActionRow, findAction, isLive, transition } from "@/lib/engine/row";
import { sealOf } from "@/lib/engine/seal";
import { VENDOR_UNKNOWN } from "@/lib/engine/spending";
import { askerOf, insertRequest, type NewRow, UNSENT } from "@/lib/engine/store-request";
import { ROLLING_DAY_MS, UNTIL_SETTLED } from "@/lib/engine/timing";
import type { ActionStatus, Card } from "@/lib/shared/action";
import { PAYPILOT } from "@/lib/shared/caller";
import { toAmount } from "@/lib/shared/money";
import { foldReference } from "@/lib/shared/names";
import { plainText } from "@/lib/shared/text";
import type { Shop } from "@/lib/shop";
import { dateOf, linesOf, nameAndEmail, nameOf } from "../common/card-words";
import { acceptDispute } from "../disputes/operations/dispute";
import { noteRecovered } from "../schedules/occurrences";
import { labelledAction, type ReportedSpend } from "./spends";

// A forgotten payment becomes an action again, so caps, deals and repeats need know nothing of restores.

/** The action that stands for a spend, or the id under which one would. */
export async function actionFor(q: Queries, shop: Shop, spend: ReportedSpend) {
  const { row, spendKind, actionId } = spend;
  const label = labelledAction(row);
  const labelled = label ? await findAction(q, shop, label) : undefined;
  // A refund can carry the label of its payment. A sale with a link's label is that link being paid.
  if (labelled && (labelled.spendKind === spendKind || spendKind === "charge"))
    return { id: labelled.id, known: labelled };
  // A hold and its capture share a label, and count once.
  const identity = [shop.account, spendKind === "charge" ? label : row.id].join(" ");
  const derived = `act_${createHash("sha256").update(identity).digest("hex").slice(0, 24)}`;
  const known = (await findAction(q, shop, derived)) ?? (await byReceipt(q, shop, spend));
  return { id: known?.id ?? (labelled ? undefined : actionId) ?? derived, known };
}

/** An action that knows this row without a label: by its id, or as the refund that accepting a dispute leaves. */
async function byReceipt(q: Queries, shop: Shop, { row, spendKind, target, amount }: ReportedSpend) {
  if (spendKind === "charge" || target === null) return undefined;
  const { account, payee, amountMinor } = actions;
  const alike = await q
    .select()
    .from(actions)
    .where(
      and(eq(account, shop.account), eq(payee, target), eq(amountMinor, amount.minor), isLive(shop.now())),
    );
  const isSettlement = ({ kind, acceptedAt }: ActionRow) =>
    kind === acceptDispute.kind && acceptedAt !== null && !labelledAction(row);
  return alike.find(
    (each) => [each.paypalId, each.result?.transaction_id].includes(row.id) || isSettlement(each),
  );
}

/** Whether the database has lost this spend, or has its action as it stood before PayPal acted. */
export function isForgotten(spend: ReportedSpend, known: ActionRow | undefined): boolean {
  if (!known) return true;
  const nowKnown = known.status === "unknown" && known.handedOverAt !== null && hasEnded(spend);
  return (
    known.spendKind === spend.spendKind &&
    (known.status === "expired" || known.error?.code === "stopped" || nowKnown)
  );
}

/** Puts a spend on record, unless it is there. */
export async function recover(tx: Locked, shop: Shop, spend: ReportedSpend): Promise<void> {
  const { id, known } = await actionFor(tx.q, shop, spend);
  if (!isForgotten(spend, known)) return;
  const card = known?.card ?? cardOf(shop, spend);
  const state = stateOf(spend, shop.now());
  const entry = {
    event: "action.recovered",
    actor: PAYPILOT.name,
    summary: `${card.summary}: ${state.outcome}`,
    details: { paypal_id: spend.row.id, card },
  };
  if (known) return void (await transition(tx, known, { from: [known.status], set: state, entry }));

  const { row, kind, plan, tool, target, spendKind, amount } = spend;
  const deal = spend.deal && foldReference(spend.deal);
  const action = {
    id,
    kind,
    plan,
    card,
    target,
    amountMinor: amount.minor,
    currency: amount.currency,
    spendKind,
    deal: deal ?? null,
    payee: spendKind === "charge" ? null : target,
    reference: deal ?? (spendKind === "charge" && row.reference ? foldReference(row.reference) : null),
    notes: spendKind === "payout" && !spend.vendor ? VENDOR_UNKNOWN : {},
    ...state,
  };
  await insertRecovered(tx, shop, tool, action, entry);
}

type Recovered = Omit<NewRow, "rowNumber"> & { status: ActionStatus; claimedAt: number };

/** Stores an action whose own record was lost, as a request of one row. */
export async function insertRecovered(tx: Locked, shop: Shop, tool: string, action: Recovered, entry: Entry) {
  const { id, kind, card, status, claimedAt: at } = action;
  const seq = await tx.log({ ...entry, actionId: id });
  const stored = { id, account: shop.account, seq, kind, card, seal: sealOf(shop, action), status };
  const request = {
    ...stored,
    ...AT_ONCE,
    ...askerOf({ caller: PAYPILOT, channel: "worker" }, tool),
    rule: "Its own record was lost in a restore.",
    batch: null,
    warnings: [],
    sources: null,
    createdAt: at,
    expiresAt: at,
    decidedBy: null,
    decidedAt: at,
    reason: null,
    replacedBy: null,
    dismissedAt: null,
  };
  await insertRequest(tx, request, [
    { ...UNSENT, ...action, ...stored, requestId: id, rowNumber: 1, attempts: 1 },
  ]);
  await noteRecovered(tx, shop, id);
}

/** The columns of an action that PayPal is found to have finished. */
export function doneAt(at: number) {
  return {
    acceptedAt: at,
    endedAt: at,
    countsUntil: at + ROLLING_DAY_MS,
    nextCheckAt: null,
    status: "succeeded",
    outcome: "PayPal's records show that this happened after the backup.",
  } as const;
}

function hasEnded({ row }: ReportedSpend): boolean {
  return row.status === "success" || row.status === "reversed";
}

function stateOf(spend: ReportedSpend, now: number) {
  const { id, at } = spend.row;
  const found = { claimedAt: at, paypalId: id, error: null };
  if (hasEnded(spend)) return { ...found, ...doneAt(at) };
  return {
    ...found,
    endedAt: null,
    handedOverAt: now,
    countsUntil: UNTIL_SETTLED,
    status: "unknown",
    // A payout is looked up by its batch, which reporting does not name.
    nextCheckAt: spend.spendKind === "payout" ? null : now,
    outcome: "PayPal's records show this after the backup, still pending. Look in PayPal for how it ends.",
  } as const;
}

function cardOf({ timeZone }: Shop, { row, spendKind, amount, deal, summary, vendor }: ReportedSpend): Card {
  const party = vendor ?? row.party;
  const direction = spendKind === "charge" ? "in" : "out";
  return {
    summary: plainText(summary),
    direction,
    amount: toAmount(amount),
    counterparty: plainText(nameOf(party)),
    lines: linesOf({
      [direction === "in" ? "From" : "To"]: plainText(nameAndEmail(party)),
      Deal: deal && plainText(deal),
      Date: dateOf(row.at, timeZone),
    }),
  };
}
