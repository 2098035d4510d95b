import { and, eq, gte, ne } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import { type Problem, ProblemError } from "../shared/problem";
import type { Shop } from "../shop";
import { operationOf } from "./operation";
import type { RequestRow } from "./request";
import { type ActionRow, isLive, ofKind } from "./row";
import { isSealed, sealOfRequest } from "./seal";

const stale = (why: string): Problem => ({ code: "stale", message: `${why} Nothing was sent.` });

const EDITED = stale("The stored action is not the one that was proposed.");

/** A refusal, if the card or any of its rows was edited in the database. */
export function tampering(shop: Shop, request: RequestRow, rows: ActionRow[]): Problem | undefined {
  const whole =
    request.seal === sealOfRequest(shop, request, rows) && rows.every((row) => isSealed(shop, row));
  return whole ? undefined : EDITED;
}

/** Why a row no longer tells the truth, if it does not. Throws if PayPal cannot say. */
export async function staleness(shop: Shop, row: ActionRow): Promise<Problem | undefined> {
  if (!isSealed(shop, row)) return EDITED;
  try {
    const why = await operationOf(shop, row.kind).whyStale?.(shop, row.plan);
    return why === undefined ? undefined : stale(why);
  } catch (cause) {
    if (!(cause instanceof ProblemError) || cause.code === "storage_unavailable") throw cause;
    if (cause.code === "not_found") return stale("PayPal no longer has what this card is about.");
    const message = `The card could not be checked against PayPal, so nothing was sent. ${cause.message}`;
    throw new ProblemError("paypal_unavailable", message, { cause, details: cause.details });
  }
}

/** Asked under the account's lock, so that of two cards for one reminder only the first goes. */
export async function overtaken(
  q: Queries,
  shop: Shop,
  request: RequestRow,
  row: ActionRow,
): Promise<Problem | undefined> {
  if (!operationOf(shop, row.kind).skippable || row.target === null) return undefined;
  const others = await q
    .select({ seq: actions.seq, claimedAt: actions.claimedAt })
    .from(actions)
    .where(
      and(
        ofKind(shop, row.kind),
        eq(actions.target, row.target),
        isLive(shop.now()),
        gte(actions.claimedAt, request.createdAt),
        ne(actions.id, row.id),
      ),
    );
  const since = others.some(({ seq, claimedAt }) => seq > request.seq || claimedAt !== request.createdAt);
  return since ? stale("Another has gone out since this was asked for.") : undefined;
}
