import { and, eq, gt, gte, isNotNull, ne, sql } from "drizzle-orm";
import { prepared, type Slots } from "@/db/prepared";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type Decision, decide, type History, limitOf, type Spend } from "../policy/decide";
import type { SpendKind } from "../policy/document";
import type { PolicyInForce } from "../policy/source";
import { foldName, foldReference } from "../shared/names";
import type { Shop } from "../shop";
import { statusOf } from "./view";

type Payout = Extract<Spend, { kind: "payout" }>;

/**
 * Puts a spend to the policy, beside all other actions. It holds under races only if `q` has the
 * account's lock. `self` is the spend's own action, which must not be counted against itself.
 */
export async function evaluatePolicy(
  q: Queries,
  shop: Shop,
  inForce: PolicyInForce,
  spend: Spend,
  self = "",
): Promise<Decision> {
  const { kind, amount } = spend;
  const capped = limitOf(inForce.policy, kind, "max_per_24h", amount.currency);
  return decide(inForce.policy, spend, {
    usedMinor: capped ? await usedOfDailyCap(q, shop, kind, amount.currency, self) : 0,
    dealHolder: spend.kind === "payout" ? await dealHolder(q, shop, spend, self) : undefined,
    newAddress: spend.kind === "payout" && (await isNewAddress(q, shop, inForce, spend.vendor.email)),
  });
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
        ne(actions.id, self),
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

async function dealHolder(
  q: Queries,
  shop: Shop,
  { deal, vendor }: Payout,
  self: string,
): Promise<History["dealHolder"]> {
  if (!deal) return undefined;
  const { id, card, payee, status, expiresAt } = actions;
  const rows = await q
    .select({ id, card, payee, status, expiresAt })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        eq(actions.deal, foldReference(deal)),
        isNotNull(actions.countsUntil),
        ne(id, self),
      ),
    );
  // By name or by address, so that changing one of them on the Policy page does not free a paid deal.
  const holder = rows.find(
    (row) =>
      statusOf(row, shop.now()) !== "expired" &&
      (row.payee === vendor.email || foldName(row.card.counterparty) === foldName(vendor.name)),
  );
  return holder && { action_id: holder.id, summary: holder.card.summary, status: holder.status };
}

/** Whether an address entered on the Policy page is still to receive its first payout. */
export async function isNewAddress(
  q: Queries,
  shop: Shop,
  { addressedAt }: PolicyInForce,
  email: string,
): Promise<boolean> {
  if (!Object.hasOwn(addressedAt, email)) return false;
  const paid = await q
    .select({ id: actions.id })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        eq(actions.payee, email),
        gte(actions.acceptedAt, addressedAt[email] ?? 0),
        isNotNull(actions.countsUntil),
      ),
    )
    .limit(1);
  return paid.length === 0;
}
