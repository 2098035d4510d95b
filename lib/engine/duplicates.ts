import { and, desc, eq, gt, inArray, isNotNull, isNull, or } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Concern } from "../shared/action";
import { formatMoney } from "../shared/money";
import { DAY_MS, dayOf, formatDay } from "../shared/time";
import type { Shop } from "../shop";
import { type ActionRow, isLive } from "./row";
import type { NewRow } from "./store-request";
import { ROLLING_DAY_MS } from "./timing";

/** Under a month, so that a monthly bill of the same amount is not taken for a duplicate. */
export const EQUAL_WINDOW_MS = 25 * DAY_MS;

type Payout = Partial<
  Pick<ActionRow, "payee" | "amountMinor" | "currency" | "deal" | "endedAt" | "scheduleId">
>;

/** For each payout, a warning if it resembles another to that vendor: a stored one, or an earlier one of these. */
export async function resemblances(
  q: Queries,
  shop: Shop,
  rows: NewRow[],
  sinceSeq = 0,
): Promise<Map<NewRow, Concern>> {
  const payouts = rows.filter(({ spendKind }) => spendKind === "payout");
  const found = new Map<NewRow, Concern>();
  if (payouts.length === 0) return found;
  const byPayee = new Map<Payout["payee"], Payout[]>();
  const remember = (payout: Payout) => {
    if (!byPayee.has(payout.payee)) byPayee.set(payout.payee, []);
    byPayee.get(payout.payee)?.push(payout);
  };
  (await earlierPayouts(q, shop, payouts, sinceSeq)).forEach(remember);
  for (const payout of payouts) {
    const message = resemblance(shop, payout, byPayee.get(payout.payee) ?? []);
    if (message) found.set(payout, { code: "possible_duplicate", message });
    remember(payout);
  }
  return found;
}

function earlierPayouts(q: Queries, shop: Shop, payouts: NewRow[], sinceSeq: number): PromiseLike<Payout[]> {
  const now = shop.now();
  const { payee, amountMinor, currency, deal, endedAt, scheduleId } = actions;
  const recent = or(isNull(endedAt), gt(endedAt, now - EQUAL_WINDOW_MS));
  const amounts = [...new Set(payouts.map((payout) => payout.amountMinor ?? 0))];
  return q
    .select({ payee, amountMinor, currency, deal, endedAt, scheduleId })
    .from(actions)
    .where(
      and(
        eq(actions.account, shop.account),
        inArray(payee, [...new Set(payouts.map((payout) => payout.payee ?? ""))]),
        isLive(now),
        gt(actions.seq, sinceSeq),
        or(
          and(recent, inArray(amountMinor, amounts)),
          payouts.some((each) => each.deal) ? isNotNull(deal) : undefined,
        ),
      ),
    )
    .orderBy(desc(actions.seq));
}

function resemblance(shop: Shop, payout: NewRow, others: Payout[]): string | undefined {
  const vendor = payout.card.counterparty;
  const age = ({ endedAt }: Payout) => (endedAt ? shop.now() - endedAt : 0);
  const stands = ({ endedAt }: Payout) =>
    endedAt ? `was paid on ${formatDay(dayOf(endedAt, shop.timeZone))}` : "is already waiting or under way";

  const sameBill = others.find(({ deal }) => deal && payout.deal && overlap(deal, payout.deal));
  if (sameBill) {
    return `${vendor}'s deal "${sameBill.deal?.toUpperCase()}" ${stands(sameBill)}, and this may be the same bill.`;
  }
  const sameSum = others.find(
    (other) =>
      !(payout.scheduleId && payout.scheduleId === other.scheduleId) &&
      other.amountMinor === payout.amountMinor &&
      other.currency === payout.currency &&
      age(other) < (other.deal && payout.deal ? ROLLING_DAY_MS : EQUAL_WINDOW_MS),
  );
  if (!sameSum || !payout.card.amount) return undefined;
  return `A payout of ${formatMoney(payout.card.amount)} to ${vendor} ${stands(sameSum)}. This would be a second one.`;
}

/** Of two folded deals, whether one is a whole part of the other: "1001" of "inv 1001", not "inv 1" of "inv 10". */
function overlap(a: string, b: string): boolean {
  return ` ${a} `.includes(` ${b} `) || ` ${b} `.includes(` ${a} `);
}
