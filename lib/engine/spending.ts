import { and, eq, gt, inArray, isNotNull, max, ne, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import {
  countsOthers,
  type Decision,
  dailyCapFault,
  decide,
  type History,
  limitOf,
  type Spend,
  twoApproversRule,
} from "../policy/decide";
import type { SpendKind } from "../policy/document";
import type { PolicyInForce } from "../policy/source";
import { totalsByCurrency } from "../shared/money";
import { foldName, foldReference } from "../shared/names";
import type { Problem } from "../shared/problem";
import type { Shop } from "../shop";
import type { Series } from "./operation";
import { isLive } from "./row";

// All of this holds under races only if `q` has the account's lock. `self` is the request that the spends
// belong to, once it is stored: its rows must not be counted against themselves.

/** The columns by which a spend is counted. */
export function spendColumns(spend: Spend | undefined) {
  return {
    spendKind: spend?.kind ?? null,
    payee: (spend && payeeOf(spend)) ?? null,
    deal: (spend && dealOf(spend)) ?? null,
  };
}

function payeeOf(spend: Spend): string | undefined {
  return spend.kind === "payout" ? spend.vendor.email : spend.kind === "refund" ? spend.payment : undefined;
}

function dealOf(spend: Spend): string | undefined {
  return spend.kind === "payout" && spend.deal ? foldReference(spend.deal) : undefined;
}

/** The note on a payout that a restore found at an address which the policy of the backup does not have. */
export const VENDOR_UNKNOWN = { vendor: "unknown" };

/** Puts each spend to every rule but the daily cap, beside other actions and those before it in the list. */
export async function evaluateEach(
  q: Queries,
  shop: Shop,
  inForce: PolicyInForce,
  spends: Spend[],
  self?: string,
): Promise<Decision[]> {
  const holders = await dealHolders(q, shop, inForce, spends, self);
  const counted = spends.filter((spend) => countsOthers(inForce.policy, spend.kind));
  const others = await othersOfPayees(q, shop, counted, self);
  const payouts = spends.flatMap((spend) => (spend.kind === "payout" ? spend.vendor.email : []));
  const unpaid = await newAddresses(q, shop, inForce, payouts);

  return spends.map((spend) => {
    const [payee, deal] = [payeeOf(spend), dealOf(spend)];
    const key = `${payee} ${spend.amount.currency}`;
    const othersMinor = payee ? (others.get(key) ?? 0) : 0;
    const held = deal ? (holders.get(deal) ?? []) : [];
    const name = spend.kind === "payout" && deal ? foldName(spend.vendor.name) : "";
    const decision = decide(inForce.policy, spend, {
      othersMinor,
      // By name or by address, so that changing one of them on the Policy page does not free a paid deal.
      dealHolder: held.find((holder) => holder.payee === payee || holder.name === name || holder.anyones)
        ?.action,
      newAddress: payee !== undefined && unpaid.has(payee),
    });
    if (!decision.allowed) return decision;
    others.set(key, othersMinor + spend.amount.minor);
    const action = { summary: "an earlier row of this list", status: "pending" };
    if (deal) holders.set(deal, [...held, { payee, name, action }]);
    return decision;
  });
}

/** The refusal, if these spends together would pass the daily cap. They are all of one kind. */
export async function overDailyCap(
  q: Queries,
  shop: Shop,
  { policy }: PolicyInForce,
  spends: Spend[],
  self?: string,
): Promise<Problem | undefined> {
  const kind = spends[0]?.kind;
  for (const total of totalsByCurrency(spends.map(({ amount }) => amount))) {
    if (!kind || !limitOf(policy, kind, "max_per_24h", total.currency)) continue;
    const fault = dailyCapFault(
      policy,
      kind,
      total,
      await usedOfDailyCap(q, shop, kind, total.currency, self),
    );
    if (fault) return fault;
  }
  return undefined;
}

/** Puts one spend to the whole policy. */
export async function evaluatePolicy(
  q: Queries,
  shop: Shop,
  inForce: PolicyInForce,
  spend: Spend,
): Promise<Decision> {
  const [decision] = await evaluateEach(q, shop, inForce, [spend]);
  if (!decision) throw new Error("A spend got no decision.");
  const refusal = decision.allowed && (await overDailyCap(q, shop, inForce, [spend]));
  return refusal ? { allowed: false, refusal } : decision;
}

/** A series is never automatic. Today's spending has no bearing on it: each occurrence meets its own day's. */
export async function evaluateSeries(
  q: Queries,
  shop: Shop,
  inForce: PolicyInForce,
  { each, total }: Series,
): Promise<Decision> {
  const [decision] = await evaluateEach(q, shop, inForce, [each]);
  if (!decision) throw new Error("A spend got no decision.");
  if (!decision.allowed) return decision;
  const refusal = dailyCapFault(inForce.policy, each.kind, each.amount, 0);
  if (refusal) return { allowed: false, refusal };
  const two = twoApproversRule(inForce.policy, "schedule", total);
  const rule = two ?? "A schedule always waits for a Confirm.";
  return { ...decision, automatic: false, twoApprovers: two !== undefined, rule };
}

type Cap = { account: string; kind: SpendKind; currency: string; self: string; now: number };

const sumCounted = prepared((q, { account, kind, currency, self, now }: Slots<Cap>) =>
  q
    .select({ minor: sql<number | null>`sum(${actions.amountMinor})` })
    .from(actions)
    .where(
      and(
        eq(actions.account, account),
        eq(actions.spendKind, kind),
        gt(actions.countsUntil, now),
        eq(actions.currency, currency),
        ne(actions.requestId, self),
      ),
    ),
);

export async function usedOfDailyCap(
  q: Queries,
  shop: Shop,
  kind: SpendKind,
  currency: string,
  self = "",
): Promise<number> {
  const [used] = await sumCounted(q, { account: shop.account, kind, currency, self, now: shop.now() });
  return used?.minor ?? 0;
}

/** `anyones`: it may have gone to any vendor's new address, until the owner enters that address. */
type Holder = {
  payee?: string | null;
  name: string;
  anyones?: boolean;
  action: NonNullable<History["dealHolder"]>;
};

async function dealHolders(
  q: Queries,
  shop: Shop,
  { policy }: PolicyInForce,
  spends: Spend[],
  self = "",
): Promise<Map<string, Holder[]>> {
  const holders = new Map<string, Holder[]>();
  const deals = spends.flatMap((spend) => dealOf(spend) ?? []);
  if (deals.length === 0) return holders;
  const { requestId, card, payee, status, deal, notes } = actions;
  const rows = await q
    .select({ requestId, card, payee, status, deal, notes })
    .from(actions)
    .where(
      and(eq(actions.account, shop.account), inArray(deal, deals), isLive(shop.now()), ne(requestId, self)),
    );
  for (const row of rows) {
    const stands = row.status === "queued" ? "executing" : row.status;
    const action = { action_id: row.requestId, summary: row.card.summary, status: stands };
    const anyones =
      row.notes.vendor === VENDOR_UNKNOWN.vendor && !policy.vendors.some(({ email }) => email === row.payee);
    const holder = { payee: row.payee, name: foldName(row.card.counterparty), anyones, action };
    holders.set(row.deal ?? "", [...(holders.get(row.deal ?? "") ?? []), holder]);
  }
  return holders;
}

/** By "payee currency": a payment's other refunds of any age, or a vendor's other payouts of the last 24 hours. */
async function othersOfPayees(q: Queries, shop: Shop, spends: Spend[], self?: string) {
  const payees = [...new Set(spends.flatMap((spend) => payeeOf(spend) ?? []))];
  if (payees.length === 0) return new Map<string, number>();
  const { payee, currency, status } = actions;
  const rows = await q
    .select({ payee, currency, minor: sql<number>`sum(${actions.amountMinor})` })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        inArray(payee, payees),
        spends[0]?.kind === "payout" ? gt(actions.countsUntil, shop.now()) : isLive(shop.now()),
        // A card that was drawn after this one was judged beside it, and must not now raise this one's terms.
        self ? and(ne(actions.requestId, self), ne(status, "pending")) : undefined,
      ),
    )
    .groupBy(payee, currency);
  return new Map(rows.map((row) => [`${row.payee} ${row.currency}`, row.minor]));
}

/** Those of `emails` that were entered on the Policy page and are still to receive their first payout. */
export async function newAddresses(
  q: Queries,
  shop: Shop,
  { addressedAt }: PolicyInForce,
  emails: string[],
): Promise<Set<string>> {
  const unpaid = new Set(emails.filter((email) => Object.hasOwn(addressedAt, email)));
  if (unpaid.size === 0) return unpaid;
  const { payee } = actions;
  const paid = await q
    .select({ payee, at: max(actions.acceptedAt) })
    .from(actions)
    .where(
      and(eq(actions.account, shop.account), inArray(payee, [...unpaid]), isNotNull(actions.countsUntil)),
    )
    .groupBy(payee);
  for (const row of paid) {
    if (row.payee && row.at !== null && row.at >= (addressedAt[row.payee] ?? 0)) unpaid.delete(row.payee);
  }
  return unpaid;
}
