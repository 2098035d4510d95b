import { and, desc, eq, gt, inArray, isNull, or } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Concern } from "../shared/action";
import type { Problem } from "../shared/problem";
import { dayOf, formatDay } from "../shared/time";
import type { Shop } from "../shop";
import { EQUAL_WINDOW_MS } from "./duplicates";
import type { Batch } from "./intent";
import { type ActionRow, isLive, ofKind } from "./row";
import type { NewRow } from "./store-request";
import { ROLLING_DAY_MS } from "./timing";

type Keyed = Partial<Pick<ActionRow, "target" | "amountMinor" | "currency">>;
type Earlier = Keyed & Pick<ActionRow, "requestId" | "status" | "endedAt" | "period" | "deal">;

/** `sinceSeq` is of the card that this one replaces. What was done since counts, however long ago. */
export type Compared = Batch & { sinceSeq?: number };

/** A row is left out with `done`, or goes under `duplicate`. */
export type Equality = { done?: Problem; duplicate?: Concern };

/**
 * Holds rows without a deal against equal actions, one for one, so that the same list again sends only
 * what has not gone. `q` holds the account's lock.
 */
export async function compareRows(
  q: Queries,
  shop: Shop,
  batch: Compared,
  rows: NewRow[],
): Promise<Map<NewRow, Equality>> {
  const keyOf = ({ target, amountMinor, currency }: Keyed) =>
    batch.operation.skippable ? `${target}` : `${target} ${amountMinor} ${currency}`;
  const targeted = rows.filter(({ target }) => target);
  const isFresh = ({ endedAt }: Earlier) => endedAt === null || shop.now() - endedAt < ROLLING_DAY_MS;
  const earlier = await findEqual(q, shop, batch, targeted);
  const unclaimed = new Map<string, Earlier[]>();
  // Those that `repeat` cannot pass go last, and so are taken first.
  for (const action of earlier.toSorted((a, b) => Number(isFresh(a)) - Number(isFresh(b)))) {
    unclaimed.set(keyOf(action), [...(unclaimed.get(keyOf(action)) ?? []), action]);
  }

  const found = new Map<NewRow, Equality>();
  const firstOfKey = new Map<string, NewRow>();
  for (const row of targeted.filter(({ deal }) => !deal)) {
    const equal = unclaimed.get(keyOf(row))?.pop();
    const twin = firstOfKey.get(keyOf(row));
    if (equal && (!batch.repeat || isFresh(equal))) {
      found.set(row, { done: alreadyDone(shop, equal, isFresh(equal)) });
    } else if (equal || twin) {
      const same = equal ? `The same ${stands(shop, equal)}` : `Row ${twin?.rowNumber} is the same`;
      found.set(row, duplicate(row, same));
    }
    if (!twin) firstOfKey.set(keyOf(row), row);
  }
  // A deal does not tell a row from a payment that had none, so it is warned of as a single call would be.
  const withoutDeal = new Map(
    earlier.filter((each) => !each.deal && isFresh(each)).map((each) => [keyOf(each), each]),
  );
  for (const row of targeted.filter(({ deal }) => deal)) {
    const match = withoutDeal.get(keyOf(row));
    if (match) found.set(row, duplicate(row, `The same ${stands(shop, match)}`));
  }
  return found;
}

function duplicate({ card }: NewRow, same: string): Equality {
  return { duplicate: { code: "possible_duplicate", message: `${same}: ${card.summary}.` } };
}

async function findEqual(
  q: Queries,
  shop: Shop,
  { operation, period, retries, sinceSeq }: Compared,
  rows: NewRow[],
): Promise<Earlier[]> {
  if (rows.length === 0) return [];
  const now = shop.now();
  const { requestId, status, target, amountMinor, currency, endedAt } = actions;
  const recent = or(
    isNull(endedAt),
    gt(endedAt, now - (operation.skippable ? ROLLING_DAY_MS : EQUAL_WINDOW_MS)),
    sinceSeq && !operation.skippable ? gt(actions.seq, sinceSeq) : undefined,
    retries && !operation.skippable ? gt(actions.seq, retries.seq) : undefined,
  );
  return q
    .select({
      requestId,
      status,
      target,
      amountMinor,
      currency,
      endedAt,
      period: actions.period,
      deal: actions.deal,
    })
    .from(actions)
    .where(
      and(
        ofKind(shop, operation.kind),
        inArray(target, [...new Set(rows.map((row) => row.target ?? ""))]),
        isLive(now),
        // The first try was held against all before it, and its own rows that went are others than these.
        retries && gt(actions.seq, retries.seq),
        period ? or(eq(actions.period, period), and(isNull(actions.period), recent)) : recent,
      ),
    )
    .orderBy(desc(actions.seq));
}

function stands({ timeZone }: Shop, { status, endedAt, period }: Earlier): string {
  const forPeriod = period ? ` for ${period}` : "";
  if (endedAt !== null) return `was done${forPeriod} on ${formatDay(dayOf(endedAt, timeZone))}`;
  return status === "pending" ? `is waiting${forPeriod} on another card` : `is under way${forPeriod}`;
}

function alreadyDone(shop: Shop, equal: Earlier, fresh: boolean): Problem {
  const advice = fresh ? "" : ' If this is a new one, give the batch its own "period", or set "repeat".';
  return {
    code: "already_done",
    message: `The same ${stands(shop, equal)}.${advice}`,
    details: { action_id: equal.requestId },
  };
}
