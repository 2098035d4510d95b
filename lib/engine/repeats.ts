import { and, desc, eq, gt, isNull, ne, or } from "drizzle-orm";
import { actions } from "@/db/schema";
import type { Queries } from "@/db/store";
import type { Concern } from "../shared/action";
import type { Money } from "../shared/money";
import { foldReference } from "../shared/names";
import type { Shop } from "../shop";
import { type Cause, TRUST } from "./cause";
import type { Intent } from "./intent";
import { Wording } from "./mentions";
import { type ActionRow, attemptContextOf, inBatch, isLive, ofKind, UNSETTLED } from "./row";
import { ROLLING_DAY_MS } from "./timing";

type Call = Omit<Intent, "draft">;

type Search = {
  /** What "the rest" turned out to be, once that is known. */
  planned?: Money;
  /** Those made after this place in the log match however old they are. */
  sinceSeq?: number;
};

/** Actions with the call's operation, target and amount that have not ended or have just succeeded, newest first. */
export async function findMatches(q: Queries, shop: Shop, call: Call, search: Search): Promise<ActionRow[]> {
  if (call.target === null) return [];
  const now = shop.now();
  const { occurrence } = call;
  const own =
    occurrence &&
    (await q
      .select()
      .from(actions)
      .where(and(ofOccurrence(occurrence), isLive(now))));
  if (own?.length) return own;
  const since = search.sinceSeq === undefined ? undefined : gt(actions.seq, search.sinceSeq);
  return q
    .select()
    .from(actions)
    .where(
      and(
        ofKind(shop, call.operation.kind),
        eq(actions.target, call.target),
        isLive(now),
        occurrence && or(isNull(actions.scheduleId), ne(actions.scheduleId, occurrence.scheduleId)),
        or(isNull(actions.endedAt), gt(actions.endedAt, now - ROLLING_DAY_MS), since),
        call.amount === "rest"
          ? or(eq(actions.tookRest, true), ofAmount(search.planned))
          : ofAmount(call.amount),
      ),
    )
    .orderBy(desc(actions.seq));
}

export function ofOccurrence({ scheduleId, key }: NonNullable<Call["occurrence"]>) {
  return and(eq(actions.scheduleId, scheduleId), eq(actions.occurrence, key));
}

const isOwn = ({ occurrence }: Call, match: ActionRow) => match.scheduleId === occurrence?.scheduleId;

function ofAmount(amount: Money | null | undefined) {
  if (!amount) return undefined;
  return and(eq(actions.amountMinor, amount.minor), eq(actions.currency, amount.currency));
}

/** The ids of matches that PayPal's present state has overtaken, such as an invoice since paid. */
export async function supersededIds(shop: Shop, call: Call, matches: ActionRow[]): Promise<Set<string>> {
  const { operation } = call;
  const ids = new Set<string>();
  if (!operation.stillRepeats) return ids;
  for (const row of matches.filter((match) => match.status === "succeeded" && !isOwn(call, match))) {
    if (!(await operation.stillRepeats(attemptContextOf(shop, row), row.plan))) ids.add(row.id);
  }
  return ids;
}

/** `same` is the action to return in place of a new one. `lookalike` is one to warn of. */
export type Comparison = { same?: ActionRow; lookalike?: ActionRow };

export function compare(
  call: Call,
  { channel, chat }: Pick<Cause, "channel" | "chat">,
  matches: ActionRow[],
): Comparison {
  const own = matches.find((match) => isOwn(call, match));
  if (own) return { same: own };
  const reference = call.reference ? foldReference(call.reference) : null;
  // A model can make up a new reference for each retry. A merchant or a program means it.
  const { model } = TRUST[channel];
  const meant =
    !model || chat?.said.some((message) => reference && new Wording(message).hasReference(reference));
  const candidates = matches.filter((match) => !(meant && haveOwnReferences(call, match)));
  // Asking again is exactly what follows a lost reply, so no wording gets past an unsettled action.
  const unsettled = (model ? matches : candidates).find(({ status }) => UNDER_WAY.includes(status));
  const sendsSame = (match: ActionRow) =>
    reference === match.reference && (call.sendsSame?.(match.plan) ?? true) && !waitsInBatch(match);
  return {
    same: unsettled ?? (call.repeat ? undefined : candidates.find(sendsSame)),
    lookalike: candidates[0],
  };
}

const UNDER_WAY = [...UNSETTLED, "queued"];

/** A card for a whole list is no answer to a request for one of its rows. */
const waitsInBatch = (match: ActionRow) => match.status === "pending" && inBatch(match);

export function haveOwnReferences({ reference }: Call, match: ActionRow): boolean {
  return Boolean(reference && match.reference && foldReference(reference) !== match.reference);
}

export function lookalikeWarning(lookalike: ActionRow | undefined): Concern[] {
  if (!lookalike) return [];
  const stands =
    lookalike.status === "pending" ? "is already waiting" : "was already done in the last 24 hours";
  const message = `The same ${stands}: ${lookalike.card.summary}. This would be a second one.`;
  return [{ code: "possible_duplicate", message }];
}
